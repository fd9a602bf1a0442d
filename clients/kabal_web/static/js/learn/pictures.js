// Small pictures of the rules, drawn with the table's own cards.

/** @import { GameInfo } from "protocol" */
import { Deal } from "../game/deal.js";
import { start } from "../game/rules.js";
import { face, rankSign } from "../table/card-face.js";
import { TableView } from "../table/table-view.js";
import { html } from "../ui/dom.js";

const SIGNS = new Set(["→", "…", "✓", "✕"]);

/** @param {string} name A card, `##` for a back, `--` for an empty place, or `-K` for one that takes only a king. */
function piece(name) {
  if (name === "##") return html("div.card.back");
  if (name[0] === "-") return html("div.pile", name === "-K" && rankSign("K", "watermark rank"));
  return html("div", { class: `card suit-${name[1]}` }, face(name, true));
}

/** @type {(game: GameInfo, drawing: string) => HTMLElement} Spaces part the piles and signs, and commas a pile's cards. */
export function picture(game, drawing) {
  const parts = drawing
    .split(" ")
    .map((part) => (SIGNS.has(part) ? html("b", part) : html("div.fan", part.split(",").map(piece))));
  const kind = game.takes["2S"]?.includes("AS") ? "" : "by-colour";
  return html("div.felt", { "aria-hidden": "true" }, html("div", { class: `table small diagram ${kind}` }, parts));
}

/** @type {(game: GameInfo, until: AbortSignal) => HTMLElement} The table as a game begins. */
export function openingPicture(game, until) {
  const view = new TableView(until);
  view.show(start(game, new Deal(game, 1).opening, "free"));
  return html("div.felt.opening", { "aria-hidden": "true" }, view.element);
}
