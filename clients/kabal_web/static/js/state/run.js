// The player's own run: what the server has confirmed, and what we predict on top of it.

/** @import { Entrant, Error as ErrorMessage, Finish, GameInfo, Moved, PlayedMove, Progress, Request, Result, RunState } from "protocol" */
import { TURNING } from "../game/cards.js";
import { allows, play, showing, start } from "../game/rules.js";

/** @typedef {{run: string, seq: number, moves: string[]}} UnansweredMoves `seq` moves had been answered before them. */

let [lastReading, setBack] = [0, 0];

/** The wall clock, because a page's own one stops while a phone sleeps. Setting it back does not move this one. */
function now() {
  const reading = Date.now();
  setBack += Math.max(0, lastReading - reading);
  lastReading = reading;
  return reading + setBack;
}

/** @type {(players: Entrant[], progress: Progress) => void} */
export function advance(players, progress) {
  for (const latest of progress.players) {
    const player = players.find((it) => it.id === latest.id);
    if (player && !player.outcome) Object.assign(player, latest);
  }
}

export class Run {
  /** @type {PlayedMove[]} */
  moves = [];
  /** @type {string[]} */
  pending = [];
  /** @type {Finish | null} */
  finish = null;
  /** @type {Result | null} */
  result = null;
  /** @type {string | null} What was wrong with the deal; "" if it proved fair. */
  fault = null;
  inStep = false;
  began = 0;
  pausedAt = 0;

  /**
   * @param {RunState} state
   * @param {GameInfo} game
   * @param {(request: Request) => void} send
   * @param {() => void} onPlay
   */
  constructor(state, game, send, onPlay) {
    this.onPlay = onPlay;
    this.state = state;
    this.send = send;
    this.game = game;
    this.position = this.confirmed = start(this.game, state.opening, state.settings.undo);
    this.restate(state);
  }

  get seq() {
    return this.moves.length + this.pending.length;
  }

  get elapsed() {
    return this.finish?.ms ?? Math.max(0, Math.min(this.state.limit_ms, (this.pausedAt || now()) - this.began));
  }

  get awaitingCards() {
    return this.position.table.columns.some((cards) => cards.includes(TURNING));
  }

  /**
   * The other racers as they stand, or the ghosts as they stood at this time in their own runs.
   * @param {string} ownId
   * @returns {Entrant[]}
   */
  rivals(ownId) {
    const time = this.finish ? Infinity : this.elapsed;
    const ghosts = this.state.ghosts.map((ghost) => ({
      ...ghost,
      moves: 0,
      status: "ok",
      foundation: ghost.track.findLast(([ms]) => ms <= time)?.[1] ?? 0,
      outcome: time >= ghost.ms ? ghost.outcome : null,
    }));
    return [...this.state.players.filter((player) => player.id !== ownId), ...ghosts];
  }

  /**
   * At once, without waiting for the server. Throws IllegalMove.
   * @param {string} move
   */
  play(move) {
    this.position = play(this.position, move);
    this.pending.push(move);
    if (this.inStep) this.send({ type: "move", run: this.state.run, seq: this.seq, move });
    this.onPlay();
  }

  /** @param {UnansweredMoves} kept Those of an earlier page. They are made unless the run has gone another way since. */
  resume({ seq, moves }) {
    const arrived = this.moves.slice(seq);
    if (this.moves.length < seq || arrived.some((played, index) => played.move !== moves[index])) return;
    for (const move of moves.slice(arrived.length)) {
      if (!allows(this.position, move)) return;
      this.play(move);
    }
  }

  /**
   * Take the server's word for the run, and send again whatever it has not had.
   * @param {RunState} state
   */
  restate(state) {
    const ours = [...this.moves.map((played) => played.move), ...this.pending];
    const agree = !state.outcome && state.moves.every((played, index) => played.move === ours[index]);
    this.pending = agree ? ours.slice(state.seq) : [];
    this.state = state;
    this.moves = [];
    this.confirmed = start(this.game, state.opening, state.settings.undo);
    for (const played of state.moves) this.#confirm(played);
    this.#predict();
    this.began = now() - state.elapsed_ms;
    this.inStep = true;
    this.pausedAt = 0;
    for (const [index, move] of this.pending.entries()) {
      this.send({ type: "move", run: state.run, seq: state.seq + index + 1, move });
    }
  }

  /** @param {Moved} moved */
  onMoved({ seq, shown }) {
    if (!this.inStep || seq <= this.moves.length) return;
    if (seq !== this.moves.length + 1 || !this.pending.length) return this.resync();
    this.#confirm({ move: this.pending.splice(0, 1)[0], shown });
    if (shown.length) this.#predict();
  }

  /** @param {ErrorMessage} error */
  onRefused({ seq, code }) {
    if (!this.inStep || !seq || seq <= this.moves.length) return;
    if (code !== "out_of_order" && code !== "unavailable") this.pending.splice(seq - this.moves.length - 1);
    this.#predict();
    this.resync();
  }

  /** @param {boolean} paused */
  onPaused(paused) {
    if (paused) this.pausedAt ||= now();
    else this.resync();
  }

  /** @param {Finish} finish */
  onFinished(finish) {
    const player = this.state.players.find((it) => it.id === finish.player);
    const { outcome, status, foundation, moves } = finish;
    if (player) Object.assign(player, { outcome, status, foundation, moves });
    if (finish.run !== this.state.run || this.finish) return;
    this.finish = finish;
    this.pending.splice(Math.max(0, finish.moves - this.moves.length));
    this.#predict();
  }

  /** Hold moves back until the server restates the run. */
  suspend() {
    this.inStep = false;
  }

  resync() {
    this.suspend();
    this.send({ type: "sync", run: this.state.run });
  }

  /** @param {PlayedMove} played */
  #confirm(played) {
    this.confirmed = showing(play(this.confirmed, played.move), played.shown);
    this.moves.push(played);
  }

  #predict() {
    this.position = this.confirmed;
    for (const [index, move] of this.pending.entries()) {
      if (!allows(this.position, move)) return void this.pending.splice(index);
      this.position = play(this.position, move);
    }
  }
}
