// Reads what people type and paste. A test holds it to the same cases as the Python readers.

import { Refusal } from "../refusals.js";

export const MAX_DEAL = 2 ** 31 - 1;

const AROUND = " \"'`*“”„‘’‚«»‹›「」()<>";
const WRAPPING = new RegExp(`^[${AROUND}]+|[${AROUND}.,;:!?。]+$`, "g");
const DEAL_NUMBER =
  /^(?:(?:deal|game):? ?)?(?:ms-? ?)?(?:(?:#|№|no\.?|nr\.?) ?)?([-+]?)(\d{1,20}|[1-9]\d{0,2}(?:[, _'’]\d{3}){1,6})$/i;
const IN_LINK =
  /\/(?:room|challenge|watch|replays?|tournament|join|projector|invitation|club|t|j|c|i)\/([^/?#&)\]> ]+)/i;
const IN_COMMAND = /(?:^| )(?:--join|--status|kabal (?:watch|replay|account \w+))[ =]([^- ][^ ]*)/;
const LABEL = /^(?:(?:room|challenge|code):? )+|^#/i;

/**
 * A deal number, such as 617, #617, ms617 or 1,000. Throws Refusal.
 * @param {string} typed
 */
export function readDealNumber(typed) {
  const found = DEAL_NUMBER.exec(unwrapped(typed).replace(/\p{Nd}/gu, asciiDigit));
  if (!found) throw Refusal.of("bad_deal.not_a_number", { text: quoted(typed), most: MAX_DEAL });
  const number = Number(found[1] + found[2].replace(/\D/g, ""));
  if (number < 1 || number > MAX_DEAL) throw Refusal.of("bad_deal.out_of_range", { most: MAX_DEAL });
  return number;
}

/**
 * The code or id within a link, a command or quotes, in the letter case that it had.
 * @param {string} typed
 */
export function bareCode(typed) {
  const text = unwrapped(unescaped(typed));
  const found = IN_LINK.exec(text) ?? IN_COMMAND.exec(text);
  return unwrapped(found ? found[1] : text.replace(LABEL, ""));
}

/**
 * The code of a room, a challenge or an account, as the server keeps it.
 * @param {string} typed
 */
export const readCode = (typed) => bareCode(typed).replace(/[- ]/g, "").toUpperCase();

/**
 * The game with this id, title or alias, whatever its letter case and spacing. Throws Refusal.
 * @template {{id: string, title: string, aliases?: string[]}} Game
 * @param {string} typed
 * @param {Iterable<Game>} games
 */
export function findGame(typed, games) {
  const named = (/** @type {string} */ name) => letters(name) === letters(unescaped(typed));
  const game = [...games].find((it) => [it.id, it.title, ...(it.aliases ?? [])].some(named));
  if (!game) throw Refusal.of("unknown_game.not_here", { name: quoted(typed) });
  return game;
}

/** @param {string} text */
function unwrapped(text) {
  return text
    .replace(/[！-～]/g, (wide) => String.fromCharCode(wide.charCodeAt(0) - 0xfee0))
    .replace(/[‐‑‒–—−]/g, "-")
    .replace(/[\u00ad\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufeff]/g, "")
    .replace(/\s+/g, " ")
    .replace(WRAPPING, "");
}

/** @param {string} text */
function unescaped(text) {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}

/**
 * Unicode keeps each script's digits together, from 0 to 9.
 * @param {string} digit
 */
function asciiDigit(digit) {
  const point = digit.codePointAt(0) ?? 0;
  let zero = point;
  while (/\p{Nd}/u.test(String.fromCodePoint(zero - 1))) zero -= 1;
  return String((point - zero) % 10);
}

/** @param {string} name */
const letters = (name) =>
  name
    .normalize("NFKD")
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, "");

/** @param {string} text */
const quoted = (text) => `'${text.length > 40 ? `${text.slice(0, 40)}…` : text}'`;
