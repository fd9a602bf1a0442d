// Shows a position. Each card is one element that glides to its place, so an animation never holds anything up.

/** @import { Pile, Position } from "../game/rules.js" */
/** @import { Spot } from "./layout.js" */
import { inWords, SUIT_WORDS, TURNING } from "../game/cards.js";
import { cardsIn } from "../game/rules.js";
import { html } from "../ui/dom.js";
import { face, watermark } from "./card-face.js";
import { layOut } from "./layout.js";

const GLIDE_MS = 140;
const stillness = matchMedia("(prefers-reduced-motion: reduce)");

/** @param {Pile} pile */
export const pileName = (pile) => `${pile.kind}${"index" in pile ? pile.index + 1 : "suit" in pile ? pile.suit : ""}`;

export class TableView {
  element = html("div", { class: "table" });
  /** @type {Map<string, {element: HTMLElement, spot: Spot}>} */
  cards = new Map();
  /** @type {Map<string, HTMLElement>} */
  #piles = new Map();
  /** @type {Position | null} */
  position = null;
  /** @type {ReturnType<typeof layOut> | null} */
  layout = null;

  /**
   * @param {AbortSignal} until
   * @param {(pile: Pile) => void} [onPile] If given, each pile is a button, for keyboards and screen readers.
   */
  constructor(until, onPile) {
    this.onPile = onPile;
    const observer = new ResizeObserver(() => this.position && this.show(this.position, false));
    observer.observe(this.element);
    until.addEventListener("abort", () => observer.disconnect());
  }

  clear() {
    this.element.replaceChildren();
    this.cards.clear();
    this.#piles.clear();
    this.position = this.layout = null;
  }

  /** @param {Position} position */
  show(position, animate = true) {
    const dealt = this.position && position.table.stock < this.position.table.stock;
    const moving = animate && this.position !== null && !stillness.matches;
    this.position = position;
    this.layout = layOut(position.game, position.table, this.element.clientWidth, this.element.clientHeight);
    const { size, places, spots } = this.layout;
    this.element.style.setProperty("--card", `${size}px`);
    this.element.classList.toggle("small", size < 60);
    for (const place of places) this.#showPile(position, place);
    const stock = places.find((place) => place.pile.kind === "stock");
    for (const spot of spots) this.#showCard(spot, moving, dealt && spot.pile.kind === "column" ? stock : undefined);
    for (const [index, spot] of spots.entries()) {
      const [element, covered] = [this.cards.get(spot.key)?.element, spots[index + 1]?.pile === spot.pile];
      element?.classList.toggle("covered", covered && spot.pile.kind === "column");
      if (spot.pile.kind === "stock") element?.setAttribute("data-left", covered ? "" : String(position.table.stock));
    }
    const keys = new Set(spots.map((spot) => spot.key));
    for (const [key, { element }] of this.cards) {
      if (!keys.has(key) && this.cards.delete(key)) element.remove();
    }
  }

  /**
   * @param {string} kind
   * @param {string[]} keys Cards, and the names of piles.
   */
  mark(kind, keys) {
    for (const [key, { element }] of this.cards) element.classList.toggle(kind, keys.includes(key));
    for (const [name, element] of this.#piles) element.classList.toggle(kind, keys.includes(name));
  }

  /**
   * @param {Position} position
   * @param {import("./layout.js").Place} place
   */
  #showPile(position, { pile, x, y }) {
    const name = pileName(pile);
    let element = this.#piles.get(name);
    if (!element) {
      // A real pointer is handled by pointer.js; a click with no detail comes from a key or a screen reader.
      const acts = this.onPile
        ? { click: (/** @type {MouseEvent} */ event) => event.detail || this.onPile?.(pile) }
        : {};
      element = html(
        this.onPile ? "button" : "div",
        { class: "pile", "data-pile": name, ...acts },
        "suit" in pile && watermark(pile.suit),
      );
      this.#piles.set(name, this.element.appendChild(element));
    }
    element.style.translate = `${x}px ${y}px`;
    if (this.onPile) element.ariaLabel = describe(position, pile);
  }

  /**
   * @param {Spot} spot
   * @param {boolean} moving
   * @param {{x: number, y: number}} [origin] Where a card that is new to the table comes from.
   */
  #showCard(spot, moving, origin) {
    const known = spot.card !== null && spot.card !== TURNING;
    const old = this.cards.get(spot.key);
    const element =
      old?.element ??
      this.element.appendChild(
        html(
          "div",
          { class: known ? "card" : "card back", "data-card": known && spot.card, "aria-hidden": "true" },
          known && face(spot.key),
        ),
      );
    this.cards.set(spot.key, { element, spot });
    if (element.classList.contains("dragged")) return;
    const from = old ? element.style.translate : origin && `${origin.x}px ${origin.y}px`;
    Object.assign(element.style, { translate: `${spot.x}px ${spot.y}px`, zIndex: spot.z + 1 });
    const to = element.style.translate;
    if (!moving) return;
    if (!old && known && !origin) element.animate({ scale: ["0.2 1", "1 1"] }, GLIDE_MS);
    else if (from && from !== to) {
      const above = spot.z + 100;
      element.animate({ translate: [from, to], zIndex: [above, above] }, { duration: GLIDE_MS, easing: "ease-out" });
    }
  }
}

/** @type {(position: Position, pile: Pile) => string} */
function describe({ table }, pile) {
  const cards = cardsIn(table, pile).map(inWords).join(", ") || "empty";
  if (pile.kind === "stock") return `Stock: ${table.stock} cards. Deal`;
  if (pile.kind === "foundation") return `Foundation of ${SUIT_WORDS[pile.suit]}: ${cards}`;
  if (pile.kind === "cell") return `Cell ${pile.index + 1}: ${cards}`;
  const hidden = table.columns[pile.index].filter((card) => card === null).length;
  return `Column ${pile.index + 1}: ${hidden ? `${hidden} face down, ` : ""}${cards}`;
}
