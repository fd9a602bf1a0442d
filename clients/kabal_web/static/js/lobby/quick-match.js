import { remember } from "../net/storage.js";
import { begin } from "../table/new-game.js";

/** @param {string} game It becomes the player's chosen game. */
export async function queueFor(game) {
  if (await begin({ type: "queue", game })) remember("game", game);
}
