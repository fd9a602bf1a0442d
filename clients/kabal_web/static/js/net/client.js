// The player's view of the server. Pages read its fields, and listen to learn that they have changed.

/** @import { ContestState, Countdown, Entrant, Message, Progress, Request, Result, Room, RunState, Welcome } from "protocol" */
import { Refusal } from "../refusals.js";
import { Run } from "../state/run.js";
import { gameOf } from "./api.js";
import { Connection, randomId } from "./connection.js";
import { checkDeal, keepEvidence } from "./fairness.js";
import { knownPlayer, proof, rememberIdentity } from "./identity.js";

class Client {
  /** @type {Connection | null} */
  connection = null;
  player = knownPlayer();
  /** @type {Room | null} */
  room = null;
  /** @type {string | null} */
  queued = null;
  /** @type {Countdown | null} */
  countdown = null;
  /** @type {Run | null} */
  run = null;
  /** @type {ContestState | null} */
  watched = null;
  waiting = "";
  /** What was wrong with any deal that proved unfair. */
  unfair = "";
  /** @type {Set<string>} What the server has said that it is about to send. */
  #expected = new Set(["welcome"]);
  /** @type {Map<string, Run>} */
  #openRuns = new Map();
  /** @type {Set<(message: Message | null) => void>} */
  #listeners = new Set();
  #clockOffset = 0;

  constructor() {
    addEventListener("pagehide", () => this.#keep(this.run));
  }

  /** The run, if it is live and is more than practice. */
  get contest() {
    return this.run && !this.run.finish && this.run.state.kind !== "practice" ? this.run : null;
  }

  now() {
    return Date.now() + this.#clockOffset;
  }

  /**
   * @param {(message: Message | null) => void} listener
   * @param {AbortSignal} [until]
   */
  listen(listener, until) {
    if (until?.aborted) return;
    this.#listeners.add(listener);
    until?.addEventListener("abort", () => this.#listeners.delete(listener));
  }

  /**
   * Connect if need be, and wait for whatever the server was keeping for us.
   * @param {string} [code] A link or recovery code, to become another player.
   * @returns {Promise<Connection>}
   */
  async open(code) {
    if (code) this.forget({ keepToken: true });
    if (!this.connection || this.connection.failure) {
      this.#expected = new Set(["welcome"]);
      this.connection = new Connection(code ? { code, key: randomId() } : proof(), (message) => this.#hear(message));
    }
    const { connection } = this;
    const done = new AbortController();
    await new Promise((resolve) => {
      const check = () => (connection.failure || !this.#expected.size) && resolve(null);
      this.listen(check, done.signal);
      check();
    });
    done.abort();
    if (!connection.failure) return connection;
    if (code || !["bad_token", "name_taken"].includes(connection.failure.code)) throw connection.failure;
    this.forget();
    return this.open();
  }

  /** @param {Request} request */
  async ask(request) {
    return (await this.open()).ask(request);
  }

  async leave() {
    await this.ask({ type: "leave" });
    this.room = this.queued = this.countdown = null;
    this.waiting = "";
    this.#hear(null);
  }

  forget({ keepToken = false } = {}) {
    this.connection?.end(new Refusal({ code: "closed", message: "Signed out." }));
    this.connection = this.room = this.queued = this.countdown = this.run = null;
    this.#openRuns.clear();
    if (keepToken) return;
    this.player = null;
    rememberIdentity(null, null);
  }

  /** @param {Message | null} message */
  #hear(message) {
    if (message) this.#take(message);
    else if (this.run && !this.connection?.connected) this.run.inStep = false;
    for (const listener of [...this.#listeners]) listener(message);
  }

  /** @param {Message} message */
  #take(message) {
    const run = this.#openRuns.get(("contest" in message && message.contest) || "");
    this.#expected.delete(message.type === "countdown" ? "run" : message.type);
    switch (message.type) {
      case "welcome":
        return this.#onWelcome(message);
      case "renamed":
        this.player = message.player;
        return rememberIdentity(this.player, this.connection?.proof.token ?? null);
      case "queued":
        [this.queued, this.room] = [message.game, null];
        return;
      case "paused":
        this.waiting = message.paused ? message.message : "";
        return this.run?.onPaused(message.paused);
      case "waiting":
        this.waiting = message.message;
        return;
      case "room":
        [this.queued, this.room] = [null, message.players.some((it) => it.id === this.player?.id) ? message : null];
        return;
      case "countdown":
        [this.countdown, this.waiting] = [message, ""];
        for (const seat of this.room?.players ?? []) seat.ready = false;
        return keepEvidence(message.contest, { commitment: message.commitment, moves: [] });
      case "run":
        return this.#onRun(message, run);
      case "moved":
        return this.run?.state.run === message.run ? this.run.onMoved(message) : undefined;
      case "error":
        return this.run && this.run.state.run === message.run ? this.run.onRefused(message) : undefined;
      case "progress":
        return advance((this.watched?.contest === message.contest ? this.watched : run?.state)?.players ?? [], message);
      case "limit":
        if (run) run.state.limit_ms = message.limit_ms;
        return;
      case "finished":
        run?.onFinished(message);
        return this.#keep(run);
      case "result":
        return this.#onResult(message, run);
      case "contest":
        if (!message.id) this.watched = message;
    }
  }

  /** @param {Welcome} welcome */
  #onWelcome(welcome) {
    this.player = welcome.player;
    rememberIdentity(welcome.player, welcome.token);
    this.#clockOffset = welcome.now - Date.now();
    this.#expected = new Set([...(welcome.run ? ["run"] : []), ...(welcome.room ? ["room"] : [])]);
    this.countdown = null;
    if (!welcome.room) this.room = null;
    for (const { state, finish } of this.#openRuns.values()) {
      if (state.run !== welcome.run && (state.kind === "race" || !finish))
        this.connection?.send({ type: "sync", run: state.run });
    }
    if (this.queued && !welcome.room) this.connection?.send({ type: "queue", game: this.queued });
    if (this.watched) this.connection?.send({ type: "watch", code: this.watched.code });
  }

  /**
   * @param {RunState} state
   * @param {Run | undefined} known
   */
  #onRun(state, known) {
    this.#keep(known);
    keepEvidence(state.contest, { commitment: state.commitment, opening: state.opening, moves: state.moves });
    known?.restate(state);
    const run = known ?? new Run(state, (request) => this.connection?.send(request));
    this.#openRuns.set(state.contest, run);
    if (state.outcome && !state.id) return;
    [this.run, this.countdown, this.watched, this.waiting] = [run, null, null, ""];
    if (state.kind === "daily" || state.kind === "challenge") this.room = this.queued = null;
  }

  /**
   * @param {Result} result
   * @param {Run | undefined} run
   */
  #onResult(result, run) {
    // The answers to our last moves went astray. A sync brings them, and then this result again.
    if (run?.pending.length) return run.resync();
    this.#keep(run);
    const fault = checkDeal(gameOf(result.game), result);
    if (fault) this.unfair = fault;
    if (!run) return;
    for (const standing of result.standings) run.onFinished(standing);
    [run.result, run.fault] = [result, fault];
    this.#openRuns.delete(result.contest);
  }

  /** @param {Run | null | undefined} run */
  #keep(run) {
    if (run && !run.result) keepEvidence(run.state.contest, { commitment: run.state.commitment, moves: run.moves });
  }
}

/** @type {(players: Entrant[], progress: Progress) => void} */
function advance(players, progress) {
  for (const latest of progress.players) {
    const player = players.find((it) => it.id === latest.id);
    if (player && !player.outcome) Object.assign(player, latest);
  }
}

export const client = new Client();
