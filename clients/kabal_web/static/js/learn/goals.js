// What an exercise can ask for.

/** @import { Position } from "../game/rules.js" */
import { rankOf } from "../game/cards.js";
import { cardsIn, freeCells, isSequence } from "../game/rules.js";

/**
 * @typedef {object} Goal Whatever is given must hold.
 * @property {number} [hidden] At most so many cards are face down.
 * @property {number} [deepest] No column hides more than so many.
 * @property {string} [home] This card is on its foundation.
 * @property {number} [free] At least so many cells are free.
 * @property {boolean} [tidy] Each column's face-up cards are one sequence.
 */

/** @type {(goal: Goal, position: Position) => boolean} */
export function isReached({ hidden = Infinity, deepest = Infinity, home, free = 0, tidy }, { game, table }) {
  const backs = table.columns.map((cards) => cards.filter((card) => card === null).length);
  return (
    backs.reduce((sum, count) => sum + count) <= hidden &&
    Math.max(...backs) <= deepest &&
    (!home || table.foundations[home[1]] >= rankOf(home)) &&
    freeCells(table) >= free &&
    (!tidy || table.columns.every((_, index) => isSequence(game, cardsIn(table, { kind: "column", index }))))
  );
}
