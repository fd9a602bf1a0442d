// Spreads a column over the room that it has. If that would leave too little of each card to read, the deepest lie two
// or more abreast, as they do in the terminal.

/** @import { Measures } from "./layout.js" */

/** @typedef {(string | null)[]} Column */
/** @typedef {{down: number, across: number, width: number, sign: number, covered: boolean}} Offset */

/** The least of a face-up card that can be read, down and across, and of a face-down one that can be counted. */
const LEAST = { up: 13, width: 22, back: 4 };
/** How much of a face-down card shows when there is room, for each pixel of a face-up one. */
const BACK_SHARE = 0.7;
/** The height of a rank, for each pixel of its card that shows. */
const SIGN_SHARE = 0.78;
/** A table too low even for these has smaller ranks instead, so that the other columns keep some width. */
const MOST_ABREAST = 6;

/** @type {(cards: Column, room: number) => {hidden: number, covered: number, rows: number, abreast: number}} */
function crowding(cards, room) {
  const hidden = cards.filter((card) => card === null).length;
  const covered = Math.max(0, cards.length - hidden - 1);
  const rows = Math.max(1, Math.floor((room - hidden * LEAST.back) / LEAST.up));
  return { hidden, covered, rows, abreast: Math.max(1, Math.min(MOST_ABREAST, Math.ceil(covered / rows))) };
}

/** @type {(cards: Column, room: number) => number} It is 0 unless some cards must lie abreast. */
export function widthNeeded(cards, room) {
  const { abreast } = crowding(cards, room);
  return abreast > 1 ? abreast * LEAST.width : 0;
}

/** @type {(cards: Column, room: number, measures: Measures) => Partial<Offset>[]} */
export function fan(cards, room, { size, tall, small, sign }) {
  const { hidden, covered, rows, abreast } = crowding(cards, room);
  const sharedRows = abreast > 1 ? Math.ceil(Math.min((covered - rows) / (abreast - 1), covered / abreast)) : 0;
  const sharing = Math.min(covered, sharedRows * abreast);
  const steps = sharedRows + covered - sharing;

  const loosest = small ? Math.max(sign * 1.5, Math.min(tall * 0.72, room / 5)) : size * 0.36;
  const squeeze = Math.min(1, room / (loosest * (covered + hidden * BACK_SHARE) || 1));
  const backWanted = Math.max(size * 0.08, loosest * BACK_SHARE * squeeze ** 3);
  const backStep = Math.max(LEAST.back, Math.min(backWanted, (room - steps * LEAST.up) / (hidden || 1)));
  const step = Math.min(loosest, (room - hidden * backStep) / (steps || 1));
  const fitted = Math.min(sign, Math.floor(Math.floor(step + 0.01) * SIGN_SHARE));

  const span = Math.max(size, abreast * LEAST.width);
  const width = Math.floor(span / abreast);
  const narrow = { width, sign: Math.min(fitted, Math.floor((width - 2) / 2)), covered: true };
  return cards.map((_, z) => {
    const up = z - hidden;
    if (up < 0) return { down: z * backStep };
    const down = hidden * backStep + (up < sharing ? Math.floor(up / abreast) : sharedRows + up - sharing) * step;
    if (up >= sharing) return up === covered ? { down } : { down, sign: fitted, covered: true };
    return { ...narrow, down, across: (size - span) / 2 + ((up % abreast) * (span - width)) / (abreast - 1) };
  });
}
