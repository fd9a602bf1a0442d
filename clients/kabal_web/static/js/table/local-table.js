// The table's page around a game that is kept in the browser. Whoever shows it says what stands beside the cards.

/** @import { LocalGame } from "../state/local-game.js" */
/** @import { Child } from "../ui/dom.js" */
import { fill, html, update } from "../ui/dom.js";
import { t } from "../ui/language.js";
import { messageStrip } from "./message-strip.js";
import { PlayableTable } from "./playable-table.js";

/** @typedef {Partial<Record<"score" | "tools" | "starters" | "banner" | "overlay", Child>>} Surroundings */

/**
 * @param {HTMLElement} main
 * @param {AbortSignal} until
 * @param {LocalGame} host
 * @param {string} kind A class for the page.
 * @param {(table: PlayableTable) => Surroundings} surroundings
 * @returns {{table: PlayableTable, draw: () => void}} Every move draws it. Anything else that changes it calls `draw`.
 */
export function showLocalTable(main, until, host, kind, surroundings) {
  const [score, tools, starters] = ["score", "tools", "starters"].map((name) => html("div", { class: name }));
  const banner = html("div.banner", { role: "status" });
  const overlay = html("section.overlay.panel", { "aria-label": t("The result"), "aria-live": "polite" });
  const table = new PlayableTable(until, draw, host);

  function draw() {
    table.draw();
    const parts = { banner: table.guidance.flat(), ...surroundings(table) };
    for (const [name, element] of Object.entries({ score, tools, starters, banner, overlay }))
      update(element, parts[/** @type {keyof Surroundings} */ (name)]);
  }

  const felt = html("div.felt", table.view.element, overlay);
  fill(main, html("div", { class: `play ${kind}` }, score, felt, messageStrip(banner, until), tools, starters));
  host.listen(draw, until);
  return { table, draw };
}
