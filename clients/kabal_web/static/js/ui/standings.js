// Players and how they have done: names, results, standings and progress bars.

/** @import { Entrant, Finish, RatingChange, Standing } from "protocol" */
import { knownPlayer } from "../net/identity.js";
import { reviewLink } from "../review/link.js";
import { html } from "./dom.js";
import { language, t, tc } from "./language.js";
import { grid, list } from "./widgets.js";
import { clock, outcomeWord, rating } from "./wording.js";

/** What every deleted player is called. Nobody else can take the name. */
const DELETED = "Anonymous";

/** @type {(who: {name: string, bot?: boolean}, id?: string) => HTMLElement} */
export function nameTag(who, id) {
  const name = html("bdi", who.name === DELETED ? t("Anonymous") : who.name);
  const bot = who.bot && html("span.badge", t("bot"));
  return html("span.name", id && who.name !== DELETED ? html("a", { href: `#/player/${id}` }, name) : name, bot);
}

/** @param {RatingChange | null} change */
export function ratingChange(change) {
  if (!change) return "";
  const gain = change.after - change.before;
  const moved = html("span", { class: gain < 0 ? "loss" : "gain" }, `${gain < 0 ? "−" : "+"}${Math.abs(gain)}`);
  return html("span.change", rating(change.after, change.provisional), " ", moved);
}

/** @type {(won: boolean, foundation: number, ms: number) => string} `ms` is when it first had that many cards home. */
export function resultText(won, foundation, ms) {
  if (won) return clock(ms, true);
  return foundation ? t("{cards}/52 at {time}", { cards: foundation, time: clock(ms) }) : "0/52";
}

/** @type {Record<string, [string, string]>} The mark of a run that does not count, and what it means. */
const STATUSES = {
  held: [tc("status", "under review"), t("A run that is under review does not count until it has been checked.")],
  struck: [tc("status", "struck"), t("A run that is struck does not count, and comes last.")],
};

/** @param {{status?: string}} run */
export const statusBadge = ({ status = "ok" }) =>
  status !== "ok" && html("span.badge.loss", STATUSES[status]?.[0] ?? status);

/** @param {{status?: string}[]} runs */
export const statusNotes = (runs) =>
  Object.entries(STATUSES).map(
    ([status, [, meaning]]) => runs.some((it) => it.status === status) && html("p.faint.note", meaning),
  );

/** @param {{outcome?: string | null, foundation?: number | null}[]} runs */
export const resultNote = (runs) =>
  runs.some((it) => it.outcome && it.outcome !== "won" && it.foundation) &&
  html(
    "p.faint.note",
    t("Without a win, a result is the most cards home and when they first got there. The earlier time breaks a tie."),
  );

/** @param {Finish} finish */
export function resultCell(finish) {
  const result = resultText(finish.outcome === "won", finish.foundation, finish.foundation_ms);
  const ending = finish.outcome !== "won" && html("small", outcomeWord(finish.outcome).toLocaleLowerCase(language));
  const note = statusBadge(finish) || ending;
  return html("span", result, note && [" ", note]);
}

/** @param {Standing[]} standings */
function ownReview(standings) {
  const own = standings.find((it) => it.player === knownPlayer()?.id && it.moves > 0);
  return own && html("p", reviewLink(own.contest, own.run));
}

/**
 * @param {Standing[]} standings
 * @param {object} [options]
 * @param {boolean} [options.provisional] Only wins are ranked.
 * @param {boolean} [options.review] Whether to offer a review of the player's own run.
 */
export const standingsGrid = (standings, { provisional = false, review = true } = {}) =>
  html(
    "div.stack",
    grid(
      t("Standings"),
      ["#", t("Player"), t("Result"), t("Moves"), t("Rating")],
      standings,
      (it) => [
        provisional && it.outcome !== "won" ? "" : it.rank,
        nameTag(it, it.player),
        resultCell(it),
        it.moves,
        ratingChange(it.rating),
      ],
      standings.findIndex((it) => it.player === knownPlayer()?.id),
    ),
    resultNote(standings),
    standings.some((it) => it.only_free_cards) &&
      html("p.faint.note", t("Cards that go home by themselves at the start count as none.")),
    statusNotes(standings),
    review && ownReview(standings),
  );

/** @param {Entrant[]} players */
export const progressBars = (players) =>
  list("ul.lanes", players, (it) => [
    nameTag(it),
    html("span.count", it.outcome && [statusBadge(it) || outcomeWord(it.outcome), " · "], it.foundation),
    html("progress", { max: 52, value: it.foundation, "aria-label": t("{name}: cards home", { name: it.name }) }),
  ]);
