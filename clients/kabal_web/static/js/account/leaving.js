// Taking one's data, signing out and deleting the account. A banned player can do all three.

/** @import { AccountSummary, Export } from "protocol" */
import { pagesOf } from "../net/api.js";
import { client } from "../net/client.js";
import { forgetEverything } from "../net/identity.js";
import { makeRecoveryCode } from "../ui/codes.js";
import { dialog } from "../ui/dialogs.js";
import { button, html } from "../ui/dom.js";
import { t } from "../ui/language.js";
import { panel, textForm } from "../ui/widgets.js";
import { withAccount } from "./asking.js";
import { hasNoWayBack, leftBehind, lostByDeleting } from "./left-behind.js";

/** @returns {Promise<AccountSummary>} */
const summary = () => withAccount((ask) => ask({ type: "account" }));

/** @param {string} address The page is loaded afresh, so that no module keeps anything of the last person either. */
export async function startClean(address) {
  client.startOver();
  await forgetEverything();
  history.replaceState(null, "", address);
  location.reload();
}

/** @param {() => unknown} [madeCode] Called if the player made a recovery code on the way. */
export async function signOut(madeCode) {
  const account = await summary();
  const [getCode, out] = [t("Get a recovery code"), t("Sign out")];
  /** @param {string} label */
  const act = (label) =>
    label === out && withAccount((ask) => ask({ type: "sign_out" })).then(() => startClean("#/signed-out"));
  const body = [
    ...leftBehind(client.player?.name ?? "", account),
    html("p.faint", t("This browser forgets your settings, your lessons and any offline game too.")),
  ];
  const labels = hasNoWayBack(account) && !client.ban ? [out, getCode] : [out];
  if ((await dialog(t("Sign out of this browser?"), body, labels, { act })) !== getCode) return;
  await makeRecoveryCode();
  await madeCode?.();
  await signOut();
}

async function exportData() {
  /** @type {Export[]} */
  const pages = await withAccount((ask) => pagesOf((after) => ask({ type: "export", after })));
  const whole = { ...pages[0], id: undefined, type: undefined, after: undefined, runs: pages.flatMap((it) => it.runs) };
  const href = URL.createObjectURL(new Blob([JSON.stringify(whole, null, 1)], { type: "application/json" }));
  html("a", { href, download: "kabal-export.json" }).click();
}

async function deleteAccount() {
  /** @param {string} confirm */
  const erase = (confirm) =>
    withAccount((ask) => ask({ type: "delete_account", confirm })).then(() => startClean("#/signed-out/deleted"));
  const form = textForm(t("This cannot be undone. Type your name"), t("Delete"), erase);
  await dialog(t("Delete your account?"), [lostByDeleting(await summary()), form], [], { dismiss: t("Keep it") });
}

export const dataPanel = () =>
  panel(
    t("Your data"),
    html(
      "p.faint",
      t("If you delete your account, your runs stay without your name, so that others' standings still hold."),
    ),
    html("div.row", button(t("Export"), exportData), button(t("Delete account"), deleteAccount)),
  );
