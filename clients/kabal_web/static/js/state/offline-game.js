// Practice with no server: a numbered deal of each game, kept in storage. Every tab that shows a game shows the same one.

/** @import { GameInfo } from "protocol" */
import { Deal } from "../game/deal.js";
import { MAX_DEAL } from "../game/typed.js";
import { games } from "../net/api.js";
import { recall, remember } from "../net/storage.js";
import { IllegalMove } from "../refusals.js";
import { hasOwnMoves } from "../table/take-back.js";
import { LocalGame } from "./local-game.js";

/**
 * @typedef {object} Saved
 * @property {string} game
 * @property {number} deal
 * @property {string[]} moves
 * @property {number} ms
 * @property {"won" | "resigned"} [ended]
 * @property {boolean} [untouched] Whether the player has no move of their own in it.
 * @property {number} [at] When it was last on the table.
 */

/** Release 1.1 kept one game for all, under this name. */
const SINGLE = "offline";
/** For so long an ended game is still pointed to, since its review needs the network. */
const ENDED_MS = 86_400_000;

const isMove = (/** @type {unknown} */ move) => /^(deal|undo|restart|..-(f|c\d?|\d))$/.test(String(move));

/** @param {string} game */
export function savedGame(game) {
  const kept = [SINGLE, `offline.${game}`].map((name) => recall(name, /** @type {Saved} */ ({})));
  return kept.find(
    ({ deal, moves, ...it }) =>
      it.game === game && Number.isInteger(deal) && deal > 0 && Array.isArray(moves) && moves.every(isMove),
  );
}

/** The game of the latest deal that the player may want to come back to, if there is one. */
export function gameToReturnTo() {
  return [...games.keys()]
    .flatMap((game) => savedGame(game) ?? [])
    .filter(({ moves, untouched, ended, at = Date.now() }) => {
      return moves.length && !untouched && (!ended || Date.now() - at < ENDED_MS);
    })
    .sort((one, other) => Number(Boolean(one.ended)) - Number(Boolean(other.ended)) || (other.at ?? 0) - (one.at ?? 0))
    .at(0)?.game;
}

/** For an address that names none. Release 1.1's only game was at that address, however far it had come. */
export const gameToOpen = () => games.get(recall(SINGLE, { game: "" }).game)?.id ?? gameToReturnTo();

/** @param {Omit<Saved, "ms"> | undefined} saved What tells one state of play from another. */
const playIn = (saved) => JSON.stringify([saved?.deal, saved?.moves, saved?.ended]);

export class OfflineGame extends LocalGame {
  /** What storage held when this tab last read or wrote it. */
  #known = "";

  /** @param {GameInfo} game Its saved deal, or else a new one. */
  constructor(game) {
    super();
    this.game = game;
    this.listen(() => this.#save());
    this.catchUp();
    if (!this.state.run) this.begin();
  }

  begin() {
    const number = 1 + Math.floor(Math.random() * MAX_DEAL);
    this.open(this.game, new Deal(this.game, number), { number });
    this.#save();
  }

  /** Take up what another tab has played. */
  catchUp() {
    const [saved, { run }] = [savedGame(this.game.id), this.state];
    if (!saved || playIn(saved) === this.#known) return;
    this.#known = playIn(saved);
    const { deal, moves, ended } = saved;
    const ms = Math.max(Number(saved.ms) || 0, !ended && run?.state.deal === deal ? run.elapsed : 0);
    try {
      this.open(this.game, new Deal(this.game, deal), { made: moves.map(String), ms, number: deal });
    } catch (error) {
      if (error instanceof IllegalMove) return;
      throw error;
    }
    if (ended === "won" || ended === "resigned") this.finish(ended, ms);
  }

  /** So that the clock goes on from here, however the page ends. */
  saveTime() {
    this.catchUp();
    // A game that has been wiped from storage, as by signing out, is not put back.
    if (savedGame(this.game.id) && !this.state.run?.finish) this.#save();
  }

  #save() {
    const { run } = this.state;
    if (!run) return;
    const [game, deal, moves] = [this.game.id, Number(run.state.deal), run.moves.map((it) => it.move)];
    const ended = /** @type {Saved["ended"]} */ (run.finish?.outcome);
    const before = savedGame(game);
    const ms = Math.max(run.elapsed, (!ended && before?.deal === deal && before.ms) || 0);
    const saved = { game, deal, moves, ms, ended, untouched: !hasOwnMoves(run.position), at: Date.now() };
    this.#known = playIn(saved);
    remember(`offline.${game}`, saved);
    if (recall(SINGLE, { game: "" }).game === game) remember(SINGLE, null);
  }
}
