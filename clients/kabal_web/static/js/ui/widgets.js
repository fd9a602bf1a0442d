// Tables, tabs, forms and dialogs, which know nothing of the game.

/** @import { Child } from "./dom.js" */
import { button, html, toast } from "./dom.js";

/**
 * A table without its empty columns.
 * @type {(caption: string, heading: string[], rows: Child[][], own?: number) => HTMLElement}
 */
export function grid(caption, heading, rows, own = -1) {
  const kept = [...heading.keys()].filter((index) => rows.some((row) => row[index] || row[index] === 0));
  const head = html(
    "tr",
    {},
    kept.map((index) => html("th", { scope: "col" }, heading[index])),
  );
  const body = rows.map((row, line) =>
    html(
      "tr",
      { class: line === own && "own" },
      kept.map((index) => html("td", {}, row[index])),
    ),
  );
  const table = html("table", {}, html("thead", {}, head), html("tbody", {}, body));
  return html("div", { class: "grid", tabindex: 0, role: "region", "aria-label": caption }, table);
}

/** @type {(label: string, links: [string, string, boolean][]) => HTMLElement} */
export const tabs = (label, links) =>
  html(
    "nav",
    { class: "tabs", "aria-label": label },
    links.map(([text, href, current]) => html("a", { href, "aria-current": current && "page" }, text)),
  );

/** @type {(label: string, text: string) => HTMLElement} */
export function shareBox(label, text) {
  /** @type {HTMLInputElement} */
  const field = html("input", { readonly: true, value: text, "aria-label": label, focus: () => field.select() });
  async function copy() {
    field.select();
    // A plain-HTTP page has no navigator.clipboard.
    const copied = await navigator.clipboard?.writeText(text).then(
      () => true,
      () => false,
    );
    toast(copied || document.execCommand("copy") ? "Copied." : "Selected: copy it with your keyboard.");
  }
  return html("div", { class: "row share" }, field, button("Copy", copy));
}

/** @type {(label: string, action: string, submit: (text: string) => unknown, value?: string) => HTMLElement} */
export function textForm(label, action, submit, value = "") {
  const field = html("input", { value, required: true, autocomplete: "off", spellcheck: "false" });
  /** @param {Event} event */
  const send = (event) => {
    event.preventDefault();
    return submit(field.value.trim());
  };
  return html("form", { class: "row", submit: send }, html("label", {}, label, field), html("button", {}, action));
}

/** @type {(label: string, options: [string | number, string][], chosen?: string) => [HTMLElement, HTMLSelectElement]} */
export function choice(label, options, chosen) {
  const select = html(
    "select",
    {},
    options.map(([value, text]) => html("option", { value, selected: String(value) === chosen }, text)),
  );
  return [html("label", {}, label, select), select];
}

/** @type {(heading: string, ...children: Child[]) => HTMLElement} */
export const panel = (heading, ...children) =>
  html("section", { class: "panel" }, html("h2", {}, heading), ...children);

/**
 * Resolves with the label of the button that was pressed, or "" if the dialog was dismissed.
 * @type {(heading: string, body: Child, labels: string[]) => Promise<string>}
 */
export function dialog(heading, body, labels) {
  const buttons = labels.map((label, index) =>
    button(label, () => box.close(label), index === labels.length - 1 ? "primary" : ""),
  );
  /** @type {HTMLDialogElement} */
  const box = html(
    "dialog",
    { "aria-label": heading },
    html("h2", {}, heading),
    body,
    html("div", { class: "row end" }, buttons),
  );
  document.body.append(box);
  box.showModal();
  addEventListener("hashchange", () => box.close(), { once: true });
  return new Promise((resolve) => {
    box.addEventListener("close", () => {
      box.remove();
      resolve(box.returnValue);
    });
  });
}
