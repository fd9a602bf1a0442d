// Reading a club and changing it.

/** @import { Club, ManageClub, Request } from "protocol" */
/** @import { Child } from "../ui/dom.js" */
import { query } from "../net/api.js";
import { client } from "../net/client.js";
import { drawAgain } from "../pages/frame.js";
import { confirmed } from "../ui/dialogs.js";

/** @typedef {(club: Club, home: string, search: URLSearchParams) => Promise<Child[]>} Section `home` is the page's address. */

/** @type {typeof query} As the player, if there is one. A mere visit makes no account. */
export const read = (type, fields) =>
  client.player && !client.shutOut ? client.askNow(/** @type {any} */ ({ type, ...fields })) : query(type, fields);

/** @param {Club} club */
export const isMember = ({ members }) => members !== null;

/** @param {Club} club */
export const isOrganiser = ({ role }) => role === "organiser";

/** @param {Request} request The page is drawn again once it is done. */
export async function change(request) {
  await client.askNow(request);
  drawAgain();
}

/** @typedef {Omit<ManageClub, "type" | "code">} Management */

/** @type {(club: Club, fields: Management) => Promise<void>} */
export const manage = ({ code }, fields) => change({ type: "manage_club", code, ...fields });

/** @type {(club: Club, fields: Management, question: string, consequence: string, yes: string) => Promise<void>} */
export async function manageIfSure(club, fields, question, consequence, yes) {
  if (await confirmed(question, consequence, yes)) await manage(club, fields);
}
