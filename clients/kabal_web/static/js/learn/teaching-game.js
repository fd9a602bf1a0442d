// A game on a drawn table, whose hints come from the lesson or exercise instead of the solver.

/** @import { GameInfo, Request } from "protocol" */
/** @import { Position } from "../game/rules.js" */
/** @import { Run } from "../state/run.js" */
/** @import { DrawnTable } from "./drawn-table.js" */
import { play } from "../game/rules.js";
import { arrangement } from "../game/shortcuts.js";
import { LocalGame } from "../state/local-game.js";
import { overrideAutoplay } from "../table/take-back.js";
import { readTable } from "./drawn-table.js";

/** @type {(position: Position, one: string, other: string) => boolean} Whichever cell or empty column they go to. */
export const sameMove = (position, one, other) =>
  arrangement(play(position, one).table) === arrangement(play(position, other).table);

export class TeachingGame extends LocalGame {
  /**
   * @param {GameInfo} game
   * @param {AbortSignal} until
   * @param {() => string | undefined} advised The move that a hint gives now.
   * @param {(move: string) => string | undefined} [objection]
   */
  constructor(game, until, advised, objection) {
    super();
    this.game = game;
    this.advised = advised;
    this.objection = objection;
    overrideAutoplay(false);
    until.addEventListener("abort", () => overrideAutoplay(null));
  }

  get run() {
    return /** @type {Run} */ (this.state.run);
  }

  /** @type {(table: DrawnTable, made?: string[]) => void} */
  lay(table, made = []) {
    this.open(this.game, readTable(this.game, table), { made });
    this.state.actions.delete("resign");
  }

  /** The cards stay as they lie. */
  hold() {
    this.state.actions.clear();
  }

  /** @param {Request} _ The table asks for nothing but hints. */
  async ask(_) {
    const move = this.advised();
    return { seq: this.run.seq, verdict: "unknown", moves: move ? [move] : [] };
  }
}
