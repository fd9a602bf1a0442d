// Where each pile and card goes, in pixels. Everything always fits: a long column closes up, and nothing scrolls.

/** @import { GameInfo, TableView } from "protocol" */
/** @import { Pile } from "../game/rules.js" */
import { RANKS, SUITS, TURNING } from "../game/cards.js";

/** @typedef {{pile: Pile, x: number, y: number, reach: number}} Place `reach` is how far down a card may be dropped. */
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
const SMALL_BELOW = 72;
/** The least of a face-up card that can be read, and of a face-down one that can be counted. */
const LEAST = { up: 12, down: 4 };
/** How much of a face-down card shows when there is room, for each pixel of a face-up one. */
const BACK_SHARE = 0.7;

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
  const widest = width / (lanes * (width < 600 ? 1.05 : 1.13) + aside);
  // On a low screen the cards stay wide enough to read, and give up height instead.
  const highest = Math.max(height / (side ? 6.8 : 6.2), Math.min(height / 5, SMALL_BELOW - 1));
  const size = Math.floor(Math.max(20, Math.min(widest, highest, LARGEST_CARD)));
  const small = size < SMALL_BELOW;
  const tall = Math.round(small ? Math.max(size, Math.min(size * 1.75, height / 5.4)) : size * 1.4);
  const sign = Math.round(small ? Math.min(size * 0.41, tall * 0.3) : size * 0.21);
  const measures = { size, tall, small, sign, height, mirrored };

  const pitch = Math.min(size * 1.22, (width - aside * size) / lanes);
  const left = (width - (lanes - 1) * pitch - aside * size - size) / 2;
  /** @param {number} lane */
  const xOf = (lane) => Math.round(left + lane * pitch);
  const across = Math.round(aside * size);
  /** @param {number} index Of a column or a cell. */
  const laneOf = (index) => (mirrored ? xOf(index) : xOf(index + side) + across);
  const top = Math.round(tall + Math.min(size * 0.25, height / 45));
  const firstFoundation = Math.max(0, Math.min(top, height - tall - 3 * top));

  /** @type {(pile: Pile, x: number, y: number, reach?: number) => Place} */
  const place = (pile, x, y, reach = tall) => ({ pile, x, y, reach });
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
    ...table.columns.map((_, index) => place({ kind: "column", index }, laneOf(index), top, Infinity)),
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

/** @typedef {{down: number, across: number, width: number, sign: number, covered: boolean}} Offset */

/**
 * Spreads a column over the room that it has. If that would leave too little of each card to read, the deepest lie two
 * abreast, as they do in the terminal, or three or four if that is clearer.
 * @type {(cards: (string | null)[], room: number, measures: Measures) => Partial<Offset>[]}
 */
function fan(cards, room, { size, tall, small, sign }) {
  const hidden = cards.filter((card) => card === null).length;
  const covered = Math.max(0, cards.length - hidden - 1);
  const loosest = small ? Math.max(sign * 1.5, Math.min(tall * 0.72, room / 5)) : size * 0.36;
  const squeeze = Math.min(1, room / (loosest * (covered + hidden * BACK_SHARE) || 1));
  const downStep = Math.max(LEAST.down, size * 0.08, loosest * BACK_SHARE * squeeze ** 3);
  const rest = room - hidden * downStep;
  const tooMany = Math.max(0, covered - Math.floor(rest / LEAST.up));
  const ways = [2, 3, 4].map((abreast) => {
    const shared = Math.min(Math.ceil(tooMany / (abreast - 1)), Math.floor(covered / abreast));
    const step = Math.min(loosest, rest / (covered - shared * (abreast - 1) || 1));
    const [width, fitted] = [Math.floor(size / abreast), Math.min(sign, Math.floor(Math.floor(step) * 0.78))];
    return { abreast, shared, step, width, fitted, least: shared ? Math.min(fitted, Math.floor(width / 2)) : fitted };
  });
  const { abreast, shared, step, width, fitted, least } = ways.reduce((best, it) =>
    it.least > best.least ? it : best,
  );
  return cards.map((_, z) => {
    const up = z - hidden;
    if (up < 0) return { down: z * downStep };
    const alone = up >= abreast * shared;
    const down = hidden * downStep + (alone ? up - shared * (abreast - 1) : Math.floor(up / abreast)) * step;
    if (up === covered) return { down };
    if (alone) return { down, sign: fitted, covered: true };
    return { down, across: ((up % abreast) * (size - width)) / (abreast - 1), width, sign: least, covered: true };
  });
}
