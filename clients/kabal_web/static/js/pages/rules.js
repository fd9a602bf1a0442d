// Rules and advice, in the server's words.

/** @import { Page } from "./frame.js" */
import { gameOf, games } from "../net/api.js";
import { chosenGame } from "../table/new-game.js";
import { html } from "../ui/dom.js";
import { panel, tabs } from "../ui/widgets.js";
import { drawPage } from "./frame.js";

const RACING = [
  "Tap a card for its best move, or drag it where you want it.",
  "Everyone in a race gets the same deal at the same moment. The server has checked that it can be won.",
  "Winners rank by time. Everyone else ranks by the most cards that they had on the foundations.",
  "Undo and restart each count as a move, and the clock runs on.",
  "The server commits to each deal before the start, and this page checks afterwards that it kept its word.",
];

/** @type {Page} */
export async function rulesPage(main, [, id = chosenGame()], until) {
  const game = gameOf(id);
  /** @param {string[]} points */
  const list = (points) =>
    html(
      "ul",
      { class: "points" },
      points.map((point) => html("li", {}, point)),
    );
  drawPage(main, until, `How to play ${game.title}`, [
    tabs(
      "Game",
      [...games.values()].map((it) => [it.title, `#/rules/${it.id}`, it === game]),
    ),
    html(
      "div",
      { class: "panels" },
      panel("Rules", list(game.rules)),
      panel("Advice", list(game.advice)),
      panel("Racing", list(RACING)),
    ),
    html("p", {}, html("a", { class: "button primary", href: `#/practice/${game.id}` }, "Try a deal")),
  ]);
}
