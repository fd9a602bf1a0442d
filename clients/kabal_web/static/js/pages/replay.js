// A closed contest: every player's table side by side, on one timeline.

/** @import { Standing } from "protocol" */
/** @import { Page } from "./frame.js" */
import { query } from "../net/api.js";
import { knownPlayer } from "../net/identity.js";
import { reviewLink } from "../review/link.js";
import { replayedRun } from "../table/replayed-run.js";
import { chart } from "../ui/chart.js";
import { button, fill, html } from "../ui/dom.js";
import { t, tc } from "../ui/language.js";
import { nameTag, statusBadge, statusNotes } from "../ui/standings.js";
import { choiceAmong, slider } from "../ui/widgets.js";
import { clock, contestName, summary } from "../ui/wording.js";
import { drawPage } from "./frame.js";

/** @type {Page} */
export async function replayPage(main, [, contest], until, search) {
  const [player, tournament] = [search.get("player") ?? knownPlayer()?.id, search.get("tournament")];
  const state = await query("contest", { contest, player, tournament });
  const chosen = state.standings.filter((it) => it.run === search.get("run"));
  const shown = chosen.length ? chosen : state.standings;
  const boards = await Promise.all(shown.map((standing, index) => board(standing, index, until)));
  const duration = Math.max(1000, ...boards.map((it) => it.ms));
  const moments = [...new Set([0, duration, ...boards.flatMap((it) => it.points.map(([ms]) => ms))])].sort(
    (a, b) => a - b,
  );
  const graph = chart(boards, duration, Math.min(1100, main.clientWidth - 64));
  const time = html("b.time");
  const timeline = slider(t("Time"), duration, seek);
  const [speedLabel, speed] = choiceAmong(t("Speed"), [1, 2, 4, 8, 16], (it) => `${it}×`, 4);
  const toggle = button(tc("replay", "Play"), () => (playing ? pause() : play()), "primary");
  let [now, playing] = [0, 0];

  /** @param {number} ms */
  function seek(ms) {
    now = Math.min(ms, duration);
    timeline.value = String(now);
    timeline.ariaValueText = time.textContent = clock(now);
    graph.pointAt(now);
    for (const it of boards) it.showAt(now);
    if (now === duration) pause();
  }
  function play() {
    if (now === duration) seek(0);
    playing = setInterval(() => seek(now + 50 * Number(speed.value)), 50);
    fill(toggle, tc("replay", "Pause"));
  }
  function pause() {
    clearInterval(playing);
    playing = 0;
    fill(toggle, tc("replay", "Play"));
  }
  until.addEventListener("abort", pause);
  const back = button(tc("replay", "Back"), () => seek(moments.findLast((ms) => ms < now) ?? 0));
  const next = button(tc("replay", "Next"), () => seek(moments.find((ms) => ms > now) ?? duration));
  for (const step of [back, next]) step.dataset.repeats = "";
  const whole = `#/replay/${contest}${tournament ? `?tournament=${tournament}` : ""}`;
  drawPage(main, until, { heading: contestName(state), kind: "wide" }, [
    shown.length < state.standings.length && html("p", html("a", { href: whole }, t("Show the others beside it"))),
    state.kind === "daily" && html("p.faint", t("A daily shows its first 20 players, and your own run.")),
    ...statusNotes(shown),
    html(
      "div.replays",
      boards.map((it) => it.element),
    ),
    html("div.panel", graph.element),
    html("div.panel.timeline", html("div.row", timeline, time), html("div.row", toggle, back, next, speedLabel)),
  ]);
  seek(0);
}

/**
 * @param {Standing} standing
 * @param {number} index
 * @param {AbortSignal} until
 */
async function board(standing, index, until) {
  const { address, element, points, showMove } = await replayedRun(standing.run, until);
  const caption = html(
    "figcaption",
    html("span", { class: `swatch player-${index % 6}` }),
    html("b", `${standing.rank}. `, nameTag(standing, standing.player)),
    statusBadge(standing),
    html("span.faint", summary(standing)),
    html(
      "span.run-links",
      reviewLink(standing.contest, standing.run, ""),
      html("a", { href: address, download: `${standing.run}.json` }, t("Save")),
    ),
  );
  return {
    element: html("figure", caption, element),
    ms: standing.ms,
    points,
    /** @param {number} ms */
    showAt: (ms) => showMove(ms ? points.findLastIndex(([when]) => when <= ms) + 1 : 0),
  };
}
