// How long each move took, as bars on a logarithmic scale.

/** @import { Sign } from "protocol" */
import { svg } from "../ui/dom.js";
import { language, t } from "../ui/language.js";

const HEIGHT = 190;
const MARGIN = { left: 48, right: 14, top: 8, bottom: 24 };
const [SHORTEST_MS, LONGEST_MS] = [3, 200_000];
/** @type {[number, string][]} */
const TICKS = [
  [10, `${(0.01).toLocaleString(language)} s`],
  [100, `${(0.1).toLocaleString(language)} s`],
  [1000, "1 s"],
  [10_000, "10 s"],
  [100_000, "100 s"],
];

/** @param {number[]} times When each move arrived. */
export const gapsOf = (times) => times.map((ms, index) => ms - (times[index - 1] ?? 0));

/**
 * @param {number[]} gaps
 * @param {Sign[]} signs The moves that they are about are shaded.
 * @param {number} width
 * @param {(move: number) => void} choose
 */
export function moveChart(gaps, signs, width, choose) {
  const span = width - MARGIN.left - MARGIN.right;
  /** @param {number} moves */
  const x = (moves) => MARGIN.left + (moves / gaps.length) * span;
  /** @param {number} ms */
  function y(ms) {
    const share = Math.log(Math.max(ms, 1.4 * SHORTEST_MS) / SHORTEST_MS) / Math.log(LONGEST_MS / SHORTEST_MS);
    return MARGIN.top + (1 - Math.min(share, 1)) * (HEIGHT - MARGIN.top - MARGIN.bottom);
  }
  const floor = HEIGHT - MARGIN.bottom;
  const step = [1, 5, 10, 20, 50, 100, 200, 500, 1000].find((it) => gaps.length / it <= span / 45) ?? 5000;
  const bars = gaps.map((ms, index) => `M${x(index + 0.1)} ${floor}V${y(ms)}H${x(index + 0.9)}V${floor}Z`);
  const cursor = svg("line", { class: "cursor", y1: MARGIN.top, y2: floor, visibility: "hidden" });
  /** @param {PointerEvent} event */
  function pointerdown({ clientX }) {
    const box = element.getBoundingClientRect();
    const moves = ((((clientX - box.left) / box.width) * width - MARGIN.left) / span) * gaps.length;
    choose(Math.max(0, Math.min(gaps.length, Math.ceil(moves))));
  }
  const element = svg(
    "svg",
    {
      class: "chart move-times",
      viewBox: `0 0 ${width} ${HEIGHT}`,
      role: "img",
      "aria-label": t("How long each move took"),
      pointerdown,
    },
    signs.map(
      ({ moves, strength }) =>
        moves &&
        strength !== "none" &&
        svg("rect", {
          class: strength,
          x: x(moves[0] - 1),
          width: x(moves[1]) - x(moves[0] - 1),
          y: MARGIN.top,
          height: floor - MARGIN.top,
        }),
    ),
    TICKS.flatMap(([ms, label]) => [
      svg("line", { x1: x(0), x2: x(gaps.length), y1: y(ms), y2: y(ms) }),
      svg("text", { x: x(0) - 6, y: y(ms) + 4, "text-anchor": "end" }, label),
    ]),
    Array.from({ length: Math.floor(gaps.length / step) }, (_, index) => (index + 1) * step).map((move) =>
      svg("text", { x: x(move - 0.5), y: HEIGHT - 6, "text-anchor": "middle" }, move),
    ),
    svg("path", { d: bars.join("") }),
    cursor,
  );
  /** @param {number} move */
  function pointAt(move) {
    for (const end of ["x1", "x2"]) cursor.setAttribute(end, String(x(move - 0.5)));
    cursor.setAttribute("visibility", move ? "visible" : "hidden");
  }
  return { element, pointAt };
}
