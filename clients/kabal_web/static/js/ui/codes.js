// Making and using link and recovery codes, with a warning before anything is lost.

/** @import { Devices } from "protocol" */
import { readCode } from "../game/typed.js";
import { query } from "../net/api.js";
import { client } from "../net/client.js";
import { hasChosenName } from "../net/identity.js";
import { redeem } from "../net/redeem.js";
import { confirmed, dialog } from "./dialogs.js";
import { html, toast } from "./dom.js";
import { t, tn } from "./language.js";
import { copyButton, textForm } from "./widgets.js";

const RECOVERY_CODE_LENGTH = 24;

/** @type {(heading: string, advice: string, code: string, done: string) => Promise<string>} */
function showCode(heading, advice, code, done) {
  // It wraps between its groups, so that no screen shows only a part of it.
  const groups = code.split(/(-)/).flatMap((part) => (part === "-" ? [part, html("wbr")] : [part]));
  const shown = html(
    "div",
    { class: "row share" },
    html("output", { class: "code", "aria-label": t("Your code") }, groups),
    copyButton(),
  );
  return dialog(heading, [html("p", {}, advice), shown], [], { dismiss: done });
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
  /** @type {Devices} */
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
  const warnings = [
    await whatIsLeftBehind(),
    recovers && t("A recovery code works once, and signs all your other devices out. You will be given a new one."),
  ].filter(Boolean);
  if (warnings.length && !(await confirmed(t("Use this code?"), warnings.join(" "), t("Use the code")))) return;
  await redeem(code);
  client.startOver();
  await client.open();
  toast(t("You are now playing as {name}.", { name: client.player?.name ?? "" }));
  if (recovers) await makeRecoveryCode(t("The code that you used no longer works.")).finally(changed);
  else await changed();
}

/** A warning, unless this browser's own account has nothing in it. */
async function whatIsLeftBehind() {
  const { player, state, signedOut } = client;
  if (!player || signedOut) return "";
  const played = (await query("profile", { player: player.id })).games.reduce((sum, it) => sum + it.played, 0);
  const playing = state.contestRun || (state.whereabouts?.playing ?? "practice") !== "practice";
  if (!played && !playing && !hasChosenName(player)) return "";
  const { name } = player;
  const stops = playing
    ? tn(
        "This browser will stop being {name}, who has {count} contest played and one under way.",
        "This browser will stop being {name}, who has {count} contests played and one under way.",
        played,
        { name },
      )
    : tn(
        "This browser will stop being {name}, who has {count} contest played.",
        "This browser will stop being {name}, who has {count} contests played.",
        played,
        { name },
      );
  return `${stops} ${t("Without another device or a recovery code for that account, it is lost.")}`;
}
