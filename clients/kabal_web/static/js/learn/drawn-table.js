// Tables written as text, in the form that the engine's tests use.

/** @import { GameInfo } from "protocol" */
import { rankOf, SUITS } from "../game/cards.js";
import { KnownCards } from "../game/deal.js";

/**
 * @typedef {object} DrawnTable
 * @property {string[]} columns From the deepest card. `|` follows the face-down ones.
 * @property {string} [cells]
 * @property {string} [home] The foundations' top cards.
 * @property {string} [stock] From the first card to be dealt.
 */

/** @returns {string[]} */
const cardsOf = (text = "") => text.match(/\w\w/g) ?? [];

/** @type {(game: GameInfo, drawn: DrawnTable) => KnownCards} */
export function readTable(game, { columns, cells, home, stock }) {
  const topOf = (/** @type {string} */ suit) => cardsOf(home).find((card) => card[1] === suit);
  const opening = {
    columns: columns.map((text) => {
      const hidden = text.includes("|") ? cardsOf(text.split("|")[0]).length : 0;
      return cardsOf(text).map((card, depth) => (depth < hidden ? null : card));
    }),
    cells: Array.from({ length: game.cells }, (_, cell) => cardsOf(cells)[cell] ?? null),
    foundations: Object.fromEntries(SUITS.map((suit) => [suit, rankOf(topOf(suit) ?? "-")])),
    stock: cardsOf(stock).length,
  };
  return new KnownCards(opening, columns.map(cardsOf), cardsOf(stock));
}
