// Joins the connection to the player's state. Pages draw `state`, and listen to learn that it has changed.

import { Refusal } from "../refusals.js";
/** @import { Message, Request } from "protocol" */
/** @import { Notice } from "../state/player-state.js" */
import { isPractice } from "../state/kinds.js";
import { PlayerState } from "../state/player-state.js";
import { gameOf } from "./api.js";
import { Connection, randomId } from "./connection.js";
import { checkDeals, keepMoves } from "./fairness.js";
import { hasToken, knownPlayer, proof, rememberIdentity, restoreToken } from "./identity.js";
import { leaveForNextPage, recallMemory, saveMemory, takeFromLastPage } from "./memory.js";
import { ONLY_LOOKS, READS } from "./requests.js";

// Most answers have their request's `type`, and are then checked as that message.
/** @typedef {{find_players: "found_players", find_rooms: "found_rooms", find_groups: "found_groups"}} AnswerNames */
/** @template T @typedef {Extract<Message, {type: T extends keyof AnswerNames ? AnswerNames[T] : T}>} Namesake */
/** @template T @typedef {Request["type"] extends T ? any : [Namesake<T>] extends [never] ? any : Namesake<T>} Answer */
/** @typedef {<T extends Request["type"]>(request: Request & {type: T}) => Promise<Answer<T>>} Ask */

/** @type {Record<string, string>} The request that goes on with each kind of run. */
const RESUMES = { daily: "daily", challenge: "join_challenge" };

class Client {
  /** @type {Connection | null} */
  #connection = null;
  state = this.#freshState();
  player = knownPlayer();
  /** What was wrong with any deal that proved unfair. */
  unfair = "";
  /** @type {Set<(notice: Notice) => void>} */
  #listeners = new Set();
  #clockOffset = 0;
  #lastPage = takeFromLastPage();

  constructor() {
    addEventListener("pagehide", () => keepMoves(this.state.run));
    leaveForNextPage(() => {
      const session = this.#connection?.claim.after_session;
      return this.#connection?.everWelcomed ? session && { session, queued: this.state.queued } : this.#lastPage;
    });
  }

  now() {
    return Date.now() + this.#clockOffset;
  }

  /** @param {number} now The server's time. */
  setClock(now) {
    this.#clockOffset = now - Date.now();
  }

  /** @param {Notice} notice */
  announce(notice) {
    for (const listener of [...this.#listeners]) listener(notice);
  }

  /**
   * @param {(notice: Notice) => void} listener
   * @param {AbortSignal} [until]
   */
  listen(listener, until) {
    if (until?.aborted) return;
    this.#listeners.add(listener);
    until?.addEventListener("abort", () => this.#listeners.delete(listener));
  }

  /**
   * Connect if need be, and wait for whatever the server was keeping for us. It takes control from nobody.
   * @returns {Promise<Connection>}
   */
  async open() {
    if (this.signedOut) throw Refusal.of("bad_token.browser");
    const connection = this.#connect("none");
    await this.until(() => connection.failure || (connection.everWelcomed && this.state.caughtUp));
    if (!connection.failure) return connection;
    if (!["bad_token", "name_taken", "bad_name"].includes(connection.failure.code)) throw connection.failure;
    return this.open();
  }

  /** Whether the server no longer knows this browser's token. Only the player may decide to become somebody new. */
  get signedOut() {
    return this.#connection?.failure?.code === "bad_token";
  }

  /** Whether the server has refused to make this browser a player without an invitation. */
  get uninvited() {
    return this.#connection?.failure?.code === "invitation_needed";
  }

  get ban() {
    return this.#connection?.failure?.code === "banned" ? this.#connection.failure : null;
  }

  /** Whether connecting again would only be refused again. */
  get shutOut() {
    return this.signedOut || this.uninvited || Boolean(this.ban);
  }

  /** Before any page: if storage has been cleared, become again whoever the cookie remembers. */
  async restore() {
    await restoreToken();
    if (this.player || !hasToken() || this.shutOut) return;
    await this.open().catch((refusal) => this.shutOut || Promise.reject(refusal));
  }

  /** For every page: learn where a known player stands. A tab that had control before a reload has it again. */
  look() {
    if (this.player && !this.#connection) this.#connect("none");
  }

  /** For the table: take control, unless that would take a contest, a room or a search from another connection. */
  async sitDown() {
    this.#connect("if_free");
    await this.open();
    if (!this.state.busyElsewhere) await this.takeControl();
  }

  async takeControl() {
    const connection = await this.open();
    if (this.state.looking) connection.takeControl();
    await this.until(() => connection.failure || (this.state.inControl && this.state.caughtUp));
    if (connection.failure) throw connection.failure;
    return connection;
  }

  /** @param {() => unknown} holds Resolves once it does. */
  async until(holds) {
    const done = new AbortController();
    await new Promise((resolve) => {
      const check = () => holds() && resolve(null);
      this.listen(check, done.signal);
      check();
    });
    done.abort();
  }

  /** Take control only if no connection has it. The server decides, so this never disturbs one that has come back. */
  takeControlIfFree() {
    this.#connection?.takeControlIfFree();
  }

  /**
   * A read waits for the connection, but a command is refused without one. If the connection drops under a command,
   * the answer comes after the reconnection, and says whether it was done.
   * @type {Ask}
   */
  async ask(request) {
    if (READS.includes(request.type)) return this.insist(request);
    return (await this.openNowFor(request)).ask(request, { patient: false });
  }

  /** @param {Request} request It is sent through any number of drops: for what a page asks by itself. */
  async insist(request) {
    return (await this.#openFor(request)).ask(request);
  }

  /** @param {Request} request Asking to play takes control, but never out of another connection's contest. */
  async #openFor(request) {
    const connection = await this.open();
    if (ONLY_LOOKS.includes(request.type)) return connection;
    const playing = this.state.whereabouts?.connected && this.state.whereabouts.playing;
    if (playing && !isPractice(playing) && RESUMES[playing] !== request.type)
      throw Refusal.of("run_in_progress.elsewhere");
    return this.takeControl();
  }

  /** @param {"none" | "if_free"} control */
  #connect(control) {
    if (this.#connection && (!this.#connection.failure || this.shutOut)) return this.#connection;
    this.state.hear({ type: "disconnected", failure: null });
    const session = this.#lastPage?.session;
    this.#connection = new Connection(
      proof(),
      session ? { control: "if_free", after_session: session } : { control },
      this.state,
      (notice) => this.#hear(notice),
    );
    return this.#connection;
  }

  /** Like `open`, but it is refused while the server cannot be reached. */
  openNow() {
    return this.#unlessOffline(() => this.open());
  }

  /** @param {Request} request Take control if it needs that, but do not send it yet. */
  openNowFor(request) {
    return this.#unlessOffline(() => this.#openFor(request));
  }

  /** @type {Ask} Like `ask`, but a read too is refused without a connection. */
  async askNow(request) {
    if (!READS.includes(request.type)) return this.ask(request);
    const [connection, id] = [await this.openNowFor(request), randomId()];
    return this.#unlessOffline(() => connection.ask({ ...request, id })).finally(() => this.state.withdraw(id));
  }

  /**
   * @template T
   * @param {() => Promise<T>} work
   * @returns {Promise<T>}
   */
  #unlessOffline(work) {
    const done = new AbortController();
    return new Promise((resolve, reject) => {
      const refuse = () => reject(Refusal.of("unreachable.offline"));
      if (this.state.connection === "reconnecting") return refuse();
      this.listen((notice) => notice.type === "disconnected" && !notice.failure && refuse(), done.signal);
      work().then(resolve, reject);
    }).finally(() => done.abort());
  }

  /** It never resigns: a race can begin while the button is held down, or while the request is on its way. */
  leave() {
    const request = /** @type {const} */ ({ type: "leave", resign: false });
    if (!this.state.queued) return this.ask(request);
    // A drop ends a search too, so cancelling one needs no connection.
    this.state.queued = null;
    return this.insist(request);
  }

  dismiss() {
    this.state.dismiss();
    saveMemory(this.state);
  }

  stopWatching() {
    this.state.ask({ type: "watch", code: null, id: randomId() });
  }

  /** Drop the connection and all that it knew, and be whoever storage now names. */
  startOver() {
    this.#connection?.end(Refusal.of("closed.signed_out"));
    [this.#connection, this.state, this.#lastPage] = [null, this.#freshState(), null];
    this.player = knownPlayer();
  }

  /** @returns {PlayerState} */
  #freshState() {
    return new PlayerState(
      (request) => this.#connection?.send(request),
      gameOf,
      () => saveMemory(this.state),
    );
  }

  /** @param {Notice} notice */
  #hear(notice) {
    if (notice.type === "welcome") this.setClock(notice.now);
    if (notice.type === "welcome" || notice.type === "renamed") {
      this.player = notice.player;
      rememberIdentity(this.player, this.#connection?.proof.token ?? null);
    }
    this.unfair = checkDeals(notice, this.state.openRunIn(notice)) || this.unfair;
    const gainsControl = notice.type === "welcome" && notice.control !== false && !this.state.inControl;
    if (gainsControl) {
      this.state.recall(recallMemory(notice.player.id));
      this.state.queued = this.#lastPage?.queued ?? null;
    }
    if (notice.type === "welcome") this.#lastPage = null;
    this.state.hear(notice);
    if (gainsControl) this.state.reopenLastRun();
    // Once another tab may have control, what is stored is its to keep.
    if (notice.type !== "disconnected") saveMemory(this.state);
    this.announce(notice);
  }
}

export const client = new Client();
