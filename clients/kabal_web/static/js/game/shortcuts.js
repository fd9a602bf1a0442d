// Moves made on the player's behalf: what a tap means, safe autoplay, and the forced finish.

/** @import { Position } from "./rules.js" */
import { PACK, rankOf } from "./cards.js";
import { allows, freeCells, isSequence, play, won } from "./rules.js";

// With more ways than these to arrange the cards, a game is not called stuck, for it is checked after every move.
const MOST_ARRANGEMENTS = 512;
const MOST_WITH_A_FREE_CELL = 64;

/**
 * The best move of any of these cards: home, onto a card, to an empty column, to a cell. Deepest first.
 * @type {(position: Position, cards: string[]) => string | null}
 */
export const bestMove = (position, cards) =>
  candidates(position.table, cards).find((move) => allows(position, move)) ?? null;

/** @param {Position} position */
export function safeMove({ game, table }) {
  /** @param {string} card */
  const isHome = (card) => table.foundations[card[1]] >= rankOf(card);
  const card = readyCards(table).find((it) => game.takes[it].every(isHome));
  return card ? `${card}-f` : null;
}

/**
 * The rest of the game, if every card is in sight and moves to the foundations alone win it.
 * @param {Position} position
 */
export function forcedFinish(position) {
  if (position.table.stock || position.table.columns.some((cards) => cards.includes(null))) return [];
  const moves = [];
  let now = position;
  for (let [card] = readyCards(now.table); card; [card] = readyCards(now.table)) {
    moves.push(`${card}-f`);
    now = play(now, `${card}-f`);
  }
  return won(now.table) ? moves : [];
}

/**
 * Whether cards can at best go to and fro: without taking one back, none can go home, be dealt or be turned up.
 * @param {Position} position
 */
export function stuck(position) {
  if (won(position.table) || position.table.stock) return false;
  const reached = new Map([[arrangement(position.table), position]]);
  for (const now of reached.values()) {
    if (readyCards(now.table).length) return false;
    for (const move of rearrangements(now)) {
      const after = play(now, move);
      if (after.showed) return false;
      const key = arrangement(after.table);
      if (!reached.has(key)) reached.set(key, after);
    }
    if (reached.size > (freeCells(position.table) ? MOST_WITH_A_FREE_CELL : MOST_ARRANGEMENTS)) return false;
  }
  return true;
}

/**
 * The moves of these cards that would change something, legal or not, the best first.
 * @type {(table: Position["table"], cards: string[]) => string[]}
 */
function candidates(table, cards) {
  const numbers = table.columns.map((_, index) => index + 1);
  const onto = numbers.filter((number) => table.columns[number - 1].length);
  const empty = numbers.filter((number) => !onto.includes(number));
  return [
    ...cards.map((card) => `${card}-f`),
    ...cards.flatMap((card) => onto.map((number) => `${card}-${number}`)),
    ...cards.flatMap((card) => (table.columns.some((it) => it[0] === card) ? [] : empty.map((it) => `${card}-${it}`))),
    ...cards.flatMap((card) => (table.cells.includes(card) ? [] : [`${card}-c`])),
  ];
}

/**
 * The legal moves to columns and cells that change something. Refusals are slow, so it sifts them first.
 * @param {Position} position
 */
function rearrangements(position) {
  const { game, table } = position;
  const fits = (/** @type {string} */ move) => {
    const [card, target] = move.split("-");
    if (target === "f") return false;
    if (target === "c") return freeCells(table) > 0 && table.columns.some((cards) => cards.at(-1) === card);
    const base = table.columns[Number(target) - 1].at(-1);
    return (base ? game.takes[base] : game.fills_empty)?.includes(card);
  };
  return candidates(table, movableCards(position)).filter((move) => fits(move) && allows(position, move));
}

/** @param {Position} position */
function movableCards({ game, table }) {
  const piles = [...table.columns, ...table.cells.map((card) => [card])].map((it) =>
    it.filter((card) => card !== null),
  );
  return piles.flatMap((cards) => cards.filter((_, depth) => isSequence(game, cards.slice(depth))));
}

/**
 * The same whichever cell or empty column a card has gone to.
 * @param {Position["table"]} table
 */
export const arrangement = (table) =>
  JSON.stringify([[...table.cells].sort(), table.columns.map((it) => JSON.stringify(it)).sort()]);

/** @param {Position["table"]} table */
function readyCards(table) {
  const exposed = [...table.columns.map((cards) => cards.at(-1)), ...table.cells];
  return PACK.filter((card) => exposed.includes(card) && table.foundations[card[1]] === rankOf(card) - 1);
}
