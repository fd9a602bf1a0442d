// The table in words, for screen readers.

/** @import { Pile, Position } from "../game/rules.js" */
import { inWords, SUIT_WORDS } from "../game/cards.js";
import { cardsIn } from "../game/rules.js";

/** @type {(position: Position, pile: Pile) => string} */
export function describePile({ table }, pile) {
  const cards = cardsIn(table, pile).map(inWords).join(", ") || "empty";
  if (pile.kind === "stock") return table.stock ? `Stock: ${table.stock} cards. Deal` : "Stock: empty";
  if (pile.kind === "foundation") return `Foundation of ${SUIT_WORDS[pile.suit]}: ${cards}`;
  if (pile.kind === "cell") return `Cell ${pile.index + 1}: ${cards}`;
  const hidden = table.columns[pile.index].filter((card) => card === null).length;
  return `Column ${pile.index + 1}: ${hidden ? `${hidden} face down, ` : ""}${cards}`;
}

/** @param {string} move Of a card. */
function destination(move) {
  const target = move.slice(3);
  if (target === "f") return "its foundation";
  return target === "c" ? "a free cell" : target[0] === "c" ? `cell ${target.slice(1)}` : `column ${target}`;
}

/** @type {Record<string, string>} */
const DONE = { deal: "dealt", undo: "move taken back", restart: "restarted" };

/** @type {(move: string, shown: string[]) => string} */
export function describeMove(move, shown) {
  const made = DONE[move] ?? `${inWords(move)} moved to ${destination(move)}`;
  return shown.length ? `${made}, showing ${shown.map(inWords).join(", ")}` : made;
}

/** @param {string} move */
export const describeHint = (move) =>
  move === "deal" ? "Hint: deal from the stock." : `Hint: move the ${inWords(move)} to ${destination(move)}.`;
