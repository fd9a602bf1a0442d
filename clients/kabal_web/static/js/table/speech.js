// The table in words, for screen readers.

/** @import { Pile, Position } from "../game/rules.js" */
import { inWords, wordFor } from "../game/cards.js";
import { cardsIn } from "../game/rules.js";
import { t, tn } from "../ui/language.js";

/** @param {string[]} cards */
export const listed = (cards) => cards.map(inWords).join(", ");

/** @type {(position: Position, pile: Pile) => string} */
export function describePile({ table }, pile) {
  if (pile.kind === "stock")
    return table.stock ? tn("Stock: {count} card. Deal", "Stock: {count} cards. Deal", table.stock) : t("Stock: empty");
  const cards = listed(cardsIn(table, pile)) || t("empty");
  if (pile.kind === "foundation") return t("Foundation of {suit}: {cards}", { suit: wordFor(pile.suit), cards });
  const number = pile.index + 1;
  if (pile.kind === "cell") return t("Cell {number}: {cards}", { number, cards });
  const hidden = table.columns[pile.index].filter((card) => card === null).length;
  return hidden
    ? t("Column {number}: {hidden} face down, {cards}", { number, hidden, cards })
    : t("Column {number}: {cards}", { number, cards });
}

/** @param {string} move Of a card. */
function destination(move) {
  const target = move.slice(3);
  if (target === "f") return t("its foundation");
  if (target === "c") return t("a free cell");
  return target[0] === "c" ? t("cell {number}", { number: target.slice(1) }) : t("column {number}", { number: target });
}

/** @param {string} move */
function made(move) {
  if (move === "deal") return t("dealt");
  if (move === "undo") return t("move taken back");
  if (move === "restart") return t("restarted");
  return t("{card} moved to {place}", { card: inWords(move), place: destination(move) });
}

/** @type {(move: string, shown: string[]) => string} */
export const describeMove = (move, shown) =>
  shown.length ? t("{move}, showing {cards}", { move: made(move), cards: listed(shown) }) : made(move);

/** @param {string} move */
export const describeHint = (move) =>
  move === "deal"
    ? t("Hint: deal from the stock.")
    : t("Hint: move the {card} to {place}.", { card: inWords(move), place: destination(move) });
