// Tells the player's own moves from automatic ones. It reads only the position, so a reload changes nothing.

/** @import { Position } from "../game/rules.js" */
import { allows, home, play } from "../game/rules.js";
import { safeMove } from "../game/shortcuts.js";
import { preference } from "../ui/preferences.js";

/** @type {boolean | null} */
let overridden = null;

export const autoplayIsOn = () => overridden ?? preference("autoplay");

/** @param {boolean | null} on A lesson decides for itself. Null gives the choice back to the player. */
export function overrideAutoplay(on) {
  overridden = on;
}

/** @param {Position} position Whether autoplay would have made the move that led here. */
function cameAutomatically({ before, table }) {
  const move = before && autoplayIsOn() && safeMove(before);
  return Boolean(before && move && table.foundations[move[1]] > before.table.foundations[move[1]]);
}

/** @param {Position} position Whether the player has made a move of their own that still stands. */
export function hasOwnMoves(position) {
  let now = position;
  while (now.before && cameAutomatically(now)) now = now.before;
  return now.before !== null;
}

/**
 * How many undos take back the player's last move with the automatic ones after it; 0 if the rules forbid any of them.
 * @param {Position} position
 */
export function undosNeeded(position) {
  let now = position;
  for (let count = 1; allows(now, "undo"); count++) {
    if (!cameAutomatically(now)) return count;
    now = play(now, "undo");
  }
  return 0;
}

/**
 * After a take-back autoplay waits, or it would undo the undoing.
 * @type {(position: Position, lastMove: string | undefined) => boolean}
 */
export const justTookBack = ({ before, table }, lastMove) =>
  lastMove === "undo" || (before !== null && home(table) < home(before.table));
