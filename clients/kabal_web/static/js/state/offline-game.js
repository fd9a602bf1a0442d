// Practice with no server: a numbered deal, which is kept in storage.

/** @import { GameInfo } from "protocol" */
import { Deal } from "../game/deal.js";
import { MAX_DEAL } from "../game/typed.js";
import { games } from "../net/api.js";
import { recall, remember } from "../net/storage.js";
import { IllegalMove } from "../refusals.js";
import { LocalGame } from "./local-game.js";

/** @typedef {{game: string, deal: number, moves: string[], ms: number, ended?: "won" | "resigned"}} Saved */

export class OfflineGame extends LocalGame {
  constructor() {
    super();
    this.listen(() => this.save());
  }

  /** @returns {boolean} Whether there was a saved game, and it was whole. */
  resume() {
    const { game, deal, moves, ms, ended } = recall("offline", /** @type {Saved} */ ({}));
    const info = games.get(game);
    const isMove = (/** @type {unknown} */ move) => /^(deal|undo|restart|..-(f|c\d?|\d))$/.test(String(move));
    if (!info || !Number.isInteger(deal) || deal < 1 || !Array.isArray(moves) || !moves.every(isMove)) return false;
    try {
      this.begin(info, deal, moves.map(String), Number(ms) || 0);
      if (ended === "won" || ended === "resigned") this.finish(ended);
      this.save();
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
    this.open(game, new Deal(game, number), { made, ms, number });
    this.save();
  }

  save() {
    const { run } = this.state;
    if (!run) return;
    const saved = { game: run.game.id, deal: run.state.deal, moves: run.moves.map((it) => it.move), ms: run.elapsed };
    remember("offline", { ...saved, ended: run.finish?.outcome });
  }
}
