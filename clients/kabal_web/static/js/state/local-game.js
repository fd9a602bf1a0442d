// A game that this page keeps by itself. It answers the run's moves as a server would, and stores nothing.

/** @import { Finish, GameInfo, PlayedMove, Request, RunState } from "protocol" */
/** @import { KnownCards } from "../game/deal.js" */
/** @import { Notice } from "./player-state.js" */
import { home, start, won } from "../game/rules.js";
import { Refusal } from "../refusals.js";
import { t } from "../ui/language.js";
import { Run } from "./run.js";

/** @type {(follow: () => void, until: AbortSignal) => void} For a game in storage, where another tab may play it too. */
export function onOtherTabsMove(follow, until) {
  addEventListener("storage", follow, { signal: until });
  // A tab that was asleep has missed those events.
  document.addEventListener("visibilitychange", follow, { signal: until });
}

export class LocalGame {
  /** As much of the player's state as a table reads. */
  state = { run: /** @type {Run | null} */ (null), countdown: null, actions: new Set() };
  /** @type {Set<(notice: Notice) => void>} */
  #listeners = new Set();

  /**
   * Throws IllegalMove if the moves already made do not fit the cards.
   * @param {GameInfo} game
   * @param {KnownCards} cards
   * @param {{made?: string[], ms?: number, number?: number | null}} [soFar] `number` is that of a numbered deal.
   */
  open(game, cards, { made = [], ms = 0, number = null } = {}) {
    let position = start(game, cards.opening, "free");
    /** @type {(move: string) => PlayedMove} */
    function play(move) {
      const [next, shown] = cards.play(position, move);
      position = next;
      return { move, shown };
    }
    const moves = made.map(play);
    const terms = { game: game.id, kind: "practice", deal: number, settings: { undo: "free" }, limit_ms: Infinity };
    const state = { ...terms, run: "offline", opening: cards.opening, moves, elapsed_ms: ms, players: [], ghosts: [] };
    /** @param {Request} request */
    const answer = (request) => {
      if (request.type !== "move") return;
      /** @type {Notice} */
      const moved = { type: "moved", run: "offline", seq: request.seq, shown: play(request.move).shown };
      run.onMoved(/** @type {import("protocol").Moved} */ (moved));
      if (won(position.table)) this.finish("won");
      this.#tell(moved);
    };
    // Answered a moment later, as a server would, for the table is still in the middle of the move.
    const send = (/** @type {Request} */ request) => queueMicrotask(() => answer(request));
    const run = new Run(/** @type {RunState} */ (/** @type {unknown} */ (state)), game, send, () => {});
    this.state = { run, countdown: null, actions: new Set(["move", "resign"]) };
    return run;
  }

  /**
   * @param {Request} request Only resigning can be done here.
   * @returns {Promise<unknown>}
   */
  async ask(request) {
    if (request.type !== "resign")
      throw new Refusal({ code: "not_allowed", message: t("Hints come from the server, which is not in this game.") });
    this.finish("resigned");
    return this.#tell({ type: "ok" });
  }

  /**
   * @param {(notice: Notice) => void} listener
   * @param {AbortSignal} [until]
   */
  listen(listener, until) {
    this.#listeners.add(listener);
    until?.addEventListener("abort", () => this.#listeners.delete(listener));
  }

  /**
   * @param {"won" | "resigned"} outcome
   * @param {number} [ms]
   */
  finish(outcome, ms) {
    const { run, actions } = this.state;
    const finish = run && {
      run: "offline",
      outcome,
      ms: ms ?? run.elapsed,
      moves: run.seq,
      foundation: home(run.position.table),
    };
    run?.onFinished(/** @type {Finish} */ (finish));
    actions.clear();
  }

  /** @param {Notice} notice */
  #tell(notice) {
    for (const listener of this.#listeners) listener(notice);
  }
}
