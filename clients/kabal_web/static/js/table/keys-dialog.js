// Shows the keys, and lets the player change them.

import { SUITS, wordFor } from "../game/cards.js";
import { games } from "../net/api.js";
import { dialog } from "../ui/dialogs.js";
import { button, html, toast, update } from "../ui/dom.js";
import { t, tc } from "../ui/language.js";
import { KEYS } from "./controls.js";
import { bind, canBind, keyFor, meaningOf, resetKeys } from "./key-bindings.js";
import { keyOf } from "./keyboard.js";

/** @returns {[heading: string, actions: [usualKey: string, name: string][]][]} */
function groups() {
  /** @param {"columns" | "cells"} piles */
  const most = (piles) => Math.max(...[...games.values()].map((game) => game[piles]));
  /** @type {(keys: string, count: number, name: (number: number) => string) => [string, string][]} */
  const row = (keys, count, name) => [...keys.slice(0, count)].map((key, index) => [key, name(index + 1)]);
  const best = row(KEYS.best, most("columns"), (number) => t("Best move from column {number}", { number }));
  const cells = row(KEYS.cell, most("cells"), (number) => t("Cell {number}", { number }));
  const columns = row(KEYS.column, most("columns"), (number) => t("Column {number}", { number }));
  return [
    [t("Best move from a column"), best],
    [t("Best move from a cell (with Shift, pick up)"), cells],
    [t("Pick up from a column, or put down on it"), columns],
    [
      t("Pick up from a foundation"),
      SUITS.map((it, index) => [KEYS.foundation[index], t("Foundation of {suit}", { suit: wordFor(it) })]),
    ],
    [t("Deal, or put down on the foundation"), [[" ", tc("action", "Deal")]]],
    [t("Put down in any free cell"), [["c", t("Any free cell")]]],
    [t("Undo (with Shift, restart)"), [["z", tc("action", "Undo")]]],
    [t("Hint, in practice"), [["/", t("Hint")]]],
    [t("Resign"), [["x", t("Resign")]]],
  ];
}

/** @param {string} key */
const printed = (key) => (key === " " ? tc("key", "space") : key);

export function keysDialog() {
  const names = new Map(groups().flatMap(([, actions]) => actions));
  const nameOf = (/** @type {string} */ action) => names.get(action) ?? action;
  const list = html("dl.bindings");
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
    if (event.key === "Escape") toast(t("Nothing has changed."));
    else if (!canBind(key))
      return toast(t("That key cannot be used. Press a letter, a digit, a punctuation key or space."));
    else {
      const displaced = meaningOf(key, false);
      bind(action, key);
      const changed = [...new Set([action, displaced])].filter((it) => names.has(it));
      const news = changed.map((it) => t("{action} is now {key}.", { action: nameOf(it), key: printed(keyFor(it)) }));
      toast(news.join(" "));
    }
    waitFor(null);
  }

  /** @param {string} action */
  function keyCap(action) {
    const click = () => {
      waitFor(action);
      toast(t("{action}: press the new key, or Escape.", { action: nameOf(action) }));
    };
    // Firefox would take the release of a newly bound space bar for another press of the button.
    const keyup = (/** @type {KeyboardEvent} */ event) => event.key === " " && event.preventDefault();
    return html("button", { type: "button", value: action, click, keyup });
  }

  list.addEventListener("keydown", onKey);
  for (const [heading, actions] of groups())
    list.append(html("dt", heading), html("dd", ...actions.map(([action]) => keyCap(action))));
  waitFor(null);
  const reset = button(t("Use the usual keys"), () => {
    resetKeys();
    waitFor(null);
  });
  const body = [
    html(
      "p",
      { tabindex: -1, autofocus: true },
      t("To change a key, press its button here and then the key that you want."),
    ),
    list,
    html(
      "p.faint",
      t("Tab and the arrows go from pile to pile, Enter picks up and puts down, and Escape lets go."),
      " ",
      t("Keys go by their place, and are named as on a US keyboard."),
    ),
    html("p", reset),
  ];
  return dialog(t("Keys"), body, [], { dismiss: t("Close") });
}
