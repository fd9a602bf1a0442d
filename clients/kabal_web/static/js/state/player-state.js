// Where a player stands: the one account of it that every page draws. No I/O here.
//
// Requests (`ask`) and notices (`hear`) go in. Out come the `phase`, the `actions` open in it, and, through `send`, the
// requests that put things right after a reconnection. kabal_client/state.py is the same machine, and says what each
// phase and action means. tests/transcripts holds both to the same conversations.

import { said } from "../ui/server-words.js";
import { thatHold } from "./conditions.js";
/** @import { ContestState, Countdown, Error as ErrorMessage, GameInfo, Message, Paused } from "protocol" */
/** @import { OpenChallenge, Request, Result, Room, RunState, Welcome, Whereabouts } from "protocol" */
/** @import { UnansweredMoves } from "./run.js" */
/** @import { Refusal } from "../refusals.js" */
import { isContest, isPractice } from "./kinds.js";
import { LobbyState } from "./lobby-state.js";
import { advance, Run } from "./run.js";
import { TournamentState } from "./tournament-state.js";

/**
 * @typedef {"countdown" | "playing" | "room" | "queued" | "awaiting_rival" | "rematch_offered" | "awaiting_deal"
 *   | "watching" | "looking" | "practising" | "finished" | "result" | "awaiting_round" | "idle"} Phase
 * @typedef {"begin" | "take_control" | "watch" | "stop_watching" | "move" | "hint" | "resign" | "ready" | "unready" | "start"
 *   | "rematch" | "leave" | "dismiss"} Action
 * @typedef {{unanswered?: UnansweredMoves | null, dismissed?: string | null}} Memory
 * @typedef {Message | {type: "disconnected", failure: Refusal | null}} Notice
 */

const LEAVES_THE_QUEUE = "leave queue race_bot create_room join_room daily create_challenge join_challenge".split(" ");
LEAVES_THE_QUEUE.push("accept_duel", "race_ghost");
/** Once one of these is granted, any earlier one that still waits for a deal is cancelled. */
const CHANGES_OF_MIND = [...LEAVES_THE_QUEUE, "practice"];
const TAKES_A_SEAT = ["create_room", "join_room"];
const FINAL = ["replaced", "banned", "bad_token"];
const PASSING = ["unreachable", "unavailable", "internal_error", "rate_limited", "shutting_down", "hello_required"];

/**
 * Whether an error means that we must not connect again.
 * @type {(code: string, welcomed: boolean) => boolean}
 */
export const endsConnection = (code, welcomed) => (welcomed ? FINAL.includes(code) : !PASSING.includes(code));

export class PlayerState {
  /** @type {"connecting" | "connected" | "paused" | "reconnecting" | "ended"} */
  connection = "connecting";
  /** @type {Refusal | null} Why the connection has ended. */
  failure = null;
  playerId = "";
  inControl = false;
  /** @type {Whereabouts | null} What the player has under way, while we only look. */
  whereabouts = null;
  /** @type {OpenChallenge[]} Ours that friends can still take on, newest first. */
  challenges = [];
  /** @type {string | null} The game for which we await a quick match. */
  queued = null;
  /** @type {Room | null} */
  room = null;
  /** @type {string | null} The code of the room whose host has removed us, until we ask for something else. */
  removedFrom = null;
  /** @type {Countdown | null} */
  countdown = null;
  /** @type {Run | null} The latest run, live or not. */
  run = null;
  /** @type {Map<string, Run>} Our runs whose results are still to come, by contest. */
  openRuns = new Map();
  /** @type {ContestState | null} */
  watched = null;
  /** The server's sentence while we wait for a deal, whether in a queue, in a room or by ourselves. */
  waitingMessage = "";
  /** The server's sentence while it is paused. */
  pauseMessage = "";
  /** @type {string | null} The live run that `welcome` named, until the server shows it. */
  promisedRun = null;
  /** @type {string | null} */
  promisedRoom = null;
  /** @type {string | null} */
  #dismissed = null;
  /** @type {string | null} */
  #lastRun = null;
  /** @type {UnansweredMoves | null} */
  #recalled = null;
  #lostQueuePlace = false;
  /** @type {Map<unknown, Request>} */
  #unanswered = new Map();
  /** @type {WeakSet<Request>} */
  #impatient = new WeakSet();
  #send;
  #gameOf;
  #onPlay;

  /**
   * @param {(request: Request) => void} send
   * @param {(id: string) => GameInfo} gameOf
   * @param {() => void} onPlay
   */
  constructor(send, gameOf, onPlay = () => {}) {
    this.#onPlay = onPlay;
    this.#send = send;
    this.#gameOf = gameOf;
    this.tournaments = new TournamentState(send);
    this.lobby = new LobbyState(send);
  }

  // What the pages draw.

  /** @returns {Phase} The first that holds. The fields tell the rest, such as practice while queued. */
  get phase() {
    const { room, endedRun } = this;
    // A match gives its players their room back as it ends.
    const justRaced = endedRun && (endedRun.state.contest === room?.contest || endedRun.state.tournament);
    return thatHold({
      countdown: this.countdown,
      playing: this.contestRun,
      room: room?.kind === "private" && !justRaced,
      queued: this.queued,
      awaiting_rival: room && room.kind !== "private" && !room.contest,
      rematch_offered: this.ready,
      awaiting_deal: this.waitingMessage,
      watching: this.watched,
      looking: this.looking,
      practising: this.liveRun,
      finished: endedRun && !endedRun.result,
      result: endedRun,
      awaiting_round: this.tournaments.awaited.length,
      idle: true,
    })[0];
  }

  /** @returns {Set<Action>} They stay open while we reconnect, so that the screen does not jump. */
  get actions() {
    const { room, free } = this;
    const run = this.countdown ? null : this.liveRun;
    const inPrivate = free && room?.kind === "private";
    const hosting = inPrivate && room.host === this.playerId && room.seats > 2 && !room.racing;
    const open = thatHold({
      begin: free && !this.looking,
      take_control: this.looking,
      watch: free,
      stop_watching: this.watched,
      move: run,
      hint: isPractice(run?.state.kind),
      resign: run,
      ready: inPrivate && !this.ready,
      unready: free && this.ready && (inPrivate || room?.contest),
      start: hosting && this.readyRivals.some((seat) => !seat.away),
      rematch: free && room?.contest && this.rivals.length && !this.ready,
      leave: !this.racingIn && (room || this.queued || this.countdown || this.waitingMessage),
      dismiss: free && this.endedRun,
    });
    return new Set(this.failure ? [] : open);
  }

  get looking() {
    return Boolean(this.playerId) && !this.inControl;
  }

  /** Whether another connection has more than practice under way, so that taking control needs the player's word. */
  get busyElsewhere() {
    const there = this.whereabouts;
    return Boolean(there?.connected && (isContest(there.playing) || there.room || there.queued));
  }

  /** @returns {Memory} What to give to `recall` after a reload. */
  get memory() {
    const run = this.liveRun;
    const unanswered = run?.pending.length
      ? { run: run.state.run, seq: run.moves.length, moves: [...run.pending] }
      : null;
    return { unanswered: unanswered ?? this.#recalled, dismissed: this.#dismissed };
  }

  /** Whether no contest of ours is under way or about to start. */
  get free() {
    return !this.countdown && !this.contestRun;
  }

  get liveRun() {
    return this.run?.finish ? null : this.run;
  }

  /** The live run, if it is more than practice. */
  get contestRun() {
    return isPractice(this.liveRun?.state.kind) ? null : this.liveRun;
  }

  /** The code of the tournament whose race we are in, from its countdown on. */
  get racingIn() {
    return (this.countdown ?? this.liveRun?.state)?.tournament ?? null;
  }

  /** Whether our room has one rival, and no match is on offer. */
  get mayOfferMatch() {
    const twoPeople = this.room && this.room.kind !== "bot" && this.rivals.length === 1;
    return Boolean(this.free && twoPeople && !this.tournaments.offer);
  }

  /** The challenges by name that await our answer. None is shown in the middle of a contest. */
  get offersToShow() {
    return this.free ? this.lobby.received : [];
  }

  /** The latest run, from its end until it is dismissed. */
  get endedRun() {
    return this.run?.finish && this.run.state.run !== this.#dismissed ? this.run : null;
  }

  /** Whether we are ready for our room's next race. */
  get ready() {
    return this.#seats.some((seat) => seat.id === this.playerId && seat.ready);
  }

  /** The others in our room. */
  get rivals() {
    return this.#seats.filter((seat) => seat.id !== this.playerId);
  }

  /** After a race, these are the ones who offer a rematch. */
  get readyRivals() {
    return this.rivals.filter((seat) => seat.ready);
  }

  /** Whether we run a private room: we may remove players, lock it, hand it over and change its settings. */
  get hosting() {
    return this.room?.kind === "private" && this.room.host === this.playerId;
  }

  /** Whether we can start a race between the others. */
  get maySitOut() {
    return this.actions.has("start") && this.readyRivals.filter((seat) => !seat.away).length >= 2;
  }

  /** Whether the server has shown us all that it was keeping for us. */
  get caughtUp() {
    if (this.looking) return this.whereabouts !== null;
    return Boolean(this.playerId && !this.promisedRoom && (this.countdown || !this.promisedRun));
  }

  get #seats() {
    return this.room?.players ?? [];
  }

  // What the player does.

  /**
   * @param {Request} request It has an `id`, and is sent again after each reconnection until it is answered.
   * @param {{patient?: boolean}} [options] Unless it is `patient`, it is sent again only to learn whether it was done.
   */
  ask(request, { patient = true } = {}) {
    this.#unanswered.set(request.id, request);
    if (!patient) this.#impatient.add(request);
    if (CHANGES_OF_MIND.includes(request.type)) this.removedFrom = null;
    if (request.type === "watch") this.watched = null;
    this.#send(request);
  }

  /** @param {string} id The request is not sent again. */
  withdraw(id) {
    this.#unanswered.delete(id);
  }

  /** @param {unknown} requestId Whether the request may yet be answered. */
  awaits(requestId) {
    return this.#unanswered.has(requestId);
  }

  dismiss() {
    if (this.endedRun) this.#dismissed = this.endedRun.state.run;
  }

  /** @param {Memory} memory Just before the `welcome` that gives us control. */
  recall(memory) {
    [this.#recalled, this.#dismissed] = [memory.unanswered ?? null, memory.dismissed ?? this.#dismissed];
  }

  /** Just after that `welcome`: fetch a run that has ended, unless the player has put it away. */
  reopenLastRun() {
    if (!this.#lastRun || this.#lastRun === this.#dismissed || this.run || this.promisedRun) return;
    this.promisedRun = this.#lastRun;
    this.#send({ type: "sync", run: this.#lastRun });
  }

  // What the server and the connection do.

  /** @param {Notice} notice Our run in the contest that it is about, until its result. */
  openRunIn(notice) {
    return this.openRuns.get(("contest" in notice && notice.contest) || "");
  }

  /** @param {Notice} notice */
  hear(notice) {
    if (notice.type === "disconnected") return this.#onDisconnected(notice.failure);
    const [asked, run] = [this.#takeAnswered(notice), this.openRunIn(notice)];
    this.tournaments.hear(notice, asked);
    this.lobby.hear(notice, asked);
    switch (notice.type) {
      case "moved":
        if (this.run?.state.run === notice.run) this.run.onMoved(notice);
        break;
      case "error":
        if (this.run && this.run.state.run === notice.run) this.run.onRefused(notice);
        else if (asked) this.#onRefused(notice);
        break;
      case "welcome":
        return this.#onWelcome(notice);
      case "whereabouts":
        if (this.looking) this.whereabouts = notice;
        break;
      case "paused":
        return this.#onPaused(notice);
      case "waiting":
        this.waitingMessage = said(notice);
        break;
      case "queued":
        [this.queued, this.room, this.#lostQueuePlace] = [notice.game, null, false];
        break;
      case "room":
        if (asked && this.endedRun?.state.tournament && TAKES_A_SEAT.includes(asked.type)) this.dismiss();
        return this.#onRoom(notice);
      case "ok":
        if (asked?.type === "leave") [this.room, this.queued, this.waitingMessage] = [null, null, ""];
        if (asked?.type === "leave" && !this.racingIn) this.countdown = null;
        if (asked?.type === "watch") this.watched = null;
        break;
      case "countdown":
        [this.countdown, this.waitingMessage] = [notice, ""];
        if (notice.tournament) this.room = this.queued = null;
        return this.#clearUsedReadiness();
      case "run":
        return this.#onRun(notice, run, asked);
      case "progress":
        if (this.watched?.contest === notice.contest) advance(this.watched.players, notice);
        return advance(run?.state.players ?? [], notice);
      case "limit":
        if (run) run.state.limit_ms = notice.limit_ms;
        break;
      case "finished":
        run?.onFinished(notice);
        if (run && notice.run === this.promisedRun) [this.run, this.countdown, this.promisedRun] = [run, null, null];
        if (!run && this.countdown?.contest === notice.contest && notice.player === this.playerId)
          this.countdown = this.promisedRun = null;
        break;
      case "result":
        return run && this.#onResult(notice, run);
      case "contest":
        if (notice.id == null) this.watched = notice;
        else if (asked?.type === "watch") this.watched ??= notice; // Later news can overtake the answer.
    }
  }

  /** @param {Message} message */
  #takeAnswered(message) {
    const asked = this.#unanswered.get(message.id);
    if (asked && CHANGES_OF_MIND.includes(asked.type) && message.type !== "error") {
      for (const earlier of this.#unanswered.values()) {
        if (earlier === asked) break;
        if (!CHANGES_OF_MIND.includes(earlier.type)) continue;
        this.#unanswered.delete(earlier.id);
        this.waitingMessage = "";
      }
    }
    this.#unanswered.delete(message.id);
    return asked;
  }

  /** @param {Room} room */
  #onRoom(room) {
    const wasReady = this.ready;
    this.room = room.players.some((seat) => seat.id === this.playerId) ? room : null;
    this.removedFrom = room.removed?.some((it) => it.id === this.playerId) ? room.code : null;
    this.queued = this.promisedRoom = null;
    if (wasReady && !this.ready) this.waitingMessage = "";
    this.#clearUsedReadiness();
  }

  /** The room that comes with a countdown may show its players as they were just before it. */
  #clearUsedReadiness() {
    const racers = (this.countdown?.contest === this.room?.contest && this.countdown?.players) || [];
    for (const seat of this.#seats) seat.ready &&= !racers.some((player) => player.id === seat.id);
  }

  /** @param {Welcome} welcome */
  #onWelcome(welcome) {
    [this.connection, this.failure, this.pauseMessage] = ["connected", null, ""];
    const reopening = this.promisedRun !== null && this.promisedRun === this.#lastRun;
    [this.playerId, this.promisedRun, this.promisedRoom] = [welcome.player.id, welcome.run, welcome.room];
    const { control, challenges, last_run } = welcome;
    [this.inControl, this.challenges, this.#lastRun] = [control, challenges, last_run];
    this.removedFrom = welcome.removed_from ?? this.removedFrom;
    if (control) this.whereabouts = null;
    else [this.run, this.queued, this.openRuns] = [null, null, new Map()];
    if (this.#recalled?.run !== welcome.run) this.#recalled = null;
    if (reopening) this.reopenLastRun();
    if (!welcome.run) this.countdown = null;
    if (!welcome.room) [this.room, this.waitingMessage] = [null, ""];
    // The server lets nobody watch in the middle of a contest of their own.
    const practice = this.run && isPractice(this.run.state.kind) ? this.run.state.run : null;
    if (this.watched && [null, practice].includes(welcome.run)) this.#send({ type: "watch", code: this.watched.code });
    for (const request of this.#unanswered.values()) this.#send(request);
    for (const { state, finish, pending } of this.openRuns.values()) {
      if (state.run !== this.promisedRun && (state.kind === "race" || !finish || pending.length))
        this.#send({ type: "sync", run: state.run });
    }
    this.#lostQueuePlace = !welcome.room;
    this.#rejoinQueue();
  }

  /** A drop leaves the queue. We rejoin, unless we have asked for something else and may yet be given it. */
  #rejoinQueue() {
    const movingOn = [...this.#unanswered.values()].some((request) => LEAVES_THE_QUEUE.includes(request.type));
    if (!this.queued || !this.#lostQueuePlace || movingOn) return;
    this.#lostQueuePlace = false;
    this.#send({ type: "queue", game: this.queued });
  }

  /** @param {ErrorMessage} error */
  #onRefused(error) {
    if (error.code === "cancelled" || error.code === "not_done") this.waitingMessage = "";
    this.#rejoinQueue();
  }

  /** @param {Refusal | null} failure */
  #onDisconnected(failure) {
    [this.failure, this.pauseMessage] = [failure, ""];
    this.connection = failure ? "ended" : this.playerId ? "reconnecting" : "connecting";
    if (failure) this.#unanswered.clear();
    for (const [id, request] of this.#unanswered) {
      if (this.#impatient.has(request)) this.#unanswered.set(id, { ...request, withdrawn: true });
    }
    this.run?.suspend();
  }

  /** @param {Paused} notice */
  #onPaused(notice) {
    const { paused } = notice;
    [this.connection, this.pauseMessage] = paused ? ["paused", said(notice)] : ["connected", ""];
    this.liveRun?.onPaused(paused);
  }

  /**
   * @param {RunState} state
   * @param {Run | undefined} known
   * @param {Request | undefined} asked
   */
  #onRun(state, known, asked) {
    known?.restate(state);
    const run = known ?? new Run(state, this.#gameOf(state.game), this.#send, this.#onPlay);
    this.openRuns.set(state.contest, run);
    const kept = this.#recalled?.run === state.run ? this.#recalled : null;
    if (kept) this.#recalled = null;
    if (kept && !state.outcome) run.resume(kept);
    // An ended run that nobody asked for answers a `sync`. It must not displace a later one, nor pass for live.
    if (!state.outcome || state.id != null)
      [this.run, this.countdown, this.promisedRun, this.waitingMessage] = [run, null, null, ""];
    if (state.outcome) return;
    if (!isPractice(state.kind) || CHANGES_OF_MIND.includes(asked?.type ?? "")) this.watched = null;
    if (state.code && !this.challenges.some((it) => it.code === state.code))
      this.challenges.unshift({ code: state.code, game: state.game });
    const takesSeat = ["daily", "challenge"].includes(state.kind) || state.tournament || asked?.type === "race_ghost";
    if (takesSeat) this.room = this.queued = null;
  }

  /**
   * @param {Result} result
   * @param {Run} run
   */
  #onResult(result, run) {
    // The answers to our last moves went astray. A sync brings them, and then this result again.
    if (run.pending.length) return run.resync();
    for (const standing of result.standings) run.onFinished(standing);
    run.result = result;
    this.challenges = this.challenges.filter((it) => it.code !== run.state.code);
    this.openRuns.delete(result.contest);
  }
}
