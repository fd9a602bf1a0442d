// Builds elements. Strings only ever become text nodes, so nothing that a player writes is read as markup.

import { Refusal } from "../refusals.js";

/** @typedef {Node | string | number | null | undefined | false} Leaf */
/** @typedef {Leaf | Leaf[]} Child */
/** @typedef {Record<string, string | number | boolean | null | undefined | ((event: any) => unknown)>} Attributes */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export const html = (tag, attributes = {}, ...children) =>
  fill(dress(document.createElement(tag), attributes), ...children);

/** @type {(tag: string, attributes?: Attributes, ...children: Child[]) => SVGElement} */
export const svg = (tag, attributes = {}, ...children) =>
  fill(dress(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes), ...children);

/**
 * @template {Element} E
 * @param {E} element
 * @param {Child[]} children
 */
export function fill(element, ...children) {
  const present = children
    .flat()
    .filter((child) => child !== null && child !== undefined && child !== false && child !== "");
  element.replaceChildren(...present.map((child) => (child instanceof Node ? child : String(child))));
  return element;
}

/**
 * Like `fill`, but it leaves the element alone if it would read the same, so that focus and a press survive.
 * @type {(element: Element, ...children: Child[]) => void}
 */
export function update(element, ...children) {
  const draft = fill(/** @type {Element} */ (element.cloneNode()), ...children);
  if (draft.isEqualNode(element)) return;
  const focused = element.contains(document.activeElement) && document.activeElement?.textContent;
  fill(element, [...draft.childNodes]);
  if (focused) [...element.querySelectorAll("button")].find((it) => it.textContent === focused)?.focus();
}

/** @type {(label: Child, action: () => unknown, kind?: string) => HTMLButtonElement} */
export const button = (label, action, kind = "") =>
  html("button", { type: "button", class: kind, click: action }, label);

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

let toastTimer = 0;

/** @param {string} text */
export function toast(text) {
  fill(byId("toast"), html("p", {}, text));
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => fill(byId("toast")), 1500 + 45 * text.length);
}

/** @param {string} text For screen readers. */
export const announce = (text) => void fill(byId("spoken"), text);

/** @param {() => unknown} action A refusal is shown to the player, and any other error is a fault. */
export async function attempt(action) {
  try {
    await action();
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    if (error.code !== "cancelled" && error.code !== "closed") toast(error.message);
  }
}

/**
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes
 */
function dress(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name, (event) => attempt(() => value(event)));
    else if (value || value === 0) element.setAttribute(name, value === true ? "" : String(value));
  }
  return element;
}
