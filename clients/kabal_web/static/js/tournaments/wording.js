// A tournament's terms, its stage, and what comes next, as people read them.

/** @import { Tournament } from "protocol" */
import { client } from "../net/client.js";
import { isOffer } from "../state/tournament-state.js";
import { clock, counted, moment, titleOf } from "../ui/wording.js";

/** @typedef {{headline: string, detail?: string, at?: number | null}} Outlook With `at`, a time follows the headline. */

export const FORMATS = new Map([
  ["series", { title: "Series", about: "Everyone plays the same deal each round, and scores for each rival beaten." }],
  ["knockout", { title: "Knockout", about: "Duels in a seeded bracket. The winner of each match goes on." }],
  ["cup", { title: "Cup", about: "A series, whose best players go on to a knockout." }],
  ["arena", { title: "Arena", about: "Duel after duel for a fixed time. Join at any moment. Streaks count double." }],
]);
const HOUR_MS = 3_600_000;

/** @param {string} format A later server may have more of them. */
export const formatTitle = (format) => FORMATS.get(format)?.title ?? "Tournament";

/** @param {string[]} games */
export const gamesTitle = (games) => [...new Set(games)].map(titleOf).join(" and ");

/** @param {number} ms */
export const length = (ms) => (ms % 60_000 || !ms ? `${ms / 1000} s` : `${ms / 60_000} min`);

/** @param {number} place */
export function ordinal(place) {
  const teen = Math.floor(place / 10) % 10 === 1;
  return `${place}${(!teen && ["", "st", "nd", "rd"][place % 10]) || "th"}`;
}

/** @param {number} at A countdown in the last hour, and a date before that. */
export function timeTo(at) {
  const left = Math.max(0, at - client.now());
  return left > HOUR_MS ? moment(at) : clock(left + 999);
}

/** @param {Outlook} outlook */
export const inOneLine = ({ headline, at }) => (at ? `${headline} ${timeTo(at)}` : headline);

/** @param {Tournament} tournament Whether it is a match offered from a room. */
export const isMatch = (tournament) => isOffer({ ...tournament, state: "open" });

/** @param {Tournament} tournament Whether it has been played at all. */
export const wasPlayed = ({ round, bracket, entrants }) => entrants > 0 && (round > 0 || bracket.length > 0);

/** @param {{format: string}} settings */
export const hasSeries = ({ format }) => format === "series" || format === "cup";

/** @param {Tournament} tournament */
export function terms({ settings, entrants }) {
  const { format, games, rounds, best_of, duration_ms } = settings;
  return [
    formatTitle(format),
    gamesTitle(games),
    hasSeries(settings) && counted(rounds, "round"),
    format === "knockout" && best_of > 1 && `best of ${best_of}`,
    format === "arena" && length(duration_ms),
    counted(entrants, "player"),
  ]
    .flatMap((it) => (it ? [it.replace(/(\d) /, "$1\u00a0")] : []))
    .join(" · ");
}

/** @type {(tournament: Tournament, round: number) => string} */
export function roundName({ bracket, settings }, round) {
  const final = bracket.at(-1)?.round;
  if (!final || (hasSeries(settings) && round <= settings.rounds)) return `Round ${round}`;
  return ["Final", "Semi-finals", "Quarter-finals"][final - round] ?? `Last ${2 ** (final - round + 1)}`;
}

/** @param {Tournament} tournament What `start_round` would start. */
export function nextUp({ settings, rounds, state }) {
  if (!hasSeries(settings)) return `the ${formatTitle(settings.format).toLowerCase()}`;
  const again = state !== "open" && rounds.find((it) => it.status === "to_replay");
  if (again) return `round ${again.round} again`;
  return rounds.length < settings.rounds ? `round ${rounds.length + 1}` : "the knockout";
}

/** @type {(what: string, at: number) => Outlook} */
function starting(what, at) {
  const subject = what.startsWith("round") && what.endsWith("again") ? `The replay of ${what.slice(0, -6)}` : what;
  const [name, left] = [subject[0].toUpperCase() + subject.slice(1), at - client.now()];
  if (left <= 0) return { headline: `${name} is about to start` };
  return { headline: `${name} starts${left > HOUR_MS ? "" : " in"}`, at };
}

/** @type {(tournament: Tournament, organiser?: string) => Outlook} How it stands, for anyone. */
export function stage(tournament, organiser = "the organiser") {
  const { state, settings, next_at, ends_at, round, racing, bracket, standings } = tournament;
  if (state === "finished") {
    if (!wasPlayed(tournament)) return { headline: "It ended before any play" };
    const winners = standings.filter((it) => it.rank === 1).map((it) => it.name);
    return { headline: winners.length > 3 ? `${winners.length} share first place` : `Won by ${winners.join(" and ")}` };
  }
  if (state === "paused") return { headline: "Paused", detail: "No new race starts until an organiser resumes it." };
  if (state === "open" && tournament.entrants < 2 && (next_at ?? 0) <= client.now())
    return { headline: "Waiting for players" };
  if (ends_at && ends_at <= client.now()) return { headline: "Time is up", detail: "The last duels are played out." };
  if (ends_at) return { headline: `The arena ends${ends_at - client.now() > HOUR_MS ? "" : " in"}`, at: ends_at };
  if (bracket.length) return { headline: roundName(tournament, bracket.find((it) => !it.winner)?.round ?? round) };
  if (racing) return { headline: `Round ${round} of ${settings.rounds}` };
  if (next_at) return starting(nextUp(tournament), next_at);
  return { headline: `Waiting for ${organiser} to start ${nextUp(tournament)}` };
}

/** @type {(tournament: Tournament) => Outlook} What comes next for this player, and why they wait. */
export function outlook(tournament) {
  const { you, state, settings, standings } = tournament;
  const general = stage(tournament, you?.organiser ? "you" : undefined);
  if (!you?.status || state === "finished") return general;
  if (you.status === "removed") return { ...general, detail: "An organiser has removed you. The log says why." };
  if (you.status === "withdrawn") return { ...general, detail: "You have withdrawn." };
  const rival = you.rival?.name;
  switch (you.waiting_for) {
    case "answer":
      return isMatch(tournament)
        ? { headline: `${standings[0]?.name} offers a match, best of ${settings.best_of}` }
        : { headline: "You are invited" };
    case "approval":
      return { headline: "Waiting to be let in", detail: "An organiser has to admit you." };
    case "return":
      return { headline: "You are sitting out", detail: "You are dealt no race until you come back." };
    case "deal":
      return { headline: "Waiting for a winnable deal", detail: "The server is looking for one." };
    case "pairing":
      return { ...general, detail: "You are paired as soon as a rival is free." };
    case "round":
      if (rival) return { headline: `Your duel with ${rival} is under way` };
      return { detail: "It ends when everyone has finished, or the time is up.", ...general };
    case "rival":
      if (!rival) return { headline: "Waiting for your next rival", detail: "Their match is still being played." };
      if (!you.next_at || you.next_at <= client.now()) return { headline: `Waiting for ${rival}` };
      return { headline: `Waiting for ${rival}. A walkover in`, at: you.next_at };
    case "break":
      if (rival && you.next_at) return starting(`your duel with ${rival}`, you.next_at);
      break;
    case "start":
      if (isMatch(tournament)) return { headline: "Waiting for an answer to your offer" };
      break;
    case null:
      return { ...general, detail: "You have no more to play. Stay and see who wins." };
  }
  return { detail: "You are in, and will be called to the table.", ...general };
}

/** @param {Tournament} tournament */
export function ownPlace(tournament) {
  const { you, entrants, settings } = tournament;
  if (!you?.row || !wasPlayed(tournament) || !(you.row.points || you.row.scores.some((it) => it !== null))) return "";
  const points = settings.format === "knockout" ? "" : `, with ${counted(you.row.points, "point")}`;
  return `${ordinal(you.row.rank)} of ${entrants}${points}`;
}
