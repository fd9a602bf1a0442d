// Cards are their names on the wire: "TD".

export const RANKS = "A23456789TJQK";
export const SUITS = ["C", "D", "H", "S"];
export const PACK = [...RANKS].flatMap((rank) => SUITS.map((suit) => rank + suit));

/** A face-up card that the server has yet to name. A face-down one is null. */
export const TURNING = "??";

const RANK_WORDS = "ace two three four five six seven eight nine ten jack queen king".split(" ");
/** @type {Record<string, string>} */
export const SUIT_WORDS = { C: "clubs", D: "diamonds", H: "hearts", S: "spades" };

/** @param {string} card */
export const rankOf = (card) => RANKS.indexOf(card[0]) + 1;

/** @param {string} card */
export const inWords = (card) =>
  card === TURNING ? "a card turning up" : `${RANK_WORDS[rankOf(card) - 1]} of ${SUIT_WORDS[card[1]]}`;
