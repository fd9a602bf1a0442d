// Tournaments and clubs as moderators list them, with the buttons that close them.

/** @import { Group } from "protocol" */
/** @import { Child } from "../ui/dom.js" */
import { button, html } from "../ui/dom.js";
import { t, tc, tn } from "../ui/language.js";
import { playerCount } from "../ui/wording.js";
import { badge, playerLink } from "./lists.js";
import { moderate } from "./questions.js";

/** @type {(group: Group) => Child[]} */
export function groupRow(group) {
  const { kind, code, name, organisers, size, listed, ended, closed } = group;
  const isClub = kind === "club";
  return [
    [
      html(
        "p",
        html("a", { href: `#/${kind}/${code}` }, html("bdi", name)),
        " ",
        closed
          ? badge(t("closed by a moderator"), "loss")
          : ended
            ? badge(tc("a tournament or a club", "ended"))
            : !(isClub || listed) && badge(t("unlisted")),
      ),
      html("p.faint.note", `${code} · `, isClub ? tn("{count} member", "{count} members", size) : playerCount(size)),
      html("p.links", organisers.map(playerLink)),
    ],
    closed
      ? button(t("Reopen"), () => reopen(group))
      : !(isClub && ended) && button(tc("a tournament or a club", "Close"), () => close(group)),
  ];
}

/** @param {Group} group */
const close = ({ kind, code, name }) =>
  moderate({ action: "close", code }, [
    t("Close {name}?", { name }),
    kind === "club"
      ? t("Its members are told your reason. Its unfinished tournaments are closed too, and its results stay.")
      : t(
          "It leaves the lists, and its players are told your reason. Races under way score nothing. If play has begun, it ends for good with the table as it stands.",
        ),
    t("Close it"),
  ]);

/** @param {Group} group */
const reopen = ({ kind, code, name }) =>
  moderate({ action: "reopen", code }, [
    t("Reopen {name}?", { name }),
    kind === "club"
      ? t("Its members and organisers are back. Its tournaments stay closed until you reopen them.")
      : t("Its organisers have it back. It takes entries again only if its start is still ahead."),
    t("Reopen it"),
  ]);
