// One player under review: their account, their runs, the reports about them, and what has been done.

/** @import { Account, PlayerReview } from "protocol" */
/** @import { Page } from "../pages/frame.js" */
import { client } from "../net/client.js";
import { drawPage } from "../pages/frame.js";
import { button, html } from "../ui/dom.js";
import { nameTag } from "../ui/standings.js";
import { choice, panel } from "../ui/widgets.js";
import { moment } from "../ui/wording.js";
import { badge, caseText, dismissButton, entries, logList, reviewLink, runText } from "./lists.js";
import { moderate } from "./questions.js";

const HOUR_MS = 3_600_000;
/** @type {[number, string][]} */
export const DURATIONS = [
  [HOUR_MS, "An hour"],
  [24 * HOUR_MS, "A day"],
  [7 * 24 * HOUR_MS, "A week"],
  [14 * 24 * HOUR_MS, "Two weeks"],
  [30 * 24 * HOUR_MS, "30 days"],
];

/** @param {Account} account */
export const accountBadges = ({ ban, moderator, name_locked, online }) =>
  html(
    "span",
    { class: "badges" },
    ban && badge(ban.until ? `banned until ${moment(ban.until)}` : "banned for good", "loss"),
    moderator && badge("moderator"),
    name_locked && badge("name locked"),
    online && badge("online"),
  );

/** @type {Page} */
export async function playerView(main, [, , player], until) {
  /** @type {PlayerReview} */
  const { account, room, runs, cases, log, may_moderate } = await client.ask({ type: "player_review", player });
  const own = account.id === client.player?.id;
  drawPage(main, until, nameTag(account), [
    html(
      "nav",
      { class: "links", "aria-label": "Related pages" },
      html("a", { href: "#/moderation" }, "The queue"),
      html("a", { href: `#/player/${account.id}` }, "Their profile"),
      room && html("a", { href: `#/watch/${room}` }, `Watch room ${room}`),
    ),
    html("p", {}, `Here since ${moment(account.created)}. `, accountBadges(account)),
    may_moderate
      ? accountButtons(account)
      : html("p", { class: "faint" }, "Only the operator can ban or rename a moderator or a house bot."),
    html(
      "div",
      { class: "panels two" },
      panel(
        "Appeals and reports",
        entries(
          cases.map((it) => [caseText(it), it.run && reviewLink(it.run), dismissButton(it)]),
          own ? "You are not shown those about yourself." : "There are none.",
        ),
      ),
      panel("Log", logList(log)),
    ),
    panel(
      "Latest runs",
      entries(
        runs.map((run) => [runText(run), reviewLink(run.run)]),
        "They have played no contest.",
      ),
    ),
  ]);
}

/** @param {Account} account */
function accountButtons({ id: player, name, ban, name_locked }) {
  function banThem() {
    const [field, length] = choice("For how long", [...DURATIONS, [0, "For good"]], String(24 * HOUR_MS));
    const consequence =
      "Their game ends and they leave the boards. They are shown your reason. Their runs are not struck.";
    return moderate(
      () => ({ action: "ban", player, duration_ms: Number(length.value) || null }),
      [`Ban ${name}?`, consequence, "Ban"],
      field,
    );
  }
  function renameThem() {
    const chosen = html("input", { value: `Player ${player.slice(-5)}`, autocomplete: "off", maxlength: 100 });
    return moderate(
      () => ({ action: "rename", player, name: chosen.value }),
      [`Rename ${name}?`, "They are told your reason, and cannot change the name until it is unlocked.", "Rename"],
      html("label", {}, "New name", chosen),
    );
  }
  const lift = () =>
    moderate(
      () => ({ action: "unban", player }),
      [`Let ${name} back?`, "They return to the boards too.", "Lift the ban"],
    );
  const unlock = () =>
    moderate(() => ({ action: "unlock_name", player }), ["Unlock the name?", "They can choose their own.", "Unlock"]);
  return html(
    "div",
    { class: "row" },
    ban && button("Lift the ban", lift),
    button(ban ? "Change the ban" : "Ban", banThem),
    button("Rename", renameThem),
    name_locked && button("Unlock the name", unlock),
  );
}
