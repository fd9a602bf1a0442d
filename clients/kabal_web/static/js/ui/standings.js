// Players and how they have done: names, results, standings and progress bars.

/** @import { Entrant, Finish, RatingChange, Standing } from "protocol" */
import { knownPlayer } from "../net/identity.js";
import { html } from "./dom.js";
import { grid } from "./widgets.js";
import { clock, outcomeWord, rating } from "./wording.js";

/** What every deleted player is called. Nobody else can take the name. */
const DELETED = "Anonymous";

/** @type {(who: {name: string, bot?: boolean}, id?: string) => HTMLElement} */
export function nameTag(who, id) {
  const name = html("bdi", {}, who.name);
  const bot = who.bot && html("span", { class: "badge" }, "bot");
  return html(
    "span",
    { class: "name" },
    id && who.name !== DELETED ? html("a", { href: `#/player/${id}` }, name) : name,
    bot,
  );
}

/** @param {RatingChange | null} change */
export function ratingChange(change) {
  if (!change) return "";
  const gain = change.after - change.before;
  const moved = html("span", { class: gain < 0 ? "loss" : "gain" }, `${gain < 0 ? "−" : "+"}${Math.abs(gain)}`);
  return html("span", { class: "change" }, rating(change.after, change.provisional), " ", moved);
}

/** @type {(won: boolean, foundation: number, ms: number) => string} `ms` is when it first had that many cards home. */
export const resultText = (won, foundation, ms) =>
  won ? clock(ms, true) : `${foundation}/52${foundation ? ` at ${clock(ms)}` : ""}`;

/** @param {{outcome?: string | null, foundation?: number | null}[]} runs */
export const resultNote = (runs) =>
  runs.some((it) => it.outcome && it.outcome !== "won" && it.foundation) &&
  html(
    "p",
    { class: "faint note" },
    "Without a win, a result is the most cards home and when they first got there. The earlier time breaks a tie.",
  );

/** @param {Finish} finish */
export function resultCell(finish) {
  const result = resultText(finish.outcome === "won", finish.foundation, finish.foundation_ms);
  const note = finish.status === "ok" ? finish.outcome !== "won" && outcomeWord(finish.outcome) : finish.status;
  return html("span", {}, result, note && html("small", { title: finish.reason }, ` ${note.toLowerCase()}`));
}

/** @type {(standings: Standing[], options?: {provisional?: boolean}) => HTMLElement} Provisional: only wins are ranked. */
export const standingsGrid = (standings, { provisional = false } = {}) =>
  html(
    "div",
    { class: "stack" },
    grid(
      "Standings",
      ["#", "Player", "Result", "Moves", "Rating"],
      standings.map((it) => [
        provisional && it.outcome !== "won" ? "" : it.rank,
        nameTag(it, it.player),
        resultCell(it),
        it.moves,
        ratingChange(it.rating),
      ]),
      standings.findIndex((it) => it.player === knownPlayer()?.id),
    ),
    resultNote(standings),
  );

/** @param {Entrant[]} players */
export const progressBars = (players) =>
  html(
    "ul",
    { class: "lanes" },
    players.map((it) =>
      html(
        "li",
        {},
        nameTag(it),
        html("span", { class: "count" }, it.outcome ? `${outcomeWord(it.outcome)} · ` : "", it.foundation),
        html("progress", { max: 52, value: it.foundation, "aria-label": `${it.name}: cards home` }),
      ),
    ),
  );
