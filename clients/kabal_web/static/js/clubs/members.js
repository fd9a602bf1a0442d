// Who is in a club, its invitation, and what an organiser can do about them.

/** @import { Club, ClubMember, Player } from "protocol" */
/** @import { Management, Section } from "./asking.js" */
import { client } from "../net/client.js";
import { joinCard, localLinkNote } from "../tournaments/sharing.js";
import { confirmed, dialog } from "../ui/dialogs.js";
import { button, html, toast } from "../ui/dom.js";
import { nameTag } from "../ui/standings.js";
import { panel, shareBox } from "../ui/widgets.js";
import { change, isOrganiser, manage, manageIfSure } from "./asking.js";
import { closeClub, editClub } from "./forms.js";

/** @type {Section} */
export async function membersSection(club) {
  const members = [...(club.members ?? [])].sort(
    (one, other) => Number(other.organiser) - Number(one.organiser) || one.name.localeCompare(other.name),
  );
  const removed = (club.removed ?? []).map((it) => removedItem(club, it));
  async function leave() {
    const cost = "Your results stay. To come back you will need an invitation.";
    if (await confirmed("Leave the club?", cost, "Leave", "Stay"))
      await change({ type: "leave_club", code: club.code });
  }
  return [
    html(
      "div",
      { class: "panels two" },
      panel(
        "Members",
        html(
          "ul",
          { class: "people" },
          members.map((it) => memberItem(club, it)),
        ),
      ),
      isOrganiser(club) && invitationPanel(club),
      removed.length > 0 && panel("Removed", html("ul", { class: "people" }, removed)),
      panel(
        "The club",
        html("p", { class: "faint" }, "This link shows its tournaments and seasons. Nobody can join by it."),
        shareBox("The link to the club", `${location.origin}/c/${club.code}`),
        html(
          "div",
          { class: "row even" },
          isOrganiser(club) && [button("Change it", () => editClub(club)), button("Close it", () => closeClub(club))],
          button("Leave", leave),
        ),
      ),
    ),
  ];
}

/** @param {Club} club */
export function invitationPanel(club) {
  if (!club.invitation)
    return panel(
      "Invite members",
      html("p", { class: "faint" }, "The club takes no new members just now."),
      button("Make an invitation", () => manage(club, { action: "new_invitation" })),
    );
  const cost = "The link and the QR code that you have shared will stop working. Members stay.";
  /** @type {(label: string, action: Management["action"], question: string) => HTMLElement} */
  const ending = (label, action, question) =>
    button(label, () => manageIfSure(club, { action }, question, cost, label));
  return panel(
    "Invite members",
    joinCard(club.invitation, "i"),
    shareBox("The invitation", `${location.origin}/i/${club.invitation}`),
    localLinkNote(),
    html(
      "div",
      { class: "row even" },
      ending("New link", "new_invitation", "Make a new invitation?"),
      ending("Stop inviting", "end_invitation", "Take no new members?"),
    ),
  );
}

/** @type {(club: Club, member: ClubMember) => HTMLElement} */
function memberItem(club, member) {
  const manageButton = {
    type: "button",
    "aria-label": `Manage ${member.name}`,
    click: () => manageMember(club, member),
  };
  return html(
    "li",
    {},
    nameTag(member, member.id),
    member.organiser && html("small", {}, "organiser"),
    isOrganiser(club) && html("button", manageButton, "Manage"),
  );
}

/** @type {(club: Club, member: ClubMember) => Promise<void>} */
async function manageMember(club, { id, name, organiser }) {
  const own = id === client.player?.id;
  /** @type {Record<string, Management["action"]>} */
  const actions = {
    ...(!own && { Remove: "remove" }),
    ...(organiser ? { [own ? "Step down" : "End the role"]: "drop_organiser" } : { "Make organiser": "add_organiser" }),
  };
  const about = [
    html("p", {}, "Every organiser can change the club and direct all its tournaments."),
    !own && html("p", {}, "One who is removed cannot join again until you readmit them."),
  ];
  await dialog(name, about, Object.keys(actions), {
    act: (label) => manage(club, { action: actions[label], player: id }),
  });
}

/** @type {(club: Club, player: Player) => HTMLElement} */
function removedItem(club, player) {
  async function readmit() {
    await manage(club, { action: "readmit", player: player.id });
    toast(`${player.name} can now join by the invitation.`);
  }
  return html("li", {}, nameTag(player, player.id), button("Readmit", readmit));
}
