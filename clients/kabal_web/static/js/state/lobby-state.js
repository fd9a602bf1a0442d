// The part of a player's state that is about finding a game. No I/O here. Its twin is kabal_client/lobby_state.py.

/** @import { Duel, DuelOffer, Lobby, Message, Request, Welcome } from "protocol" */

export class LobbyState {
  /** @type {Lobby | null} Who is there, while we follow the lobby. */
  view = null;
  /** @type {DuelOffer | null} Our latest challenge by name, also once it has ended. */
  lastSent = null;
  /** @type {DuelOffer[]} The open challenges to us, oldest first. */
  received = [];
  #following = false;
  #named = true;
  #playerId = "";
  #send;

  /** @param {(request: Request) => void} send */
  constructor(send) {
    this.#send = send;
  }

  /** Our challenge by name, while it is open. */
  get sent() {
    return this.lastSent?.state === "open" ? this.lastSent : null;
  }

  /**
   * @param {Message} message
   * @param {Request | undefined} asked
   */
  hear(message, asked) {
    if (asked?.type === "follow_lobby" && message.type !== "error")
      [this.#following, this.#named, this.view] = [asked.follow ?? true, asked.named ?? true, null];
    if (message.type === "lobby" && this.#following) this.view = message;
    if (message.type === "duel") this.#note(message);
    if (message.type === "welcome") this.#catchUp(message);
  }

  /** @param {Duel | DuelOffer} offer */
  #note(offer) {
    if (offer.challenger.id !== this.#playerId) {
      const others = this.received.filter((it) => it.offer !== offer.offer);
      this.received = offer.state === "open" ? [...others, offer] : others;
    } else if (offer.state === "open" || !this.sent || this.sent.offer === offer.offer) this.lastSent = offer;
  }

  /** @param {Welcome} welcome An offer that it no longer names has ended while we were away. */
  #catchUp(welcome) {
    [this.#playerId, this.received] = [welcome.player.id, []];
    if (this.sent) this.lastSent = { ...this.sent, state: "expired" };
    for (const offer of welcome.duels ?? []) this.#note(offer);
    if (this.#following) this.#send({ type: "follow_lobby", ...(!this.#named && { named: false }) });
  }
}
