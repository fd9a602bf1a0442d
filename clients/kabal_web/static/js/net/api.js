// What anyone may read over HTTP. It needs no account, and takes no game over from another tab.

/** @import { GameInfo, Message } from "protocol" */
import { findGame } from "../game/typed.js";
import { Refusal } from "../refusals.js";
import { fromServer } from "../ui/server-words.js";
import { earlyAnswer } from "./early.js";

/** For the answer to begin. A weak signal often gives neither an answer nor an error. */
const PATIENCE_MS = 15_000;

/** @type {(path: string) => Promise<any>} */
export async function fetchJson(path) {
  const patience = new AbortController();
  const timer = setTimeout(() => patience.abort(), PATIENCE_MS);
  const body = await fetch(path, { signal: patience.signal })
    .finally(() => clearTimeout(timer))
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

/** @type {Map<string, GameInfo>} Their titles, rules and advice are in the player's language. */
export const games = new Map();

export async function loadGames() {
  if (games.size) return;
  /** @type {{games: GameInfo[]}} */
  const answer = (await earlyAnswer("games")) ?? (await query("games"));
  for (const game of answer.games) {
    const [rules, advice] = [game.rules, game.advice].map((sentences) => sentences.map((it) => fromServer(it)));
    games.set(game.id, { ...game, title: fromServer(game.title), rules, advice });
  }
}

/** @param {string} name Its id, or as a person might write it in a link. */
export const gameOf = (name) => games.get(name) ?? findGame(name, games.values());
