// Shows a position. Each card is one element, which lasts from move to move.

/** @import { Pile, Position } from "../game/rules.js" */
/** @import { Place, Spot } from "./layout.js" */
import { rankOf, TURNING } from "../game/cards.js";
import { cardsIn, won } from "../game/rules.js";
import { fill, html } from "../ui/dom.js";
import { t } from "../ui/language.js";
import { onPreferencesChanged, preference } from "../ui/preferences.js";
import { face, rankSign, suitSign } from "./card-face.js";
import { layOut } from "./layout.js";
import { celebrate, glide, translation, turnUp } from "./motion.js";
import { describePile } from "./speech.js";

/** From the first card of a deal to the last. In a race the clock is already running. */
const DEALING_MS = 260;

/** @param {Pile} pile */
export const pileName = (pile) => `${pile.kind}${"index" in pile ? pile.index + 1 : "suit" in pile ? pile.suit : ""}`;

/** @param {Spot} spot */
const isKnown = ({ card }) => card !== null && card !== TURNING;

export class TableView {
  element = html("div.table");
  /** @type {Map<string, {element: HTMLElement, spot: Spot}>} */
  cards = new Map();
  /** @type {Map<string, HTMLElement>} */
  piles = new Map();
  /** @type {Position | null} */
  position = null;
  /** @type {ReturnType<typeof layOut> | null} */
  layout = null;
  /** @type {{width: number, height: number} | null} Kept, because asking the element would lay the page out. */
  #room = null;
  /** @type {Map<string, string[]>} What each kind of mark is on. */
  #marked = new Map();
  /** @type {WeakMap<HTMLElement, string>} What each card and pile was last drawn from. A move changes few of them. */
  #drawnFrom = new WeakMap();

  /**
   * @param {AbortSignal} until
   * @param {(pile: Pile) => void} [onPile] If given, each pile is a button, for keyboards and screen readers.
   */
  constructor(until, onPile) {
    this.onPile = onPile;
    if (onPile) Object.assign(this.element, { role: "group", ariaLabel: t("The table") });
    const again = () => this.position && this.show(this.position, false);
    const observer = new ResizeObserver(([{ contentRect }]) => {
      this.#room = contentRect;
      again();
    });
    observer.observe(this.element);
    until.addEventListener("abort", () => observer.disconnect());
    onPreferencesChanged(again, until);
  }

  clear() {
    this.element.replaceChildren();
    this.cards.clear();
    this.piles.clear();
    this.#marked.clear();
    this.position = this.layout = null;
  }

  /** @param {Position} position */
  show(position, animate = true) {
    const [before, { game, table }] = [this.position, position];
    const { width, height } = this.#room ?? this.element.getBoundingClientRect();
    const layout = layOut(game, table, width, height, preference("leftHanded"));
    const redraw = layout.small !== this.layout?.small;
    [this.position, this.layout] = [position, layout];
    const { size, tall, small, places, spots } = layout;
    this.element.style.setProperty("--card", `${size}px`);
    this.element.style.setProperty("--tall", `${tall}px`);
    this.element.classList.toggle("small", small);
    this.element.classList.toggle("by-colour", !game.takes["2S"]?.includes("AS"));
    for (const place of places)
      this.#showPile(
        position,
        place,
        spots.findLast((it) => it.pile === place.pile),
      );

    const keys = new Set(spots.map((spot) => spot.key));
    const gone = [...this.cards.values()].filter(({ spot }) => !keys.has(spot.key));
    const stock = before && table.stock < before.table.stock && gone.find(({ spot }) => spot.pile.kind === "stock");
    for (const [index, spot] of spots.entries()) {
      const old = this.cards.get(spot.key);
      const left = spot.pile.kind === "stock" && spots[index + 1]?.pile !== spot.pile ? String(table.stock) : "";
      // A whole foundation's shadows would add up to a black border.
      const buried = spot.pile.kind === "foundation" && spots[index + 2]?.pile === spot.pile;
      const facts = [spot.x, spot.y, spot.z, spot.width, spot.sign, spot.covered, left, buried, small].join();
      if (old && this.#drawnFrom.get(old.element) === facts) {
        old.spot = spot;
        continue;
      }
      const from = old?.element.style.translate;
      const element = this.#showCard(spot, redraw);
      if (!element.classList.contains("dragged")) this.#drawnFrom.set(element, facts);
      if (spot.pile.kind === "stock") element.dataset.left = left;
      element.classList.toggle("buried", buried);
      if (!animate || !before || from === element.style.translate) continue;
      if (old && from) glide(element, from, { lifted: !samePlace(old.spot, spot) });
      else if (stock && spot.pile.kind === "column")
        glide(element, translation(stock.spot), { delay: spot.pile.index * 20 });
      else if (isKnown(spot)) replace(element, gone.find((it) => samePlace(it.spot, spot))?.element);
    }
    for (const { element, spot } of gone) {
      this.cards.delete(spot.key);
      element.remove();
    }
    if (animate && before && !won(before.table) && won(table)) {
      const kingsFirst = [...this.cards.values()].sort((one, other) => rankOf(other.spot.key) - rankOf(one.spot.key));
      celebrate(kingsFirst, { x: width - size, y: height - tall });
    }
  }

  /** Lets the cards that are showing arrive as if they were being dealt. */
  dealOut() {
    if (!this.layout) return;
    const { places, tall } = this.layout;
    const pack = places.find((it) => it.pile.kind === "stock") ?? { x: places[0].x, y: -tall };
    const dealt = [...this.cards.values()].filter(({ spot }) => spot.pile.kind !== "stock");
    dealt.sort((one, other) => one.spot.y - other.spot.y || one.spot.x - other.spot.x);
    for (const [index, { element }] of dealt.entries())
      glide(element, translation(pack), { delay: (index * DEALING_MS) / dealt.length, lifted: false });
  }

  /**
   * @param {string} kind
   * @param {string[]} keys Cards, and the names of piles.
   */
  mark(kind, keys) {
    for (const key of [...(this.#marked.get(kind) ?? []), ...keys])
      (this.cards.get(key)?.element ?? this.piles.get(key))?.classList.toggle(kind, keys.includes(key));
    this.#marked.set(kind, keys);
  }

  /** @type {(spots: Spot[], dx: number, dy: number) => void} They lie so far from their places until the next `show`. */
  drag(spots, dx, dy) {
    this.mark(
      "dragged",
      spots.map((spot) => spot.key),
    );
    for (const { key, x, y, z } of spots) {
      const element = this.cards.get(key)?.element;
      if (!element) continue;
      for (const animation of element.getAnimations()) animation.cancel();
      Object.assign(element.style, { translate: translation({ x: x + dx, y: y + dy }), zIndex: 200 + z });
      this.#drawnFrom.delete(element);
    }
  }

  /**
   * @param {Position} position
   * @param {Place} place
   * @param {Spot | undefined} last
   */
  #showPile(position, place, last) {
    const { pile } = place;
    const name = pileName(pile);
    let element = this.piles.get(name);
    if (!element) {
      const { fills_empty } = position.game;
      const onlyOneRank = pile.kind === "column" && fills_empty.every((card) => card[0] === fills_empty[0][0]);
      element = html(
        this.onPile ? "button" : "div",
        { class: "pile", "data-pile": name },
        "suit" in pile && suitSign(pile.suit, "watermark"),
        onlyOneRank && rankSign(fills_empty[0][0], "watermark rank"),
      );
      element.addEventListener("click", () => this.onPile?.(pile));
      this.piles.set(name, this.element.appendChild(element));
    }
    const cards = pile.kind === "stock" ? position.table.stock : cardsIn(position.table, pile);
    const facts = [place.x, place.y, last?.y, last?.z, cards].join();
    if (this.#drawnFrom.get(element) === facts) return;
    this.#drawnFrom.set(element, facts);
    element.style.translate = translation(place);
    element.style.setProperty("--fan", `${last ? last.y - place.y : 0}px`);
    if (this.onPile) element.ariaLabel = describePile(position, pile);
  }

  /**
   * @param {Spot} spot
   * @param {boolean} redraw
   */
  #showCard(spot, redraw) {
    const old = this.cards.get(spot.key);
    const known = isKnown(spot);
    const element =
      old?.element ??
      this.element.appendChild(
        html("div", {
          class: known ? `card suit-${spot.key[1]}` : "card back",
          "data-card": known && spot.card,
          "aria-hidden": "true",
        }),
      );
    if (known && (redraw || !old)) fill(element, face(spot.key, Boolean(this.layout?.small)));
    this.cards.set(spot.key, { element, spot });
    const { style, classList } = element;
    style.setProperty("--sign", `${spot.sign}px`);
    if (classList.contains("dragged")) return element;
    const narrow = spot.width !== this.layout?.size;
    Object.assign(style, { translate: translation(spot), zIndex: spot.z + 1, width: narrow ? `${spot.width}px` : "" });
    classList.toggle("narrow", narrow);
    classList.toggle("covered", spot.covered);
    return element;
  }
}

/** @type {(one: Spot, other: Spot) => boolean} */
const samePlace = (one, other) => one.z === other.z && pileName(one.pile) === pileName(other.pile);

/**
 * A card that the server has named takes over from its back, which may still be on its way from the stock.
 * @type {(card: HTMLElement, back: HTMLElement | undefined) => void}
 */
function replace(card, back) {
  if (back?.getAnimations().length) glide(card, getComputedStyle(back).translate);
  turnUp(card);
}
