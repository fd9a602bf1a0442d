// A win rate, overall and for each grade, with the personal bests.

/** @import { Best, GradeTotals, Totals } from "protocol" */
import { html, svg } from "../ui/dom.js";
import { gradeBars, gradeName, knownGrade } from "../ui/grades.js";
import { language, t } from "../ui/language.js";
import { definitions } from "../ui/widgets.js";
import { clock } from "../ui/wording.js";

/** @param {{won: number, played: number}} totals */
export const winRate = ({ won, played }) =>
  played ? (won / played).toLocaleString(language, { style: "percent" }) : "–";

/** @param {Totals} totals */
export function totalsView(totals) {
  const { won, played, fastest, fewest_moves, grades } = totals;
  const facts = definitions([
    [t("Won"), t("{won} of {count}", { won, count: played })],
    [t("Fastest win"), bestLink(fastest, ({ ms }) => clock(ms, true))],
    [t("Fewest moves"), bestLink(fewest_moves, ({ moves }) => String(moves))],
  ]);
  return [html("div.win-rate", ring(totals), html("dl", facts)), grades.some((it) => it.played) && byGrade(grades)];
}

/** @type {(best: Best | null, words: (best: Best) => string) => HTMLElement | string} */
const bestLink = (best, words) =>
  best ? html("a", { href: `#/review/${best.contest}/${best.run}` }, words(best)) : "–";

/** @param {Totals} totals */
function ring(totals) {
  const circle = { cx: 50, cy: 50, r: 44, pathLength: totals.played };
  return html(
    "p.ring",
    svg(
      "svg",
      { viewBox: "0 0 100 100", "aria-hidden": "true" },
      svg("circle", circle),
      totals.won > 0 &&
        svg("circle", { ...circle, class: "won", "stroke-dasharray": `${totals.won} ${totals.played}` }),
    ),
    html("b", winRate(totals)),
    " ",
    html("small", t("Win rate")),
  );
}

/** @param {GradeTotals[]} grades */
function byGrade(grades) {
  const rows = grades.flatMap((totals) => {
    const [grade, { won, played, fastest }] = [knownGrade(totals.grade), totals];
    if (!grade) return [];
    return html(
      "tr",
      html("th", { scope: "row" }, html("span.grade", gradeBars(grade), gradeName(grade))),
      html("td", html("progress", { max: played || 1, value: won, "aria-hidden": "true" })),
      html("td", winRate(totals), " ", played > 0 && html("small", `${won}/${played}`)),
      html(
        "td",
        bestLink(fastest, ({ ms }) => clock(ms)),
      ),
    );
  });
  const heading = html(
    "tr",
    html("th", { scope: "col" }, t("Grade")),
    html("th", { scope: "col", colspan: 2 }, t("Win rate")),
    html("th", { scope: "col" }, t("Fastest")),
  );
  return html("table.by-grade", html("thead", heading), html("tbody", rows));
}
