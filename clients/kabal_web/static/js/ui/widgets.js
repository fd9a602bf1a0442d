// Tables, tabs and forms, which know nothing of the game.

/** @import { Attributes, Child } from "./dom.js" */
import { button, html, toast } from "./dom.js";
import { t } from "./language.js";

/**
 * A table without its empty columns.
 * @type {<T>(caption: string, heading: string[], items: T[], cellsOf: (item: T) => Child[], own?: number) => HTMLElement}
 */
export function grid(caption, heading, items, cellsOf, own = -1) {
  const rows = items.map(cellsOf);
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

/** @type {<T>(selector: `ul.${string}`, items: T[], contents: (item: T) => Child[]) => HTMLElement} */
export const list = (selector, items, contents) => html(selector, ...items.map((it) => html("li", ...contents(it))));

/** @typedef {[text: string, href: string, current: boolean]} Tab */

/** @type {<T = Tab>(label: string, items: Iterable<T>, tab?: (item: T) => Tab) => HTMLElement} */
export function tabs(label, items, tab = (/** @type {any} */ it) => it) {
  const links = [...items]
    .map(tab)
    .map(([text, href, here]) => html("a", { href, "aria-current": here && "page" }, text));
  return html("nav.tabs", { "aria-label": label }, links);
}

/** @type {(label: string, max: number, seek: (value: number) => void) => HTMLInputElement} */
export const slider = (label, max, seek) =>
  html("input", {
    type: "range",
    max,
    value: 0,
    "aria-label": label,
    input: (it) => seek(it.target.valueAsNumber),
  });

/** @param {Event} event The text field that stands with the element that heard it. */
const fieldBeside = ({ currentTarget }) =>
  /** @type {HTMLInputElement} */ (/** @type {Element} */ (currentTarget).closest(".row")?.querySelector("input"));

/** @type {(label: string, text: string) => HTMLElement} */
export function shareBox(label, text) {
  /** @param {Event} event */
  const select = (event) => fieldBeside(event).select();
  const box = html("input", { readonly: true, value: text, "aria-label": label, focus: select });
  return html("div.row.share", box, copyButton());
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
  const [labelled] = field(label, { value, required: true, spellcheck: "false" });
  /** @param {Event} event */
  const send = (event) => submit(fieldBeside(event).value.trim());
  // With a handler of its own, the button does not submit again on the second half of a double tap.
  return html("form.row", { submit: send }, labelled, html("button", { click: () => {} }, action));
}

/** @type {(label: string, attributes?: Attributes, kind?: string) => [HTMLElement, HTMLInputElement]} */
export function field(label, attributes, kind = "") {
  const input = html("input", { autocomplete: "off", ...attributes });
  return [html("label", { class: kind }, label, input), input];
}

/** @type {(label: string, options: [string | number, string][], chosen?: string) => [HTMLElement, HTMLSelectElement]} */
export function choice(label, options, chosen) {
  const items = options.map(([value, text]) => html("option", { value, selected: String(value) === chosen }, text));
  const select = html("select", items);
  return [html("label", label, select), select];
}

/** @type {<T extends string | number>(label: string, values: T[], nameOf: (value: T) => string, chosen?: T) => ReturnType<typeof choice>} */
export function choiceAmong(label, values, nameOf, chosen) {
  const options = values.map((it) => /** @type {[string | number, string]} */ ([it, nameOf(it)]));
  return choice(label, options, String(chosen));
}

/** @type {(heading: string, ...children: Child[]) => HTMLElement} */
export const panel = (heading, ...children) => html("section.panel", html("h2", heading), ...children);
