// Where a run's time went, beside a rival's on the same deal.

/** @import { Ghost, Player, Standing } from "protocol" */
/** @import { PlayedRun } from "../table/replayed-run.js" */
import { query } from "../net/api.js";
import { fetchRun } from "../table/replayed-run.js";
import { chart } from "../ui/chart.js";
import { attempt, button, fill, html } from "../ui/dom.js";
import { language, t } from "../ui/language.js";
import { nameTag } from "../ui/standings.js";
import { choice, grid, panel } from "../ui/widgets.js";
import { clock } from "../ui/wording.js";
import { moveName } from "./wording.js";

/** @typedef {{player: Player, points: [number, number][], ms: number}} Track Cards home against time. */

const STAGE = 13;
const PAUSES_SHOWN = 3;
const CHART_WIDTH = 340;

/** @type {(ms: number, signDisplay?: "auto" | "exceptZero") => string} */
const seconds = (ms, signDisplay = "auto") =>
  new Intl.NumberFormat(language, {
    style: "unit",
    unit: "second",
    unitDisplay: "narrow",
    maximumFractionDigits: ms < 10_000 && ms > -10_000 ? 1 : 0,
    signDisplay,
  }).format(ms / 1000);

/**
 * @param {PlayedRun} own
 * @param {Ghost[]} ghosts
 * @param {(position: number) => void} show
 */
export function timePanel(own, ghosts, show) {
  const [chooser, comparison] = [html("div.stack"), html("div.stack")];
  let [now, wanted] = [0, ""];
  let graph = compare([trackOf(own), ...ghosts.slice(0, 1).map((it) => ({ player: it, points: it.track, ms: it.ms }))]);

  /** @param {Track[]} tracks */
  function compare(tracks) {
    const drawn = chart(tracks, Math.max(1000, ...tracks.map((it) => it.ms)), CHART_WIDTH);
    const names = tracks.map(({ player }, index) =>
      html("li", html("span", { class: `swatch player-${index}` }), nameTag(player)),
    );
    fill(comparison, html("ul.key", html("li", t("Cards home")), names), drawn.element, stages(tracks));
    drawn.pointAt(now);
    return drawn;
  }
  /** @param {string} run */
  async function compareWith(run) {
    wanted = run;
    const rival = await fetchRun(run);
    if (wanted === run) graph = compare([own, rival].map(trackOf));
  }
  attempt(async () => {
    const rivals = await rivalsOf(own);
    const [label, select] = choice(
      t("Compare with"),
      rivals.map((it) => [it.run, `${it.rank}. ${it.name}`]),
    );
    select.addEventListener("change", () => attempt(() => compareWith(select.value)));
    if (rivals.length > 1) fill(chooser, label);
    if (rivals.length) await compareWith(rivals[0].run);
  });
  return {
    element: panel(t("Where the time went"), chooser, comparison, ...pauses(own, show)),
    /** @param {number} position */
    pointAt(position) {
      now = own.points[position - 1]?.[0] ?? 0;
      graph.pointAt(now);
    },
  };
}

/** @type {(run: PlayedRun) => Track} */
const trackOf = ({ points, replay }) => ({ player: replay.player, points, ms: replay.ms });

/** @type {(own: PlayedRun) => Promise<Standing[]>} The best first. */
const rivalsOf = async ({ replay }) =>
  (await query("contest", { contest: replay.contest })).standings.filter((it) => it.run !== replay.run);

/** @param {Track[]} runs How long each took over each quarter of the pack. */
function stages(runs) {
  /** @type {(run: Track, cards: number) => number} NaN if it never had so many home. */
  const reached = ({ points }, cards) => (cards ? (points.find(([, home]) => home >= cards)?.[0] ?? Number.NaN) : 0);
  const rows = [0, 1, 2, 3].flatMap((stage) => {
    const took = runs.map((run) => reached(run, (stage + 1) * STAGE) - reached(run, stage * STAGE));
    if (took.every(Number.isNaN)) return [];
    const behind = took[0] - took[1];
    return [
      [
        `${stage * STAGE + 1}–${(stage + 1) * STAGE}`,
        ...took.map((ms) => (Number.isNaN(ms) ? "–" : clock(ms))),
        !Number.isNaN(behind) && html("span", { class: behind > 0 ? "loss" : "gain" }, seconds(behind, "exceptZero")),
      ],
    ];
  });
  const heading = [t("Cards"), ...runs.map((it) => it.player.name), t("Gap")];
  return rows.length > 0 && grid(t("The time for each 13 cards"), heading, rows, (it) => it);
}

/** @type {(own: PlayedRun, show: (position: number) => void) => (HTMLElement | false)[]} */
function pauses({ moves, points, positions }, show) {
  const all = points.map(([ms], index) => ({ index, ms: ms - (points[index - 1]?.[0] ?? 0) }));
  const kept = new Set();
  for (let position = positions[moves.length]; position.before; position = position.before) kept.add(position);
  const undone = all.filter(
    ({ index }) => ["undo", "restart"].includes(moves[index]) || !kept.has(positions[index + 1]),
  );
  const longest = all.toSorted((one, other) => other.ms - one.ms).slice(0, PAUSES_SHOWN);
  return [
    html("h3", t("The longest pauses")),
    html(
      "div.moments",
      longest.map(({ index, ms }) =>
        button(
          [t("Move {number}: {move}", { number: index + 1, move: moveName(moves[index]) }), html("b", seconds(ms))],
          () => show(index),
        ),
      ),
    ),
    undone.length > 0 &&
      html(
        "p",
        t("Moves that were taken back cost {time}.", { time: seconds(undone.reduce((sum, it) => sum + it.ms, 0)) }),
      ),
  ];
}
