// A deal whose seed or number is known: its opening, and what each move shows.

/** @import { GameInfo, TableView } from "protocol" */
/** @import { Position } from "./rules.js" */
import { PACK, TURNING } from "./cards.js";
import { play, showing } from "./rules.js";
import { sha256 } from "./sha256.js";

/** @type {(game: string, seed: string) => string} */
export const commitment = (game, seed) => sha256(`kabal/1/commit/${game}/${seed}`);

/** A table together with the cards that it hides. */
export class KnownCards {
  /**
   * @param {TableView} opening
   * @param {string[][]} columns With the face-down cards named.
   * @param {string[]} rest The stock, from the first card to be dealt.
   */
  constructor(opening, columns, rest) {
    this.opening = opening;
    this.columns = columns;
    this.rest = rest;
  }

  /**
   * The next position, and the cards that the move showed. Throws IllegalMove.
   * @param {Position} position
   * @param {string} move
   * @returns {[Position, string[]]}
   */
  play(position, move) {
    const next = play(position, move);
    const dealt = this.rest.slice(this.rest.length - position.table.stock);
    const shown = next.table.columns.flatMap((cards, column) => {
      if (cards.at(-1) !== TURNING) return [];
      return move === "deal" ? dealt[column] : this.columns[column][cards.length - 1];
    });
    return [showing(next, shown), shown];
  }
}

export class Deal extends KnownCards {
  /**
   * @param {GameInfo} game
   * @param {string | number} seedOrNumber
   */
  constructor(game, seedOrNumber) {
    const deck = typeof seedOrNumber === "string" ? secretDeck(seedOrNumber) : numberedDeck(seedOrNumber);
    const [laid, rest] = [deck.slice(0, game.dealt), deck.slice(game.dealt)];
    const columns = Array.from({ length: game.columns }, (_, column) =>
      laid.filter((_, k) => k % game.columns === column),
    );
    const opening = {
      columns: columns.map((cards) => cards.map((card) => (game.face_down && card !== cards.at(-1) ? null : card))),
      cells: Array.from({ length: game.cells }, (_, cell) => rest[cell] ?? null),
      foundations: { C: 0, D: 0, H: 0, S: 0 },
      stock: game.cells ? 0 : rest.length,
    };
    super(opening, columns, rest);
  }
}

/** @param {string} seed */
function secretDeck(seed) {
  const keyed = PACK.map((card) => sha256(`kabal/1/deck/${seed}/${card}`) + card);
  return keyed.sort().map((key) => key.slice(-2));
}

/** @param {number} number */
function numberedDeck(number) {
  const remaining = [...PACK];
  let state = number;
  return PACK.map(() => {
    state = (214013 * state + 2531011) % 2 ** 31;
    const index = (state >> 16) % remaining.length;
    const card = remaining[index];
    remaining[index] = remaining[remaining.length - 1];
    remaining.pop();
    return card;
  });
}
