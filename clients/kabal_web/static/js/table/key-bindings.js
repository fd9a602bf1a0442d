// The player's own keys. An action is named by its usual key. Rebinding only ever swaps two keys, so no action can be
// left without a key, and no key can have two actions.

import { recall, remember } from "../net/storage.js";

/** @param {unknown} key Tab, Enter, Escape, Backspace, the arrows and "?" always keep their meaning. */
export const canBind = (key) => typeof key === "string" && /^[a-z0-9 /\-=[\];',.]$/.test(key);

/** @returns {Record<string, string>} The action of each key that has been moved. Nothing, if what is stored is damaged. */
function moved() {
  const stored = recall("keys", /** @type {Record<string, string>} */ ({}));
  const [keys, actions] = [Object.keys(stored).sort(), Object.values(stored).sort()];
  return keys.every((key, index) => canBind(key) && key === actions[index]) ? stored : {};
}

/** @type {(key: string, shifted: boolean) => string} The usual key for whatever this one now does. */
export function meaningOf(key, shifted) {
  const action = key.length === 1 ? moved()[key.toLowerCase()] : undefined;
  return action === undefined ? key : shifted ? action.toUpperCase() : action;
}

/** @param {string} action */
export const keyFor = (action) => Object.entries(moved()).find(([, it]) => it === action)?.[0] ?? action;

/** @type {(action: string, key: string) => void} Whatever had the key gets the action's old one. */
export function bind(action, key) {
  const all = { ...moved(), [keyFor(action)]: meaningOf(key, false), [key]: action };
  remember("keys", Object.fromEntries(Object.entries(all).filter(([one, other]) => one !== other)));
}

export const resetKeys = () => remember("keys", null);
