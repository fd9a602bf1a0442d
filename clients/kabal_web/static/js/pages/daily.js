// Today's dailies.

/** @import { DailyStatus } from "protocol" */
/** @import { Page } from "./frame.js" */
import { query } from "../net/api.js";
import { client } from "../net/client.js";
import { begin } from "../table/new-game.js";
import { button, html } from "../ui/dom.js";
import { panel, shareBox } from "../ui/widgets.js";
import { counted, span, summary, titleOf } from "../ui/wording.js";
import { drawPage } from "./frame.js";

/** @type {Page} */
export async function dailyPage(main, _, until) {
  const dailies = await query("dailies", { player: client.player?.id }).catch(() => query("dailies"));
  const date = new Date(dailies.date).toLocaleDateString(undefined, { dateStyle: "full", timeZone: "UTC" });
  drawPage(main, until, "Dailies", [
    html(
      "p",
      { class: "lead" },
      `${date}. One deal for everyone, one attempt, up to an hour. The next are in ${span(dailies.next_in_ms)}.`,
    ),
    html("div", { class: "panels" }, dailies.games.map(dailyPanel)),
  ]);
}

/** @param {DailyStatus} status */
function dailyPanel({ game, players, live, finish, rank, streak, best_streak, share }) {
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
    finish && html("p", {}, `${summary(finish)}${rank ? `: rank ${rank} of ${counted(players, "player")}` : ""}.`),
    share && shareBox(`Your ${titleOf(game)} result, to share`, share),
    html(
      "div",
      { class: "row" },
      !finish && button(live ? "Resume" : "Play", () => begin({ type: "daily", game }), "primary"),
      html("a", { class: "button", href: `#/boards/${game}/daily` }, "Leaderboard"),
    ),
  );
}
