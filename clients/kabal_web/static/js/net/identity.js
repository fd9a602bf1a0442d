// Who this browser plays as. A newcomer is given a name, so that nothing stands between them and the cards.

/** @import { Player } from "protocol" */
import { randomId } from "./connection.js";
import { keepInCookie, tokenInCookie } from "./sign-in-cookie.js";
import { forget, recall, remember } from "./storage.js";

const MOODS = "Brisk Calm Deft Eager Keen Lucky Merry Nimble Quiet Steady Swift Wily".split(" ");
const BIRDS = "Auk Crane Finch Heron Lark Magpie Owl Puffin Raven Robin Tern Wren".split(" ");

/** @param {string[]} words */
const pick = (words) => words[Math.floor(Math.random() * words.length)];

export const knownPlayer = () => recall("player", /** @type {Player | null} */ (null));

/** @param {Player} player */
export const hasChosenName = ({ name }) => !new RegExp(`^(${MOODS.join("|")}) (${BIRDS.join("|")}) \\d{3}$`).test(name);

export const ownToken = () => recall("token", "");

export const hasToken = () => Boolean(ownToken());

/** With it, a code that this browser uses twice gives the same token twice. */
export function deviceKey() {
  if (!recall("key", "")) remember("key", randomId());
  return recall("key", "");
}

/** @type {string | null | undefined} What the cookie holds, once this page knows. */
let inCookie;
/** @type {string | null | undefined} Each visit sets the cookie again, so that it never runs out. */
let renewed;

/** Takes the token back from the cookie, if storage has lost it. Until this has succeeded, nobody new may be made. */
export async function restoreToken() {
  if (hasToken() || inCookie !== undefined) return;
  inCookie = await tokenInCookie();
  if (inCookie && !hasToken()) remember("token", inCookie);
}

/** @param {() => void} listener Another tab has made this browser somebody else. */
export function onTokenChanged(listener) {
  addEventListener("storage", ({ key, oldValue, newValue }) => {
    if (key !== "kabal.token" || !oldValue) return;
    // As this page goes it saves its game, which belongs to the one who has signed out.
    if (!newValue) addEventListener("pagehide", () => forget((name) => /^(evidence\.|memory\.|tab$)/.test(name)));
    listener();
  });
}

export function proof() {
  const token = ownToken();
  return token
    ? { token }
    : { name: `${pick(MOODS)} ${pick(BIRDS)} ${Math.floor(100 + Math.random() * 900)}`, key: randomId() };
}

/** @type {(player: Player | null, token: string | null) => void} */
export function rememberIdentity(player, token) {
  remember("player", player);
  remember("token", token);
  if (token === renewed) return;
  [renewed, inCookie] = [token, token];
  keepInCookie(token).then((kept) => {
    if (!kept) renewed = undefined;
  });
}

/** An address can hold a private code, and signing out cannot clear the history. So each such entry is marked instead. */
export function openedBeforeSignOut() {
  if (history.state?.visit) return history.state.visit !== recall("visit", "");
  if (!hasToken()) return false;
  if (!recall("visit", "")) remember("visit", randomId());
  history.replaceState({ visit: recall("visit", "") }, "");
  return false;
}

/** The cookie goes first, or another tab would take the token back from it. */
export async function forgetEverything() {
  await keepInCookie(null);
  forget();
}
