// Taps and drags, by mouse, pen or finger. They act on where cards belong, even while those are still gliding there.

/** @import { Controls } from "./controls.js" */
/** @import { Place, Spot } from "./layout.js" */
/** @import { TableView } from "./table-view.js" */
import { TURNING } from "../game/cards.js";
import { allows } from "../game/rules.js";
import { isSecondTap } from "../ui/presses.js";
import { moveTo } from "./controls.js";
import { landingOf } from "./marks.js";
import { pileName } from "./table-view.js";

const DRAG_FROM_PX = 6;

/** @type {(view: TableView, currentControls: () => Controls | null) => void} */
export function followPointer(view, currentControls) {
  const { element } = view;
  /** @type {{id: number, x: number, y: number, spots: Spot[], dragging: boolean} | null} */
  let grip = null;

  element.addEventListener("pointerdown", (event) => {
    const box = element.getBoundingClientRect();
    const [x, y, layout] = [event.clientX - box.x, event.clientY - box.y, view.layout];
    if (grip || event.button || !layout || !currentControls() || isSimulated(event)) return;
    const spot = layout.spots.findLast(
      (it) => x >= it.x && x <= it.x + it.width && y >= it.y && y <= it.y + layout.tall,
    );
    if (!spot) return;
    const spots = layout.spots.filter((it) => pileName(it.pile) === pileName(spot.pile) && it.z >= spot.z);
    grip = { id: event.pointerId, x: event.clientX, y: event.clientY, spots, dragging: false };
    element.setPointerCapture(event.pointerId);
  });

  // A pile that a click had focused would take the next Space for itself.
  element.addEventListener("mousedown", (event) => {
    event.preventDefault();
    element.closest("main")?.focus({ preventScroll: true });
  });

  element.addEventListener("pointermove", (event) => {
    if (grip?.id !== event.pointerId || !grip.spots[0].card || grip.spots[0].card === TURNING) return;
    const [dx, dy] = [event.clientX - grip.x, event.clientY - grip.y];
    grip.dragging ||= Math.hypot(dx, dy) > DRAG_FROM_PX;
    if (!grip.dragging) return;
    view.drag(grip.spots, dx, dy);
    const [move, { position }] = [targetOf(view, grip.spots[0], dx, dy), view];
    view.mark("target", move && position && allows(position, move) ? [landingOf(position.table, move)] : []);
  });

  /** @param {PointerEvent} event */
  function release(event) {
    if (grip?.id !== event.pointerId) return;
    const [{ spots, dragging, x, y }, controls] = [grip, currentControls()];
    grip = null;
    view.mark("dragged", []);
    view.mark("target", []);
    if (event.type === "pointerup" && !dragging && !isSecondTap()) controls?.tap(spots[0].pile, spots[0].card);
    else if (event.type === "pointerup" && dragging) {
      const target = targetOf(view, spots[0], event.clientX - x, event.clientY - y);
      if (target) controls?.play(target);
    }
    if (dragging && view.position) view.show(view.position);
  }
  element.addEventListener("pointerup", release);
  element.addEventListener("pointercancel", release);
}

/**
 * A screen reader presses a pile's button through the cards that lie on it, which no real pointer can.
 * @param {PointerEvent} event
 */
const isSimulated = ({ target, clientX, clientY }) =>
  target instanceof Element && target.matches(".pile") && !target.contains(document.elementFromPoint(clientX, clientY));

/**
 * Of the piles that the card touches, the nearest one that takes it; or else the nearest, which will say why not.
 * @type {(view: TableView, spot: Spot, dx: number, dy: number) => string | undefined}
 */
function targetOf({ layout, position }, spot, dx, dy) {
  if (!layout || !position) return undefined;
  const [x, y] = [spot.x + (spot.width - layout.size) / 2 + dx, spot.y + dy];
  /** @param {Place} place */
  const aside = (place) => Math.max(0, Math.abs(place.x - x) - place.margin);
  const touched = layout.places
    .filter(
      (it) => it.pile.kind !== "stock" && aside(it) < layout.size && y > it.y - layout.tall && y < it.y + it.reach,
    )
    .map((it) => ({
      pile: it.pile,
      distance: Math.hypot(aside(it), it.reach === Infinity ? Math.max(0, it.y - y) : it.y - y),
    }))
    .sort((one, other) => one.distance - other.distance);
  if (!touched.length || pileName(touched[0].pile) === pileName(spot.pile)) return undefined;
  const moves = touched.map(({ pile }) => moveTo(spot.key, pile));
  return moves.find((move) => allows(position, move)) ?? moves[0];
}
