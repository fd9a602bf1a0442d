// What the moderators have told the player, in a line under the header until they have read it.

/** @import { PlayerNotice } from "protocol" */
import { client } from "../net/client.js";
import { button, html, linkButton } from "../ui/dom.js";
import { t } from "../ui/language.js";
import { said } from "../ui/server-words.js";

/** @type {PlayerNotice[]} */
let unread = [];

/** @type {Record<string, [string, string]>} Where a kind of notice leads. */
const LINKS = {
  struck: ["#/appeals", t("Appeal")],
  held: ["#/appeals", t("Appeal")],
  held_for_moderators: ["#/moderation", t("Open the queue")],
  held_for_organisers: ["#/moderation", t("Runs to review")],
  made_moderator: ["#/moderation", t("Open the queue")],
};

// The server sends whatever is unread after each welcome, and nothing if there is none.
client.listen((notice) => {
  if (notice.type === "welcome") unread = [];
  if (notice.type === "notices") unread = notice.notices;
});

/** @param {PlayerNotice[]} notices */
export async function markRead(notices) {
  const numbers = notices.filter((it) => !it.read).map((it) => it.number);
  unread = unread.filter((it) => !numbers.includes(it.number));
  if (numbers.length) await client.ask({ type: "read_notices", numbers });
}

/** The oldest that is unread. It waits while a contest is being played, for it would move the table. */
export function noticeLine() {
  const [notice] = unread;
  if (!notice || client.state.failure || !client.player || client.state.contestRun || client.state.countdown)
    return null;
  const link = LINKS[notice.kind];
  const within = notice.kind === "held_for_organisers" ? `?tournament=${notice.params.tournament}` : "";
  return html(
    "p.from-moderators",
    said(notice),
    " ",
    html(
      "span.answers",
      link && html("a.button", { href: link[0] + within, click: () => void markRead([notice]) }, link[1]),
      unread.length > 2 && linkButton(t("See all {count}", { count: unread.length }), "#/appeals"),
      button(t("OK"), () => markRead([notice])),
    ),
  );
}
