// Keeps a table on the screen in step with the player's run, and gives it their keys and pointer.

/** @import { Hint, Request } from "protocol" */
/** @import { Notice, Phase, PlayerState } from "../state/player-state.js" */
/** @import { Pile, Position } from "../game/rules.js" */
/** @import { Child } from "../ui/dom.js" */
/** @import { Complaint } from "./marks.js" */
import { inWords } from "../game/cards.js";
import { allows, play } from "../game/rules.js";
import { stuck } from "../game/shortcuts.js";
import { client } from "../net/client.js";
import { Refusal } from "../refusals.js";
import { attempt, button, toast, toastMs, withdrawToast } from "../ui/dom.js";
import { t } from "../ui/language.js";
import { Commentary, say } from "./commentary.js";
import { Controls, UNDO_KEYS } from "./controls.js";
import { meaningOf } from "./key-bindings.js";
import { focusTable, keyOf, moveFocus } from "./keyboard.js";
import { keysDialog } from "./keys-dialog.js";
import { pointedAt } from "./marks.js";
import { shake } from "./motion.js";
import { followPointer } from "./pointer.js";
import { resign, restart } from "./run-buttons.js";
import { describeHint, listed } from "./speech.js";
import { TableView } from "./table-view.js";

/**
 * @typedef {object} Host Whoever keeps the run: the server, by way of the client, or a game with no network.
 * @property {Pick<PlayerState, "run" | "countdown" | "actions"> & {phase?: Phase}} state
 * @property {(request: Request) => Promise<any>} ask
 * @property {(listener: (notice: Notice) => void, until: AbortSignal) => void} listen
 * @property {(move: string) => string | undefined} [objection] Why a legal move may not be made, as in a lesson.
 */

/** The run catches up after the one, and the page says that it is reconnecting after the other. */
const HANDLED_ELSEWHERE = ["out_of_order", "shutting_down"];
const JUST_DEALT_MS = 2000;
/** The search for a dead end waits for a pause in the play, so that it never holds up a move. */
const PAUSE_MS = 250;

export class PlayableTable {
  /** @type {Controls | null} */
  #controls = null;
  /** @type {Map<string, string>} For each table on the way of the last hint, the move to make there. */
  #advice = new Map();
  #hintedAt = -1;
  /** @type {Complaint & {timer: number} | null} */
  #complaint = null;
  #remarked = "";
  #commentary = new Commentary();
  /** @type {Position | null} */
  #deadEnd = null;
  #searchTimer = 0;

  /**
   * @param {AbortSignal} until
   * @param {() => void} changed
   * @param {Host} host
   */
  constructor(until, changed, host = client) {
    this.host = host;
    this.changed = () => until.aborted || changed();
    this.view = new TableView(until, (pile) => this.#touch(pile));
    followPointer(this.view, () => this.controls);
    addEventListener("keydown", (event) => attempt(() => this.#onKey(event)), { signal: until });
    /** @param {MouseEvent} event */
    const afterClick = ({ detail, target }) =>
      detail && target instanceof Element && target.closest("button") && focusTable();
    addEventListener("click", afterClick, { signal: until, capture: true });
    host.listen((message) => this.#hear(message), until);
    until.addEventListener("abort", () => this.#withdrawAll());
  }

  /** The controls, while there is a game to play with them and no room's panel covers it. */
  get controls() {
    const { actions, phase } = this.host.state;
    return actions.has("move") && phase !== "room" ? this.#controls : null;
  }

  /** @returns {Child[]} A line of guidance for the state that the table is in, or nothing. */
  get guidance() {
    const { controls } = this;
    if (!controls) return [];
    const { run, choices } = controls;
    if (choices.length)
      return [t("Move from which card? Type its rank, or choose:"), ...choices.map((it) => this.#choice(it))];
    const move = this.#hintedAt === run.seq && this.#advised;
    if (move) return [describeHint(move)];
    return run.position === this.#deadEnd
      ? [t("A dead end: no move gets you further, except to take something back.")]
      : [];
  }

  #lookForDeadEnd() {
    const { run } = this.host.state;
    if (!run || run.awaitingCards || !stuck(run.position)) return;
    this.#deadEnd = run.position;
    this.changed();
  }

  /** @param {string} move */
  #choice(move) {
    const click = () => {
      this.controls?.choose(move);
      this.view.piles.get(`column${move.slice(3)}`)?.focus();
    };
    return button(move[0].replace("T", "10"), click, "", {
      "aria-label": t("From the {card}", { card: inWords(move) }),
    });
  }

  /** The hint's move for the table as it is. */
  get #advised() {
    return this.#advice.get(JSON.stringify(this.host.state.run?.position.table));
  }

  draw() {
    const { run } = this.host.state;
    this.#commentary.follow(this.host.state);
    const fresh = run !== (this.#controls?.run ?? null);
    if (fresh || run?.finish) this.#withdrawAll();
    if (fresh) {
      this.view.clear();
      focusTable();
      /** @param {Complaint} [complaint] */
      const changed = (complaint) => (complaint ? this.#complain(complaint) : this.#showChange());
      this.#controls = run && new Controls(run, changed, (move) => this.host.objection?.(move));
    }
    if (!run) return;
    if (run.position !== this.view.position) {
      this.#withdrawComplaint();
      this.view.show(run.position);
      clearTimeout(this.#searchTimer);
      this.#searchTimer = setTimeout(() => this.#lookForDeadEnd(), PAUSE_MS);
    }
    if (fresh && !run.seq && !run.finish && run.elapsed < JUST_DEALT_MS) this.view.dealOut();
    const move = this.#hintedAt === run.seq && this.#advised;
    this.view.mark("held", this.controls?.heldCards ?? []);
    this.view.mark("hinted", move ? pointedAt(run.position.table, move) : []);
    this.view.mark("to-move", move ? [move.slice(0, 2)] : []);
  }

  /** A move is painted by itself first. The counts and buttons beside the cards follow in the next frame. */
  #showChange() {
    if (this.host.state.run?.position === this.view.position) return void this.changed();
    this.draw();
    requestAnimationFrame(() => setTimeout(this.changed));
  }

  /** @param {Pile} pile */
  #touch(pile) {
    const { controls } = this;
    controls?.touch(pile);
    if (controls?.choices.length) document.querySelector(/** @type {"button"} */ (".banner button"))?.focus();
    else if (controls?.held)
      say(t("Picked up {cards}. Choose where to put it down.", { cards: listed(controls.heldCards) }), {
        prompt: true,
      });
  }

  /** @param {Complaint} complaint */
  #complain(complaint) {
    this.changed();
    this.#withdrawComplaint();
    toast(complaint.sentence);
    this.#complaint = { ...complaint, timer: setTimeout(() => this.#withdrawComplaint(), toastMs(complaint.sentence)) };
    this.view.mark("refused", complaint.refused);
    this.view.mark("cause", complaint.causes);
    for (const key of complaint.refused) shake(this.view.cards.get(key)?.element);
  }

  #withdrawComplaint() {
    if (!this.#complaint) return;
    clearTimeout(this.#complaint.timer);
    withdrawToast(this.#complaint.sentence);
    this.#complaint = null;
    for (const kind of ["refused", "cause"]) this.view.mark(kind, []);
  }

  /** @param {string} sentence It is about this game, and goes when the game does. */
  #remark(sentence) {
    this.#remarked = sentence;
    toast(sentence);
  }

  #withdrawAll() {
    this.#withdrawComplaint();
    if (this.#remarked) withdrawToast(this.#remarked);
    [this.#remarked, this.#hintedAt] = ["", -1];
  }

  async hint() {
    const { run } = this.host.state;
    if (!run) return;
    // Go on along the last hint's line if the player has followed it, so that hints never go in circles.
    if (!this.#advice.has(JSON.stringify(run.position.table))) {
      /** @type {Hint} */
      const hint = await this.host.ask({ type: "hint", run: run.state.run });
      if (hint.seq !== run.seq) return;
      if (!hint.moves.length)
        this.#remark(
          hint.verdict === "unwinnable"
            ? t("This position cannot be won. Take some back.")
            : t("No good move was found. Take some back."),
        );
      let { position } = run;
      for (const move of hint.moves) {
        if (!allows(position, move)) break;
        this.#advice.set(JSON.stringify(position.table), move);
        position = play(position, move);
      }
    }
    this.#hintedAt = run.seq;
    this.changed();
  }

  /** @param {Notice} message */
  #hear(message) {
    if (message.type === "error" && !message.id && !HANDLED_ELSEWHERE.includes(message.code))
      toast(new Refusal(message).message);
    if (message.type === "limit") this.#remark(t("Someone has won. Finish if you can: your time has been cut."));
    if (message.type === "moved") this.#commentary.moved(this.host.state.run?.moves.at(-1)?.move, message.shown);
    this.draw();
    this.controls?.catchUp();
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    const [{ controls }, target] = [this, /** @type {Element} */ (event.target)];
    const pressed = keyOf(event);
    if (!pressed || target.closest("input, textarea, dialog")) return;
    // A list would take a letter or Space as a choice. Its arrows and Enter still work.
    if (target.closest("select") && pressed.length === 1) event.preventDefault();
    const operates = pressed === "Enter" ? "button, a, select" : pressed === " " && "button";
    if (!controls || (operates && target.closest(operates))) return;
    if (target.matches("body, main, .pile") && moveFocus(this.view.piles, pressed)) return event.preventDefault();
    const key = event.ctrlKey || event.metaKey ? pressed : meaningOf(pressed, event.shiftKey);
    const printed = /^[a-z]$/i.test(event.key) ? event.key : pressed;
    // While the table asks for a rank, a key is the rank that it shows, whatever it has been bound to.
    const answers = controls.choices.length > 0 && /^[0-9atjqk ]$/i.test(printed);
    /** @type {Record<string, () => unknown>} */
    const commands = {
      "?": keysDialog,
      "/": () => this.hint(),
      x: () => this.host.state.actions.has("resign") && resign(controls.run, this.host),
      Z: () => restart(controls),
      Escape: () => {
        controls.letGo();
        this.changed();
      },
    };
    if (!answers && !(key in commands) && !controls.knows(key)) return;
    event.preventDefault();
    if (event.repeat && !UNDO_KEYS.includes(key)) return;
    focusTable();
    return key in commands && !answers ? commands[key]() : controls.press(key, printed);
  }
}
