// The frame of every page but the table.

/** @import { Child } from "../ui/dom.js" */
import { fill, html } from "../ui/dom.js";

/** @typedef {(main: HTMLElement, path: string[], until: AbortSignal, search: URLSearchParams) => Promise<void>} Page */

/** @type {AbortSignal | null} */
let drawnFor = null;

/**
 * It shows nothing if the player has gone elsewhere while the page was loading.
 * @type {(main: HTMLElement, until: AbortSignal, heading: string | Node, contents: Child[], kind?: string) => void}
 */
export function drawPage(main, until, heading, contents, kind = "") {
  if (until.aborted) return;
  const title = html("h1", {}, heading);
  document.title = `${title.textContent} · kabal`;
  fill(main, html("div", { class: `sheet ${kind}` }, title, ...contents));
  if (until !== drawnFor) main.scrollTop = 0;
  drawnFor = until;
}

/** Opens the present address afresh. */
export const drawAgain = () => dispatchEvent(new HashChangeEvent("hashchange"));

/** @type {(ms: number, until: AbortSignal, action: () => unknown) => void} For as long as a page lasts. */
export function every(ms, until, action) {
  const timer = setInterval(() => (until.aborted ? clearInterval(timer) : action()), ms);
}
