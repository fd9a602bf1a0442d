// Today's dailies, and the calendar of past ones.

/** @import { DailyResult, DailyStatus } from "protocol" */
/** @import { Page } from "./frame.js" */
import { whyItDoesNotCount } from "../moderation/complaints.js";
import { games, query } from "../net/api.js";
import { client } from "../net/client.js";
import { DailyCalendar } from "../profile/calendar.js";
import { reviewLink } from "../review/link.js";
import { begin, chosenGame } from "../table/new-game.js";
import { button, html, linkButton, svg, update } from "../ui/dom.js";
import { GRADES, gradeBadge } from "../ui/grades.js";
import { t } from "../ui/language.js";
import { said } from "../ui/server-words.js";
import { definitions, figures, panel, shareBox } from "../ui/widgets.js";
import { dailySummary, span, titleOf, utcDate } from "../ui/wording.js";
import { drawPage } from "./frame.js";

const REFRESH_MS = 60000;

/** @type {Page} */
export async function dailyPage(main, _, until) {
  const [lead, panels] = [html("p.lead"), html("div.panels")];
  const [calendar, tabs] = [new DailyCalendar(client.player?.id), html("div.pills")];
  let timer = 0;
  async function refresh() {
    const dailies = await query("dailies", { player: client.player?.id }).catch(() => query("dailies"));
    const values = { date: utcDate(dailies.date, { dateStyle: "full" }), time: span(dailies.next_in_ms) };
    update(lead, t("{date}. One deal for everyone, one attempt, up to an hour. The next are in {time}.", values));
    update(
      panels,
      dailies.games.map((status) => dailyPanel(status, dailies.date)),
    );
    if (calendar.shown && calendar.shown.today !== dailies.date) await showCalendar(calendar.shown.game);
    refreshAfter(Math.min(dailies.next_in_ms, REFRESH_MS));
  }
  /** @param {number} ms */
  function refreshAfter(ms) {
    clearTimeout(timer);
    timer = setTimeout(() => until.aborted || document.hidden || refresh().catch(() => refreshAfter(5000)), ms);
  }
  /** @param {string} game @param {string} [month] */
  async function showCalendar(game, month) {
    await calendar.show(game, month);
    /** @param {string} id */
    const tab = (id) =>
      button(titleOf(id), () => showCalendar(id, calendar.shown?.month), "", {
        "aria-pressed": String(id === calendar.shown?.game),
      });
    update(tabs, [...games.keys()].map(tab));
  }
  await Promise.all([refresh(), showCalendar(chosenGame())]);
  document.addEventListener("visibilitychange", () => refreshAfter(0), { signal: until });
  const past = panel(
    t("Past dailies"),
    html("p.faint", t("Missed a day? Pick it, and play it unranked.")),
    tabs,
    calendar.element,
  );
  const more = html("div.profile-panels", past, aboutGrades());
  drawPage(main, until, { heading: t("Dailies"), kind: "dailies" }, [lead, panels, more]);
}

/** @type {(status: DailyStatus, date: string) => HTMLElement} */
function dailyPanel(
  { game, grade, players, live, finish, rank, streak, best_streak, share, share_phrase, yesterday },
  date,
) {
  const counts = [
    [players, players === 1 ? t("Player") : t("Players")],
    [streak, t("Streak")],
    [best_streak, t("Longest streak")],
  ];
  return html(
    "section.panel.daily",
    html("div.cover", html("h2", titleOf(game)), gradeBadge(grade), fan(finish?.outcome === "won")),
    html("div.figures", figures(counts)),
    finish && result(game, { date, players, finish, rank, share: share ?? "", share_phrase }, false),
    !finish && yesterday && result(game, yesterday, true),
    html(
      "div.row",
      !finish && button(live ? t("Resume") : t("Play"), () => begin({ type: "daily", game }), "primary"),
      finish && finish.moves > 0 && reviewLink(finish.contest, finish.run),
      linkButton(t("Leaderboard"), `#/boards/${game}/daily`),
    ),
  );
}

/** @type {(game: string, result: DailyResult, yesterday: boolean) => (HTMLElement | false)[]} */
function result(game, it, yesterday) {
  const review = yesterday && it.finish.moves > 0 && reviewLink(it.finish.contest, it.finish.run, "");
  return [
    html(
      "p",
      yesterday ? t("Yesterday: {result}.", { result: dailySummary(it) }) : `${dailySummary(it)}.`,
      " ",
      review,
    ),
    whyItDoesNotCount(it.finish),
    shareBox(t("Your {game} result, to share", { game: titleOf(game) }), said(it.share_phrase)),
  ];
}

/** @param {boolean} won Three cards face down, of which the last has turned up to show a tick if the daily is won. */
function fan(won) {
  /** @type {(turn: number, faceUp?: boolean) => SVGElement} */
  const card = (turn, faceUp) =>
    svg(
      "g",
      { transform: `rotate(${turn} 55 110)`, class: faceUp && "face-up" },
      svg("rect", { x: 32, y: 12, width: 46, height: 66, rx: 5 }),
      svg("rect", { x: 36, y: 16, width: 38, height: 58, rx: 2.5, class: "back" }),
      svg("path", { d: faceUp ? "M44 44l8 8 15-18" : "M55 30l9 14-9 14-9-14z" }),
    );
  return svg(
    "svg",
    { viewBox: "0 0 110 72", class: "card-fan", "aria-hidden": "true" },
    card(-17),
    card(0),
    card(17, won),
  );
}

function aboutGrades() {
  const meanings = {
    easy: t("Even hasty play gets half of the cards home."),
    medium: t("Hasty play gets going, but it takes a plan to finish."),
    hard: t("Hasty play is stuck with fewer than ten cards home."),
  };
  return panel(
    t("What the grades mean"),
    html("p.faint", t("Every daily can be won. The server grades it by playing it hastily twelve times.")),
    html("dl.grade-meanings", definitions(GRADES.map((grade) => [gradeBadge(grade), meanings[grade]]))),
  );
}
