import { byId, html } from "../ui/dom.js";

/**
 * Where a table's messages stand, so that they cover no card. It borrows the page's toasts for as long as it is shown.
 * @type {(banner: HTMLElement, until: AbortSignal) => HTMLElement}
 */
export function messageStrip(banner, until) {
  const toasts = byId("toast");
  until.addEventListener("abort", () => document.querySelector("main")?.after(toasts));
  return html("div.messages", toasts, banner);
}
