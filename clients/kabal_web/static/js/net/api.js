// What anyone may read over HTTP. It needs no account, and takes no game over from another tab.

/** @import { GameInfo, Message } from "protocol" */
import { Refusal } from "../refusals.js";

/** @param {string} path */
export async function fetchJson(path) {
  const body = await fetch(path)
    .then((response) => response.json())
    .catch(() => Promise.reject(Refusal.of("unreachable.not_answering")));
  if (body.type === "error") throw new Refusal(body);
  return body;
}

/**
 * @template {Message["type"]} T
 * @param {T} type
 * @param {Record<string, string | null | undefined>} fields
 * @returns {Promise<Extract<Message, {type: T}>>}
 */
export function query(type, fields = {}) {
  const given = Object.entries(fields).flatMap(([name, value]) => (value ? [[name, value]] : []));
  return fetchJson(`/api/${type}?${new URLSearchParams(given)}`);
}

/** @type {Map<string, GameInfo>} */
export const games = new Map();

export async function loadGames() {
  if (!games.size) for (const game of (await query("games")).games) games.set(game.id, game);
}

/** @param {string} id In capitals or not. */
export function gameOf(id) {
  const game = games.get(id.toLowerCase());
  if (!game) throw Refusal.of("unknown_game.not_here", { name: id });
  return game;
}
