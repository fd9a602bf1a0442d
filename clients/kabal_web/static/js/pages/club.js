// One club, for its members, its organisers and visitors. Its invitation opens it too.

/** @import { Club } from "protocol" */
/** @import { Section } from "../clubs/asking.js" */
/** @import { Page } from "./frame.js" */
import { change, isMember, read } from "../clubs/asking.js";
import { dailiesSection } from "../clubs/dailies.js";
import { eventsSection } from "../clubs/events.js";
import { membersSection } from "../clubs/members.js";
import { seasonSection } from "../clubs/season.js";
import { readCode } from "../game/typed.js";
import { client } from "../net/client.js";
import { joinByName } from "../tournaments/entry.js";
import { button, html } from "../ui/dom.js";
import { t, tc, tn } from "../ui/language.js";
import { tabs } from "../ui/widgets.js";
import { drawPage } from "./frame.js";

/** @type {[string, string, Section][]} */
const PUBLIC = [
  ["events", tc("a club's", "Events"), eventsSection],
  ["season", t("Season"), seasonSection],
];
/** @type {[string, string, Section][]} */
const FOR_MEMBERS = [...PUBLIC, ["dailies", t("Dailies"), dailiesSection], ["members", t("Members"), membersSection]];

/** @type {Page} */
export async function clubPage(main, [, typed, tab = ""], until, search) {
  const club = await read("club", { code: readCode(typed) });
  // The invitation stays in the address only until it has been used, so that a copied address is safe to share.
  const invitation = club.invited && !isMember(club) ? readCode(typed) : null;
  const home = `#/club/${invitation ?? club.code}`;
  if (club.invited && !invitation && !until.aborted) history.replaceState(history.state, "", home);
  const sections = isMember(club) ? FOR_MEMBERS : PUBLIC;
  const [shown, , section] = sections.find(([id]) => id === tab) ?? sections[0];
  const links = tabs(t("Club"), sections, ([id, name]) => [name, `${home}/${id}`, id === shown]);
  const lead = [html("bdi", club.about), club.about && " · ", tn("{count} member", "{count} members", club.size)];
  const contents = [door(club, invitation), links, ...(await section(club, home, search))];
  drawPage(main, until, { heading: html("bdi", club.name), lead, kind: "club" }, contents);
}

/** @type {(club: Club, invitation: string | null) => HTMLElement | null} */
function door(club, invitation) {
  if (isMember(club)) return null;
  if (club.closed) return html("p.offer", t("This club has closed. Its results stay here."));
  if (club.role === "removed") return html("p.offer", t("An organiser has removed you from this club."));
  if (!invitation) return html("p.offer", t("To join, ask one of its organisers for an invitation."));
  const enter = () => change({ type: "join_club", code: invitation });
  const join = () => client.openNow().then(() => joinByName(t("Your name in the club"), enter));
  return html("div.next", html("h2", t("You are invited")), button(t("Join the club"), join, "primary"));
}
