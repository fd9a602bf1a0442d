// The tries in progress at playing on from a review. Each is kept by its address, so that none replaces another.

import { recall, remember } from "../net/storage.js";

/** @typedef {{address: string, moves: string[]}} Try */

const NAME = "continuation";
const MOST_KEPT = 50;

/** @returns {Try[]} The latest first. Release 1.1 stored a single one. */
const tries = () =>
  [recall(NAME, /** @type {Try[]} */ ([]))].flat().filter((it) => Array.isArray(it?.moves) && /^#\//.test(it.address));

/** @param {string} address */
export const movesOfTry = (address) =>
  tries()
    .find((it) => it.address === address)
    ?.moves.map(String);

/** @type {(address: string, moves: string[] | null) => void} With null, it is forgotten. */
export function keepTry(address, moves) {
  const others = tries().filter((it) => it.address !== address);
  remember(NAME, (moves ? [{ address, moves }, ...others] : others).slice(0, MOST_KEPT));
}

/** @param {string} review Its address. */
export const latestTryIn = (review) => tries().find((it) => it.address.split("?")[0] === review.split("?")[0])?.address;
