// What lies beside the cards: the clock, the counts, the rivals, and the buttons that act on the run.

/** @import { Hand } from "./controls.js" */
/** @import { Run } from "../state/run.js" */
import { allows, home } from "../game/rules.js";
import { forcedFinish } from "../game/shortcuts.js";
import { client } from "../net/client.js";
import { button, html } from "../ui/dom.js";
import { clock, dialog, lanes, titleOf } from "../ui/widgets.js";

const KEYS = [
  ["q w e … i", "The best move from column 1, 2, 3 … 8"],
  ["a s d … k", "The best move from a cell"],
  ["space", "Deal"],
  ["1 … 8", "Pick up a column. Then a digit, space (foundation), c (free cell) or a cell's key"],
  ["A … K, v b n m", "Pick up from a cell (with shift), or from a foundation"],
  ["tab, enter", "Go from pile to pile; pick up and put down"],
  ["z, Z", "Undo, restart"],
  ["/, x, ?", "Hint (in practice), resign, these keys"],
];

/** @param {Run} run */
export function scoreboard(run) {
  const { state, position } = run;
  const which = state.code ?? state.date ?? (state.deal ? `#${state.deal}` : "");
  const limit = state.kind === "practice" ? "Time" : `of ${clock(state.limit_ms)}`;
  const figures = [
    [clock(run.elapsed), limit],
    [run.seq, "Moves"],
    [home(position.table), "Home"],
  ];
  const rivals = run.rivals(client.player?.id ?? "").sort((one, other) => other.foundation - one.foundation);
  return [
    html("h1", {}, titleOf(state.game), html("small", {}, `${state.rated ? "rated " : ""}${state.kind} ${which}`)),
    html(
      "div",
      { class: "figures" },
      figures.map(([value, name]) => html("p", {}, html("b", {}, value), " ", name)),
    ),
    rivals.length > 0 && lanes(rivals),
  ];
}

/** @type {(hand: Hand, hint: () => unknown) => (HTMLElement | false)[]} */
export function tools(hand, hint) {
  const { run } = hand;
  /** @type {(label: string, move: string) => HTMLElement} */
  const moveButton = (label, move) =>
    html("button", { type: "button", disabled: !allows(run.position, move), click: () => hand.play(move) }, label);
  return [
    forcedFinish(run.position).length > 0 && button("Finish", () => hand.press("Enter"), "primary"),
    moveButton("Undo", "undo"),
    moveButton("Restart", "restart"),
    run.state.kind === "practice" && button("Hint", hint),
    button("Resign", () => resign(run)),
    button("Keys", showKeys, "for-keyboards"),
  ];
}

/** @param {Run} run */
export async function resign(run) {
  const answer = await dialog("Resign this game?", null, ["Play on", "Resign"]);
  if (answer === "Resign") await client.ask({ type: "resign", run: run.state.run });
}

export function showKeys() {
  const rows = KEYS.flatMap(([keys, does]) => [html("dt", {}, html("kbd", {}, keys)), html("dd", {}, does)]);
  return dialog("Keys", html("dl", { class: "keys" }, rows), ["Close"]);
}
