// Making and using link and recovery codes, with a warning before anything is lost.

/** @import { AccountSummary } from "protocol" */
import { withAccount } from "../account/asking.js";
import { leftBehind } from "../account/left-behind.js";
import { readCode } from "../game/typed.js";
import { client } from "../net/client.js";
import { hasChosenName, knownPlayer, ownToken } from "../net/identity.js";
import { redeem } from "../net/redeem.js";
import { forget } from "../net/storage.js";
import { onlyRefusal } from "../refusals.js";
import { confirmed, dialog } from "./dialogs.js";
import { html, toast } from "./dom.js";
import { t } from "./language.js";
import { copyButton, textForm } from "./widgets.js";

const RECOVERY_CODE_LENGTH = 24;
/** What storage keeps for an account, and not for whoever is at the browser. */
const OF_ONE_ACCOUNT = /^(memory\.|notices$|continuation|recoveryOfferAfter$)/;

/** @type {(heading: string, advice: string, code: string, done: string) => Promise<string>} */
function showCode(heading, advice, code, done) {
  // It wraps between its groups, so that no screen shows only a part of it.
  const groups = code.split(/(-)/).flatMap((part) => (part === "-" ? [part, html("wbr")] : [part]));
  const shown = html("div.row.share", html("output.code", { "aria-label": t("Your code") }, groups), copyButton());
  return dialog(heading, [html("p", advice), shown], [], { dismiss: done });
}

export async function makeLinkCode() {
  const { code } = await client.askNow({ type: "code", purpose: "link" });
  await showCode(
    t("Link a device"),
    t("Enter this on the other device's account page within ten minutes."),
    code,
    t("Close"),
  );
}

export async function hasRecoveryCode() {
  const { has_recovery_code } = await client.askNow({ type: "devices" });
  return has_recovery_code !== false;
}

/** @param {string} [news] Why a new one is needed. */
export async function makeRecoveryCode(news = "") {
  const ends = t("The recovery code that you wrote down will stop working.");
  if ((await hasRecoveryCode()) && !(await confirmed(t("Make a new recovery code?"), ends, t("Make a new one"))))
    return;
  const { code } = await client.askNow({ type: "code", purpose: "recovery" });
  const advice = `${news} ${t("Write down all six groups. They are shown only now, and bring back {name} on any device.", { name: client.player?.name ?? "" })}`;
  await showCode(t("Your recovery code"), advice, code, t("I have written it down"));
}

/** @param {() => unknown} changed It is called once this browser is the code's player. */
export const codeForm = (changed) =>
  textForm(t("A code from elsewhere"), t("Use it"), (typed) => useCode(readCode(typed), changed));

/** @type {(code: string, changed: () => unknown) => Promise<void>} */
async function useCode(code, changed) {
  const recovers = code.length >= RECOVERY_CODE_LENGTH;
  const ends = t("A recovery code works once, and signs all your other devices out. You will be given a new one.");
  const warnings = [...(await whatIsLeftBehind()), recovers && html("p", ends)].filter(Boolean);
  if (warnings.length && !(await dialog(t("Use this code?"), warnings, [t("Use the code")]))) return;
  const [before, token] = [client.player, ownToken()];
  await redeem(code);
  client.startOver();
  if (before && before.id !== knownPlayer()?.id) forget((name) => OF_ONE_ACCOUNT.test(name));
  // A token that nobody holds would still pass for a way back into its account.
  if (token && token !== ownToken()) await withAccount((ask) => ask({ type: "sign_out" }), token).catch(onlyRefusal);
  await client.open();
  toast(t("You are now playing as {name}.", { name: client.player?.name ?? "" }));
  if (recovers) await makeRecoveryCode(t("The code that you used no longer works.")).finally(changed);
  else await changed();
}

/** A warning, unless this browser's own account has nothing in it. */
async function whatIsLeftBehind() {
  const { player, signedOut } = client;
  if (!player || signedOut) return [];
  /** @type {AccountSummary} */
  const account = await withAccount((ask) => ask({ type: "account" }));
  const holds = account.played || account.playing || account.clubs.length || account.tournaments.length;
  return holds || hasChosenName(player) ? leftBehind(player.name, account) : [];
}
