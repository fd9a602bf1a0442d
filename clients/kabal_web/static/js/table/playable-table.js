// Keeps a table on the screen in step with the player's run, and gives it their keys and pointer.

/** @import { Hint } from "protocol" */
/** @import { Notice } from "../state/player-state.js" */
import { inWords } from "../game/cards.js";
import { allows, cardsIn, play } from "../game/rules.js";
import { stuck } from "../game/shortcuts.js";
import { client } from "../net/client.js";
import { announce, attempt, toast } from "../ui/dom.js";
import { Controls, UNDO_KEYS } from "./controls.js";
import { focusTable, keyOf } from "./keyboard.js";
import { followPointer } from "./pointer.js";
import { resign, restart, showKeys } from "./run-buttons.js";
import { TableView } from "./table-view.js";

export class PlayableTable {
  /** @type {Controls | null} */
  #controls = null;
  /** @type {Map<string, string>} For each table on the way of the last hint, the move to make there. */
  #advice = new Map();
  #hintedAt = -1;

  /**
   * @param {AbortSignal} until
   * @param {() => void} changed
   */
  constructor(until, changed) {
    this.changed = changed;
    this.view = new TableView(until, (pile) => this.controls?.touch(pile));
    followPointer(this.view, () => this.controls);
    addEventListener("keydown", (event) => attempt(() => this.#onKey(event)), { signal: until });
    /** @param {MouseEvent} event */
    const afterClick = ({ detail, target }) =>
      detail && target instanceof Element && target.closest("button") && focusTable();
    addEventListener("click", afterClick, { signal: until, capture: true });
    client.listen((message) => this.#hear(message), until);
  }

  /** The controls, while there is a game to play with them. */
  get controls() {
    return client.state.actions.has("move") ? this.#controls : null;
  }

  /** A line of guidance for the state that the table is in. */
  get guidance() {
    const { controls } = this;
    if (controls?.choices.length)
      return `Which card? Type its rank (${controls.choices.map((it) => it[0]).join(" ")}), or space for all.`;
    return controls && !controls.run.awaitingCards && stuck(controls.run.position)
      ? "A dead end: no move gets you further, except to take something back."
      : "";
  }

  draw() {
    const { run } = client.state;
    if (run !== (this.#controls?.run ?? null)) {
      this.view.clear();
      this.#hintedAt = -1;
      focusTable();
      this.#controls = run && new Controls(run, (complaint) => (complaint ? toast(complaint) : this.changed()));
    }
    if (!run) return;
    if (run.position !== this.view.position) this.view.show(run.position);
    this.view.mark("held", this.controls?.heldCards ?? []);
    this.view.mark("hinted", this.#hintedAt === run.seq ? this.#pointedOut() : []);
  }

  async hint() {
    const { run } = client.state;
    if (!run) return;
    // Go on along the last hint's line if the player has followed it, so that hints never go in circles.
    if (!this.#advice.has(JSON.stringify(run.position.table))) {
      /** @type {Hint} */
      const hint = await client.ask({ type: "hint", run: run.state.run });
      if (hint.seq !== run.seq) return;
      if (!hint.moves.length)
        toast(
          `${hint.verdict === "unwinnable" ? "This position cannot be won" : "No good move was found"}. Take some back.`,
        );
      let { position } = run;
      for (const move of hint.moves) {
        if (!allows(position, move)) break;
        this.#advice.set(JSON.stringify(position.table), move);
        position = play(position, move);
      }
    }
    this.#hintedAt = run.seq;
    announce(`Hint: ${this.#advice.get(JSON.stringify(run.position.table)) ?? "none"}`);
    this.changed();
  }

  #pointedOut() {
    const table = client.state.run?.position.table;
    const move = this.#advice.get(JSON.stringify(table));
    if (!move || !table) return [];
    if (move === "deal") return [...this.view.cards.keys()].filter((key) => key.startsWith("stock"));
    const [card, target] = move.split("-");
    if (target === "f") return [card, `foundation${card[1]}`, ...cardsIn(table, { kind: "foundation", suit: card[1] })];
    if (target[0] === "c") return [card, `cell${table.cells.indexOf(null) + 1}`];
    return [card, table.columns[Number(target) - 1].at(-1) ?? `column${target}`];
  }

  /** @param {Notice} message */
  #hear(message) {
    if (message.type === "error" && !message.id && message.code !== "out_of_order") toast(message.message);
    if (message.type === "limit") toast("Someone has won. Finish if you can: your time has been cut.");
    if (message.type === "moved") {
      const move = client.state.run?.moves.at(-1)?.move ?? "";
      const made = move.includes("-") ? `${inWords(move)} moved` : move;
      announce(message.shown.length ? `${made}, showing ${message.shown.map(inWords).join(", ")}` : made);
    }
    this.draw();
    this.controls?.catchUp();
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    const [{ controls }, target] = [this, /** @type {Element} */ (event.target)];
    const key = keyOf(event);
    if (!key || target.closest("input, dialog")) return;
    // A list would take a letter or Space as a choice. Its arrows and Enter still work.
    if (target.closest("select") && key.length === 1) event.preventDefault();
    const operates = key === "Enter" ? "button, a, select" : key === " " && "button";
    if (!controls || (operates && target.closest(operates))) return;
    /** @type {Record<string, () => unknown>} */
    const commands = {
      "?": showKeys,
      "/": () => this.hint(),
      x: () => resign(controls.run),
      Z: () => restart(controls),
      Escape: () => {
        controls.letGo();
        this.changed();
      },
    };
    if (!(key in commands) && !controls.knows(key)) return;
    event.preventDefault();
    if (event.repeat && !UNDO_KEYS.includes(key)) return;
    focusTable();
    return key in commands ? commands[key]() : controls.press(key, event.key);
  }
}
