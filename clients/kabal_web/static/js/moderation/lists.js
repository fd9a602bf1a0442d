// Runs, appeals, reports and lines of the log, as the moderation pages list them.

/** @import { Case, LogLine, Player, RunSummary } from "protocol" */
/** @import { Child } from "../ui/dom.js" */
import { button, html } from "../ui/dom.js";
import { nameTag } from "../ui/standings.js";
import { moment, summary, titleOf } from "../ui/wording.js";
import { moderate } from "./questions.js";

/** @type {Record<string, string>} */
const TOPICS = { cheating: "Report of cheating", name: "Report of the name" };

/** @type {(rows: Child[][], none: string) => HTMLElement} Each row is its text, and then its buttons. */
export const entries = (rows, none) =>
  rows.length
    ? html(
        "ul",
        { class: "entries" },
        rows.map(([text, ...buttons]) =>
          html("li", {}, html("div", {}, text), buttons.some(Boolean) && html("div", { class: "row" }, ...buttons)),
        ),
      )
    : html("p", { class: "faint" }, none);

/** @type {(text: string, kind?: string) => HTMLElement} */
export const badge = (text, kind = "") => html("span", { class: `badge ${kind}` }, text);

/** @param {Player} player */
export const playerLink = (player) => html("a", { href: `#/moderation/player/${player.id}` }, nameTag(player));

/** @type {(run: string, label?: string) => HTMLElement} */
export const reviewLink = (run, label = "Review") =>
  html("a", { class: "button", href: `#/moderation/run/${run}` }, label);

/** @param {RunSummary} run */
export const runText = (run) => [
  html("p", {}, `${summary(run)} `, run.status !== "ok" && badge(run.status, "loss")),
  html("p", { class: "faint note" }, `${titleOf(run.game)} ${run.kind} · ${moment(run.started)}`),
];

/** @type {(it: Case, who?: Child) => HTMLElement[]} */
export const caseText = (it, who = it.by && it.kind === "report" && [" from ", nameTag(it.by)]) => [
  html(
    "p",
    {},
    html("b", {}, it.kind === "appeal" ? "Appeal" : (TOPICS[it.topic ?? ""] ?? "Report")),
    who,
    " ",
    badge(it.outcome ?? "waiting"),
    html("small", { class: "faint" }, ` ${moment(it.time)}`),
  ),
  ...(it.text ? [html("blockquote", { dir: "auto" }, it.text)] : []),
];

/** @type {(it: Case) => HTMLElement | false} */
export const dismissButton = (it) =>
  !it.outcome &&
  button("Dismiss", () =>
    moderate(
      () => ({ action: "dismiss", case: it.case }),
      [
        `Dismiss this ${it.kind}?`,
        it.kind === "appeal"
          ? "The run goes on not counting. The player is told your reason, and cannot appeal again."
          : "Its sender is told that nothing needed to be done, but not your reason.",
        "Dismiss",
      ],
    ),
  );

/** @type {(lines: LogLine[], options?: {linked?: boolean}) => HTMLElement} */
export const logList = (lines, { linked = true } = {}) =>
  entries(
    lines.map((line) => [
      [
        html("p", {}, linked && line.player && [playerLink(line.player), ": "], line.summary),
        line.reason && html("blockquote", { dir: "auto" }, line.reason),
        html(
          "p",
          { class: "faint note" },
          `Line ${line.number} · ${moment(line.time)} · `,
          line.by ? nameTag(line.by) : line.action === "ban_ended" ? "the server" : "the operator",
          line.reverses && ` · reverses line ${line.reverses}`,
        ),
      ],
      linked && line.run && reviewLink(line.run, "The run"),
      line.reversible &&
        button("Reverse", () =>
          moderate(
            () => ({ action: "reverse", number: line.number }),
            [`Reverse line ${line.number}?`, `It says: ${line.summary} Things go back to how they were.`, "Reverse"],
          ),
        ),
    ]),
    "Nothing has been done yet.",
  );
