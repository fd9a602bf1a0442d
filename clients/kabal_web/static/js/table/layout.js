// Where each pile and card goes, in pixels. Everything always fits: a long column closes up, and nothing scrolls.

/** @import { GameInfo, TableView } from "protocol" */
/** @import { Pile } from "../game/rules.js" */
/** @import { Offset } from "./fan.js" */
import { RANKS, SUITS, TURNING } from "../game/cards.js";
import { fan, widthNeeded } from "./fan.js";

/**
 * @typedef {object} Place
 * @property {Pile} pile
 * @property {number} x
 * @property {number} y
 * @property {number} reach How far down a card may be dropped.
 * @property {number} margin How far its cards may lie to either side.
 */
/**
 * @typedef {object} Spot
 * @property {string} key
 * @property {string | null} card
 * @property {Pile} pile
 * @property {number} x
 * @property {number} y
 * @property {number} z
 * @property {number} width
 * @property {number} sign The height of its rank and suit.
 * @property {boolean} covered Whether another card of its column lies on it.
 */
/** @typedef {{size: number, tall: number, small: boolean, sign: number, height: number, mirrored: boolean}} Measures */

const LARGEST_CARD = 280;
const SMALLEST_CARD = 20;
const SMALL_BELOW = 72;

/**
 * With cells, the foundations run down the side; with a stock, they share the top row with it.
 * @param {GameInfo} game
 * @param {TableView} table
 * @param {number} width
 * @param {number} height
 * @param {boolean} [mirrored] The stock and the foundations change sides. Columns and cells still count from the left.
 */
export function layOut(game, table, width, height, mirrored = false) {
  const side = game.cells ? 1 : 0;
  const lanes = Math.max(game.columns, game.cells) + side;
  const aside = side * 0.1;
  const spacing = width < 600 ? 1.05 : 1.13;
  const widest = width / (lanes * spacing + aside);
  // On a low screen the cards stay wide enough to read, and give up height instead.
  const highest = Math.max(height / (side ? 6.8 : 6.2), Math.min(height / 5, SMALL_BELOW - 1));
  const usual = Math.floor(Math.max(SMALLEST_CARD, Math.min(widest, highest, LARGEST_CARD)));
  const small = usual < SMALL_BELOW;
  const tall = Math.round(small ? Math.max(usual, Math.min(usual * 1.75, height / 5.4)) : usual * 1.4);
  const top = Math.round(tall + Math.min(usual * 0.25, height / 45));

  // A column that needs more width than a card takes it from all the others.
  const firstColumn = mirrored ? 0 : side;
  const needs = Array.from({ length: lanes }, (_, lane) =>
    widthNeeded(table.columns[lane - firstColumn] ?? [], height - top - tall),
  );
  /** @type {(size: number, count?: number) => number} Of so many lanes from the left, without the gaps. */
  const widthOf = (size, count = lanes) => needs.slice(0, count).reduce((sum, it) => sum + Math.max(it, size), 0);
  let size = usual;
  while (size > SMALLEST_CARD && widthOf(size) + size * (lanes * (spacing - 1) + aside) > width + 0.01) size -= 1;
  const sign = Math.round(small ? Math.min(size * 0.41, tall * 0.3) : size * 0.21);
  const measures = { size, tall, small, sign, height, mirrored };

  const across = Math.round(aside * size);
  const gap = Math.min(size * 0.22, (width - across - widthOf(size)) / lanes);
  const left = (width - across - widthOf(size) - (lanes - 1) * gap) / 2;
  /** @param {number} lane */
  const marginOf = (lane) => Math.max(0, needs[lane] - size) / 2;
  /** @param {number} lane */
  const xOf = (lane) => Math.round(left + widthOf(size, lane) + lane * gap + marginOf(lane));
  /** @param {number} index Of a column or a cell. */
  const laneOf = (index) => xOf(index + firstColumn) + (mirrored ? 0 : across);
  const firstFoundation = Math.max(0, Math.min(top, height - tall - 3 * top));

  /** @type {(pile: Pile, x: number, y: number, reach?: number, margin?: number) => Place} */
  const place = (pile, x, y, reach = tall, margin = 0) => ({ pile, x, y, reach, margin });
  const places = [
    ...(side ? [] : [place({ kind: "stock" }, xOf(mirrored ? lanes - 1 : 0), 0)]),
    ...SUITS.map((suit, index) =>
      side
        ? place(
            { kind: "foundation", suit },
            mirrored ? xOf(lanes - 1) + across : xOf(0),
            Math.floor(firstFoundation + index * top),
          )
        : place({ kind: "foundation", suit }, xOf(mirrored ? index : lanes - 4 + index), 0),
    ),
    ...table.cells.map((_, index) => place({ kind: "cell", index }, laneOf(index), 0)),
    ...table.columns.map((_, index) =>
      place({ kind: "column", index }, laneOf(index), top, Infinity, marginOf(index + firstColumn)),
    ),
  ];
  return { ...measures, places, spots: places.flatMap((it) => spotsOn(it, game, table, measures)) };
}

/** @type {(place: Place, game: GameInfo, table: TableView, measures: Measures) => Spot[]} */
function spotsOn({ pile, x, y }, game, table, measures) {
  const { size, sign, mirrored } = measures;
  /** @type {(card: string | null, z: number, offset?: Partial<Offset>) => Spot} */
  const spot = (card, z, { down = 0, across = 0, ...shape } = {}) => {
    const key = card && card !== TURNING ? card : `${pile.kind}${"index" in pile ? pile.index : ""}.${z}`;
    const usual = { width: size, sign, covered: false };
    return { key, card, pile, x: x + Math.round(across), y: y + Math.floor(down), z, ...usual, ...shape };
  };
  if (pile.kind === "foundation") {
    const first = 20 * SUITS.indexOf(pile.suit);
    return [...RANKS.slice(0, table.foundations[pile.suit])].map((rank, z) => spot(rank + pile.suit, first + z));
  }
  if (pile.kind === "stock") {
    const step = size * (mirrored ? -0.16 : 0.16);
    return Array.from({ length: Math.ceil(table.stock / game.columns) }, (_, z) => spot(null, z, { across: z * step }));
  }
  if (pile.kind === "cell") return table.cells[pile.index] ? [spot(table.cells[pile.index], 0)] : [];
  const cards = table.columns[pile.index];
  return fan(cards, measures.height - y - measures.tall, measures).map((it, z) => spot(cards[z], z, it));
}
