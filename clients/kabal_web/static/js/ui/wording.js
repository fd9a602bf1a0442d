// Times, counts and outcomes, as a player reads them.

/** @import { DailyResult, Finish } from "protocol" */
import { games } from "../net/api.js";

/** @type {(ms: number, exact?: boolean) => string} */
export function clock(ms, exact = false) {
  const seconds = Math.floor(ms / 1000);
  const whole = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
  return exact ? `${whole}.${String(ms % 1000).padStart(3, "0")}` : whole;
}

/** @param {number} ms */
export const span = (ms) => `${Math.floor(Math.ceil(ms / 60000) / 60)} h ${Math.ceil(ms / 60000) % 60} min`;

/** @param {number} ms */
export const moment = (ms) => new Date(ms).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });

/** @type {(count: number, noun: string) => string} */
export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** @param {string} game */
export const titleOf = (game) => games.get(game)?.title ?? game;

const OUTCOMES = new Map(
  Object.entries({ won: "Won", resigned: "Resigned", timeout: "Out of time", abandoned: "Left" }),
);

/** @param {string} outcome A later server may have more of them. */
export const outcomeWord = (outcome) => OUTCOMES.get(outcome) ?? "Ended";

/** @param {Finish} finish */
export const summary = (finish) =>
  finish.outcome === "won"
    ? `Won in ${clock(finish.ms, true)} with ${counted(finish.moves, "move")}`
    : `${outcomeWord(finish.outcome)} with ${counted(finish.foundation, "card")} home`;

/** @param {Pick<DailyResult, "finish" | "rank" | "players">} result */
export const dailySummary = ({ finish, rank, players }) =>
  `${summary(finish)}${rank ? `: rank ${rank} of ${counted(players, "player")}` : ""}`;

/** @type {(value: number | null, provisional: boolean | null) => string} */
export const rating = (value, provisional) => (value === null ? "" : `${value}${provisional ? "?" : ""}`);
