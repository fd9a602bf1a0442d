// A month of one game's dailies. A day opens to show its result, and to be played.

import { query } from "../net/api.js";
/** @import { Calendar, CalendarDay } from "protocol" */
import { client } from "../net/client.js";
import { reviewLink } from "../review/link.js";
import { begin } from "../table/new-game.js";
import { dialog } from "../ui/dialogs.js";
import { button, html, linkButton, update } from "../ui/dom.js";
import { gradeBadge, gradeBars, gradedDeal, knownGrade } from "../ui/grades.js";
import { t, tn } from "../ui/language.js";
import { dailySummary, titleOf, utcDate } from "../ui/wording.js";

/** @type {(month: string, by: number) => string} */
function monthAfter(month, by) {
  const first = new Date(`${month}-01`);
  first.setUTCMonth(first.getUTCMonth() + by);
  return first.toISOString().slice(0, 7);
}

const markWords = () => ({
  won: t("Won"),
  lost: t("Played"),
  late: t("Won unranked"),
  open: t("Not played"),
});

/** @type {(day: CalendarDay) => keyof ReturnType<typeof markWords>} */
function markOf({ finish, unranked }) {
  if (finish?.outcome === "won" && finish.status === "ok") return "won";
  if (unranked === "won") return "late";
  return finish || unranked ? "lost" : "open";
}

export class DailyCalendar {
  element = html("div.calendar");
  /** @type {Calendar | null} */
  shown = null;
  #player;
  #requests = 0;

  /** @param {string | undefined} player The id of the one whose results it shows. */
  constructor(player) {
    this.#player = player;
  }

  /** @param {string} game @param {string} [month] Resolves once it is drawn. Of two that overlap, the later wins. */
  async show(game, month) {
    const request = ++this.#requests;
    const calendar = await query("calendar", { player: this.#player, game, month });
    if (request !== this.#requests) return;
    this.shown = calendar;
    update(this.element, this.#heading(calendar), this.#days(calendar), this.#legend());
  }

  get #own() {
    return this.#player === client.player?.id;
  }

  /** @param {Calendar} calendar */
  #heading({ game, month, first_month, today, days }) {
    /** @type {(sign: string, label: string, by: number, last: string) => HTMLElement} */
    const turn = (sign, label, by, last) =>
      button(sign, () => month !== last && this.show(game, monthAfter(month, by)), "", {
        "aria-label": label,
        "aria-disabled": String(month === last),
        "data-repeats": true,
      });
    const won = days.filter((day) => markOf(day) === "won").length;
    const tally = tn("{won} of {count} daily won", "{won} of {count} dailies won", days.length, { won });
    return html(
      "div.month",
      turn("‹", t("The month before"), -1, first_month),
      html(
        "p",
        { "aria-live": "polite" },
        html("b", utcDate(`${month}-01`, { month: "long", year: "numeric" })),
        " ",
        html("small", days.length ? tally : t("No dailies this month")),
      ),
      turn("›", t("The month after"), 1, today.slice(0, 7)),
    );
  }

  /** @param {Calendar} calendar Weeks begin on Monday, as those of the leaderboards do. */
  #days(calendar) {
    const first = new Date(`${calendar.month}-01`);
    const [year, month, blanks] = [first.getUTCFullYear(), first.getUTCMonth(), (first.getUTCDay() + 6) % 7];
    const length = new Date(Date.UTC(year, month + 1, 0)).getUTCDate();
    const weekdays = Array.from({ length: 7 }, (_, index) =>
      html(
        "small",
        { "aria-hidden": "true" },
        utcDate(Date.UTC(year, month, 1 - blanks + index), { weekday: "short" }),
      ),
    );
    const cells = Array.from({ length }, (_, index) => {
      const day = calendar.days.find((it) => Number(it.date.slice(8)) === index + 1);
      return day ? this.#day(calendar, day) : html("span.day", { "aria-hidden": "true" }, index + 1);
    });
    const before = Array.from({ length: blanks }, () => html("span"));
    return html("div.days", weekdays, before, cells);
  }

  /** @param {Calendar} calendar @param {CalendarDay} day */
  #day(calendar, day) {
    const [mark, grade] = [markOf(day), knownGrade(day.grade)];
    const label = [utcDate(day.date), grade && gradedDeal(grade), markWords()[mark]];
    const contents = [Number(day.date.slice(8)), grade && gradeBars(grade)];
    return button(contents, () => openDay(calendar, day, this.#own), `day ${mark}`, {
      "aria-label": label.filter(Boolean).join(", "),
      "aria-current": day.date === calendar.today && "date",
    });
  }

  #legend() {
    const marks = Object.entries(markWords()).filter(([mark]) => mark !== "open" && (this.#own || mark !== "late"));
    return html(
      "ul.legend",
      { "aria-hidden": "true" },
      marks.map(([mark, words]) => html("li", html("span", { class: `day ${mark}` }), words)),
      html("li", gradeBars("medium"), t("Grade")),
    );
  }
}

/** @type {(calendar: Calendar, day: CalendarDay, own: boolean) => Promise<unknown>} */
function openDay({ game, today }, { date, grade, closed, players, finish, rank, unranked }, own) {
  const crowd = tn("{count} player is on its board.", "{count} players are on its board.", players);
  const body = [
    html("p.row.about-day", html("b", titleOf(game)), gradeBadge(grade)),
    html("p", finish ? `${dailySummary({ finish, rank, players })}.` : crowd),
    finish && finish.status !== "ok" && html("p.loss", t("That run does not count.")),
    unranked && html("p", unranked === "won" ? t("You have won it unranked.") : t("You have tried it unranked.")),
    closed && html("p.faint", t("You can play it as often as you like. It changes no rank or streak.")),
    !closed && date < today && html("p.faint", t("It can be played unranked from 01:00 UTC.")),
    html(
      "p.row",
      linkButton(t("Leaderboard"), `#/boards/${game}/daily?date=${date}`),
      finish && finish.moves > 0 && reviewLink(finish.contest, finish.run),
    ),
  ];
  const playable = date === today && !(own && finish);
  const answers = closed ? [t("Play it, unranked")] : playable ? [t("Play")] : [];
  const act = () => begin({ type: "daily", game, date });
  return dialog(utcDate(date, { dateStyle: "full" }), html("div.stack", ...body), answers, {
    dismiss: t("Close"),
    act,
  });
}
