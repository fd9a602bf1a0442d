// What the player has chosen for this browser.

import { recall, remember } from "../net/storage.js";

const USUAL = { autoplay: true, fourColour: false, leftHanded: false, sounds: true };
/** @typedef {keyof typeof USUAL} Switch */

const changes = new EventTarget();

/** @param {Switch} name */
export const preference = (name) => Boolean(recall(name, USUAL[name]));

export const theme = () => recall("theme", "system");

/** @type {(name: Switch | "theme", value: boolean | string) => void} */
export function prefer(name, value) {
  remember(name, value);
  applyPreferences();
}

/** @type {(listener: () => void, until: AbortSignal) => void} */
export const onPreferencesChanged = (listener, until) =>
  changes.addEventListener("change", listener, { signal: until });

export function applyPreferences() {
  const { dataset, classList } = document.documentElement;
  dataset.theme = theme();
  classList.toggle("four-colour", preference("fourColour"));
  classList.toggle("left-handed", preference("leftHanded"));
  changes.dispatchEvent(new Event("change"));
}

// Another tab has changed one.
addEventListener("storage", ({ key }) => {
  if (["theme", ...Object.keys(USUAL)].some((name) => key === `kabal.${name}`)) applyPreferences();
});
