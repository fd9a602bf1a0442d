// A connection that outlives its sockets: it says hello, reconnects, and hands each answer to whoever asked.

/** @import { Hello, Message, Request } from "protocol" */
/** @import { Notice, PlayerState } from "../state/player-state.js" */
import { Refusal } from "../refusals.js";
import { endsConnection } from "../state/player-state.js";
import { installation } from "./storage.js";

const LONGEST_PAUSE_MS = 2000;
const SILENCE_MS = 1500;
const ANSWER_MS = 3000;
const PROBE_MS = 10000;
const WELCOME_MS = 30000;

/** @typedef {Pick<Hello, "control" | "after_session">} Claim */

export const randomId = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

export class Connection {
  /** @type {WebSocket | null} */
  #socket = null;
  /** @type {Map<string, {resolve: (answer: any) => void, reject: (why: Refusal) => void}>} */
  #answers = new Map();
  #pause = 100;
  #timer = 0;
  #probed = false;
  #connected = false;
  #taking = false;
  everWelcomed = false;
  /** @type {Refusal | null} */
  failure = null;

  /**
   * @param {Omit<Hello, "type" | "protocol"> & {type?: string}} proof With a `type`, it is sent in place of hello.
   * @param {Claim} claim What the next hello asks for.
   * @param {PlayerState} state
   * @param {(notice: Notice) => void} hear
   */
  constructor(proof, claim, state, hear) {
    /** @type {Claim} */
    this.claim = claim;
    this.proof = proof;
    this.state = state;
    this.hear = hear;
    this.#dial();
    // A phone that wakes may hold a socket that died long ago, and nothing tells it so.
    document.addEventListener("visibilitychange", () => document.hidden || this.#probe());
    addEventListener("online", () => this.#probe());
  }

  /** @param {Request} request */
  send(request) {
    if (this.#connected) this.#socket?.send(JSON.stringify(request));
  }

  /**
   * @param {Request} request
   * @param {{patient?: boolean}} [options] See `PlayerState.ask`.
   * @returns {Promise<any>}
   */
  ask(request, options) {
    if (this.failure) return Promise.reject(this.failure);
    const id = String(request.id ?? randomId());
    return new Promise((resolve, reject) => {
      this.#answers.set(id, { resolve, reject });
      this.state.ask({ ...request, id }, options);
    });
  }

  /** Say hello again, and this time take control. */
  takeControl() {
    this.#taking = true;
    if (!this.#connected) return;
    this.#hangUp();
    this.#dial();
  }

  takeControlIfFree() {
    if (!this.#connected) return;
    this.claim = { control: "if_free" };
    this.#hangUp();
    this.#dial();
  }

  /** @param {Refusal} failure */
  end(failure) {
    this.failure = failure;
    this.#hangUp();
    for (const { reject } of this.#answers.values()) reject(failure);
    this.hear({ type: "disconnected", failure });
  }

  #dial() {
    const socket = new WebSocket(`${location.origin.replace("http", "ws")}/ws`);
    this.#socket = socket;
    socket.onopen = () => socket.send(JSON.stringify(this.#nextHello()));
    socket.onmessage = (event) => this.#receive(JSON.parse(event.data));
    socket.onclose = () => this.#redial();
    this.#after(WELCOME_MS, () => this.#redial());
  }

  /** Firefox delays a socket for longer after each one that failed, by up to a minute, so HTTP does the asking. */
  async #dialIfUp() {
    const asking = this.#timer;
    const up = await fetch("/healthz", {
      method: "HEAD",
      cache: "no-store",
      signal: AbortSignal.timeout(PROBE_MS),
    }).then(
      (response) => response.status < 500,
      () => false,
    );
    if (this.failure || this.#timer !== asking) return;
    if (up) this.#dial();
    else this.#redial();
  }

  #nextHello() {
    const claim = this.#taking ? { control: "take" } : this.claim;
    const hello = { type: "hello", protocol: 1, installation: installation(), ...this.proof, ...claim };
    // If the welcome is lost, the session that this hello opens is ours too.
    if (this.claim.after_session) this.claim.after_session += 1;
    return hello;
  }

  /** @param {Message} message */
  #receive(message) {
    this.#probed = false;
    this.#after(SILENCE_MS, () => this.#probe());
    if (message.type === "error" && message.code === "replaced" && this.claim.after_session) {
      this.claim = { control: "none" };
      return this.#redial();
    }
    if (message.type === "error") {
      if (endsConnection(message.code, this.#connected)) return this.end(new Refusal(message));
      if (!this.#connected) return this.#redial();
    }
    if (this.proof.type && message.type !== "error") [this.#connected, this.#pause] = [true, 100];
    if (message.type === "welcome") {
      this.proof = { token: message.token };
      const looking = message.control === false;
      this.claim = looking ? { control: "none" } : { control: "if_free", after_session: message.session };
      this.#taking &&= looking;
      this.#connected = this.everWelcomed = true;
      if (this.#taking) return this.takeControl();
      this.#pause = 100;
    }
    this.hear(message);
    const asked = this.#answers.get(String(message.id));
    this.#answers.delete(String(message.id));
    if (message.type === "error") asked?.reject(new Refusal(message));
    else asked?.resolve(message);
    if (message.type === "welcome") this.#rejectCancelled();
  }

  /** The server's own word that it had cancelled these was lost with the last socket. */
  #rejectCancelled() {
    for (const [id, { reject }] of this.#answers) {
      if (this.state.awaits(id)) continue;
      this.#answers.delete(id);
      reject(Refusal.of("cancelled"));
    }
  }

  /** A page cannot send a ping, so it asks something small and waits for any word at all. */
  #probe() {
    if (!this.#connected || this.#probed) return;
    this.#probed = true;
    this.send({ type: "ping" });
    this.#after(ANSWER_MS, () => this.#redial());
  }

  #redial() {
    this.#hangUp();
    this.hear({ type: "disconnected", failure: null });
    this.#after(this.#pause * (0.5 + Math.random() / 2), () => this.#dialIfUp());
    this.#pause = Math.min(2 * this.#pause, LONGEST_PAUSE_MS);
  }

  #hangUp() {
    clearTimeout(this.#timer);
    if (this.#socket) Object.assign(this.#socket, { onopen: null, onmessage: null, onclose: null }).close();
    this.#socket = null;
    this.#connected = this.#probed = false;
  }

  /**
   * @param {number} ms
   * @param {() => void} action
   */
  #after(ms, action) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(action, ms);
  }
}
