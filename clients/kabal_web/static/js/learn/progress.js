// How far this browser has come in the lessons and exercises. Each is named by its address under `#/learn/`.

import { recall, remember } from "../net/storage.js";

/** @returns {Record<string, {step?: unknown, done?: unknown} | undefined>} Nothing, if what is stored is damaged. */
function stored() {
  const all = recall("learning", /** @type {ReturnType<typeof stored>} */ ({}));
  return typeof all === "object" && !Array.isArray(all) ? all : {};
}

/** @param {string} name */
export const isDone = (name) => stored()[name]?.done === true;

/** @type {(name: string, steps: number) => number} The step at which the player left a lesson of so many. */
export function stepOf(name, steps) {
  const step = Number(stored()[name]?.step);
  return Number.isInteger(step) && step > 0 && step < steps ? step : 0;
}

/** @type {(name: string, step: number) => void} */
export const keepStep = (name, step) => remember("learning", { ...stored(), [name]: { step, done: isDone(name) } });

/** @param {string} name */
export const markDone = (name) => remember("learning", { ...stored(), [name]: { done: true } });

/** @param {string} game A step is kept as soon as its lesson is opened. */
export const hasOpened = (game) => game in stored();
