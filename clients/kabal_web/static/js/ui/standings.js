// Players and how they have done: names, results, standings and progress bars.

/** @import { Entrant, Finish, RatingChange, Standing } from "protocol" */
import { knownPlayer } from "../net/identity.js";
import { reviewLink } from "../review/link.js";
import { html } from "./dom.js";
import { language, t, tc } from "./language.js";
import { fromServer } from "./server-words.js";
import { grid } from "./widgets.js";
import { clock, outcomeWord, rating } from "./wording.js";

/** What every deleted player is called. Nobody else can take the name. */
const DELETED = "Anonymous";

/** @type {(who: {name: string, bot?: boolean}, id?: string) => HTMLElement} */
export function nameTag(who, id) {
  const name = html("bdi", {}, who.name === DELETED ? t("Anonymous") : who.name);
  const bot = who.bot && html("span", { class: "badge" }, t("bot"));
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
export function resultText(won, foundation, ms) {
  if (won) return clock(ms, true);
  return foundation ? t("{cards}/52 at {time}", { cards: foundation, time: clock(ms) }) : "0/52";
}

/** @param {{outcome?: string | null, foundation?: number | null}[]} runs */
export const resultNote = (runs) =>
  runs.some((it) => it.outcome && it.outcome !== "won" && it.foundation) &&
  html(
    "p",
    { class: "faint note" },
    t("Without a win, a result is the most cards home and when they first got there. The earlier time breaks a tie."),
  );

/** @param {Finish} finish */
export function resultCell(finish) {
  const result = resultText(finish.outcome === "won", finish.foundation, finish.foundation_ms);
  const note = noteOn(finish)?.toLocaleLowerCase(language);
  return html(
    "span",
    {},
    result,
    note && html("small", { title: finish.reason && fromServer(finish.reason) }, ` ${note}`),
  );
}

/** @param {Finish} finish */
function noteOn({ status, outcome }) {
  if (status === "held") return tc("status", "held");
  if (status === "struck") return tc("status", "struck");
  if (status !== "ok") return status;
  return outcome === "won" ? null : outcomeWord(outcome);
}

/** @param {Standing[]} standings */
function ownReview(standings) {
  const own = standings.find((it) => it.player === knownPlayer()?.id && it.moves > 0);
  return own && html("p", {}, reviewLink(own.contest, own.run));
}

/**
 * @param {Standing[]} standings
 * @param {object} [options]
 * @param {boolean} [options.provisional] Only wins are ranked.
 * @param {boolean} [options.review] Whether to offer a review of the player's own run.
 */
export const standingsGrid = (standings, { provisional = false, review = true } = {}) =>
  html(
    "div",
    { class: "stack" },
    grid(
      t("Standings"),
      ["#", t("Player"), t("Result"), t("Moves"), t("Rating")],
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
    review && ownReview(standings),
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
        html("progress", { max: 52, value: it.foundation, "aria-label": t("{name}: cards home", { name: it.name }) }),
      ),
    ),
  );
