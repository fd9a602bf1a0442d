// Reads over HTTP, as this browser's player if it has one. It makes no account, and takes no game from another tab.

/** @import { GameInfo, Games, Message } from "protocol" */
import { findGame } from "../game/typed.js";
import { Refusal } from "../refusals.js";
import { html } from "../ui/dom.js";
import { t } from "../ui/language.js";
import { said } from "../ui/server-words.js";
import { earlyAnswer } from "./early.js";
import { recall } from "./storage.js";

/** For the answer to begin. A weak signal often gives neither an answer nor an error. */
const PATIENCE_MS = 15_000;

const notAnswering = () => Promise.reject(Refusal.of("unreachable.not_answering"));

/** @type {(path: string, token: string) => Promise<Response>} Throws Refusal unless it is answered. */
async function fetchAs(path, token) {
  const patience = new AbortController();
  const timer = setTimeout(() => patience.abort(), PATIENCE_MS);
  const response = await fetch(path, { signal: patience.signal, headers: token ? { "Kabal-Token": token } : {} })
    .finally(() => clearTimeout(timer))
    .catch(notAnswering);
  if (response.ok) return response;
  const body = await response.json().catch(notAnswering);
  // A browser that has been signed out may still read what anyone may.
  if (body.code === "bad_token" && token) return fetchAs(path, "");
  throw body.type === "error" ? new Refusal(body) : Refusal.of("unreachable.not_answering");
}

/** @type {(path: string) => Promise<any>} */
export const fetchJson = async (path) => (await fetchAs(path, recall("token", ""))).json().catch(notAnswering);

/**
 * A link cannot carry the token that an invitation-only server asks for. A tournament's files need none, and are for
 * passing on, so they are left as its audience gets them.
 * @param {MouseEvent} press
 */
export async function downloadAsPlayer(press) {
  const link = /** @type {Element} */ (press.target).closest(
    'a[download][href^="/api/"]:not([href^="/api/tournament"])',
  );
  if (!(link instanceof HTMLAnchorElement && server.invitationOnly && recall("token", ""))) return;
  press.preventDefault();
  const response = await fetchAs(link.href, recall("token", ""));
  const name = /filename="(.+)"/.exec(response.headers.get("Content-Disposition") ?? "")?.[1] ?? link.download;
  const href = URL.createObjectURL(await response.blob().catch(notAnswering));
  html("a", { href, download: name }).click();
}

/**
 * @template {Message["type"]} T
 * @param {T} type
 * @param {Record<string, string | number | null | undefined>} fields
 * @returns {Promise<Extract<Message, {type: T}>>}
 */
export function query(type, fields = {}) {
  const given = Object.entries(fields).flatMap(([name, value]) => (value ? [[name, String(value)]] : []));
  return fetchJson(`/api/${type}?${new URLSearchParams(given)}`);
}

/** @type {<P extends {after?: unknown}>(fetch: (after?: P["after"]) => Promise<P>, enough?: (pages: P[]) => boolean) => Promise<P[]>} */
export async function pagesOf(fetch, enough = () => false) {
  const pages = [await fetch()];
  while (pages.at(-1)?.after && !enough(pages)) pages.push(await fetch(pages.at(-1)?.after));
  return pages;
}

/** @type {Map<string, GameInfo>} Their titles, rules and advice are in the player's language. */
export const games = new Map();

/** Known once the games have been loaded. */
export const server = { invitationOnly: false };

export async function loadGames() {
  if (games.size) return;
  /** @type {Games} */
  const answer = (await earlyAnswer("games")) ?? (await query("games"));
  server.invitationOnly = Boolean(answer.invitation_only);
  for (const game of answer.games) {
    const [rules, advice] = [game.rule_phrases.map(said), game.advice_phrases.map(said)];
    games.set(game.id, { ...game, title: t(game.title), rules, advice });
  }
}

/** @param {string} name Its id, or as a person might write it in a link. */
export const gameOf = (name) => games.get(name) ?? findGame(name, games.values());
