// Tables, tabs and forms, which know nothing of the game.

/** @import { Child } from "./dom.js" */
import { button, html, toast } from "./dom.js";
import { t } from "./language.js";

/**
 * A table without its empty columns.
 * @type {(caption: string, heading: string[], rows: Child[][], own?: number) => HTMLElement}
 */
export function grid(caption, heading, rows, own = -1) {
  const kept = [...heading.keys()].filter((index) => rows.some((row) => row[index] || row[index] === 0));
  const head = kept.map((index) => columnHead(heading[index]));
  const cells = rows.map((row) => kept.map((index) => html("td", row[index])));
  return scrollingTable(caption, head, cells, own);
}

/** @type {(content: Child, kind?: string, title?: string) => HTMLElement} */
export const columnHead = (content, kind, title) => html("th", { scope: "col", class: kind, title }, content);

/** @type {(caption: string, head: Child[], rows: Child[][], own: number, kind?: string) => HTMLElement} Row `own` stands out. */
export function scrollingTable(caption, head, rows, own, kind = "") {
  const body = rows.map((cells, line) => html("tr", { class: line === own && "own" }, ...cells));
  const table = html("table", html("thead", html("tr", ...head)), html("tbody", body));
  return html("div.grid", { class: kind, tabindex: 0, role: "region", "aria-label": caption }, table);
}

/** @param {(string | number)[][]} pairs Each is a large number, and its name. */
export const figures = (pairs) => pairs.map(([value, name]) => html("p", html("b", value), " ", name));

/** @param {Child[][]} pairs Each is a term, and what is said of it. */
export const definitions = (pairs) => pairs.flatMap(([term, meaning]) => [html("dt", term), html("dd", meaning)]);

/** @param {Child[]} points */
export const bullets = (points) => html("ul.points", ...points.map((it) => it && html("li", it)));

/** @type {(label: string, links: [string, string, boolean][]) => HTMLElement} */
export const tabs = (label, links) =>
  html(
    "nav.tabs",
    { "aria-label": label },
    links.map(([text, href, current]) => html("a", { href, "aria-current": current && "page" }, text)),
  );

/** @param {Event} event The text field that stands with the element that heard it. */
const fieldBeside = ({ currentTarget }) =>
  /** @type {HTMLInputElement} */ (/** @type {Element} */ (currentTarget).closest(".row")?.querySelector("input"));

/** @type {(label: string, text: string) => HTMLElement} */
export function shareBox(label, text) {
  /** @param {Event} event */
  const select = (event) => fieldBeside(event).select();
  const field = html("input", { readonly: true, value: text, "aria-label": label, focus: select });
  return html("div.row.share", field, copyButton());
}

/** It copies the field or the text that stands before it. */
export const copyButton = () =>
  button(t("Copy"), async ({ currentTarget }) => {
    const source = /** @type {Element} */ (/** @type {Element} */ (currentTarget).previousElementSibling);
    if (source instanceof HTMLInputElement) source.select();
    else getSelection()?.selectAllChildren(source);
    // A plain-HTTP page has no navigator.clipboard.
    const copied = await navigator.clipboard?.writeText(/** @type {HTMLInputElement} */ (source).value).then(
      () => true,
      () => false,
    );
    toast(copied || document.execCommand("copy") ? t("Copied.") : t("Selected: copy it with your keyboard."));
  });

/** @type {(label: string, action: string, submit: (text: string) => unknown, value?: string) => HTMLElement} */
export function textForm(label, action, submit, value = "") {
  const field = html("input", { value, required: true, autocomplete: "off", spellcheck: "false" });
  /** @param {Event} event */
  const send = (event) => submit(fieldBeside(event).value.trim());
  // With a handler of its own, the button does not submit again on the second half of a double tap.
  return html("form.row", { submit: send }, html("label", label, field), html("button", { click: () => {} }, action));
}

/** @type {(label: string, options: [string | number, string][], chosen?: string) => [HTMLElement, HTMLSelectElement]} */
export function choice(label, options, chosen) {
  const items = options.map(([value, text]) => html("option", { value, selected: String(value) === chosen }, text));
  const select = html("select", items);
  return [html("label", label, select), select];
}

/** @type {(heading: string, ...children: Child[]) => HTMLElement} */
export const panel = (heading, ...children) => html("section.panel", html("h2", heading), ...children);
