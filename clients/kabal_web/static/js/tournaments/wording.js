// A tournament's terms, its stage, and what comes next, as people read them.

/** @import { Ruling, Tournament } from "protocol" */
import { client } from "../net/client.js";
import { isOffer } from "../state/tournament-state.js";
import { t, tc, tn } from "../ui/language.js";
import { fromServer } from "../ui/server-words.js";
import { clock, listed, moment, ordinal, playerCount, titleOf } from "../ui/wording.js";

/** @typedef {{headline: string, detail?: string, at?: number | null}} Outlook With `at`, a time follows the headline. */

export const FORMATS = new Map([
  [
    "series",
    { title: t("Series"), about: t("Everyone plays the same deal each round, and scores for each rival beaten.") },
  ],
  ["knockout", { title: t("Knockout"), about: t("Duels in a seeded bracket. The winner of each match goes on.") }],
  ["cup", { title: t("Cup"), about: t("A series, whose best players go on to a knockout.") }],
  [
    "arena",
    { title: t("Arena"), about: t("Duel after duel for a fixed time. Join at any moment. Streaks count double.") },
  ],
]);
const HOUR_MS = 3_600_000;

/** @param {string} format A later server may have more of them. */
export const formatTitle = (format) => FORMATS.get(format)?.title ?? t("Tournament");

/** @param {string[]} games */
export const gamesTitle = (games) => listed([...new Set(games)].map(titleOf));

/** @type {Record<string, string>} */
const GRADES = { easy: t("easy deals"), medium: t("medium deals"), hard: t("hard deals") };

/** @type {(settings: {grade?: string | null}) => string | undefined} */
export const gradeOfDeals = ({ grade }) => GRADES[grade ?? ""];

/** @param {number} ms */
export const length = (ms) =>
  ms % 60_000 || !ms ? t("{seconds} s", { seconds: ms / 1000 }) : t("{minutes} min", { minutes: ms / 60_000 });

/** @param {number} at A countdown in the last hour, and a date before that. */
export function timeTo(at) {
  const left = Math.max(0, at - client.now());
  return left > HOUR_MS ? moment(at) : clock(left + 999);
}

/** @param {Ruling} ruling */
export const rulingText = ({ text, by, player, reason }) =>
  fromServer(text, { by: by?.name, player: player?.name, reason });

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
    gradeOfDeals(settings),
    hasSeries(settings) && tn("{count} round", "{count} rounds", rounds),
    format === "knockout" && best_of > 1 && t("best of {count}", { count: best_of }),
    format === "arena" && length(duration_ms),
    playerCount(entrants),
  ]
    .flatMap((it) => (it ? [it.replace(/(\d) /, "$1\u00a0")] : []))
    .join(" · ");
}

/** @type {(tournament: Tournament, round: number) => number | null} How many rounds of the knockout follow it. */
function roundsAfter({ bracket, settings }, round) {
  const final = bracket.at(-1)?.round;
  return !final || (hasSeries(settings) && round <= settings.rounds) ? null : final - round;
}

/** @type {(tournament: Tournament, round: number) => string} */
export function roundName(tournament, round) {
  const left = roundsAfter(tournament, round);
  if (left === null) return t("Round {round}", { round });
  return [t("Final"), t("Semi-finals"), t("Quarter-finals")][left] ?? t("Last {count}", { count: 2 ** (left + 1) });
}

/** @type {(tournament: Tournament, round: number) => string} As the object of a verb. */
export function roundInSentence(tournament, round) {
  const left = roundsAfter(tournament, round);
  if (left === null) return tc("object", "round {round}", { round });
  const named = [tc("object", "the final"), tc("object", "the semi-finals"), tc("object", "the quarter-finals")];
  return named[left] ?? tc("object", "the last {count}", { count: 2 ** (left + 1) });
}

/** @param {Tournament} tournament What `start_round` would start, as a sentence's subject and as its object. */
export function nextUp({ settings, rounds, state }) {
  const knockout = { subject: tc("subject", "The knockout"), object: tc("object", "the knockout") };
  if (settings.format === "knockout") return knockout;
  if (settings.format === "arena") return { subject: tc("subject", "The arena"), object: tc("object", "the arena") };
  if (!hasSeries(settings)) return { subject: t("The tournament"), object: tc("object", "the tournament") };
  const again = state !== "open" && rounds.find((it) => it.status === "to_replay");
  const round = again ? again.round : rounds.length + 1;
  if (again)
    return {
      subject: tc("subject", "The replay of round {round}", { round }),
      object: tc("object", "round {round} again", { round }),
    };
  if (round > settings.rounds) return knockout;
  return { subject: t("Round {round}", { round }), object: tc("object", "round {round}", { round }) };
}

/** @type {(subject: string, at: number) => Outlook} */
function starting(subject, at) {
  const left = at - client.now();
  if (left <= 0) return { headline: t("{subject} is about to start", { subject }) };
  if (left > HOUR_MS) return { headline: tc("before a date", "{subject} starts", { subject }), at };
  return { headline: tc("before a countdown", "{subject} starts in", { subject }), at };
}

/** @type {(tournament: Tournament, toOrganiser?: boolean) => Outlook} How it stands, for anyone. */
export function stage(tournament, toOrganiser = false) {
  const { state, settings, next_at, ends_at, round, racing, bracket, standings } = tournament;
  if (state === "finished") {
    if (!wasPlayed(tournament)) return { headline: t("It ended before any play") };
    const winners = standings.filter((it) => it.rank === 1).map((it) => it.name);
    if (winners.length > 3) return { headline: t("{count} share first place", { count: winners.length }) };
    return { headline: t("Won by {names}", { names: listed(winners) }) };
  }
  if (state === "paused")
    return { headline: t("Paused"), detail: t("No new race starts until an organiser resumes it.") };
  if (state === "open" && tournament.entrants < 2 && (next_at ?? 0) <= client.now())
    return { headline: t("Waiting for players") };
  if (ends_at && ends_at <= client.now())
    return { headline: t("Time is up"), detail: t("The last duels are played out.") };
  if (ends_at && ends_at - client.now() > HOUR_MS)
    return { headline: tc("before a date", "The arena ends"), at: ends_at };
  if (ends_at) return { headline: tc("before a countdown", "The arena ends in"), at: ends_at };
  if (bracket.length) return { headline: roundName(tournament, bracket.find((it) => !it.winner)?.round ?? round) };
  if (racing) return { headline: t("Round {round} of {rounds}", { round, rounds: settings.rounds }) };
  const { subject, object } = nextUp(tournament);
  if (next_at) return starting(subject, next_at);
  if (toOrganiser) return { headline: t("Waiting for you to start {round}", { round: object }) };
  return { headline: t("Waiting for the organiser to start {round}", { round: object }) };
}

/** @type {(tournament: Tournament) => Outlook} What comes next for this player, and why they wait. */
export function outlook(tournament) {
  const { you, state, settings, standings } = tournament;
  const general = stage(tournament, you?.organiser);
  if (!you?.status || state === "finished") return general;
  if (you.status === "removed") return { ...general, detail: t("An organiser has removed you. The log says why.") };
  if (you.status === "withdrawn") return { ...general, detail: t("You have withdrawn.") };
  const rival = you.rival?.name;
  switch (you.waiting_for) {
    case "answer":
      return isMatch(tournament)
        ? {
            headline: t("{name} offers a match, best of {count}", {
              name: standings[0]?.name,
              count: settings.best_of,
            }),
          }
        : { headline: t("You are invited") };
    case "approval":
      return { headline: t("Waiting to be let in"), detail: t("An organiser has to admit you.") };
    case "return":
      return { headline: t("You are sitting out"), detail: t("You are dealt no race until you come back.") };
    case "deal":
      return { headline: t("Waiting for a winnable deal"), detail: t("The server is looking for one.") };
    case "pairing":
      return { ...general, detail: t("You are paired as soon as a rival is free.") };
    case "round":
      if (rival) return { headline: t("Your duel with {name} is under way", { name: rival }) };
      return { detail: t("It ends when everyone has finished, or the time is up."), ...general };
    case "rival":
      if (!rival)
        return { headline: t("Waiting for your next rival"), detail: t("Their match is still being played.") };
      if (!you.next_at || you.next_at <= client.now()) return { headline: t("Waiting for {name}", { name: rival }) };
      return {
        headline: tc("before a countdown", "Waiting for {name}. A walkover in", { name: rival }),
        at: you.next_at,
      };
    case "break":
      if (rival && you.next_at) return starting(tc("subject", "Your duel with {name}", { name: rival }), you.next_at);
      break;
    case "start":
      if (isMatch(tournament)) return { headline: t("Waiting for an answer to your offer") };
      break;
    case null:
      return { ...general, detail: t("You have no more to play. Stay and see who wins.") };
  }
  return { detail: t("You are in, and will be called to the table."), ...general };
}

/** @param {Tournament} tournament */
export function ownPlace(tournament) {
  const { you, entrants, settings } = tournament;
  if (!you?.row || !wasPlayed(tournament) || !(you.row.points || you.row.scores.some((it) => it !== null))) return "";
  const [values, over] = [{ place: ordinal(you.row.rank), entrants }, tournament.state === "finished"];
  if (settings.format === "knockout")
    return over ? t("You came {place} of {entrants}.", values) : t("You are {place} of {entrants}.", values);
  return over
    ? tn(
        "You came {place} of {entrants}, with {count} point.",
        "You came {place} of {entrants}, with {count} points.",
        you.row.points,
        values,
      )
    : tn(
        "You are {place} of {entrants}, with {count} point.",
        "You are {place} of {entrants}, with {count} points.",
        you.row.points,
        values,
      );
}
