// Draws a card: a strip at the top that says all that is needed when the rest is covered, and a picture under it.

import { rankOf } from "../game/cards.js";
import { svg } from "../ui/dom.js";
import { COURT_FIGURES, RANK_SHAPES, SUIT_SHAPES } from "./card-art.js";

/** For the two to the ten: how far down the pairs of pips lie, and the single ones between them, from 0 to 1. */
const PIPS = [
  { pairs: [], singles: [0, 1] },
  { pairs: [], singles: [0, 1 / 2, 1] },
  { pairs: [0, 1], singles: [] },
  { pairs: [0, 1], singles: [1 / 2] },
  { pairs: [0, 1 / 2, 1], singles: [] },
  { pairs: [0, 1 / 2, 1], singles: [1 / 4] },
  { pairs: [0, 1 / 2, 1], singles: [1 / 4, 3 / 4] },
  { pairs: [0, 1 / 3, 2 / 3, 1], singles: [1 / 2] },
  { pairs: [0, 1 / 3, 2 / 3, 1], singles: [1 / 6, 5 / 6] },
];

/** @type {(suit: string, x: number, y: number, size: number, paint?: string) => SVGElement} A negative size inverts it. */
const pip = (suit, x, y, size, paint) =>
  svg("path", {
    d: SUIT_SHAPES[suit],
    transform: `translate(${x - size / 2} ${y - size / 2}) scale(${size / 100})`,
    class: paint,
  });

/** @type {(suit: string, kind: string) => SVGElement} */
export const suitSign = (suit, kind) =>
  svg("svg", { viewBox: "0 0 100 100", class: kind }, svg("path", { d: SUIT_SHAPES[suit] }));

/** @type {(rank: string, kind: string) => SVGElement} */
export const rankSign = (rank, kind) =>
  svg("svg", { viewBox: `0 0 ${rank === "T" ? 27 : 24} 30`, class: kind }, svg("path", { d: RANK_SHAPES[rank] }));

/**
 * @param {string} card
 * @param {boolean} small Pips would be too small to count, so one large one stands for them.
 */
export function face(card, small) {
  const [rank, suit] = card;
  return [rankSign(rank, "rank"), suitSign(suit, "suit"), picture(card, small)];
}

/** @type {(card: string, small: boolean) => SVGElement} */
function picture(card, small) {
  const [rank, suit] = card;
  if (small && !(rank in COURT_FIGURES)) return suitSign(suit, "picture lone");
  const parts = rank in COURT_FIGURES ? court(rank, suit, small) : rank === "A" ? ace(suit) : pips(card);
  return svg("svg", { viewBox: small ? "4 3 76 93" : "0 0 84 96", class: "picture" }, parts);
}

/** @type {(rank: string, suit: string, small: boolean) => (SVGElement | false)[]} */
const court = (rank, suit, small) => [
  !small && svg("rect", { width: 84, height: 96, rx: 3, class: "backdrop" }),
  ...COURT_FIGURES[rank].map(([paint, d]) => svg("path", { d, class: paint })),
  pip(suit, 42, 87.5, 13, "emblem"),
];

/** @param {string} suit */
const ace = (suit) => [svg("circle", { cx: 42, cy: 46, r: 37, class: "backdrop" }), pip(suit, 42, 46, 48)];

/** @param {string} card */
function pips(card) {
  const { pairs, singles } = PIPS[rankOf(card) - 2];
  const size = pairs.length > 3 ? 21 : 24;
  /** @type {(x: number, down: number) => SVGElement} */
  const at = (x, down) => pip(card[1], x, 2 + size / 2 + down * (92 - size), down > 0.5 ? -size : size);
  return [...pairs.flatMap((down) => [at(19, down), at(65, down)]), ...singles.map((down) => at(42, down))];
}
