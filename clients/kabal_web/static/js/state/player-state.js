// Where a player stands: the one account of it that every page draws. No I/O here.
//
// Requests (`ask`) and notices (`hear`) go in. Out come the `phase`, the `actions` open in it, and, through `send`, the
// requests that put things right after a reconnection. kabal_client/state.py is the same machine, and says what each
// phase and action means. tests/transcripts holds both to the same conversations.

/** @import { ContestState, Countdown, Error as ErrorMessage, GameInfo, Message, Paused } from "protocol" */
/** @import { Request, Result, Room, RunState, Welcome } from "protocol" */
/** @import { Refusal } from "../refusals.js" */
import { advance, Run } from "./run.js";

/**
 * @typedef {"countdown" | "playing" | "room" | "queued" | "awaiting_rival" | "rematch_offered" | "awaiting_deal"
 *   | "watching" | "practising" | "finished" | "result" | "idle"} Phase
 * @typedef {"begin" | "watch" | "stop_watching" | "move" | "hint" | "resign" | "ready" | "unready" | "start"
 *   | "rematch" | "leave" | "dismiss"} Action
 * @typedef {Message | {type: "disconnected", failure: Refusal | null}} Notice
 */

const LEAVES_THE_QUEUE = "leave queue race_bot create_room join_room daily create_challenge join_challenge".split(" ");
/** Once one of these is granted, any earlier one that still waits for a deal is cancelled. */
const CHANGES_OF_MIND = [...LEAVES_THE_QUEUE, "practice"];
const FINAL = ["replaced", "banned", "bad_token"];
const PASSING = ["unreachable", "unavailable", "internal_error", "rate_limited", "shutting_down", "hello_required"];

/**
 * Whether an error means that we must not connect again.
 * @type {(code: string, welcomed: boolean) => boolean}
 */
export const endsConnection = (code, welcomed) => (welcomed ? FINAL.includes(code) : !PASSING.includes(code));

/** @type {<Name extends string>(conditions: Record<Name, unknown>) => Name[]} */
const thatHold = (conditions) =>
  /** @type {any} */ (Object.entries(conditions).flatMap(([name, holds]) => (holds ? [name] : [])));

export class PlayerState {
  /** @type {"connecting" | "connected" | "paused" | "reconnecting" | "ended"} */
  connection = "connecting";
  /** @type {Refusal | null} Why the connection has ended. */
  failure = null;
  playerId = "";
  /** @type {string | null} The game for which we await a quick match. */
  queued = null;
  /** @type {Room | null} */
  room = null;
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
  #lostQueuePlace = false;
  /** @type {Map<unknown, Request>} */
  #unanswered = new Map();
  #send;
  #gameOf;

  /**
   * @param {(request: Request) => void} send
   * @param {(id: string) => GameInfo} gameOf
   */
  constructor(send, gameOf) {
    this.#send = send;
    this.#gameOf = gameOf;
  }

  // What the pages draw.

  /** @returns {Phase} The first that holds. The fields tell the rest, such as practice while queued. */
  get phase() {
    const { room, endedRun } = this;
    return thatHold({
      countdown: this.countdown,
      playing: this.contestRun,
      room: room?.kind === "private" && endedRun?.state.contest !== room.contest,
      queued: this.queued,
      awaiting_rival: room && !room.contest,
      rematch_offered: this.ready,
      awaiting_deal: this.waitingMessage,
      watching: this.watched,
      practising: this.liveRun,
      finished: endedRun && !endedRun.result,
      result: endedRun,
      idle: true,
    })[0];
  }

  /** @returns {Set<Action>} They stay open while we reconnect, for whatever is asked meanwhile is sent afterwards. */
  get actions() {
    const { room, free } = this;
    const run = this.countdown ? null : this.liveRun;
    const inPrivate = free && room?.kind === "private";
    const hosting = inPrivate && room.host === this.playerId && room.seats > 2;
    const open = thatHold({
      begin: free,
      watch: free,
      stop_watching: this.watched,
      move: run,
      hint: run?.state.kind === "practice",
      resign: run,
      ready: inPrivate && !this.ready,
      unready: inPrivate && this.ready,
      start: hosting && this.readyRivals.some((seat) => !seat.away),
      rematch: free && room?.contest && this.rivals.length && !this.ready,
      leave: room || this.queued || this.countdown || this.waitingMessage,
      dismiss: free && this.endedRun,
    });
    return new Set(this.failure ? [] : open);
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
    return this.liveRun?.state.kind === "practice" ? null : this.liveRun;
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

  /** Whether the server has shown us all that it was keeping for us. */
  get caughtUp() {
    return Boolean(this.playerId && !this.promisedRoom && (this.countdown || !this.promisedRun));
  }

  get #seats() {
    return this.room?.players ?? [];
  }

  // What the player does.

  /** @param {Request} request It has an `id`, and is sent again after each reconnection until it is answered. */
  ask(request) {
    this.#unanswered.set(request.id, request);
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

  // What the server and the connection do.

  /** @param {Notice} notice Our run in the contest that it is about, until its result. */
  openRunIn(notice) {
    return this.openRuns.get(("contest" in notice && notice.contest) || "");
  }

  /** @param {Notice} notice */
  hear(notice) {
    if (notice.type === "disconnected") return this.#onDisconnected(notice.failure);
    const [asked, run] = [this.#takeAnswered(notice), this.openRunIn(notice)];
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
      case "paused":
        return this.#onPaused(notice);
      case "waiting":
        this.waitingMessage = notice.message;
        break;
      case "queued":
        [this.queued, this.room, this.#lostQueuePlace] = [notice.game, null, false];
        break;
      case "room":
        this.room = notice.players.some((seat) => seat.id === this.playerId) ? notice : null;
        this.queued = this.promisedRoom = null;
        return this.#clearUsedReadiness();
      case "ok":
        if (asked?.type === "leave")
          [this.room, this.queued, this.countdown, this.waitingMessage] = [null, null, null, ""];
        if (asked?.type === "watch") this.watched = null;
        break;
      case "countdown":
        [this.countdown, this.waitingMessage] = [notice, ""];
        return this.#clearUsedReadiness();
      case "run":
        return this.#onRun(notice, run);
      case "progress":
        return advance((this.watched?.contest === notice.contest ? this.watched : run?.state)?.players ?? [], notice);
      case "limit":
        if (run) run.state.limit_ms = notice.limit_ms;
        break;
      case "finished":
        if (run) run.onFinished(notice);
        else if (this.countdown?.contest === notice.contest && notice.player === this.playerId)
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

  /** The room that comes with a countdown may show its players as they were just before it. */
  #clearUsedReadiness() {
    const racers = (this.countdown?.contest === this.room?.contest && this.countdown?.players) || [];
    for (const seat of this.#seats) seat.ready &&= !racers.some((player) => player.id === seat.id);
  }

  /** @param {Welcome} welcome */
  #onWelcome(welcome) {
    [this.connection, this.failure, this.pauseMessage] = ["connected", null, ""];
    [this.playerId, this.promisedRun, this.promisedRoom] = [welcome.player.id, welcome.run, welcome.room];
    if (!welcome.run) this.countdown = null;
    if (!welcome.room) [this.room, this.waitingMessage] = [null, ""];
    // The server lets nobody watch in the middle of a contest of their own.
    const practice = this.run?.state.kind === "practice" ? this.run.state.run : null;
    if (this.watched && [null, practice].includes(welcome.run)) this.#send({ type: "watch", code: this.watched.code });
    for (const request of this.#unanswered.values()) this.#send(request);
    for (const { state, finish, pending } of this.openRuns.values()) {
      if (state.run !== welcome.run && (state.kind === "race" || !finish || pending.length))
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
    if (error.code === "cancelled") this.waitingMessage = "";
    this.#rejoinQueue();
  }

  /** @param {Refusal | null} failure */
  #onDisconnected(failure) {
    [this.failure, this.pauseMessage] = [failure, ""];
    this.connection = failure ? "ended" : this.playerId ? "reconnecting" : "connecting";
    if (failure) this.#unanswered.clear();
    this.run?.suspend();
  }

  /** @param {Paused} notice */
  #onPaused({ paused, message }) {
    [this.connection, this.pauseMessage] = paused ? ["paused", message] : ["connected", ""];
    this.liveRun?.onPaused(paused);
  }

  /**
   * @param {RunState} state
   * @param {Run | undefined} known
   */
  #onRun(state, known) {
    known?.restate(state);
    const run = known ?? new Run(state, this.#gameOf(state.game), this.#send);
    this.openRuns.set(state.contest, run);
    const promised = state.run === this.promisedRun;
    // An ended run that nobody asked for is the answer to a `sync`, and must not displace a later one.
    if (!state.outcome || state.id != null || promised)
      [this.run, this.countdown, this.promisedRun, this.waitingMessage] = [run, null, null, ""];
    if (!state.outcome && !(promised && state.kind === "practice")) this.watched = null;
    if (!state.outcome && (state.kind === "daily" || state.kind === "challenge")) this.room = this.queued = null;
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
    this.openRuns.delete(result.contest);
  }
}
