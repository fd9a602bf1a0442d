// Shows the keys, and lets the player change them.

import { SUIT_WORDS, SUITS } from "../game/cards.js";
import { games } from "../net/api.js";
import { dialog } from "../ui/dialogs.js";
import { button, html, toast, update } from "../ui/dom.js";
import { KEYS } from "./controls.js";
import { bind, canBind, keyFor, meaningOf, resetKeys } from "./key-bindings.js";
import { keyOf } from "./keyboard.js";

/** @returns {[heading: string, actions: [usualKey: string, name: string][]][]} */
function groups() {
  /** @param {"columns" | "cells"} piles */
  const most = (piles) => Math.max(...[...games.values()].map((game) => game[piles]));
  /** @type {(keys: string, count: number, name: string) => [string, string][]} */
  const row = (keys, count, name) => [...keys.slice(0, count)].map((key, index) => [key, `${name} ${index + 1}`]);
  return [
    ["Best move from a column", row(KEYS.best, most("columns"), "Best move from column")],
    ["Best move from a cell (with Shift, pick up)", row(KEYS.cell, most("cells"), "Cell")],
    ["Pick up from a column, or put down on it", row(KEYS.column, most("columns"), "Column")],
    [
      "Pick up from a foundation",
      SUITS.map((it, index) => [KEYS.foundation[index], `Foundation of ${SUIT_WORDS[it]}`]),
    ],
    ["Deal, or put down on the foundation", [[" ", "Deal"]]],
    ["Put down in any free cell", [["c", "Any free cell"]]],
    ["Undo (with Shift, restart)", [["z", "Undo"]]],
    ["Hint, in practice", [["/", "Hint"]]],
    ["Resign", [["x", "Resign"]]],
  ];
}

/** @param {string} key */
const printed = (key) => (key === " " ? "space" : key);

export function keysDialog() {
  const names = new Map(groups().flatMap(([, actions]) => actions));
  const list = html("dl", { class: "bindings" });
  /** @type {string | null} The action that waits for its new key. */
  let waiting = null;

  /** @param {string | null} action */
  function waitFor(action) {
    waiting = action;
    for (const cap of list.querySelectorAll("button")) {
      const usual = cap.value;
      update(cap, usual === waiting ? "…" : printed(keyFor(usual)));
      cap.ariaLabel = `${names.get(usual)}: ${printed(keyFor(usual))}`;
      cap.ariaPressed = String(usual === waiting);
    }
  }

  /** @param {KeyboardEvent} event */
  function onKey(event) {
    if (waiting === null || ["Shift", "Control", "Alt", "Meta"].includes(event.key)) return;
    if (event.key === "Tab") return waitFor(null);
    event.preventDefault();
    const [action, key] = [waiting, event.ctrlKey || event.metaKey ? "" : keyOf(event).toLowerCase()];
    if (event.key === "Escape") toast("Nothing has changed.");
    else if (!canBind(key))
      return toast("That key cannot be used. Press a letter, a digit, a punctuation key or space.");
    else {
      const displaced = meaningOf(key, false);
      bind(action, key);
      const changed = [...new Set([action, displaced])].filter((it) => names.has(it));
      toast(changed.map((it) => `${names.get(it)} is now ${printed(keyFor(it))}.`).join(" "));
    }
    waitFor(null);
  }

  /** @param {string} action */
  function keyCap(action) {
    const click = () => {
      waitFor(action);
      toast(`${names.get(action)}: press the new key, or Escape.`);
    };
    // Firefox would take the release of a newly bound space bar for another press of the button.
    const keyup = (/** @type {KeyboardEvent} */ event) => event.key === " " && event.preventDefault();
    return html("button", { type: "button", value: action, click, keyup });
  }

  list.addEventListener("keydown", onKey);
  for (const [heading, actions] of groups())
    list.append(html("dt", {}, heading), html("dd", {}, ...actions.map(([action]) => keyCap(action))));
  waitFor(null);
  const reset = button("Use the usual keys", () => {
    resetKeys();
    waitFor(null);
  });
  const body = [
    html(
      "p",
      { tabindex: -1, autofocus: true },
      "To change a key, press its button here and then the key that you want.",
    ),
    list,
    html(
      "p",
      { class: "faint" },
      "Tab and the arrows go from pile to pile, Enter picks up and puts down, and Escape lets go. ",
      "Keys go by their place, and are named as on a US keyboard.",
    ),
    html("p", {}, reset),
  ];
  return dialog("Keys", body, [], { dismiss: "Close" });
}
