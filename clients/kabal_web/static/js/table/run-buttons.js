// The buttons that act on the run, and the dialogs that they open.

/** @import { Controls } from "./controls.js" */
/** @import { Run } from "../state/run.js" */
/** @import { Attributes } from "../ui/dom.js" */
/** @import { Host } from "./playable-table.js" */
import { allows } from "../game/rules.js";
import { forcedFinish } from "../game/shortcuts.js";
import { client } from "../net/client.js";
import { confirmed } from "../ui/dialogs.js";
import { button, icon } from "../ui/dom.js";
import { t, tc } from "../ui/language.js";
import { keysDialog } from "./keys-dialog.js";
import { oncePerPosition } from "./once-per-position.js";
import { settingsDialog } from "./settings.js";
import { hasOwnMoves, undosNeeded } from "./take-back.js";

/** Stroked, on a grid of 24 by 24. */
const ICONS = {
  finish: "M4 13l5 5L20 6",
  undo: "M9 4 4 9l5 5M4 9h10a5.5 5.5 0 0 1 0 11h-4",
  hint: "M9 17c0-3-3-4-3-8a6 6 0 0 1 12 0c0 4-3 5-3 8ZM10 21h4",
  restart: "M5 4v16M19 5v14L9 12Z",
  resign: "M5 21V4h14l-3 4.5 3 4.5H5",
  settings:
    "M4 7h9m5 0h2M4 17h2m5 0h9M13 7a2.5 2.5 0 1 0 5 0 2.5 2.5 0 1 0-5 0M6 17a2.5 2.5 0 1 0 5 0 2.5 2.5 0 1 0-5 0",
  keys: "M3 6h18v12H3ZM7 10h.1M12 10h.1M17 10h.1M8 14h8",
};

/** @type {(name: keyof typeof ICONS, label: string, click: () => unknown, attributes?: Attributes) => HTMLElement} */
const tool = (name, label, click, attributes) => button([icon(ICONS[name], "icon"), label], click, "", attributes);

const canFinish = oncePerPosition((position) => forcedFinish(position).length > 0);

/** @type {(controls: Controls, hint: () => unknown, host?: Host) => (HTMLElement | false)[]} */
export function runButtons(controls, hint, host = client) {
  const { run } = controls;
  const canRestart = allows(run.position, "restart") && hasOwnMoves(run.position);
  return [
    canFinish(run.position) &&
      tool("finish", tc("action", "Finish"), () => controls.press("Enter"), { class: "primary" }),
    tool("undo", tc("action", "Undo"), () => controls.undo(), {
      disabled: !undosNeeded(run.position),
      "data-repeats": true,
    }),
    host.state.actions.has("hint") && tool("hint", t("Hint"), hint),
    tool("restart", tc("action", "Restart"), () => restart(controls), { disabled: !canRestart }),
    tool("resign", t("Resign"), () => resign(run, host)),
    tool("settings", tc("table", "Settings"), settingsDialog),
    tool("keys", t("Keys"), keysDialog, { class: "for-keyboards" }),
  ];
}

/** @type {(run: Run, host: Host) => Promise<void>} */
export async function resign(run, host) {
  if (await confirmed(t("Resign this game?"), "", t("Resign"), t("Play on")))
    await host.ask({ type: "resign", run: run.state.run });
}

/** @param {Controls} controls */
export async function restart(controls) {
  const { run } = controls;
  const consequence = t("Every move is taken back, and the clock runs on. This cannot be undone.");
  // Where the rules forbid it there is nothing to ask, and playing it says why.
  const meant =
    !allows(run.position, "restart") ||
    (await confirmed(t("Restart this deal?"), consequence, t("Restart"), t("Play on")));
  if (meant && !run.finish) controls.play("restart");
}
