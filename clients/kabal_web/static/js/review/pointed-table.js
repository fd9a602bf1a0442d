// A table that is only looked at, with arrows for the moves that the review speaks of.

/** @import { Position } from "../game/rules.js" */
import { landingOf } from "../table/marks.js";
import { pileName, TableView } from "../table/table-view.js";
import { fill, html, svg } from "../ui/dom.js";

/** @typedef {{move: string, kind: "played" | "losing" | "better"}} Pointer */
/** @typedef {{x: number, y: number}} Point */

export class PointedTable {
  /** @type {Pointer[]} */
  #pointers = [];
  #arrows = svg("svg", { class: "arrows", "aria-hidden": "true" });

  /** @param {AbortSignal} until */
  constructor(until) {
    this.view = new TableView(until);
    this.view.element.append(this.#arrows);
    this.element = html("div.felt", this.view.element);
    // It was made after the view's own, so it is called once the cards have their new places.
    const observer = new ResizeObserver(() => this.#point());
    observer.observe(this.view.element);
    until.addEventListener("abort", () => observer.disconnect());
  }

  /** @type {(position: Position, pointers: Pointer[]) => void} */
  show(position, pointers) {
    if (position !== this.view.position) this.view.show(position);
    this.#pointers = pointers.filter(({ move }) => move !== "undo" && move !== "restart");
    this.#point();
  }

  #point() {
    const { position, layout } = this.view;
    if (!position || !layout) return;
    /** @param {Pointer["kind"]} kind */
    const lifted = (kind) => this.#pointers.flatMap((it) => (it.kind === kind ? [it.move.slice(0, 2)] : []));
    this.view.mark("refused", lifted("losing"));
    this.view.mark("hinted", lifted("better"));
    const width = Math.max(4, layout.size / 11);
    fill(
      this.#arrows,
      this.#pointers.map(({ move, kind }) => {
        const landing = this.#middleOf(landingOf(position.table, move));
        // The stock deals downwards, onto the columns.
        const [from, to] =
          move === "deal"
            ? [
                landing,
                { x: landing.x + layout.size * (layout.mirrored ? -0.7 : 0.7), y: landing.y + layout.tall * 0.7 },
              ]
            : [this.#middleOf(move.slice(0, 2)), landing];
        return arrow(from, to, width, kind);
      }),
    );
  }

  /** @type {(key: string) => Point} Of what shows of a card, or of a pile. */
  #middleOf(key) {
    const { size, tall, places, spots } = /** @type {NonNullable<TableView["layout"]>} */ (this.view.layout);
    const index = spots.findIndex((it) => it.key === key);
    const { x, y, pile } = spots[index] ?? places.find((it) => pileName(it.pile) === key) ?? places[0];
    const covering = index >= 0 && spots.find((it) => it.pile === pile && it.y > y);
    return { x: x + (spots[index]?.width ?? size) / 2, y: y + (covering ? (covering.y - y) / 2 : tall * 0.62) };
  }
}

/** @type {(from: Point, to: Point, width: number, kind: string) => SVGElement} */
function arrow(from, to, width, kind) {
  const [across, down] = [to.x - from.x, to.y - from.y];
  const [length, half] = [Math.hypot(across, down), width / 2];
  const neck = length - width * 3;
  return svg(
    "g",
    { class: kind, transform: `translate(${from.x} ${from.y}) rotate(${(Math.atan2(down, across) * 180) / Math.PI})` },
    svg("path", { class: "shaft", d: `M0 ${-half}H${neck}V${half}H0A${half} ${half} 0 0 1 0 ${-half}Z` }),
    svg("path", { d: `M${neck} ${-width * 1.8}L${length} 0L${neck} ${width * 1.8}Z` }),
  );
}
