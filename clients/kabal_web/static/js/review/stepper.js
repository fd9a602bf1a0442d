// Steps through a game, and through the better lines that branch from it.

/** @import { Review } from "protocol" */
/** @import { Position } from "../game/rules.js" */
/** @import { PlayedGame } from "../table/replayed-run.js" */
/** @import { Pointer } from "./pointed-table.js" */
import { won } from "../game/rules.js";
import { positionsAfter } from "../table/replayed-run.js";
import { button, html, icon, update } from "../ui/dom.js";
import { t } from "../ui/language.js";
import { goToPlayOn } from "./play-on.js";
import { PointedTable } from "./pointed-table.js";
import { timeline } from "./timeline.js";
import { moveName, verdictAt, verdictName } from "./wording.js";

export class Stepper {
  /** How many of the game's own moves have been made. */
  at = 0;
  /** Whether the player has stepped anywhere themselves. */
  touched = false;
  /** @type {Review | null} */
  #review = null;
  /** @type {{moves: string[], positions: Position[], step: number} | null} The better line, while it is being shown. */
  #line = null;
  #caption = html("div.caption", { role: "status" });
  #buttons = html("div.steps");

  /**
   * @param {PlayedGame} played
   * @param {AbortSignal} until
   * @param {() => void} moved
   */
  constructor(played, until, moved) {
    this.played = played;
    this.moved = moved;
    this.table = new PointedTable(until);
    this.timeline = timeline(played.moves.length, (position) => this.seek(position));
    this.element = html("div.stepper", this.#caption, this.timeline.element, this.#buttons);
    addEventListener("keydown", (event) => this.#onKey(event), { signal: until });
  }

  /** @param {Review} review */
  annotate(review) {
    this.#review = review;
    this.timeline.colour(review);
    this.#draw();
  }

  /** @param {number} position */
  show(position) {
    [this.at, this.#line] = [Math.max(0, Math.min(position, this.played.moves.length)), null];
    this.#draw();
    this.moved();
  }

  /** @param {number} position */
  seek(position) {
    this.touched = true;
    this.show(position);
  }

  /** The turn whose move comes next. */
  get turn() {
    return this.#review?.turns.find((it) => it.move === this.at + 1);
  }

  /** A win that the game did not take from here. */
  get #better() {
    if (this.at === this.played.moves.length) return this.#review?.finish ?? [];
    return this.turn?.better ?? (this.at ? null : this.#review?.shorter) ?? [];
  }

  /** @param {1 | -1} by */
  #step(by) {
    const line = this.#line;
    if (!line) return this.seek(this.at + by);
    line.step = Math.min(line.step + by, line.moves.length);
    if (line.step <= 0) this.#line = null;
    this.#draw();
  }

  #followBetter() {
    const { deal, positions } = this.played;
    this.touched = true;
    this.#line = { moves: this.#better, positions: positionsAfter(deal, positions[this.at], this.#better), step: 0 };
    this.#step(1);
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    const by = event.key === "ArrowRight" ? 1 : event.key === "ArrowLeft" ? -1 : 0;
    if (!by || event.altKey || event.metaKey || /** @type {Element} */ (event.target).closest("select, dialog")) return;
    event.preventDefault();
    this.#step(by);
  }

  #draw() {
    const [line, { moves, positions }] = [this.#line, this.played];
    const position = line ? line.positions[line.step] : positions[this.at];
    const pointers = this.#pointers();
    const where = line
      ? t("The winning line, move {step} of {moves}", { step: line.step, moves: line.moves.length })
      : this.at
        ? t("After move {step} of {moves}", { step: this.at, moves: moves.length })
        : t("The opening");
    const verdict = line ? "winnable" : this.#review && verdictAt(this.#review, this.at);
    const state = won(position.table) ? t("Solved") : verdict && verdictName(verdict);
    this.table.show(position, pointers);
    this.timeline.pointAt(this.at, state ? `${where}: ${state}` : where);
    update(
      this.#caption,
      html("p.where", where, " ", html("b", { class: verdict }, state)),
      html(
        "p.pointers",
        pointers.map((it) => html("span", { class: it.kind }, this.#pointerInWords(it), " ")),
      ),
    );
    const atEnd = line ? line.step === line.moves.length : this.at === moves.length;
    const playOn = () => goToPlayOn(this.at, line?.moves.slice(0, line.step) ?? []);
    update(
      this.#buttons,
      stepButton(t("Previous move"), "M15 5l-7 7 7 7", !line && !this.at, () => this.#step(-1)),
      stepButton(t("Next move"), "M9 5l7 7-7 7", atEnd, () => this.#step(1)),
      this.#branchButton(),
      button(t("Play on from here"), playOn, "primary", { disabled: won(position.table) }),
    );
  }

  #branchButton() {
    if (this.#line) return button(t("Back to the game"), () => this.seek(this.at));
    if (this.#better.length) return button(t("Show the win"), () => this.#followBetter());
    const turns = this.#review?.turns ?? [];
    const turn = turns.find((it) => it.move > this.at) ?? turns[0];
    if (turn) return button(t("Go to move {move}", { move: turn.move }), () => this.seek(turn.move - 1));
    return Boolean(this.#review?.finish.length) && button(t("Go to the end"), () => this.seek(Infinity));
  }

  /** @returns {Pointer[]} */
  #pointers() {
    const line = this.#line;
    const [next, better] = line ? [null, line.moves[line.step]] : [this.played.moves[this.at], this.#better[0]];
    const loses = this.turn && this.#review && verdictAt(this.#review, this.at + 1) === "lost";
    return [
      ...(next ? [/** @type {Pointer} */ ({ move: next, kind: loses ? "losing" : "played" })] : []),
      ...(better ? [/** @type {Pointer} */ ({ move: better, kind: "better" })] : []),
    ];
  }

  /** @param {Pointer} pointer */
  #pointerInWords({ kind, move }) {
    const values = { move: moveName(move) };
    if (kind !== "better") return t("Played: {move}", values);
    if (this.#line) return t("Next: {move}", values);
    return !this.turn && !this.at && this.#review?.shorter.length
      ? t("The solver: {move}", values)
      : t("To win: {move}", values);
  }
}

/** @type {(label: string, path: string, disabled: boolean, click: () => void) => HTMLElement} */
const stepButton = (label, path, disabled, click) =>
  button(icon(path, "icon"), click, "step", { "aria-label": label, "data-repeats": true, disabled });
