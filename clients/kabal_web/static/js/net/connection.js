// A connection that outlives its sockets: it says hello, reconnects, and sends again what was not answered.

/** @import { Hello, Message, Request } from "protocol" */
import { Refusal } from "../refusals.js";

const FINAL = ["replaced", "banned", "bad_token", "bad_code", "name_taken", "bad_name"];
const LONGEST_PAUSE_MS = 2000;
const SILENCE_MS = 1500;
const ANSWER_MS = 3000;
const WELCOME_MS = 30000;

export const randomId = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

export class Connection {
  /** @type {WebSocket | null} */
  #socket = null;
  /** @type {Map<string, {request: Request, resolve: (answer: any) => void, reject: (why: Refusal) => void}>} */
  #unanswered = new Map();
  #pause = 100;
  #timer = 0;
  #probed = false;
  connected = false;
  /** @type {Refusal | null} */
  failure = null;

  /**
   * @param {Omit<Hello, "type" | "protocol">} proof
   * @param {(message: Message | null) => void} hear Given null when only the connection has changed.
   */
  constructor(proof, hear) {
    this.proof = proof;
    this.hear = hear;
    this.#dial();
    // A phone that wakes may hold a socket that died long ago, and nothing tells it so.
    document.addEventListener("visibilitychange", () => document.hidden || this.#probe());
    addEventListener("online", () => this.#probe());
  }

  /** @param {Request} request */
  send(request) {
    if (this.connected) this.#socket?.send(JSON.stringify(request));
  }

  /**
   * @param {Request} request
   * @returns {Promise<any>}
   */
  ask(request) {
    if (this.failure) return Promise.reject(this.failure);
    const id = randomId();
    return new Promise((resolve, reject) => {
      this.#unanswered.set(id, { request: { ...request, id }, resolve, reject });
      this.send({ ...request, id });
    });
  }

  /** @param {Refusal} failure */
  end(failure) {
    this.failure = failure;
    this.#hangUp();
    for (const { reject } of this.#unanswered.values()) reject(failure);
    this.hear(null);
  }

  #dial() {
    const socket = new WebSocket(`${location.origin.replace("http", "ws")}/ws`);
    this.#socket = socket;
    socket.onopen = () => socket.send(JSON.stringify({ type: "hello", protocol: 1, ...this.proof }));
    socket.onmessage = (event) => this.#receive(JSON.parse(event.data));
    socket.onclose = () => this.#redial();
    this.#after(WELCOME_MS, () => this.#redial());
  }

  /** @param {Message} message */
  #receive(message) {
    this.#probed = false;
    this.#after(SILENCE_MS, () => this.#probe());
    if (message.type === "error" && !message.id) {
      if (FINAL.includes(message.code)) return this.end(new Refusal(message));
      if (!this.connected) return this.#redial();
    }
    if (message.type === "welcome") {
      this.proof = { token: message.token };
      this.connected = true;
      this.#pause = 100;
      for (const { request } of this.#unanswered.values()) this.send(request);
    }
    this.hear(message);
    const asked = this.#unanswered.get(String(message.id));
    this.#unanswered.delete(String(message.id));
    if (message.type === "error") asked?.reject(new Refusal(message));
    else asked?.resolve(message);
  }

  /** A page cannot send a ping, so it asks something small and waits for any word at all. */
  #probe() {
    if (!this.connected || this.#probed) return;
    this.#probed = true;
    this.send({ type: "ping" });
    this.#after(ANSWER_MS, () => this.#redial());
  }

  #redial() {
    this.#hangUp();
    this.hear(null);
    this.#after(this.#pause * (0.5 + Math.random() / 2), () => this.#dial());
    this.#pause = Math.min(2 * this.#pause, LONGEST_PAUSE_MS);
  }

  #hangUp() {
    clearTimeout(this.#timer);
    if (this.#socket) Object.assign(this.#socket, { onopen: null, onmessage: null, onclose: null }).close();
    this.#socket = null;
    this.connected = this.#probed = false;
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
