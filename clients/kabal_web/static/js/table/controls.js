// Turns keys and taps into moves. The keys are those of the terminal client.

/** @import { Pile } from "../game/rules.js" */
/** @import { Complaint } from "./marks.js" */
/** @import { Run } from "../state/run.js" */
import { SUITS, TURNING } from "../game/cards.js";
import { allows, cardsIn, isSequence } from "../game/rules.js";
import { bestMove, forcedFinish, safeMove } from "../game/shortcuts.js";
import { IllegalMove } from "../refusals.js";
import { explain, explainNoMove } from "./marks.js";
import { pileName } from "./table-view.js";
import { autoplayIsOn, hasOwnMoves, justTookBack, undosNeeded } from "./take-back.js";

export const KEYS = { column: "1234567890", best: "qwertyuiop", cell: "asdfghjkl", foundation: "vbnm" };
export const UNDO_KEYS = ["z", "Backspace"];

/** @type {(card: string, pile: Pile) => string} */
export const moveTo = (card, pile) =>
  `${card}-${"index" in pile ? `${pile.kind === "cell" ? "c" : ""}${pile.index + 1}` : "f"}`;

/** @type {(choices: string[], printed: string) => string | undefined} */
function choose(choices, printed) {
  const rank = "01".includes(printed) ? "T" : printed.toUpperCase();
  return printed === " " || printed === "Enter" ? choices[0] : choices.find((move) => move[0] === rank);
}

export class Controls {
  /** @type {Pile | null} */
  held = null;
  /** @type {string[]} Sequences of different lengths could fill the chosen column; the next key says which. */
  choices = [];
  /** @type {{key: string, printed: string}[]} */
  #typed = [];

  /**
   * @param {Run} run
   * @param {(complaint?: Complaint) => void} changed
   * @param {(move: string) => string | undefined} objection Why a move that the rules allow may still not be made.
   */
  constructor(run, changed, objection) {
    this.objection = objection;
    this.run = run;
    this.changed = changed;
  }

  get heldCards() {
    const cards = this.held ? this.#cardsIn(this.held) : [];
    return cards.filter((_, index) => isSequence(this.run.game, cards.slice(index)));
  }

  /** @param {string} key Any letter or digit may be a rank, typed ahead of the question that asks for it. */
  knows(key) {
    return /^([a-zA-Z0-9 ]|Enter|Backspace)$/.test(key);
  }

  /**
   * @param {string} key
   * @param {string} [printed] The letter or digit on it, which is what names a rank.
   */
  press(key, printed = key) {
    this.#typed.push({ key, printed });
    this.catchUp();
  }

  /** Act on the keys typed so far. One that depends on a card still turning up waits for it. */
  catchUp() {
    this.#playAutomatic();
    while (this.#typed.length && !this.run.finish && !this.#mustWait(this.#typed[0].key))
      this.#onKey(this.#typed.splice(0, 1)[0]);
  }

  /**
   * A card leaves a foundation only by being dragged, or picked up by its key.
   * @param {Pile} pile
   * @param {string | null} card
   */
  tap(pile, card) {
    this.letGo();
    if (pile.kind === "stock") this.play("deal");
    else if (card && card !== TURNING && pile.kind !== "foundation") this.#playBest([card]);
  }

  /** @param {Pile} pile Pick it up, or put down on it. */
  touch(pile) {
    const { held } = this;
    this.letGo();
    if (pile.kind === "stock") this.play("deal");
    else if (held) this.#putDown(held, pile);
    else if (this.#cardsIn(pile).length) this.held = pile;
    this.changed();
  }

  /** @param {string} move One of the choices. */
  choose(move) {
    this.letGo();
    this.play(move);
  }

  letGo() {
    [this.held, this.choices] = [null, []];
  }

  /** @param {string} move */
  play(move) {
    const sentence = this.objection(move);
    if (sentence) return this.changed({ sentence, refused: [move.slice(0, 2)], causes: [] });
    try {
      this.run.play(move);
    } catch (error) {
      if (!(error instanceof IllegalMove)) throw error;
      return this.changed(explain(this.run.position, move, error));
    }
    this.#playAutomatic();
    this.changed();
  }

  /** Takes back the player's last move, and the automatic ones that followed it. */
  undo() {
    const count = undosNeeded(this.run.position);
    this.letGo();
    if (!count && allows(this.run.position, "undo")) {
      const why = hasOwnMoves(this.run.position) ? "illegal_move.no_peek_here" : "illegal_move.nothing_to_undo";
      return this.changed(explain(this.run.position, "undo", IllegalMove.of(why)));
    }
    for (let made = 1; made < count; made++) this.run.play("undo");
    this.play("undo");
  }

  finish() {
    for (const move of forcedFinish(this.run.position)) this.run.play(move);
  }

  /** @param {string} key */
  #mustWait(key) {
    const pile = this.#pileOf(key);
    const best = !pile || (this.held ? pileName(pile) === pileName(this.held) : (KEYS.best + KEYS.cell).includes(key));
    return best
      ? this.run.awaitingCards && key !== " " && !UNDO_KEYS.includes(key)
      : this.#cardsIn(pile).includes(TURNING);
  }

  /** @param {{key: string, printed: string}} typed */
  #onKey({ key, printed }) {
    const [{ held, choices }, pile] = [this, this.#pileOf(key)];
    if (pile && !choices.length && (held || !(KEYS.best + KEYS.cell).includes(key))) return this.touch(pile);
    const cards = this.#cardsIn(held ?? pile ?? { kind: "stock" });
    this.letGo();
    const chosen = choose(choices, printed);
    if (chosen) this.play(chosen);
    else if (UNDO_KEYS.includes(key)) this.undo();
    else if (choices.length) return this.changed();
    else if (held && key !== "Enter") this.play(`${cards.at(-1)}-${key === "c" ? "c" : "f"}`);
    else if (cards.length) this.#playBest(cards);
    else if (key === " ") this.play("deal");
    else if (key === "Enter") this.finish();
    this.changed();
  }

  /**
   * @param {Pile} held
   * @param {Pile} pile
   */
  #putDown(held, pile) {
    const cards = this.#cardsIn(held);
    if (!cards.length) return;
    if (pileName(pile) === pileName(held)) return this.#playBest(cards);
    const legal = cards.map((card) => moveTo(card, pile)).filter((move) => allows(this.run.position, move));
    if (legal.length > 1) [this.held, this.choices] = [held, legal];
    else {
      const meant = cards.find((card) => this.run.game.takes[this.#cardsIn(pile).at(-1) ?? ""]?.includes(card));
      this.play(legal[0] ?? moveTo((pile.kind === "column" && meant) || cards[cards.length - 1], pile));
    }
  }

  /** @param {string[]} cards */
  #playBest(cards) {
    const move = bestMove(this.run.position, cards);
    if (move) this.play(move);
    else this.changed(explainNoMove(this.run.position, cards[cards.length - 1]));
  }

  #playAutomatic() {
    const { position, pending, moves, finish } = this.run;
    if (!autoplayIsOn() || finish || this.held || justTookBack(position, pending.at(-1) ?? moves.at(-1)?.move)) return;
    for (let move = safeMove(this.run.position); move; move = safeMove(this.run.position)) this.run.play(move);
    this.finish();
  }

  /**
   * @param {string} key
   * @returns {Pile | null}
   */
  #pileOf(key) {
    /** @type {(keys: string, count: number) => number} */
    const find = (keys, count) => (key.length === 1 ? keys.slice(0, count).indexOf(key.toLowerCase()) : -1);
    const { columns, cells } = this.run.game;
    const column = Math.max(find(KEYS.column, columns), find(KEYS.best, columns));
    const [cell, suit] = [find(KEYS.cell, cells), SUITS[find(KEYS.foundation, 4)]];
    if (column >= 0) return { kind: "column", index: column };
    return cell >= 0 ? { kind: "cell", index: cell } : suit ? { kind: "foundation", suit } : null;
  }

  /** @param {Pile} pile */
  #cardsIn(pile) {
    return cardsIn(this.run.position.table, pile);
  }
}
