// Where each pile and card goes, in pixels.

/** @import { GameInfo, TableView } from "protocol" */
/** @import { Pile } from "../game/rules.js" */
import { RANKS, SUITS, TURNING } from "../game/cards.js";

/** @typedef {{pile: Pile, x: number, y: number, reach: number}} Place `reach` is how far down a card may be dropped. */
/** @typedef {{key: string, card: string | null, pile: Pile, x: number, y: number, z: number}} Spot */

const TALL = 1.4;
const FAN = { up: 0.38, down: 0.13, tightest: 0.27 };

/**
 * With cells, the foundations run down the left; with a stock, they share the top row with it.
 * @param {GameInfo} game
 * @param {TableView} table
 * @param {number} width
 * @param {number} height
 */
export function layOut(game, table, width, height) {
  const side = game.cells ? 1 : 0;
  const lanes = Math.max(game.columns, game.cells) + side;
  const spacing = width < 600 ? 1.06 : 1.16;
  const size = Math.floor(Math.max(20, Math.min(width / (lanes * spacing + side * 0.12), height / 7.2, 128)));
  const [pitch, tall, gap] = [size * spacing, size * TALL, size * 0.22];
  const left = (width - (lanes * pitch + side * size * 0.12) + pitch - size) / 2;
  /** @param {number} lane */
  const xOf = (lane) => Math.round(left + lane * pitch + (side && lane ? size * 0.12 : 0));
  const top = Math.round(tall + gap);
  const drop = Math.min(tall + gap / 2, (height - top - tall) / 3);

  /** @type {Place[]} */
  const places = [
    ...SUITS.map((suit, index) => ({
      pile: /** @type {Pile} */ ({ kind: "foundation", suit }),
      x: xOf(side ? 0 : lanes - 4 + index),
      y: side ? Math.round(top + index * Math.max(drop, tall * 0.6)) : 0,
      reach: tall,
    })),
    ...table.cells.map((_, index) => ({
      pile: /** @type {Pile} */ ({ kind: "cell", index }),
      x: xOf(index + 1),
      y: 0,
      reach: tall,
    })),
    ...(side ? [] : [{ pile: /** @type {Pile} */ ({ kind: "stock" }), x: xOf(0), y: 0, reach: tall }]),
    ...table.columns.map((_, index) => ({
      pile: /** @type {Pile} */ ({ kind: "column", index }),
      x: xOf(index + side),
      y: top,
      reach: Infinity,
    })),
  ];
  const spots = places.flatMap((place) => spotsOn(place, game, table, size, height - top - tall));
  return { size, tall, places, spots, bottom: Math.max(...[...places, ...spots].map((it) => it.y + tall)) };
}

/** @type {(place: Place, game: GameInfo, table: TableView, size: number, room: number) => Spot[]} */
function spotsOn({ pile, x, y }, game, table, size, room) {
  /** @type {(card: string | null, z: number, down?: number, across?: number) => Spot} */
  const spot = (card, z, down = 0, across = 0) => {
    const key = card && card !== TURNING ? card : `${pile.kind}${"index" in pile ? pile.index : ""}.${z}`;
    return { key, card, pile, x: x + Math.round(across), y: y + Math.round(down), z };
  };
  if (pile.kind === "foundation") {
    const first = 20 * SUITS.indexOf(pile.suit);
    return [...RANKS.slice(0, table.foundations[pile.suit])].map((rank, z) => spot(rank + pile.suit, first + z));
  }
  if (pile.kind === "stock") {
    return Array.from({ length: Math.ceil(table.stock / game.columns) }, (_, z) => spot(null, z, 0, z * size * 0.14));
  }
  if (pile.kind === "cell") return table.cells[pile.index] ? [spot(table.cells[pile.index], 0)] : [];
  const cards = table.columns[pile.index];
  const hidden = cards.filter((card) => card === null).length;
  const fitted = (room - hidden * FAN.down * size) / Math.max(1, cards.length - hidden - 1);
  const fan = Math.max(FAN.tightest * size, Math.min(fitted, (size < 60 ? 0.62 : FAN.up) * size));
  return cards.map((card, z) => spot(card, z, Math.min(z, hidden) * FAN.down * size + Math.max(0, z - hidden) * fan));
}
