// The frame of every page but the table.

/** @import { Child } from "../ui/dom.js" */
import { fill, html } from "../ui/dom.js";

/**
 * It shows nothing if the player has gone elsewhere while the page was loading.
 * @type {(main: HTMLElement, until: AbortSignal, heading: string | Node, contents: Child[], kind?: string) => void}
 */
export function sheet(main, until, heading, contents, kind = "") {
  if (until.aborted) return;
  const title = html("h1", {}, heading);
  document.title = `${title.textContent} · kabal`;
  fill(main, html("div", { class: `sheet ${kind}` }, title, ...contents));
}
