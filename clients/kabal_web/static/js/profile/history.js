// A page of a player's runs.

import { reviewLink } from "../review/link.js";
/** @import { History, PastRun } from "protocol" */
import { isPractice } from "../state/kinds.js";
import { html, linkButton } from "../ui/dom.js";
import { gradeBars, gradedDeal, knownGrade } from "../ui/grades.js";
import { language, t } from "../ui/language.js";
import { reasonText } from "../ui/server-words.js";
import { ratingChange, resultCell, resultNote } from "../ui/standings.js";
import { grid } from "../ui/widgets.js";
import { contestName, moment } from "../ui/wording.js";

/** @type {(history: History, own: boolean, address: string) => HTMLElement} `address` ends in a search to add to. */
export function historySection({ runs, before, after }, own, address) {
  return html(
    "section.stack.history",
    html("h2", t("History")),
    runs.length
      ? grid(t("History"), [t("Game"), t("Place"), t("Result"), t("Rating")], runs, cells)
      : html("p.empty", t("No contests yet.")),
    resultNote(runs),
    runs.map((run) => run.reason && html("p.loss", `${moment(run.started)}: ${reasonText(run)}`)),
    own && runs.some((run) => run.status !== "ok") && html("p", html("a", { href: "#/appeals" }, t("Appeal"))),
    html(
      "div.row",
      before && linkButton(t("Newer"), `${address}&before=${before}`),
      after && linkButton(t("Older"), `${address}&after=${after}`),
    ),
  );
}

/** @param {PastRun} run */
function cells(run) {
  const href = run.closed ? `#/replay/${run.contest}?player=${run.player}` : run.code && `#/challenge/${run.code}`;
  const [what, grade] = [contestName(run), knownGrade(run.grade)];
  const when = new Date(run.started).toLocaleString(language, { dateStyle: "short", timeStyle: "short" });
  const bars =
    grade && html("span", { role: "img", title: gradedDeal(grade), "aria-label": gradedDeal(grade) }, gradeBars(grade));
  return [
    html("span", href ? html("a", { href }, what) : what, " ", bars, " ", html("small", when)),
    isPractice(run.kind) ? null : (run.rank ?? run.board_rank),
    html("span.result", resultCell(run), " ", run.moves > 0 && reviewLink(run.contest, run.run, "")),
    ratingChange(run.rating),
  ];
}
