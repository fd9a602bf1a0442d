// Follows the pointer over the whole page: what it is holding down, and whether that is the second half of a double tap.

const DOUBLE_MS = 400;
const DOUBLE_PX = 16;
/** A release can go unseen, so a press is not believed for longer than this. */
const LONGEST_PRESS_MS = 1500;

/** @type {PointerEvent | null} */
let first = null;
/** @type {PointerEvent | null} */
let down = null;
let doubled = false;
/** @type {Set<() => void>} */
const listeners = new Set();

/** Whether the latest press came just after another in the same place, whatever lies there now. */
export const isSecondTap = () => doubled;

/** @param {Element} element Whether a button or link inside it is being held down. */
export function isPressed(element) {
  const recent = down && performance.now() - down.timeStamp < LONGEST_PRESS_MS;
  return Boolean(recent && down?.target instanceof Element && element.contains(down.target.closest("button, a")));
}

/** @param {() => void} listener It is called after the click, if there is one. */
export const onRelease = (listener) => void listeners.add(listener);

/** @param {PointerEvent} event */
const nearFirst = (event) =>
  first !== null && Math.hypot(event.clientX - first.clientX, event.clientY - first.clientY) <= DOUBLE_PX;

function release() {
  const released = down;
  setTimeout(() => {
    if (down === released) down = null;
    for (const listener of listeners) listener();
  });
}

addEventListener(
  "pointerdown",
  (event) => {
    doubled = nearFirst(event) && event.timeStamp - (first?.timeStamp ?? 0) < DOUBLE_MS;
    if (!doubled) first = event;
    down = event;
  },
  true,
);
addEventListener(
  "pointermove",
  (event) => {
    if (!nearFirst(event)) first = null;
  },
  true,
);
for (const type of ["pointerup", "pointercancel", "contextmenu"]) addEventListener(type, release, true);
// The click has found its button, so what it changes is drawn at once: a browser may hold the timer back for a frame.
addEventListener(
  "click",
  () => {
    down = null;
  },
  true,
);

/** @param {MouseEvent} event A button may go at the first tap, and leave a link, a field or text under the second. */
function ignoreSecondTap(event) {
  const afterButton = first?.target instanceof Element && first.target.closest("button");
  if (doubled && afterButton && event.detail > 0) event.preventDefault();
}

addEventListener("mousedown", ignoreSecondTap, true);
addEventListener("click", ignoreSecondTap, true);
