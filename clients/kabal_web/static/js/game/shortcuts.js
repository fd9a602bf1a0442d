// Moves made on the player's behalf: what a tap means, safe autoplay, and the forced finish.

/** @import { Position } from "./rules.js" */
import { PACK, rankOf } from "./cards.js";
import { allows, pileOf, play, won } from "./rules.js";

/**
 * The best move of any of these cards: home, onto a card, to an empty column, to a cell. Deepest first.
 * @type {(position: Position, cards: string[]) => string | null}
 */
export function bestMove(position, cards) {
  const { table } = position;
  const numbers = table.columns.map((_, index) => index + 1);
  const onto = numbers.filter((number) => table.columns[number - 1].length);
  const empty = numbers.filter((number) => !onto.includes(number));
  const moves = [
    ...cards.map((card) => `${card}-f`),
    ...cards.flatMap((card) => onto.map((number) => `${card}-${number}`)),
    ...cards.flatMap((card) => (table.columns.some((it) => it[0] === card) ? [] : empty.map((it) => `${card}-${it}`))),
    ...cards.flatMap((card) => (table.cells.includes(card) ? [] : [`${card}-c`])),
  ];
  return moves.find((move) => allows(position, move)) ?? null;
}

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
 * Whether every legal move either takes something back or changes nothing.
 * @param {Position} position
 */
export function stuck(position) {
  const { table } = position;
  const inPlay = PACK.filter((card) => (pileOf(table, card)?.kind ?? "foundation") !== "foundation");
  return !won(table) && !table.stock && !bestMove(position, inPlay);
}

/** @param {Position["table"]} table */
function readyCards(table) {
  const exposed = [...table.columns.map((cards) => cards.at(-1)), ...table.cells];
  return PACK.filter((card) => exposed.includes(card) && table.foundations[card[1]] === rankOf(card) - 1);
}
