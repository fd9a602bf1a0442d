// The buttons that act on the run, and the dialogs that they open.

/** @import { Controls } from "./controls.js" */
/** @import { Run } from "../state/run.js" */
import { allows } from "../game/rules.js";
import { forcedFinish } from "../game/shortcuts.js";
import { client } from "../net/client.js";
import { confirmed, dialog } from "../ui/dialogs.js";
import { button, html } from "../ui/dom.js";
import { hasOwnMoves, undosNeeded } from "./take-back.js";

const KEYS = [
  ["q w e … i", "The best move from column 1, 2, 3 … 8"],
  ["a s d … k", "The best move from a cell"],
  ["space", "Deal"],
  ["1 … 8", "Pick up a column. Then a digit, space (foundation), c (free cell) or a cell's key"],
  ["A … K, v b n m", "Pick up from a cell (with shift), or from a foundation"],
  ["tab, enter", "Go from pile to pile; pick up and put down"],
  ["z, shift z", "Undo, restart"],
  ["/, x, ?", "Hint (in practice), resign, these keys"],
];

/** @type {(controls: Controls, hint: () => unknown) => (HTMLElement | false)[]} */
export function runButtons(controls, hint) {
  const { run } = controls;
  const canRestart = allows(run.position, "restart") && hasOwnMoves(run.position);
  return [
    forcedFinish(run.position).length > 0 && button("Finish", () => controls.press("Enter"), "primary"),
    html(
      "button",
      { type: "button", disabled: !undosNeeded(run.position), "data-repeats": true, click: () => controls.undo() },
      "Undo",
    ),
    client.state.actions.has("hint") && button("Hint", hint),
    html("button", { type: "button", disabled: !canRestart, click: () => restart(controls) }, "Restart"),
    button("Resign", () => resign(run)),
    button("Keys", showKeys, "for-keyboards"),
  ];
}

/** @param {Run} run */
export async function resign(run) {
  if (await confirmed("Resign this game?", "", "Resign", "Play on"))
    await client.ask({ type: "resign", run: run.state.run });
}

/** @param {Controls} controls */
export async function restart(controls) {
  const { run } = controls;
  const consequence = "Every move is taken back, and the clock runs on. This cannot be undone.";
  // Where the rules forbid it there is nothing to ask, and playing it says why.
  const meant =
    !allows(run.position, "restart") || (await confirmed("Restart this deal?", consequence, "Restart", "Play on"));
  if (meant && !run.finish) controls.play("restart");
}

export function showKeys() {
  const rows = KEYS.flatMap(([keys, does]) => [html("dt", {}, html("kbd", {}, keys)), html("dd", {}, does)]);
  const note = html(
    "p",
    { class: "faint" },
    "Keys go by their place. On another layout, press the key that lies where a US keyboard has these.",
  );
  return dialog("Keys", [html("dl", { class: "keys" }, rows), note], [], { dismiss: "Close" });
}
