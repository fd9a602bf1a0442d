// Today's dailies.

/** @import { DailyResult, DailyStatus } from "protocol" */
/** @import { Page } from "./frame.js" */
import { whyItDoesNotCount } from "../moderation/complaints.js";
import { query } from "../net/api.js";
import { client } from "../net/client.js";
import { begin } from "../table/new-game.js";
import { button, html, update } from "../ui/dom.js";
import { panel, shareBox } from "../ui/widgets.js";
import { dailySummary, span, titleOf } from "../ui/wording.js";
import { drawPage } from "./frame.js";

const REFRESH_MS = 60000;

/** @type {Page} */
export async function dailyPage(main, _, until) {
  const [lead, panels] = [html("p", { class: "lead" }), html("div", { class: "panels" })];
  let timer = 0;
  async function refresh() {
    const dailies = await query("dailies", { player: client.player?.id }).catch(() => query("dailies"));
    const date = new Date(dailies.date).toLocaleDateString(undefined, { dateStyle: "full", timeZone: "UTC" });
    update(
      lead,
      `${date}. One deal for everyone, one attempt, up to an hour. The next are in ${span(dailies.next_in_ms)}.`,
    );
    update(
      panels,
      dailies.games.map((status) => dailyPanel(status, dailies.date)),
    );
    refreshAfter(Math.min(dailies.next_in_ms, REFRESH_MS));
  }
  /** @param {number} ms */
  function refreshAfter(ms) {
    clearTimeout(timer);
    timer = setTimeout(() => until.aborted || document.hidden || refresh().catch(() => refreshAfter(5000)), ms);
  }
  await refresh();
  document.addEventListener("visibilitychange", () => refreshAfter(0), { signal: until });
  drawPage(main, until, "Dailies", [lead, panels]);
}

/** @type {(status: DailyStatus, date: string) => HTMLElement} */
function dailyPanel({ game, players, live, finish, rank, streak, best_streak, share, yesterday }, date) {
  const figures = [
    [players, players === 1 ? "Player" : "Players"],
    [streak, "Streak"],
    [best_streak, "Best"],
  ];
  return panel(
    titleOf(game),
    html(
      "div",
      { class: "figures" },
      figures.map(([value, name]) => html("p", {}, html("b", {}, value), " ", name)),
    ),
    finish && result("", game, { date, players, finish, rank, share: share ?? "" }),
    !finish && yesterday && result("Yesterday: ", game, yesterday),
    html(
      "div",
      { class: "row" },
      !finish && button(live ? "Resume" : "Play", () => begin({ type: "daily", game }), "primary"),
      html("a", { class: "button", href: `#/boards/${game}/daily` }, "Leaderboard"),
    ),
  );
}

/** @type {(when: string, game: string, result: DailyResult) => (HTMLElement | false)[]} */
const result = (when, game, it) => [
  html("p", {}, `${when}${dailySummary(it)}.`),
  whyItDoesNotCount(it.finish),
  shareBox(`Your ${titleOf(game)} result, to share`, it.share),
];
