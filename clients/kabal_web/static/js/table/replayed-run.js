// A game whose deal and moves are known, and one run's replay on a table of its own.

/** @import { GameInfo, Player, Settings } from "protocol" */
/** @import { Position } from "../game/rules.js" */
import { Deal } from "../game/deal.js";
import { home, start } from "../game/rules.js";
import { fetchJson, gameOf } from "../net/api.js";
import { html } from "../ui/dom.js";
import { TableView } from "./table-view.js";

/**
 * @typedef {object} Replay
 * @property {string} run
 * @property {string} contest
 * @property {Player} player
 * @property {string} game
 * @property {string | null} seed
 * @property {number | null} deal
 * @property {Settings} settings
 * @property {number} ms
 * @property {string} [status]
 * @property {[string, number][]} moves
 */

/**
 * @typedef {object} PlayedGame
 * @property {GameInfo} game
 * @property {string | number} seedOrNumber
 * @property {Deal} deal
 * @property {string[]} moves
 * @property {Position[]} positions The opening, and the position after each move.
 */

/** @typedef {PlayedGame & {replay: Replay, points: [number, number][]}} PlayedRun With each move's time and cards home. */

/** @param {string} run */
const addressOf = (run) => `/api/replays/${encodeURIComponent(run)}`;

/** @type {(deal: Deal, from: Position, moves: string[]) => Position[]} It begins with `from`. Throws IllegalMove. */
export function positionsAfter(deal, from, moves) {
  const positions = [from];
  for (const move of moves) positions.push(deal.play(positions[positions.length - 1], move)[0]);
  return positions;
}

/** @type {(game: GameInfo, seedOrNumber: string | number, moves: string[]) => PlayedGame} Throws IllegalMove. */
export function playedGame(game, seedOrNumber, moves) {
  const deal = new Deal(game, seedOrNumber);
  return { game, seedOrNumber, deal, moves, positions: positionsAfter(deal, start(game, deal.opening, "free"), moves) };
}

/** @type {(run: string) => Promise<PlayedRun>} */
export async function fetchRun(run) {
  /** @type {Replay} */
  const replay = await fetchJson(addressOf(run));
  const moves = replay.moves.map(([move]) => move);
  const played = playedGame(gameOf(replay.game), replay.seed ?? replay.deal ?? 0, moves);
  return {
    ...played,
    replay,
    points: replay.moves.map(([, ms], move) => [ms, home(played.positions[move + 1].table)]),
  };
}

/**
 * @param {string} run
 * @param {AbortSignal} until
 */
export async function replayedRun(run, until) {
  const { positions, points } = await fetchRun(run);
  const view = new TableView(until);
  return {
    address: addressOf(run),
    element: html("div.felt", view.element),
    points,
    /** @param {number} moves The table after so many. */
    showMove(moves) {
      if (positions[moves] !== view.position) view.show(positions[moves]);
    },
  };
}
