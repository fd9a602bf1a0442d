// Which tournament the connection follows, and what the pages ask about those that the state holds.

/** @import { FollowTournament, Tournament } from "protocol" */
import { client } from "../net/client.js";
import { isStranger, learnServerTime, lookOn, onlooker } from "../net/onlooker.js";
import { onlyRefusal } from "../refusals.js";

const SOON_MS = 3_600_000;

let liveHeardAt = 0;
/** @type {AbortSignal | null} The visit to a page that follows one. */
let shown = null;

export const isConnected = () => (onlooker.looking ? onlooker.connected : client.state.connection === "connected");

/** @param {string} code */
export const tournamentOf = (code) => client.state.tournaments.get(code);

/** @param {Tournament} tournament Its races under way, with their clocks brought up to now. */
export function racesIn({ code, racing }) {
  const { live } = client.state.tournaments;
  if (!racing || live?.code !== code) return { races: [], more: 0 };
  const since = isConnected() ? Date.now() - liveHeardAt : 0;
  return { races: live.races.map((it) => ({ ...it, elapsed_ms: it.elapsed_ms + since })), more: live.more };
}

/** @param {Tournament} tournament */
const isInvolved = ({ you }) =>
  Boolean(you?.organiser || ["entered", "pending", "invited"].includes(you?.status ?? ""));

/** @param {Tournament} tournament Whether it is under way or may start within the hour. */
export const isAtHand = ({ state, next_at }) =>
  state !== "finished" && (state !== "open" || (next_at ?? 0) < client.now() + SOON_MS);

/** @param {Tournament} tournament Whether the player may be dealt in at any moment. */
export const expectsToPlay = (tournament) =>
  isAtHand(tournament) && ![undefined, null, "return", "answer"].includes(tournament.you?.waiting_for);

/** @param {Tournament} tournament */
const urgency = (tournament) =>
  (tournament.you?.status === "invited" ? 4 : 0) +
  (expectsToPlay(tournament) ? 2 : 0) +
  (tournament.state === "open" ? 0 : 1);

/** The player's own, the most pressing first. */
export const ownTournaments = () =>
  client.state.tournaments.all.filter(isInvolved).sort((a, b) => urgency(b) - urgency(a));

/**
 * Be told of a tournament's changes and races for as long as a page lasts. Resolves with its public code.
 * @param {string} code Either of its codes.
 * @param {AbortSignal} until
 */
export async function follow(code, until) {
  shown = until;
  until.addEventListener("abort", () => {
    shown = null;
    if (isStranger()) client.state.tournaments.following = null;
    // The next page may follow one itself.
    setTimeout(followWhatIsWanted, 1000);
  });
  /** @type {FollowTournament} */
  const request = { type: "follow_tournament", code };
  const answer = await (isStranger() ? followAsStranger(request, until) : client.ask(request));
  return /** @type {string} */ (answer.code);
}

/** @type {(request: FollowTournament, until: AbortSignal) => Promise<any>} If they join, their own connection goes on. */
async function followAsStranger(request, until) {
  await learnServerTime();
  return lookOn(request, until, (message) => {
    const { tournaments } = client.state;
    if (message.type !== "tournament" && message.type !== "tournament_live") return;
    tournaments.hear(message, tournaments.following === message.code ? undefined : request);
    // The join code may have been replaced by the time that the connection is made again.
    request.code = message.code;
    client.announce(message);
  });
}

/** A connection that only looks is sent nothing unasked, so it follows the player's most pressing tournament. */
async function followWhatIsWanted() {
  const { looking, tournaments } = client.state;
  const code = (looking && ownTournaments().find(isAtHand)?.code) || null;
  if (shown || code === tournaments.following) return;
  await client.ask({ type: "follow_tournament", code }).catch(onlyRefusal);
}

client.listen((notice) => {
  if (notice.type === "tournament_live") liveHeardAt = Date.now();
  if (notice.type === "tournament" && notice.id == null) followWhatIsWanted();
});
