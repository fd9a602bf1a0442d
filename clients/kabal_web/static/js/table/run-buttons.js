// The buttons that act on the run, and the dialogs that they open.

/** @import { Controls } from "./controls.js" */
/** @import { Run } from "../state/run.js" */
import { allows } from "../game/rules.js";
import { forcedFinish } from "../game/shortcuts.js";
import { client } from "../net/client.js";
import { button, html } from "../ui/dom.js";
import { dialog } from "../ui/widgets.js";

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

/** @type {(controls: Controls, hint: () => unknown) => (HTMLElement | false)[]} */
export function runButtons(controls, hint) {
  const { run } = controls;
  /** @type {(label: string, move: string) => HTMLElement} */
  const moveButton = (label, move) =>
    html("button", { type: "button", disabled: !allows(run.position, move), click: () => controls.play(move) }, label);
  return [
    forcedFinish(run.position).length > 0 && button("Finish", () => controls.press("Enter"), "primary"),
    moveButton("Undo", "undo"),
    moveButton("Restart", "restart"),
    client.state.actions.has("hint") && button("Hint", hint),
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
