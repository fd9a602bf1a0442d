// Who is in a club, its invitation, and what an organiser can do about them.

/** @import { Club, ClubMember, Player } from "protocol" */
/** @import { Child } from "../ui/dom.js" */
/** @import { Management, Section } from "./asking.js" */
import { client } from "../net/client.js";
import { joinCard } from "../tournaments/sharing.js";
import { confirmed, dialog } from "../ui/dialogs.js";
import { button, html, toast } from "../ui/dom.js";
import { invitationNote, localLinkNote } from "../ui/invitation-note.js";
import { t, tc } from "../ui/language.js";
import { nameTag } from "../ui/standings.js";
import { list, panel, shareBox } from "../ui/widgets.js";
import { change, isOrganiser, manage, manageIfSure } from "./asking.js";
import { closeClub, editClub } from "./forms.js";

/** @type {Section} */
export async function membersSection(club) {
  const members = [...(club.members ?? [])].sort(
    (one, other) => Number(other.organiser) - Number(one.organiser) || one.name.localeCompare(other.name),
  );
  const present = list("ul.people", members, (it) => memberItem(club, it));
  const removed = club.removed?.length ? list("ul.people", club.removed, (it) => removedItem(club, it)) : null;
  async function leave() {
    const cost = t(
      "You are taken out of its coming tournaments and rank last in its season. To come back you need an invitation.",
    );
    if (await confirmed(t("Leave the club?"), cost, tc("a club", "Leave"), t("Stay")))
      await change({ type: "leave_club", code: club.code });
  }
  return [
    html(
      "div.panels.two",
      panel(t("Members"), present),
      isOrganiser(club) && invitationPanel(club),
      removed && panel(t("Removed"), removed),
      panel(
        t("The club"),
        html("p.faint", t("This link shows its tournaments and seasons. Nobody can join by it.")),
        shareBox(t("The link to the club"), `${location.origin}/c/${club.code}`),
        html(
          "div.row.even",
          isOrganiser(club) && [
            button(t("Change it"), () => editClub(club)),
            button(tc("a club", "Close it"), () => closeClub(club)),
          ],
          button(tc("a club", "Leave"), leave),
        ),
      ),
    ),
  ];
}

/** @param {Club} club */
export function invitationPanel(club) {
  if (!club.invitation)
    return panel(
      t("Invite members"),
      html("p.faint", t("The club takes no new members just now.")),
      button(t("Make an invitation"), () => manage(club, { action: "new_invitation" })),
    );
  const cost = t("The link and the QR code that you have shared will stop working. Members stay.");
  /** @type {(label: string, action: Management["action"], question: string) => HTMLElement} */
  const ending = (label, action, question) =>
    button(label, () => manageIfSure(club, { action }, question, cost, label));
  return panel(
    t("Invite members"),
    joinCard(club.invitation, "i"),
    shareBox(t("The invitation"), `${location.origin}/i/${club.invitation}`),
    localLinkNote(),
    invitationNote(),
    html(
      "div.row.even",
      ending(t("New link"), "new_invitation", t("Make a new invitation?")),
      ending(t("Stop inviting"), "end_invitation", t("Take no new members?")),
    ),
  );
}

/** @type {(club: Club, member: ClubMember) => Child[]} */
function memberItem(club, member) {
  const named = { "aria-label": t("Manage {name}", { name: member.name }) };
  return [
    nameTag(member, member.id),
    member.organiser && html("small", t("organiser")),
    isOrganiser(club) && button(t("Manage"), () => manageMember(club, member), "", named),
  ];
}

/** @type {(club: Club, member: ClubMember) => Promise<void>} */
async function manageMember(club, { id, name, organiser }) {
  const own = id === client.player?.id;
  /** @type {Record<string, Management["action"]>} */
  const actions = {
    ...(!own && { [t("Remove")]: "remove" }),
    ...(organiser
      ? { [own ? t("Step down") : t("End the role")]: "drop_organiser" }
      : { [t("Make organiser")]: "add_organiser" }),
  };
  const about = [
    html("p", t("Every organiser can change the club and direct all its tournaments.")),
    !own &&
      html(
        "p",
        t("One who is removed is out of its tournaments and its season, and cannot join again until you readmit them."),
      ),
  ];
  await dialog(name, about, Object.keys(actions), {
    act: (label) => manage(club, { action: actions[label], player: id }),
  });
}

/** @type {(club: Club, player: Player) => Child[]} */
function removedItem(club, player) {
  async function readmit() {
    await manage(club, { action: "readmit", player: player.id });
    toast(t("{name} can now join by the invitation.", { name: player.name }));
  }
  return [nameTag(player, player.id), button(t("Readmit"), readmit)];
}
