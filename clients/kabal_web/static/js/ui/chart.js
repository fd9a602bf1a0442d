// Cards on the foundations against time: one stepped line for each player.

import { svg } from "./dom.js";
import { t } from "./language.js";
import { clock } from "./wording.js";

const HEIGHT = 130;
const MARGIN = { left: 28, right: 22, top: 8, bottom: 24 };

/**
 * @param {{points: [number, number][], ms: number}[]} tracks
 * @param {number} duration
 * @param {number} width
 */
export function chart(tracks, duration, width) {
  /** @param {number} ms */
  const x = (ms) => MARGIN.left + (ms / duration) * (width - MARGIN.left - MARGIN.right);
  /** @param {number} cards */
  const y = (cards) => MARGIN.top + (1 - cards / 52) * (HEIGHT - MARGIN.top - MARGIN.bottom);
  const step =
    1000 * ([1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 1800].find((it) => duration / it / 1000 <= width / 80) ?? 14400);
  const times = Array.from({ length: Math.floor(duration / step) + 1 }, (_, index) => index * step);
  const cursor = svg("line", { class: "cursor", y1: y(52), y2: y(0) });
  const element = svg(
    "svg",
    {
      class: "chart",
      viewBox: `0 0 ${width} ${HEIGHT}`,
      role: "img",
      "aria-label": t("Each player's cards on the foundations against time"),
    },
    [0, 13, 26, 39, 52].flatMap((cards) => [
      svg("line", { x1: x(0), x2: x(duration), y1: y(cards), y2: y(cards) }),
      svg("text", { x: x(0) - 6, y: y(cards) + 4, "text-anchor": "end" }, cards),
    ]),
    times.map((ms) => svg("text", { x: x(ms), y: HEIGHT - 6, "text-anchor": "middle" }, clock(ms))),
    tracks.map(({ points, ms }, index) => {
      const steps = points.map(([when, cards]) => `H${x(when)}V${y(cards)}`).join("");
      return svg("path", { class: `player-${index % 6}`, d: `M${x(0)} ${y(0)}${steps}H${x(ms)}` });
    }),
    cursor,
  );
  /** @param {number} ms */
  function pointAt(ms) {
    for (const end of ["x1", "x2"]) cursor.setAttribute(end, String(x(ms)));
  }
  return { element, pointAt };
}
