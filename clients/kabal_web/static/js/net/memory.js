// What only this browser knows of the player, kept so that a reload loses none of it.

/** @import { Memory, PlayerState } from "../state/player-state.js" */
import { recall, remember } from "./storage.js";

/** @typedef {{session: number, queued: string | null}} TabMemory Of a tab that has control. */

const TAB = "kabal.tab";
let saved = "";

/** @param {string} playerId */
export function recallMemory(playerId) {
  const memory = recall(`memory.${playerId}`, /** @type {Memory} */ ({}));
  saved = JSON.stringify(memory);
  return memory;
}

/** @param {PlayerState} state Only the tab in control writes, and only a change, for every tab shares the storage. */
export function saveMemory({ inControl, playerId, memory }) {
  if (!inControl || JSON.stringify(memory) === saved) return;
  saved = JSON.stringify(memory);
  remember(`memory.${playerId}`, memory);
}

/** @returns {TabMemory | null} It is removed, so that a duplicate of this tab does not take itself for a reload. */
export function takeFromLastPage() {
  try {
    const kept = JSON.parse(sessionStorage.getItem(TAB) ?? "null");
    sessionStorage.removeItem(TAB);
    return kept;
  } catch {
    return null;
  }
}

/** @param {() => TabMemory | null | undefined | 0} current */
export function leaveForNextPage(current) {
  function leave() {
    try {
      sessionStorage.setItem(TAB, JSON.stringify(current() || null));
    } catch {
      // Where storage is forbidden, a reload starts as a new tab does.
    }
  }
  addEventListener("pagehide", leave);
  // A phone may discard a hidden page without a word.
  document.addEventListener("visibilitychange", () => (document.hidden ? leave() : takeFromLastPage()));
}
