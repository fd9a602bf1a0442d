// The latest word on the player's own tournaments, and on the one that the page shows.

/** @import { Request, Tournament, TournamentLive } from "protocol" */
import { client } from "../net/client.js";
import { Refusal } from "../refusals.js";

const SOON_MS = 3_600_000;

/** @type {Map<string, Tournament>} */
const known = new Map();
/** @type {(TournamentLive & {heard: number}) | null} */
let live = null;
/** @type {{code: string} | null} What the page follows. */
let shown = null;

/** @param {string} code */
export const tournamentOf = (code) => known.get(code);

/** @param {Tournament} tournament Its races under way, with their clocks brought up to now. */
export function racesIn({ code, racing }) {
  if (!racing || live?.code !== code) return { races: [], more: 0 };
  const since = client.state.connection === "connected" ? Date.now() - live.heard : 0;
  return { races: live.races.map((it) => ({ ...it, elapsed_ms: it.elapsed_ms + since })), more: live.more };
}

/** @param {Tournament} tournament */
export const isInvolved = ({ you }) =>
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
export const ownTournaments = () => [...known.values()].filter(isInvolved).sort((a, b) => urgency(b) - urgency(a));

/**
 * Be told of a tournament's changes and races for as long as a page lasts. Resolves with its public code.
 * @param {string} code Either of its codes.
 * @param {AbortSignal} until
 */
export async function follow(code, until) {
  const wanted = { code };
  shown = wanted;
  function stop() {
    if (shown !== wanted) return;
    shown = null;
    // The next page may follow one itself.
    setTimeout(() => shown || followWhatIsWanted(), 1000);
  }
  until.addEventListener("abort", stop);
  try {
    wanted.code = (await client.ask({ type: "follow_tournament", code })).code;
  } catch (error) {
    stop();
    throw error;
  }
  return wanted.code;
}

/** @param {Request} request Nobody asked for it, so nobody is told if it is refused. */
const askQuietly = (request) =>
  client.ask(request).catch((error) => {
    if (!(error instanceof Refusal)) throw error;
  });

/** A connection that only looks is sent nothing unasked, so it follows the player's most pressing tournament. */
function followWhatIsWanted() {
  const own = client.state.looking ? ownTournaments().find(isAtHand) : null;
  return askQuietly({ type: "follow_tournament", code: (shown ?? own)?.code ?? null });
}

/** @param {string[]} codes Following is how to get the short form, which the server reads once for everyone. */
async function catchUp(codes) {
  const wanted = new Set([...codes, ...ownTournaments().flatMap((it) => (it.state === "finished" ? [] : [it.code]))]);
  await Promise.all([...wanted].map((code) => askQuietly({ type: "follow_tournament", code })));
  if (wanted.size || shown) await followWhatIsWanted();
}

let playerId = "";

client.listen((notice) => {
  if (notice.type === "tournament" && notice.version >= (known.get(notice.code)?.version ?? 0)) {
    known.set(notice.code, notice);
    if (!notice.racing && live?.code === notice.code) live = null;
  }
  if (notice.type === "tournament_live") live = { ...notice, heard: Date.now() };
  if (notice.type !== "welcome") return;
  if (playerId !== notice.player.id) known.clear();
  playerId = notice.player.id;
  catchUp(notice.tournaments ?? []);
});
