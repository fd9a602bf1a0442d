// A tournament's terms and the names of its rounds, as people read them.

/** @import { Ruling, Tournament, UndoneMatch } from "protocol" */
import { isOffer } from "../state/tournament-state.js";
import { t, tc, tn } from "../ui/language.js";
import { keyedText } from "../ui/server-words.js";
import { listed, playerCount, titleOf } from "../ui/wording.js";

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

/** @param {UndoneMatch} match */
export const scoreLine = ({ players, wins }) => `${players[0] ?? "–"} ${wins.join("–")} ${players[1] ?? "–"}`;

/** @param {Ruling} ruling */
export const rulingText = ({ key, params, text }) => keyedText(key, params, text);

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

/** @param {Tournament} tournament What `start_round` would start, as the object of a verb. */
export function nextUp({ settings, rounds }) {
  if (settings.format === "arena") return tc("object", "the arena");
  const again = rounds.find((it) => it.status === "to_replay");
  if (again) return tc("object", "round {round} again", { round: again.round });
  return hasSeries(settings) && rounds.length < settings.rounds
    ? tc("object", "round {round}", { round: rounds.length + 1 })
    : tc("object", "the knockout");
}
