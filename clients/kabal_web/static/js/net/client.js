// Joins the connection to the player's state. Pages draw `state`, and listen to learn that it has changed.

/** @import { Request } from "protocol" */
/** @import { Notice } from "../state/player-state.js" */
import { Refusal } from "../refusals.js";
import { PlayerState } from "../state/player-state.js";
import { gameOf } from "./api.js";
import { Connection, randomId } from "./connection.js";
import { checkDeals, keepMoves } from "./fairness.js";
import { knownPlayer, proof, rememberIdentity } from "./identity.js";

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

  constructor() {
    addEventListener("pagehide", () => keepMoves(this.state.run));
  }

  now() {
    return Date.now() + this.#clockOffset;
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
   * Connect if need be, and wait for whatever the server was keeping for us.
   * @param {string} [code] A link or recovery code, to become another player.
   * @returns {Promise<Connection>}
   */
  async open(code) {
    if (code) this.forget({ keepToken: true });
    if (!this.#connection || this.#connection.failure) {
      this.state.hear({ type: "disconnected", failure: null });
      this.#connection = new Connection(code ? { code, key: randomId() } : proof(), this.state, (it) => this.#hear(it));
    }
    const connection = this.#connection;
    const done = new AbortController();
    await new Promise((resolve) => {
      const check = () => (connection.failure || (connection.everWelcomed && this.state.caughtUp)) && resolve(null);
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

  /** Like `open`, but it is refused while the server cannot be reached. */
  openNow() {
    return this.#unlessOffline(() => this.open());
  }

  /** @param {Request} request Like `ask`, but never sent later, when the player may have thought better of it. */
  async askNow(request) {
    const [connection, id] = [await this.openNow(), randomId()];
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

  leave() {
    return this.ask({ type: "leave" });
  }

  /** Unlike `ask`, it never takes the connection back from another tab. */
  stopWatching() {
    this.state.ask({ type: "watch", code: null, id: randomId() });
  }

  forget({ keepToken = false } = {}) {
    this.#connection?.end(Refusal.of("closed.signed_out"));
    [this.#connection, this.state] = [null, this.#freshState()];
    if (keepToken) return;
    this.player = null;
    rememberIdentity(null, null);
  }

  #freshState() {
    return new PlayerState((request) => this.#connection?.send(request), gameOf);
  }

  /** @param {Notice} notice */
  #hear(notice) {
    if (notice.type === "welcome") this.#clockOffset = notice.now - Date.now();
    if (notice.type === "welcome" || notice.type === "renamed") {
      this.player = notice.player;
      rememberIdentity(this.player, this.#connection?.proof.token ?? null);
    }
    this.unfair = checkDeals(notice, this.state.openRunIn(notice)) || this.unfair;
    this.state.hear(notice);
    for (const listener of [...this.#listeners]) listener(notice);
  }
}

export const client = new Client();
