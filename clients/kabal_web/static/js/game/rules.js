// Predicts moves. What builds on what comes from the server's description of the game; nothing here names a game.
// An `undo` or `sequence_limit` that we do not know forbids nothing here, and is left to the server.

/** @import { GameInfo, Settings, TableView } from "protocol" */
/** @import { SentenceKey } from "../refusals.js" */
import { IllegalMove } from "../refusals.js";
import { inWords, RANKS, rankOf, TURNING } from "./cards.js";

/**
 * @typedef {object} Position
 * @property {GameInfo} game
 * @property {Settings["undo"]} undo
 * @property {TableView} table
 * @property {Position | null} before The position that undo would give.
 * @property {boolean} showed Whether the move that led here showed a card.
 */
/** @typedef {{kind: "column" | "cell", index: number} | {kind: "foundation", suit: string} | {kind: "stock"}} Pile */

/** @type {(game: GameInfo, table: TableView, undo: Settings["undo"]) => Position} */
export const start = (game, table, undo) => ({ game, undo, table, before: null, showed: false });

/** @param {TableView} table */
export const home = (table) => Object.values(table.foundations).reduce((sum, count) => sum + count);

/** @param {TableView} table */
export const won = (table) => home(table) === 52;

/** @param {TableView} table */
export const freeCells = (table) => table.cells.filter((card) => card === null).length;

/**
 * The next position. Throws IllegalMove.
 * @param {Position} position
 * @param {string} move
 * @returns {Position}
 */
export function play(position, move) {
  need(!won(position.table), "illegal_move.already_won");
  if (move === "undo" || move === "restart") return takeBack(position, move === "restart");
  const { columns, cells, foundations, stock } = position.table;
  const table = { columns: columns.map((it) => [...it]), cells: [...cells], foundations: { ...foundations }, stock };
  const showed = move === "deal" ? deal(table) : carry(position, table, move.slice(0, 2), move.slice(3));
  return { ...position, table, before: position, showed };
}

/** @type {(position: Position, move: string) => boolean} */
export function allows(position, move) {
  try {
    play(position, move);
    return true;
  } catch (error) {
    if (error instanceof IllegalMove) return false;
    throw error;
  }
}

/**
 * The position with the cards that its last move showed filled in, from the left.
 * @type {(position: Position, shown: string[]) => Position}
 */
export function showing(position, shown) {
  const rest = [...shown];
  const columns = position.table.columns.map((it) => it.map((card) => (card === TURNING && rest.shift()) || card));
  return { ...position, table: { ...position.table, columns } };
}

/**
 * A pile's face-up cards; of a foundation, only the top one.
 * @type {(table: TableView, pile: Pile) => string[]}
 */
export function cardsIn(table, pile) {
  if (pile.kind === "stock") return [];
  if (pile.kind === "foundation") {
    const count = table.foundations[pile.suit];
    return count ? [RANKS[count - 1] + pile.suit] : [];
  }
  return (pile.kind === "cell" ? [table.cells[pile.index]] : table.columns[pile.index]).filter((card) => card !== null);
}

/** @type {(table: TableView, card: string) => Pile | null} */
export function pileOf(table, card) {
  const column = table.columns.findIndex((cards) => cards.includes(card));
  if (column >= 0) return { kind: "column", index: column };
  if (table.cells.includes(card)) return { kind: "cell", index: table.cells.indexOf(card) };
  return table.foundations[card[1]] === rankOf(card) ? { kind: "foundation", suit: card[1] } : null;
}

/** @type {(game: GameInfo, cards: string[]) => boolean} */
export const isSequence = (game, cards) =>
  cards.slice(1).every((card, index) => game.takes[cards[index]]?.includes(card));

/** @type {(position: Position, everything: boolean) => Position} */
function takeBack(position, everything) {
  need(position.undo !== "off", "illegal_move.undo_off");
  need(position.before, "illegal_move.nothing_to_undo");
  let now = position;
  while (now.before && (everything || now === position)) {
    need(now.undo !== "no-peek" || !now.showed, "illegal_move.no_peek_here");
    now = now.before;
  }
  return now;
}

/** @param {TableView} table */
function deal(table) {
  need(table.stock, "illegal_move.nothing_to_deal");
  for (const column of table.columns.slice(0, table.stock)) column.push(TURNING);
  table.stock = Math.max(0, table.stock - table.columns.length);
  return true;
}

/**
 * Changes `table`, and says whether a card turned up.
 * @type {(position: Position, table: TableView, card: string, target: string) => boolean}
 */
function carry({ game, table: old }, table, card, target) {
  const source = card === TURNING ? null : pileOf(old, card);
  need(source, "illegal_move.cannot_pick_up");
  const pile = cardsIn(old, source);
  const cards = pile.slice(pile.indexOf(card));
  if (target === "f") {
    need(cards.length === 1, "illegal_move.one_at_a_time");
    need(old.foundations[card[1]] === rankOf(card) - 1, "illegal_move.foundation_not_ready", { card: inWords(card) });
    table.foundations[card[1]] += 1;
  } else if (target[0] === "c") {
    const cell = target === "c" ? old.cells.indexOf(null) : Number(target.slice(1)) - 1;
    need(cards.length === 1, "illegal_move.one_to_a_cell");
    need(old.cells[cell] === null, target === "c" ? "illegal_move.cells_full" : "illegal_move.that_cell_taken");
    table.cells[cell] = card;
  } else {
    const column = old.columns[Number(target) - 1];
    need(column && !column.includes(card), "illegal_move.another_column");
    need(isSequence(game, cards), "illegal_move.those_not_a_sequence");
    const [needed, free] = [game.sequence_limit === "cells" ? cards.length - 1 : 0, freeCells(old)];
    const lack = needed === 1 ? "illegal_move.needs_a_cell" : "illegal_move.needs_cells";
    need(needed <= free, lack, { cards: cards.length, needed, free });
    const base = column.at(-1);
    const names = { card: inWords(card), base: base && inWords(base) };
    if (base) need(game.takes[base]?.includes(card), "illegal_move.does_not_build", names);
    else need(game.fills_empty.includes(card), "illegal_move.cannot_fill", names);
    table.columns[Number(target) - 1].push(...cards);
  }
  if (source.kind === "foundation") table.foundations[source.suit] -= 1;
  if (source.kind === "cell") table.cells[source.index] = null;
  if (source.kind !== "column") return false;
  const left = table.columns[source.index];
  left.length -= cards.length;
  if (left.at(-1) !== null) return false;
  left[left.length - 1] = TURNING;
  return true;
}

/**
 * @param {unknown} condition
 * @param {SentenceKey} otherwise
 * @param {Record<string, unknown>} [params]
 * @returns {asserts condition}
 */
function need(condition, otherwise, params) {
  if (!condition) throw IllegalMove.of(otherwise, params);
}
