// Draws a card on a 100 by 140 grid. Its top strip says all that is needed when the rest is covered.

import { rankOf } from "../game/cards.js";
import { svg } from "../ui/dom.js";

/** For the two to the ten: the pips in each row. */
const PIP_ROWS = [
  [1, 1],
  [1, 1, 1],
  [2, 2],
  [2, 1, 2],
  [2, 2, 2],
  [2, 3, 2],
  [3, 2, 3],
  [3, 3, 3],
  [3, 2, 2, 3],
];

/** @type {(shape: string, x: number, y: number, size: number, kind?: string) => SVGElement} */
const mark = (shape, x, y, size, kind) =>
  svg("use", { href: `#${shape}`, x: x - size / 2, y: y - size / 2, width: size, height: size, class: kind });

/** @param {string} card */
export function face(card) {
  const [rank, suit] = card;
  return svg(
    "svg",
    { viewBox: "0 0 100 140", class: `face suit-${suit}` },
    svg(
      "text",
      { x: 7, y: 31, textLength: rank === "T" && 46, lengthAdjust: "spacingAndGlyphs" },
      rank === "T" ? "10" : rank,
    ),
    mark(suit, 80, 19, 26),
    "JQK".includes(rank)
      ? court(rank, suit)
      : [mark(suit, 50, 87, 62, rank === "A" ? "" : "when-small"), ...pips(card)],
  );
}

/** @param {string} suit */
export const watermark = (suit) => svg("svg", { viewBox: "0 0 100 140" }, mark(suit, 50, 70, 48));

/** @type {(rank: string, suit: string) => SVGElement[]} */
const court = (rank, suit) => [
  svg("rect", { x: 9, y: 41, width: 82, height: 90, rx: 5, class: "court" }),
  mark(rank, 50, 67, 60, "crown"),
  mark(suit, 50, 107, 34),
];

/** @param {string} card */
function pips(card) {
  const rows = PIP_ROWS[rankOf(card) - 2] ?? [];
  const size = rows.length > 3 ? 19 : 23;
  return rows.flatMap((count, row) => {
    const y = 87 + (row - (rows.length - 1) / 2) * (rows.length === 2 ? 48 : 92 / rows.length);
    const step = count === 2 && !rows.includes(3) ? 46 : 27;
    return Array.from({ length: count }, (_, place) =>
      mark(card[1], 50 + (place - (count - 1) / 2) * step, y, size, "when-large"),
    );
  });
}
