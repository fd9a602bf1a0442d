// Practice with no server. It answers the run's moves itself, from a numbered deal, and keeps the game in storage.

/** @import { Finish, GameInfo, PlayedMove, Request, RunState } from "protocol" */
/** @import { Notice } from "./player-state.js" */
import { Deal } from "../game/deal.js";
import { home, start, won } from "../game/rules.js";
import { MAX_DEAL } from "../game/typed.js";
import { games } from "../net/api.js";
import { recall, remember } from "../net/storage.js";
import { IllegalMove, Refusal } from "../refusals.js";
import { Run } from "./run.js";

/** @typedef {{game: string, deal: number, moves: string[], ms: number}} Saved */

export class OfflineGame {
  /** As much of the player's state as a table reads. */
  state = { run: /** @type {Run | null} */ (null), countdown: null, actions: new Set() };
  /** @type {Set<(notice: Notice) => void>} */
  #listeners = new Set();

  /** @returns {boolean} Whether there was a saved game, and it was whole. */
  resume() {
    const { game, deal, moves, ms } = recall("offline", /** @type {Saved} */ ({}));
    const info = games.get(game);
    const isMove = (/** @type {unknown} */ move) => /^(deal|undo|restart|..-(f|c\d?|\d))$/.test(String(move));
    if (!info || !Number.isInteger(deal) || deal < 1 || !Array.isArray(moves) || !moves.every(isMove)) return false;
    try {
      this.begin(info, deal, moves.map(String), Number(ms) || 0);
      return true;
    } catch (error) {
      if (error instanceof IllegalMove) return false;
      throw error;
    }
  }

  /**
   * @param {GameInfo} game
   * @param {string[]} made
   */
  begin(game, number = 1 + Math.floor(Math.random() * MAX_DEAL), made = [], ms = 0) {
    const deal = new Deal(game, number);
    let position = start(game, deal.opening, "free");
    /** @type {(move: string) => PlayedMove} */
    function play(move) {
      const [next, shown] = deal.play(position, move);
      position = next;
      return { move, shown };
    }
    const moves = made.map(play);
    const terms = { game: game.id, kind: "practice", deal: number, settings: { undo: "free" }, limit_ms: Infinity };
    const state = { ...terms, run: "offline", opening: deal.opening, moves, elapsed_ms: ms, players: [], ghosts: [] };
    /** @param {Request} request */
    const answer = (request) => {
      if (request.type !== "move") return;
      /** @type {Notice} */
      const moved = { type: "moved", run: "offline", seq: request.seq, shown: play(request.move).shown };
      run.onMoved(/** @type {import("protocol").Moved} */ (moved));
      if (won(position.table)) this.#finish("won");
      this.#tell(moved);
    };
    // Answered a moment later, as a server would, for the table is still in the middle of the move.
    const send = (/** @type {Request} */ request) => queueMicrotask(() => answer(request));
    const run = new Run(/** @type {RunState} */ (/** @type {unknown} */ (state)), game, send, () => {});
    this.state = { run, countdown: null, actions: new Set(["move"]) };
    this.save();
  }

  /** @param {Request} request Only resigning can be done here. */
  async ask(request) {
    if (request.type !== "resign") throw Refusal.of("unreachable.not_answering");
    this.#finish("resigned");
    this.#tell({ type: "ok" });
  }

  /**
   * @param {(notice: Notice) => void} listener
   * @param {AbortSignal} [until]
   */
  listen(listener, until) {
    this.#listeners.add(listener);
    until?.addEventListener("abort", () => this.#listeners.delete(listener));
  }

  save() {
    const { run } = this.state;
    if (!run) return;
    const saved = { game: run.game.id, deal: run.state.deal, moves: run.moves.map((it) => it.move), ms: run.elapsed };
    remember("offline", run.finish ? null : saved);
  }

  /** @param {"won" | "resigned"} outcome */
  #finish(outcome) {
    const { run, actions } = this.state;
    const finish = run && {
      run: "offline",
      outcome,
      ms: run.elapsed,
      moves: run.seq,
      foundation: home(run.position.table),
    };
    run?.onFinished(/** @type {Finish} */ (finish));
    actions.clear();
  }

  /** @param {Notice} notice */
  #tell(notice) {
    this.save();
    for (const listener of this.#listeners) listener(notice);
  }
}
