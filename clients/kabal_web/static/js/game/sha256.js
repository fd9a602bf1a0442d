// SHA-256 (FIPS 180-4) of ASCII text. A page on a plain-HTTP address has no crypto.subtle.

const PRIMES = Array.from({ length: 310 }, (_, index) => index + 2).filter((number, index, all) =>
  all.slice(0, index).every((smaller) => number % smaller),
);
/** @param {number} root */
const fractionBits = (root) => Math.floor((root % 1) * 2 ** 32);
const FIRST_STATE = PRIMES.slice(0, 8).map((prime) => fractionBits(Math.sqrt(prime)));
const ROUND_CONSTANTS = PRIMES.map((prime) => fractionBits(Math.cbrt(prime)));

/** @type {(word: number, bits: number) => number} */
const rotate = (word, bits) => (word >>> bits) | (word << (32 - bits));

/** @param {string} text */
export function sha256(text) {
  const padded = new Uint8Array(Math.ceil((text.length + 9) / 64) * 64);
  padded.set(new TextEncoder().encode(text));
  padded[text.length] = 0x80;
  const message = new DataView(padded.buffer);
  message.setUint32(padded.length - 4, text.length * 8);

  let state = FIRST_STATE;
  for (let block = 0; block < padded.length; block += 64) {
    const words = Array.from({ length: 16 }, (_, index) => message.getInt32(block + 4 * index));
    let [a, b, c, d, e, f, g, h] = state;
    for (const [round, constant] of ROUND_CONSTANTS.entries()) {
      if (round >= 16) {
        const [x, y] = [words[round - 15], words[round - 2]];
        const mixed = (rotate(x, 7) ^ rotate(x, 18) ^ (x >>> 3)) + (rotate(y, 17) ^ rotate(y, 19) ^ (y >>> 10));
        words[round] = (words[round - 16] + words[round - 7] + mixed) | 0;
      }
      const first = h + (rotate(e, 6) ^ rotate(e, 11) ^ rotate(e, 25)) + ((e & f) ^ (~e & g)) + constant + words[round];
      const second = (rotate(a, 2) ^ rotate(a, 13) ^ rotate(a, 22)) + ((a & b) ^ (a & c) ^ (b & c));
      [a, b, c, d, e, f, g, h] = [(first + second) | 0, a, b, c, (d + first) | 0, e, f, g];
    }
    state = [a, b, c, d, e, f, g, h].map((word, index) => (word + state[index]) >>> 0);
  }
  return state.map((word) => word.toString(16).padStart(8, "0")).join("");
}
