// One player under review: their account, their runs, the reports about them, and what has been done.

/** @import { Account } from "protocol" */
/** @import { Page } from "../pages/frame.js" */
import { client } from "../net/client.js";
import { drawPage } from "../pages/frame.js";
import { button, html } from "../ui/dom.js";
import { t, tx } from "../ui/language.js";
import { nameTag } from "../ui/standings.js";
import { choice, field, panel } from "../ui/widgets.js";
import { moment } from "../ui/wording.js";
import { badge, caseText, dismissButton, entries, logList, reviewLink, runText } from "./lists.js";
import { moderate } from "./questions.js";

const HOUR_MS = 3_600_000;
/** @type {[number, string][]} */
export const DURATIONS = [
  [HOUR_MS, t("An hour")],
  [24 * HOUR_MS, t("A day")],
  [7 * 24 * HOUR_MS, t("A week")],
  [14 * 24 * HOUR_MS, t("Two weeks")],
  [30 * 24 * HOUR_MS, t("30 days")],
];

/** @param {Account} account */
export const accountBadges = ({ ban, moderator, name_locked, online }) =>
  html(
    "span.badges",
    ban && badge(ban.until ? t("banned until {time}", { time: moment(ban.until) }) : t("banned for good"), "loss"),
    moderator && badge(t("moderator")),
    name_locked && badge(t("name locked")),
    online && badge(t("online")),
  );

/** @type {Page} */
export async function playerView(main, [, , player], until) {
  const { account, room, runs, cases, log, may_moderate } = await client.ask({ type: "player_review", player });
  const own = account.id === client.player?.id;
  drawPage(main, until, { heading: nameTag(account) }, [
    html(
      "nav.links",
      { "aria-label": t("Related pages") },
      html("a", { href: "#/moderation" }, t("The queue")),
      !account.deleted && html("a", { href: `#/player/${account.id}` }, t("Their profile")),
      room && html("a", { href: `#/watch/${room}` }, t("Watch room {code}", { code: room })),
    ),
    html("p", t("Here since {time}", { time: moment(account.created) }), ". ", accountBadges(account)),
    account.former_name && html("p", tx("Its name was {name}.", { name: html("bdi", account.former_name) })),
    account.deleted
      ? html("p.faint", t("This account has been deleted. Its runs and the reports about it stay."))
      : may_moderate
        ? accountButtons(account)
        : html("p.faint", t("Only the operator can ban or rename a moderator or a house bot.")),
    html(
      "div.panels.two",
      panel(
        t("Appeals and reports"),
        entries(cases, own ? t("You are not shown those about yourself.") : t("There are none."), (it) => [
          caseText(it),
          it.run && reviewLink(it.run),
          dismissButton(it),
        ]),
      ),
      panel(t("Log"), logList(log)),
    ),
    panel(
      t("Latest runs"),
      entries(runs, t("They have played no contest."), (run) => [runText(run), reviewLink(run.run)]),
    ),
  ]);
}

/** @param {Account} account */
function accountButtons({ id: player, name, ban, name_locked }) {
  function banThem() {
    const [label, length] = choice(t("For how long"), [...DURATIONS, [0, t("For good")]], String(24 * HOUR_MS));
    const consequence = t(
      "Their game ends and they leave the boards. They are shown your reason. Their runs are not struck.",
    );
    return moderate(
      () => ({ action: "ban", player, duration_ms: Number(length.value) || null }),
      [t("Ban {name}?", { name }), consequence, t("Ban")],
      label,
    );
  }
  function renameThem() {
    const value = t("Player {number}", { number: player.slice(-5) });
    const [label, chosen] = field(t("New name"), { value, maxlength: 100 });
    return moderate(
      () => ({ action: "rename", player, name: chosen.value }),
      [
        t("Rename {name}?", { name }),
        t("They are told your reason, and cannot change the name until it is unlocked."),
        t("Rename"),
      ],
      label,
    );
  }
  const lift = () =>
    moderate({ action: "unban", player }, [
      t("Let {name} back?", { name }),
      t("They return to the boards too."),
      t("Lift the ban"),
    ]);
  const unlock = () =>
    moderate({ action: "unlock_name", player }, [t("Unlock the name?"), t("They can choose their own."), t("Unlock")]);
  return html(
    "div.row",
    ban && button(t("Lift the ban"), lift),
    button(ban ? t("Change the ban") : t("Ban"), banThem),
    button(t("Rename"), renameThem),
    name_locked && button(t("Unlock the name"), unlock),
  );
}
