// The frame of every page but the table.

/** @import { Child } from "../ui/dom.js" */
import { fill, html } from "../ui/dom.js";
import { isPressed, onRelease } from "../ui/presses.js";

/** @typedef {(main: HTMLElement, path: string[], until: AbortSignal, search: URLSearchParams) => Promise<void>} Page */

/** @type {AbortSignal | null} */
let drawnFor = null;
let drawnAddress = "";
/** @type {(() => void) | null} */
let postponed = null;

/**
 * @typedef {object} Head
 * @property {string | Node} heading
 * @property {Child} [lead] With one, the heading stands on the felt, above this line and the `actions` that lead on.
 * @property {Child[]} [actions]
 * @property {string} [kind] The page's class.
 */

/**
 * It shows nothing if the player has gone elsewhere while the page was loading.
 * @type {(main: HTMLElement, until: AbortSignal, head: string | Head, contents: Child[]) => void}
 */
export function drawPage(main, until, head, contents) {
  const { heading, lead, actions = [], kind } = typeof head === "string" ? { heading: head } : head;
  const [title, ways] = [html("h1", heading), actions.length > 0 && html("div.row", ...actions)];
  const top = lead ? html("div.masthead", title, html("p", lead), ways) : title;
  show(main, until, html("div.sheet", { class: kind }, top, ...contents));
}

/** @type {(main: HTMLElement, until: AbortSignal, sheet: HTMLElement) => void} */
function show(main, until, sheet) {
  if (until.aborted) return;
  document.title = `${sheet.querySelector("h1")?.textContent} · kabal`;
  // A button that is replaced while it is held down gets no click.
  if (location.hash === drawnAddress && isPressed(main)) return showAfterPress(main, until, sheet);
  fill(main, sheet);
  if (until !== drawnFor) main.scrollTop = 0;
  [drawnFor, drawnAddress] = [until, location.hash];
}

/** @type {typeof show} Unless something else has been drawn by then. */
function showAfterPress(main, until, sheet) {
  const pressedPage = main.firstChild;
  postponed = () => {
    if (main.firstChild !== pressedPage) return;
    show(main, until, sheet);
    if (document.activeElement === document.body) main.focus({ preventScroll: true });
  };
}

onRelease(() => {
  const draw = postponed;
  postponed = null;
  draw?.();
});

/** Opens the present address afresh. */
export const drawAgain = () => dispatchEvent(new HashChangeEvent("hashchange"));

/** @type {(ms: number, until: AbortSignal, action: () => unknown) => void} For as long as a page lasts. */
export function every(ms, until, action) {
  const timer = setInterval(() => (until.aborted ? clearInterval(timer) : action()), ms);
}
