// What stands beside the cards in a lesson or an exercise.

/** @import { Child } from "../ui/dom.js" */
import { remember } from "../net/storage.js";
import { html } from "../ui/dom.js";
import { t } from "../ui/language.js";

/** @type {(game: string, label?: string, kind?: string) => HTMLElement} To a practice deal, with or without a network. */
export function playLink(game, label = t("Play a real game"), kind = "primary") {
  const href = `#/${navigator.onLine ? "practice" : "offline"}/${game}`;
  return html("a.button", { class: kind, href, click: () => remember("game", game) }, label);
}

/**
 * @param {object} words
 * @param {string} words.title
 * @param {string} words.place Where in the course this is.
 * @param {string} words.text
 * @param {boolean[]} words.done For each step or exercise.
 * @param {number} words.at
 * @param {"" | "gain" | "loss"} [words.tone]
 * @returns {Child}
 */
export const coach = ({ title, place, text, done, at, tone = "" }) => [
  html(
    "div.pips",
    { "aria-hidden": "true" },
    done.map((isDone, index) => html("i", { class: index === at ? "now" : isDone && "done" })),
  ),
  html("h1", html("span", { class: tone }, title), " ", html("small", place)),
  html("p.coach", { "aria-live": "polite" }, text),
];
