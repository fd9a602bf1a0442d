// What any player can do: appeal, report and block.

/** @import { CaseFiled, Finish, OwnModerationState, PastRun, Player, Report, Request } from "protocol" */
import { client } from "../net/client.js";
import { drawAgain } from "../pages/frame.js";
import { dialog } from "../ui/dialogs.js";
import { button, html, linkButton, toast } from "../ui/dom.js";
import { language, t } from "../ui/language.js";
import { reasonText } from "../ui/server-words.js";
import { choice, panel } from "../ui/widgets.js";
import { clock, titleOf } from "../ui/wording.js";
import { askWhy } from "./questions.js";

const NO_MODERATOR = t(
  "This server has no moderator to decide it, so it waits for the person who runs the server. Tell them if you can.",
);

/** @returns {Promise<OwnModerationState>} */
export const ownModeration = () => client.ask({ type: "own_moderation" });

/** @param {Finish} finish The player's own. */
export const whyItDoesNotCount = (finish) =>
  finish.status !== "ok" &&
  html(
    "p",
    { class: finish.status === "held" ? "" : "loss" },
    reasonInFull(finish),
    " ",
    html("a", { href: "#/appeals" }, finish.status === "held" ? t("See the figures, or appeal") : t("Appeal")),
  );

/**
 * A hold explains itself, but a moderator may write one word. Only its player and those who rule are sent a reason.
 * @param {Finish} finish
 */
export function reasonInFull(finish) {
  const { status, reason } = finish;
  if (status !== "struck") return reasonText(finish) || t("This run is under review.");
  return reason
    ? t("This run has been struck. The reason given: {reason}", { reason })
    : t("This run has been struck.");
}

/** @param {string} run */
export const appeal = (run) =>
  send(
    [t("Appeal this run?"), t("Someone will look at its replay and its times. A run has one appeal."), t("Send")],
    (text) => ({ type: "appeal", run, text }),
  );

/**
 * @param {[string, string, string]} words
 * @param {(text: string) => Request} request
 * @param {HTMLElement[]} [fields]
 */
async function send(words, request, fields) {
  /** @type {CaseFiled | undefined} */
  let filed;
  await askWhy(words, t("What should be known?"), async (text) => (filed = await client.askNow(request(text))), fields);
  if (!filed) return;
  const sent =
    filed.case.kind === "appeal"
      ? t("Your appeal has been sent. You will be told the outcome.")
      : t("Your report has been sent. You will be told the outcome.");
  if (filed.moderated) toast(sent);
  else await dialog(t("Sent"), html("p", `${sent} ${NO_MODERATOR}`), [], { dismiss: t("OK") });
  // A report changes nothing on its page, and drawing that again could take Block away from under a finger.
  if (filed.case.kind === "appeal") drawAgain();
}

/** @type {(player: Player, runs: PastRun[]) => Promise<void>} */
function report(player, runs) {
  const [topicField, topic] = choice(t("What is wrong"), [
    ["cheating", t("Cheating")],
    ["name", t("Their name")],
    ["other", t("Something else")],
  ]);
  const [runField, run] = choice(
    t("In which run"),
    [["none", t("No particular run")], ...runs.map(runOption)],
    runs.find((it) => it.outcome === "won")?.run,
  );
  runField.hidden = !runs.length;
  topic.addEventListener("change", () => (runField.hidden = topic.value !== "cheating" || !runs.length));
  return send(
    [t("Report {name}?", { name: player.name }), t("They are not told who reported them."), t("Send")],
    (text) => ({
      type: "report",
      player: player.id,
      topic: /** @type {Report["topic"]} */ (topic.value),
      run: runField.hidden || run.value === "none" ? null : run.value,
      text,
    }),
    [topicField, runField],
  );
}

/** @type {(run: PastRun) => [string, string]} */
function runOption({ run, outcome, foundation, ms, game, started }) {
  const day = new Date(started).toLocaleDateString(language, { day: "numeric", month: "short" });
  return [run, [outcome === "won" ? clock(ms) : `${foundation}/52`, titleOf(game), day].join(" · ")];
}

/** @type {(player: Player, blocked: boolean) => HTMLElement} */
export const blockButton = (player, blocked) =>
  button(blocked ? t("Unblock") : t("Block"), async () => {
    await client.askNow({ type: "block", player: player.id, blocked: !blocked });
    toast(blocked ? t("Unblocked.") : t("Blocked: you will not meet in a quick match. They are not told."));
    drawAgain();
  });

/**
 * For another player's profile. It is filled in when the server answers, so the page need not wait for a connection.
 * @type {(player: Player, runs: PastRun[]) => HTMLElement}
 */
export function complaintButtons(player, runs) {
  const row = html("div.row.complaints");
  ownModeration().then(
    ({ blocked, moderator }) =>
      row.append(
        button(t("Report"), () => report(player, runs)),
        blockButton(
          player,
          blocked.some((it) => it.id === player.id),
        ),
        moderator ? linkButton(t("Moderate"), `#/moderation/player/${player.id}`) : "",
      ),
    () => row.remove(),
  );
  return row;
}

/** @param {OwnModerationState} own For the account page. */
export const moderationPanel = ({ moderator }) =>
  panel(
    t("Fair play"),
    html("p", html("a", { href: "#/appeals" }, t("Your appeals, reports, blocks and notices"))),
    moderator && html("p", linkButton(t("The moderators' queue"), "#/moderation", "primary")),
  );
