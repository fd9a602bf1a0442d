// One run's replay, on a table of its own.

/** @import { Settings } from "protocol" */
import { Deal } from "../game/deal.js";
import { home, start } from "../game/rules.js";
import { fetchJson, gameOf } from "../net/api.js";
import { html } from "../ui/dom.js";
import { TableView } from "./table-view.js";

/** @typedef {{game: string, seed: string | null, deal: number | null, settings: Settings, moves: [string, number][]}} Replay */

/**
 * @param {string} run
 * @param {AbortSignal} until
 */
export async function replayedRun(run, until) {
  const address = `/api/replays/${run}`;
  /** @type {Replay} */
  const replay = await fetchJson(address);
  const game = gameOf(replay.game);
  const deal = new Deal(game, replay.seed ?? replay.deal ?? 0);
  const positions = [start(game, deal.opening, replay.settings.undo)];
  for (const [move] of replay.moves) positions.push(deal.play(positions[positions.length - 1], move)[0]);
  const view = new TableView(until);
  return {
    address,
    element: html("div", { class: "felt" }, view.element),
    /** The time of each move, and the cards home after it. */
    points: replay.moves.map(([, ms], move) => /** @type {[number, number]} */ ([ms, home(positions[move + 1].table)])),
    /** @param {number} moves The table after so many. */
    showMove(moves) {
      if (positions[moves] !== view.position) view.show(positions[moves]);
    },
  };
}
