// How cards move. A card is always put in its place first and only seems to travel, so nothing waits for an animation.

/** @typedef {{x: number, y: number}} Point */

const GLIDE_MS = 170;
const EASE_OUT = "cubic-bezier(0.2, 0.7, 0.3, 1)";
const stillness = matchMedia("(prefers-reduced-motion: reduce)");

/** @param {Point} point */
export const translation = ({ x, y }) => `${x}px ${y}px`;

/** @type {(element: Element, frames: PropertyIndexedKeyframes | Keyframe[], timing: KeyframeAnimationOptions) => void} */
function animate(element, frames, timing) {
  if (!stillness.matches) element.animate(frames, timing);
}

/**
 * @param {HTMLElement} card
 * @param {string} from A value of `translate`.
 * @param {{delay?: number, lifted?: boolean}} how A lifted card passes over the others.
 */
export function glide(card, from, { delay = 0, lifted = true } = {}) {
  const timing = { duration: GLIDE_MS, delay, easing: EASE_OUT, fill: /** @type {const} */ ("backwards") };
  animate(card, { translate: [from, card.style.translate] }, timing);
  // Apart from the journey, which can then be drawn off the main thread.
  const above = Number(card.style.zIndex) + 100;
  if (lifted) animate(card, { zIndex: [above, above] }, timing);
}

/** @param {HTMLElement} card */
export const turnUp = (card) => animate(card, { scale: ["0.1 1", "1 1"] }, { duration: GLIDE_MS, easing: EASE_OUT });

/** @param {HTMLElement | undefined} card */
export const shake = (card) =>
  card && animate(card, { transform: [0, -5, 5, -3, 3, 0].map((x) => `translateX(${x}px)`) }, { duration: 300 });

/**
 * The cards leave the foundations one by one, go once round the table, and come home.
 * @type {(cards: {element: HTMLElement, spot: Point}[], far: Point) => void} `far` is the farthest that a card may lie.
 */
export function celebrate(cards, far) {
  const STEPS = 24;
  for (const [index, { element, spot }] of cards.entries()) {
    const start = Math.atan2(spot.y - far.y / 2, spot.x - far.x / 2);
    const round = Array.from({ length: STEPS + 1 }, (_, step) => {
      const angle = start + (2 * Math.PI * step) / STEPS;
      const point = { x: (far.x / 2) * (1 + Math.cos(angle)), y: (far.y / 2) * (1 + Math.sin(angle)) };
      return {
        translate: translation(point),
        rotate: `${(360 * step) / STEPS}deg`,
        offset: 0.08 + (0.84 * step) / STEPS,
      };
    });
    const home = { translate: translation(spot) };
    const frames = [{ ...home, rotate: "0deg" }, ...round, { ...home, rotate: "360deg" }];
    animate(element, frames, { duration: 2400, delay: GLIDE_MS + index * 40 });
  }
}
