// Builds elements. Strings only ever become text nodes, so nothing that a player writes is read as markup.

import { Refusal } from "../refusals.js";
import { t } from "./language.js";
import { BUSY, handlers, morph } from "./morph.js";
import { isPressed, isSecondTap, onRelease } from "./presses.js";

/** @typedef {Node | string | number | null | undefined | false} Leaf */
/** @typedef {Leaf | Leaf[]} Child */
/** @typedef {Record<string, string | number | boolean | null | undefined | ((event: any) => unknown)>} Attributes */

/**
 * `html("p.faint.note", { role: "status" }, text)`. The classes and the attributes may be left out.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag | `${Tag}.${string}`} selector
 * @param {[Attributes, ...Child[]] | Child[]} contents
 */
export function html(selector, ...contents) {
  const [tag, ...classes] = selector.split(".");
  const attributes = /** @type {Attributes} */ (contents[0]?.constructor === Object ? contents.shift() : {});
  const element = dress(document.createElement(/** @type {Tag} */ (tag)), attributes);
  if (classes.length) element.classList.add(...classes);
  return fill(element, .../** @type {Child[]} */ (contents));
}

/** @type {(tag: string, attributes?: Attributes, ...children: Child[]) => SVGElement} */
export const svg = (tag, attributes = {}, ...children) =>
  fill(dress(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes), ...children);

/**
 * @template {Element} E
 * @param {E} element
 * @param {Child[]} children
 */
export function fill(element, ...children) {
  element.replaceChildren(...nodesOf(children));
  return element;
}

/** @param {Child[]} children */
const nodesOf = (children) =>
  children
    .flat()
    .filter((child) => child !== null && child !== undefined && child !== false && child !== "")
    .map((child) => (child instanceof Node ? child : new Text(String(child))));

/** @type {Map<Element, Child[]>} */
const postponed = new Map();

/**
 * Like `fill`, but focus, typing and a press survive: elements that are still wanted stay, and take over the new
 * handlers, and nothing moves while a button is held. So a handler finds elements through its event, not its closure.
 * @type {(element: Element, ...children: Child[]) => void}
 */
export function update(element, ...children) {
  postponed.delete(element);
  if (isPressed(element)) postponed.set(element, children);
  else morph(element, nodesOf(children));
}

onRelease(() => {
  for (const [element, children] of [...postponed]) update(element, ...children);
});

/** @type {(label: Child, action: (event: Event) => unknown, kind?: string, attributes?: Attributes) => HTMLButtonElement} */
export const button = (label, action, kind = "", attributes = {}) =>
  html("button", { type: "button", class: kind, click: action, ...attributes }, label);

/** @type {(outline: string, kind?: string) => SVGElement} The outline is on a grid of 24 by 24. */
export const icon = (outline, kind) =>
  svg("svg", { class: kind, viewBox: "0 0 24 24", "aria-hidden": "true" }, svg("path", { d: outline }));

/** @type {(label: Child, href: string, kind?: string) => HTMLElement} */
export const linkButton = (label, href, kind = "") => html("a.button", { class: kind, href }, label);

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

let toastTimer = 0;

/** The topmost dialog's line for messages. A toast would lie behind the dialog. */
const dialogMessage = () => [...document.querySelectorAll("dialog[open] > .message")].at(-1);

/** @param {string} text */
export function toast(text) {
  const line = dialogMessage();
  if (line) return void fill(line, text);
  fill(byId("toast"), html("p", text));
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => fill(byId("toast")), toastMs(text));
}

/** @param {string} text How long it takes to read. */
export const toastMs = (text) => 1500 + 45 * text.length;

/** @param {string} text It is no longer true. */
export function withdrawToast(text) {
  if (byId("toast").textContent === text) fill(byId("toast"));
}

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
    if (typeof value === "function") {
      handlers.set(element, (handlers.get(element) ?? new Map()).set(name, value));
      element.addEventListener(name, (event) => attempt(() => handle(element, event)));
    } else if (value || value === 0) element.setAttribute(name, value === true ? "" : String(value));
  }
  return element;
}

/**
 * A button or form acts once: not on the second half of a double tap, unless it is marked `data-repeats`, and not again
 * until the promise that its handler gave has settled.
 * @type {(element: Element, event: Event) => Promise<unknown>}
 */
async function handle(element, event) {
  const handler = handlers.get(element)?.get(event.type);
  if (event.type !== "click" && event.type !== "submit") return handler?.(event);
  if (event.type === "submit") event.preventDefault();
  const doubled = event instanceof MouseEvent && event.detail > 0 && isSecondTap();
  if (element.hasAttribute(BUSY) || (doubled && !element.hasAttribute("data-repeats"))) return event.preventDefault();
  element.closest("dialog")?.querySelector(".message")?.replaceChildren();
  const outcome = handler?.(event);
  return outcome instanceof Promise ? showWaiting(element, outcome) : outcome;
}

const WAITING = t("Waiting for the server…");

/** @type {(element: Element, work: Promise<unknown>) => Promise<unknown>} */
async function showWaiting(element, work) {
  let ticks = 0;
  const timer = setInterval(() => {
    const dialog = dialogMessage()?.parentElement;
    const awaitsThePlayer = dialog && !dialog.contains(element);
    ticks = awaitsThePlayer || !element.isConnected ? 0 : ticks + 1;
    if (ticks % 4 === 3) toast(WAITING);
  }, 500);
  element.setAttribute(BUSY, "true");
  try {
    return await work;
  } finally {
    clearInterval(timer);
    element.removeAttribute(BUSY);
    for (const line of [byId("toast"), dialogMessage()]) if (line?.textContent === WAITING) line.replaceChildren();
  }
}
