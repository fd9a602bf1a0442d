// How the table looks and sounds. The fields stand in a dialog at the table, and on the account page.

/** @import { Switch } from "../ui/preferences.js" */
import { dialog } from "../ui/dialogs.js";
import { button, html } from "../ui/dom.js";
import { t, tc } from "../ui/language.js";
import { languageChoice } from "../ui/language-choice.js";
import { prefer, preference, theme } from "../ui/preferences.js";
import { choice } from "../ui/widgets.js";
import { keysDialog } from "./keys-dialog.js";
import { sound } from "./sounds.js";

/** @type {(name: Switch, label: string) => HTMLElement} */
function tick(name, label) {
  /** @param {Event} event */
  function change({ currentTarget }) {
    prefer(name, /** @type {HTMLInputElement} */ (currentTarget).checked);
    if (name === "sounds") sound("start");
  }
  return html("label.tick", html("input", { type: "checkbox", checked: preference(name), change }), label);
}

export function settingsFields() {
  const names = { system: t("As the system"), light: tc("theme", "Light"), dark: tc("theme", "Dark") };
  const [themes, select] = choice(t("Theme"), Object.entries(names), theme());
  select.addEventListener("change", () => prefer("theme", select.value));
  return [
    tick("autoplay", t("Play safe cards to the foundations")),
    tick("fourColour", t("Four-colour pack")),
    tick("leftHanded", t("Left-handed layout")),
    tick("sounds", t("Sounds")),
    themes,
    html("p.for-keyboards", button(t("Change the keys"), keysDialog)),
  ];
}

export const settingsDialog = () =>
  dialog(tc("table", "Settings"), [...settingsFields(), languageChoice()], [], { dismiss: t("Close") });
