// A player's own held and struck runs, their appeals and reports, whom they have blocked, and their notices.

/** @import { Page } from "./frame.js" */
import { appeal, blockButton, ownModeration, reasonInFull } from "../moderation/complaints.js";
import { caseText, entries, holdEnd, runText } from "../moderation/lists.js";
import { markRead } from "../moderation/notices.js";
import { client } from "../net/client.js";
import { button, html } from "../ui/dom.js";
import { t, tx } from "../ui/language.js";
import { keyedText, said } from "../ui/server-words.js";
import { nameTag } from "../ui/standings.js";
import { panel } from "../ui/widgets.js";
import { moment } from "../ui/wording.js";
import { drawAgain, drawPage } from "./frame.js";

/** @type {Page} */
export async function appealsPage(main, _, until) {
  const { runs, cases, blocked, notices, moderated } = await ownModeration();
  const disputed = entries(runs, t("None of your runs is held or struck."), (run) => [
    [
      ...runText(run),
      html("p", { class: run.status === "held" ? "" : "loss" }, reasonInFull(run)),
      holdEnd(run.status, run.hold_ends),
      run.signs.length > 0 &&
        html(
          "details",
          html("summary", t("The figures")),
          run.signs.map(({ key, params, sentence }) => html("p.faint", keyedText(key, params, sentence))),
        ),
      ...cases.filter((it) => it.kind === "appeal" && it.run === run.run).flatMap((it) => caseText(it)),
      run.may_appeal &&
        html(
          "div.row",
          button(t("Appeal"), () => appeal(run.run), "primary"),
        ),
    ],
  ]);
  const reports = cases.filter((it) => it.kind === "report");
  const who = moderated ? t("The moderators have been told.") : t("The person who runs the server has been told.");
  drawPage(main, until, t("Appeals and reports"), [
    html(
      "div.panels.two",
      panel(
        t("Runs that do not count"),
        runs.some((it) => it.status === "held") &&
          html("p.faint", t("A run that is under review does not count until it has been checked."), " ", who),
        disputed,
      ),
      panel(
        t("Notices"),
        entries(notices, t("You have none."), (it) => [[html("p", said(it)), html("p.faint.note", moment(it.time))]]),
      ),
      panel(
        t("Your reports"),
        entries(reports, t("You have made none. To report a player, open their profile."), (it) => [
          caseText(it, [" ", ...tx("about {name}", { name: nameTag(it.player, it.player.id) })]),
        ]),
      ),
      panel(
        t("Blocked players"),
        entries(blocked, t("You have blocked nobody. To block a player, open their profile."), (it) => [
          nameTag(it, it.id),
          blockButton(it, true),
        ]),
      ),
    ),
  ]);
  if (until.aborted) return;
  await markRead(notices);
  client.listen((notice) => notice.type === "notices" && !document.querySelector("dialog") && drawAgain(), until);
}
