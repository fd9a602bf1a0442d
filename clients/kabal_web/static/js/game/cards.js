// Cards are their names on the wire: "TD".

import { t, tc } from "../ui/language.js";

export const RANKS = "A23456789TJQK";
export const SUITS = ["C", "D", "H", "S"];
export const PACK = [...RANKS].flatMap((rank) => SUITS.map((suit) => rank + suit));

/** A face-up card that the server has yet to name. A face-down one is null. */
export const TURNING = "??";

/** @type {Record<string, () => string>} */
const WORDS = {
  A: () => tc("card", "ace"),
  2: () => tc("card", "two"),
  3: () => tc("card", "three"),
  4: () => tc("card", "four"),
  5: () => tc("card", "five"),
  6: () => tc("card", "six"),
  7: () => tc("card", "seven"),
  8: () => tc("card", "eight"),
  9: () => tc("card", "nine"),
  T: () => tc("card", "ten"),
  J: () => tc("card", "jack"),
  Q: () => tc("card", "queen"),
  K: () => tc("card", "king"),
  C: () => tc("card", "clubs"),
  D: () => tc("card", "diamonds"),
  H: () => tc("card", "hearts"),
  S: () => tc("card", "spades"),
};

/** @param {string} sign Of a rank or a suit. */
export const wordFor = (sign) => WORDS[sign]?.() ?? sign;

/** @param {string} card */
export const rankOf = (card) => RANKS.indexOf(card[0]) + 1;

/** @param {string} card */
export const inWords = (card) =>
  card === TURNING ? t("a card turning up") : t("{rank} of {suit}", { rank: wordFor(card[0]), suit: wordFor(card[1]) });
