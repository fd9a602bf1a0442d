// A rating after each duel. Across, it is laid out in percentages, so it fits any width without being measured.

/** @import { RatingPoint } from "protocol" */
import { fill, html, svg } from "../ui/dom.js";
import { language, t } from "../ui/language.js";
import { rating } from "../ui/wording.js";

/** On a large screen it stands beside the calendar, and is as tall. */
const HEIGHT = matchMedia("(width >= 700px) and (height >= 560px)").matches ? 320 : 170;
const TOP = 10;
/** The percentages of the width between which the line runs. The scale stands to its left. */
const [LEFT, RIGHT] = [13, 98];
const STEPS = [5, 10, 25, 50, 100, 250, 500, 1000];

/** @param {number} ms */
const dateOf = (ms) => new Date(ms).toLocaleDateString(language, { dateStyle: "medium" });

/** @param {number[]} values Three to five round numbers that take them all in. */
function scaleFor(values) {
  const [least, most] = [Math.min(...values), Math.max(...values)];
  const step = STEPS.find((it) => (most - least) / it <= 3) ?? 2500;
  const first = Math.floor(least / step);
  const length = Math.max(3, Math.ceil(most / step) - first + 1);
  return Array.from({ length }, (_, index) => (first + index) * step);
}

/** @param {RatingPoint[]} points At least two. */
export function ratingGraph(points) {
  const values = points.map((point) => point.rating);
  const [scale, last, peak] = [scaleFor(values), points.length - 1, Math.max(...values)];
  /** @param {number} index */
  const x = (index) => LEFT + (index / last) * (RIGHT - LEFT);
  /** @param {number} value */
  const y = (value) => TOP + (1 - (value - scale[0]) / (Math.max(...scale) - scale[0])) * (HEIGHT - 2 * TOP);
  const line = `M${values.map((value, index) => `${x(index)} ${y(value)}`).join("L")}`;
  const [dot, reading] = [svg("circle", { r: 4.5 }), html("p.reading")];

  /** @param {number} index */
  function pointAt(index) {
    const point = points[index];
    dot.setAttribute("cx", `${x(index)}%`);
    dot.setAttribute("cy", String(y(point.rating)));
    fill(
      reading,
      html("b", rating(point.rating, point.provisional)),
      html("small", dateOf(point.time)),
      html("small", t("Highest: {rating}", { rating: peak })),
    );
  }

  /** @param {PointerEvent} event */
  function follow({ clientX }) {
    const { left, width } = graph.getBoundingClientRect();
    const along = ((100 * (clientX - left)) / width - LEFT) / (RIGHT - LEFT);
    pointAt(Math.min(last, Math.max(0, Math.round(along * last))));
  }

  const graph = svg(
    "svg",
    {
      width: "100%",
      height: HEIGHT,
      role: "img",
      "aria-label": t("The rating has gone from {first} to {last}.", { first: values[0], last: values[last] }),
      pointerdown: follow,
      pointermove: follow,
      pointerleave: (event) => event.pointerType === "mouse" && pointAt(last),
    },
    scale.flatMap((value) => [
      svg("line", { x1: `${LEFT}%`, x2: `${RIGHT}%`, y1: y(value), y2: y(value) }),
      svg("text", { x: `${LEFT - 2}%`, y: y(value) + 4, "text-anchor": "end" }, value),
    ]),
    svg(
      "svg",
      { viewBox: `0 0 100 ${HEIGHT}`, preserveAspectRatio: "none" },
      svg("path", { class: "area", d: `${line}V${y(scale[0])}H${LEFT}z` }),
      svg("path", { class: "trace", d: line }),
    ),
    dot,
  );
  pointAt(last);
  const ends = [points[0], points[last]].map((point) => html("small", dateOf(point.time)));
  return html("div.rating-graph", reading, graph, html("p.ends", ends));
}
