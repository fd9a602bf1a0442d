// What the table points at: where a move lands, and why a refused one was refused.

/** @import { TableView } from "protocol" */
/** @import { Position } from "../game/rules.js" */
import { inWords, RANKS, wordFor } from "../game/cards.js";
import { cardsIn, isSequence, pileOf, play } from "../game/rules.js";
import { IllegalMove } from "../refusals.js";
import { t } from "../ui/language.js";

/**
 * @typedef {object} Complaint
 * @property {string} sentence
 * @property {string[]} refused The cards that stay where they are.
 * @property {string[]} causes The cards and piles that the sentence speaks of.
 */

/** @type {(table: TableView, move: string) => string} The card that the move would cover, or else the empty pile. */
export function landingOf(table, move) {
  if (move === "deal") return "stock";
  const [card, target] = move.split("-");
  if (target === "f") return cardsIn(table, { kind: "foundation", suit: card[1] })[0] ?? `foundation${card[1]}`;
  if (target[0] !== "c") return table.columns[Number(target) - 1].at(-1) ?? `column${target}`;
  const cell = target === "c" ? table.cells.indexOf(null) : Number(target.slice(1)) - 1;
  return table.cells[cell] ?? `cell${cell + 1}`;
}

/** @type {(table: TableView, move: string) => string[]} What to mark to show a move: what it picks up, and its landing. */
export function pointedAt(table, move) {
  const backs = Array.from({ length: Math.ceil(table.stock / table.columns.length) }, (_, depth) => `stock.${depth}`);
  return [...(move === "deal" ? backs : [move.slice(0, 2)]), landingOf(table, move)];
}

/** @type {(table: TableView, card: string) => string[]} The card, and those that lie on it. */
function carriedWith(table, card) {
  const pile = pileOf(table, card);
  const cards = pile ? cardsIn(table, pile) : [card];
  return cards.slice(cards.indexOf(card));
}

/** @param {string[]} cards One card, or two of one rank. */
const anyOf = ([card, other]) =>
  other
    ? t("{rank} of {suit} or {other}", { rank: wordFor(card[0]), suit: wordFor(card[1]), other: wordFor(other[1]) })
    : inWords(card);

/** @type {(position: Position, move: string, refusal: IllegalMove) => Complaint} */
export function explain({ game, table }, move, { key, message }) {
  if (!move.includes("-")) return { sentence: message, refused: [], causes: move === "deal" ? ["stock"] : [] };
  const [refused, landing] = [carriedWith(table, move.slice(0, 2)), landingOf(table, move)];
  /** @type {(more: string, causes: string[]) => Complaint} */
  const because = (more, causes) => ({ sentence: `${message} ${more}`.trim(), refused, causes });
  switch (key?.split(".")[1]) {
    case "does_not_build": {
      const taken = game.takes[landing] ?? [];
      const more = taken.length ? t("That takes the {card}.", { card: anyOf(taken) }) : t("Nothing goes on that.");
      return because(more, [landing]);
    }
    case "cannot_fill":
      return because(t("Only a {rank} can.", { rank: wordFor(game.fills_empty[0][0]) }), [landing]);
    case "foundation_not_ready": {
      const next = RANKS[table.foundations[move[1]]] + move[1];
      return because(next in game.takes ? t("It takes the {card} next.", { card: inWords(next) }) : "", [
        landing,
        next,
      ]);
    }
    case "those_not_a_sequence": {
      const at = refused.findIndex((_, depth) => !isSequence(game, refused.slice(0, depth + 1)));
      return because(t("The {card} is in the way.", { card: inWords(refused[at]) }), [refused[at]]);
    }
    case "needs_a_cell":
    case "needs_cells":
    case "cells_full":
      return because(
        "",
        table.cells.filter((card) => card !== null),
      );
    case "one_at_a_time":
    case "one_to_a_cell":
      return because("", refused.slice(1));
    default:
      return because("", [landing]);
  }
}

/**
 * Why a card has no move at all. If some column would take it, the reason is whatever stops that move.
 * @type {(position: Position, card: string) => Complaint}
 */
export function explainNoMove(position, card) {
  const { game, table } = position;
  const refused = carriedWith(table, card);
  const others = [...table.columns.keys()].filter((index) => !table.columns[index].includes(card));
  const taker = others.find((index) => game.takes[table.columns[index].at(-1) ?? ""]?.includes(card));
  const column = taker ?? (isSequence(game, refused) ? undefined : others[0]);
  if (column !== undefined) {
    const move = `${card}-${column + 1}`;
    try {
      play(position, move);
    } catch (error) {
      if (!(error instanceof IllegalMove)) throw error;
      return explain(position, move, error);
    }
  }
  const bases = Object.keys(game.takes).filter((base) => game.takes[base].includes(card));
  const { message } = IllegalMove.of("illegal_move.nowhere_to_go", { card: inWords(card) });
  const needs = bases.length ? t("It goes on the {card}.", { card: anyOf(bases) }) : t("It goes in an empty column.");
  return { sentence: `${message} ${needs}`, refused, causes: bases };
}
