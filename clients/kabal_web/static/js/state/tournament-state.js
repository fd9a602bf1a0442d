// The part of a player's state that is about tournaments. No I/O here. Its twin is kabal_client/tournament_state.py.

/** @import { Message, Request, Tournament, TournamentLive, Welcome } from "protocol" */
import { thatHold } from "./conditions.js";

/** @typedef {"join" | "withdraw" | "sit_out" | "come_back" | "direct"} TournamentAction */

/** @param {Tournament} tournament Whether it is a match between two players that one of them has yet to accept. */
export const isOffer = ({ organisers, club, settings, state }) =>
  !organisers.length && !club && !settings.listed && state === "open" && settings.format === "knockout";

export class TournamentState {
  /** @type {string | null} The public code of the one that we follow. */
  following = null;
  /** @type {TournamentLive | null} Its races that are under way. */
  live = null;
  /** @type {Map<string, Tournament>} */
  #latest = new Map();
  #send;

  /** @param {(request: Request) => void} send */
  constructor(send) {
    this.#send = send;
  }

  /** @param {string | null | undefined} code The public code of one that we have a part in, or have followed. */
  get(code) {
    return this.#latest.get(code ?? "") ?? null;
  }

  get all() {
    return [...this.#latest.values()];
  }

  /** Those in which we have more to play. */
  get awaited() {
    return this.all.filter(({ you }) => you?.waiting_for && you.waiting_for !== "answer");
  }

  /** A match that we have been offered, and have yet to answer. */
  get invitation() {
    return this.all.find(({ you }) => you?.waiting_for === "answer") ?? null;
  }

  /** That, or a match that we have offered. */
  get offer() {
    return this.invitation ?? this.awaited.find(isOffer) ?? null;
  }

  /**
   * @param {string} code
   * @returns {Set<TournamentAction>}
   */
  actionsIn(code) {
    const tournament = this.get(code);
    if (!tournament) return new Set();
    const { status = null, waiting_for: waitingFor = null, organiser = false } = tournament.you ?? {};
    const pastTheSeries = tournament.settings.format === "cup" && tournament.bracket.length;
    return new Set(
      thatHold({
        join: tournament.state !== "finished" && [null, "invited", "withdrawn"].includes(status) && !pastTheSeries,
        withdraw: waitingFor,
        sit_out: status === "entered" && waitingFor && waitingFor !== "return",
        come_back: waitingFor === "return",
        direct: organiser,
      }),
    );
  }

  /**
   * @param {Message} message
   * @param {Request | undefined} asked
   */
  hear(message, asked) {
    if (asked?.type === "follow_tournament" && (message.type === "tournament" || message.type === "ok"))
      [this.following, this.live] = [message.type === "ok" ? null : message.code, null];
    if (message.type === "tournament") {
      const known = this.get(message.code);
      if (known ? known.version <= message.version : message.you || message.code === this.following)
        this.#latest.set(message.code, message);
    }
    if (message.type === "tournament_live" && message.code === this.following) this.live = message;
    // The welcome names no tournament that has finished, but the result of its last race may still be shown.
    if (message.type === "run" && message.outcome && message.tournament && !this.get(message.tournament))
      this.#send({ type: "tournament", code: message.tournament, whole: false });
    if (message.type === "welcome") this.#catchUp(message);
  }

  /** @param {Welcome} welcome One that it no longer names has finished, or put us out, while we were away. */
  #catchUp(welcome) {
    this.live = null;
    if (this.following) this.#send({ type: "follow_tournament", code: this.following });
    const ours = this.all.filter((it) => it.you && it.state !== "finished").map((it) => it.code);
    for (const code of new Set([...(welcome.tournaments ?? []), ...ours])) {
      if (code !== this.following) this.#send({ type: "tournament", code, whole: false });
    }
  }
}
