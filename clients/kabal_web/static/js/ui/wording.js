// Times, counts and outcomes, as a player reads them.

/** @import { DailyResult, Finish, Whereabouts } from "protocol" */
import { games } from "../net/api.js";
import { language, t, tc, tn } from "./language.js";

/** @type {(ms: number, exact?: boolean) => string} */
export function clock(ms, exact = false) {
  const seconds = Math.floor(ms / 1000);
  const whole = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
  return exact
    ? tc("time", "{seconds}.{thousandths}", { seconds: whole, thousandths: String(ms % 1000).padStart(3, "0") })
    : whole;
}

/** @param {number} ms */
export function span(ms) {
  const minutes = Math.ceil(ms / 60000);
  return t("{hours} h {minutes} min", { hours: Math.floor(minutes / 60), minutes: minutes % 60 });
}

/** @param {number} ms */
export const moment = (ms) => new Date(ms).toLocaleString(language, { dateStyle: "medium", timeStyle: "short" });

/** @type {(day: string | number, options?: Intl.DateTimeFormatOptions) => string} The dailies' days are UTC's. */
export const utcDate = (day, options = { dateStyle: "long" }) =>
  new Date(day).toLocaleDateString(language, { ...options, timeZone: "UTC" });

/** @param {number} count */
export const playerCount = (count) => tn("{count} player", "{count} players", count);

/** @param {string[]} names As "a, b and c". */
export const listed = (names) => (names.length === 1 ? names[0] : new Intl.ListFormat(language).format(names));

/** @param {string} game */
export const titleOf = (game) => games.get(game)?.title ?? game;

/** @param {{game: string, kind: string}} contest */
export function contestName({ game: id, kind }) {
  const game = titleOf(id);
  if (kind === "race") return t("{game} race", { game });
  if (kind === "daily") return t("{game} daily", { game });
  if (kind === "challenge") return t("{game} challenge", { game });
  if (kind === "ghost") return t("{game} ghost race", { game });
  return kind === "practice" ? t("{game} practice", { game }) : game;
}

const OUTCOMES = new Map(
  Object.entries({
    won: t("Won"),
    resigned: t("Resigned"),
    timeout: t("Out of time"),
    abandoned: tc("outcome", "Left"),
    stopped: tc("outcome", "Stopped"),
  }),
);

/** @param {string} outcome A later server may have more of them. */
export const outcomeWord = (outcome) => OUTCOMES.get(outcome) ?? t("Ended");

/** @param {Finish} finish */
export const summary = (finish) =>
  finish.outcome === "won"
    ? tn("Won in {time} with {count} move", "Won in {time} with {count} moves", finish.moves, {
        time: clock(finish.ms, true),
      })
    : tn("{outcome} with {count} card home", "{outcome} with {count} cards home", finish.foundation, {
        outcome: outcomeWord(finish.outcome),
      });

/** @param {Pick<DailyResult, "finish" | "rank" | "players">} result */
export const dailySummary = ({ finish, rank, players }) =>
  rank
    ? tn("{result}: rank {rank} of {count} player", "{result}: rank {rank} of {count} players", players, {
        result: summary(finish),
        rank,
      })
    : summary(finish);

/** @type {(value: number | null, provisional: boolean | null) => string} */
export const rating = (value, provisional) => (value === null ? "" : `${value}${provisional ? "?" : ""}`);

/** @param {number} place */
export function ordinal(place) {
  /** @type {Record<string, string>} */
  const forms = {
    one: tc("ordinal: one", "{place}st", { place }),
    two: tc("ordinal: two", "{place}nd", { place }),
    few: tc("ordinal: few", "{place}rd", { place }),
  };
  const category = new Intl.PluralRules(language, { type: "ordinal" }).select(place);
  return forms[category] ?? tc("ordinal: other", "{place}th", { place });
}

/** @type {Record<string, string>} */
const LIVE_ELSEWHERE = {
  race: t("Your race is live in another tab or device"),
  daily: t("Your daily is live in another tab or device"),
  challenge: t("Your challenge is live in another tab or device"),
};

/** @param {Whereabouts} there What another connection has under way, as a sentence without its full stop. */
export function elsewhere({ playing, room, queued }) {
  if (playing && LIVE_ELSEWHERE[playing]) return LIVE_ELSEWHERE[playing];
  if (queued) return t("You are looking for a rival in another tab or device");
  return room
    ? t("You are in room {code} in another tab or device", { code: room })
    : t("You are playing in another tab or device");
}
