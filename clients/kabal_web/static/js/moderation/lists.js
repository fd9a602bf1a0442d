// Runs, appeals, reports and lines of the log, as the moderation pages list them.

import { button, html, linkButton } from "../ui/dom.js";
import { t, tc, tx } from "../ui/language.js";
import { keyedText } from "../ui/server-words.js";
import { nameTag, statusBadge } from "../ui/standings.js";
/** @import { Case, LogLine, Player, RunSummary } from "protocol" */
/** @import { Child } from "../ui/dom.js" */
import { list } from "../ui/widgets.js";
import { contestName, moment, summary } from "../ui/wording.js";
import { moderate } from "./questions.js";

/** @type {Record<string, string>} */
const TOPICS = { cheating: t("Report of cheating"), name: t("Report of the name") };

/** @type {Record<string, string>} */
const STATES = {
  waiting: t("waiting"),
  upheld: t("upheld"),
  rejected: t("rejected"),
};

/** @type {<T>(items: T[], none: string, row: (item: T) => Child[]) => HTMLElement} A row is its text, and then its buttons. */
export function entries(items, none, row) {
  if (!items.length) return html("p.faint", none);
  return list("ul.entries", items.map(row), ([text, ...buttons]) => [
    html("div", text),
    buttons.some(Boolean) && html("div.row", ...buttons),
  ]);
}

/** @type {(text: string, kind?: string) => HTMLElement} */
export const badge = (text, kind = "") => html("span", { class: `badge ${kind}` }, text);

/** @param {Player} player */
export const playerLink = (player) => html("a", { href: `#/moderation/player/${player.id}` }, nameTag(player));

/** @type {(run: string, label?: string) => HTMLElement} */
export const reviewLink = (run, label = tc("a moderator's", "Review")) => linkButton(label, `#/moderation/run/${run}`);

/** @param {RunSummary} run */
export const runText = (run) => [
  html("p", `${summary(run)} `, statusBadge(run)),
  html("p.faint.note", `${contestName(run)} · ${moment(run.started)}`),
];

/** @type {(status: string, ends: number | null) => HTMLElement | false} */
export const holdEnd = (status, ends) =>
  status === "held" &&
  html(
    "p",
    ends
      ? t("If nobody has checked it by {time}, the hold ends by itself.", { time: moment(ends) })
      : t("It stays held until someone has checked it."),
  );

/** @type {(it: Case, who?: Child) => HTMLElement[]} */
export const caseText = (
  it,
  who = it.by && it.kind === "report" && [" ", ...tx("from {name}", { name: nameTag(it.by) })],
) => [
  html(
    "p",
    html("b", it.kind === "appeal" ? tc("noun", "Appeal") : (TOPICS[it.topic ?? ""] ?? tc("noun", "Report"))),
    who,
    " ",
    badge(STATES[it.outcome ?? "waiting"] ?? it.outcome),
    html("small.faint", ` ${moment(it.time)}`),
  ),
  ...(it.text ? [html("blockquote", { dir: "auto" }, it.text)] : []),
];

/** @type {(it: Case) => HTMLElement | false} */
export const dismissButton = (it) =>
  !it.outcome &&
  button(t("Dismiss"), () =>
    moderate({ action: "dismiss", case: it.case }, [
      it.kind === "appeal" ? t("Dismiss this appeal?") : t("Dismiss this report?"),
      it.kind === "appeal"
        ? t("The run goes on not counting. The player is told your reason, and cannot appeal again.")
        : t("Its sender is told that nothing needed to be done, but not your reason."),
      t("Dismiss"),
    ]),
  );

/** @type {(lines: LogLine[], options?: {linked?: boolean}) => HTMLElement} */
export const logList = (lines, { linked = true } = {}) =>
  entries(lines, t("Nothing has been done yet."), (line) => [
    [
      html(
        "p",
        linked && line.player && [playerLink(line.player), ": "],
        keyedText(line.key, line.params, line.summary),
      ),
      line.reason && html("blockquote", { dir: "auto" }, line.reason),
      html(
        "p.faint.note",
        `${t("Line {number}", { number: line.number })} · ${moment(line.time)} · `,
        line.by
          ? nameTag(line.by)
          : ["ban_ended", "hold_ended", "held_late"].includes(line.action)
            ? t("the server")
            : t("the operator"),
        line.reverses && ` · ${t("reverses line {number}", { number: line.reverses })}`,
      ),
    ],
    linked && line.run && reviewLink(line.run, t("The run")),
    line.reversible && button(t("Reverse"), () => reverse(line)),
  ]);

/** @param {LogLine} line */
const reverse = ({ number, key, params, summary }) =>
  moderate({ action: "reverse", number }, [
    t("Reverse line {number}?", { number }),
    t("It says: {summary} Things go back to how they were.", { summary: keyedText(key, params, summary) }),
    t("Reverse"),
  ]);
