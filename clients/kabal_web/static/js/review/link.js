// The ways to a review. The table's page loads this, and nothing else of the review.

import { html, linkButton } from "../ui/dom.js";
import { t } from "../ui/language.js";

/** The most that the server takes, in characters. */
const MOST_MOVE_TEXT = 3600;

/** @type {(contest: string, run: string, kind?: string) => HTMLElement} `kind` is its class: "" for a plain link. */
export const reviewLink = (contest, run, kind = "button") =>
  html("a", { class: kind, href: `#/review/${contest}/${run}` }, t("Review"));

/**
 * For a game that the server does not have, so the address holds all of it.
 * @type {(game: string, deal: string | number, moves: string[]) => HTMLElement}
 */
export function localReviewLink(game, deal, moves) {
  const sent = moves.join(" ").length > MOST_MOVE_TEXT ? standing(moves) : moves;
  return linkButton(t("Review"), `#/review/${game}/${deal}?moves=${sent.join("+")}`);
}

/** @param {string[]} moves Those that no undo or restart took back. */
export function standing(moves) {
  /** @type {string[]} */
  const kept = [];
  for (const move of moves) {
    if (move === "restart") kept.length = 0;
    else if (move === "undo") kept.pop();
    else kept.push(move);
  }
  return kept;
}
