// Who this browser plays as. A newcomer is given a name, so that nothing stands between them and the cards.

/** @import { Player } from "protocol" */
import { randomId } from "./connection.js";
import { recall, remember } from "./storage.js";

const MOODS = "Brisk Calm Deft Eager Keen Lucky Merry Nimble Quiet Steady Swift Wily".split(" ");
const BIRDS = "Auk Crane Finch Heron Lark Magpie Owl Puffin Raven Robin Tern Wren".split(" ");

/** @param {string[]} words */
const pick = (words) => words[Math.floor(Math.random() * words.length)];

export const knownPlayer = () => recall("player", /** @type {Player | null} */ (null));

export function proof() {
  const token = recall("token", "");
  return token
    ? { token }
    : { name: `${pick(MOODS)} ${pick(BIRDS)} ${Math.floor(100 + Math.random() * 900)}`, key: randomId() };
}

/** @type {(player: Player | null, token: string | null) => void} */
export function rememberIdentity(player, token) {
  remember("player", player);
  remember("token", token);
}
