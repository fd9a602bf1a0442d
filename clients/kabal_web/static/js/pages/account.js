// One's own name, preferences, devices and data.

/** @import { Devices, Export } from "protocol" */
/** @import { Page } from "./frame.js" */
import { moderationPanel, ownModeration } from "../moderation/complaints.js";
import { client } from "../net/client.js";
import { settingsFields } from "../table/settings.js";
import { codeForm, hasRecoveryCode, makeLinkCode, makeRecoveryCode } from "../ui/codes.js";
import { confirmed, dialog } from "../ui/dialogs.js";
import { button, html, toast } from "../ui/dom.js";
import { grid, panel, textForm } from "../ui/widgets.js";
import { moment } from "../ui/wording.js";
import { drawAgain, drawPage } from "./frame.js";

/** @type {Page} */
export async function accountPage(main, _, until) {
  /** @type {Devices} */
  const { devices, has_recovery_code } = await client.ask({ type: "devices" });
  const own = await ownModeration();
  const again = () => accountPage(main, _, until, new URLSearchParams());

  /** @param {string} device */
  async function signOut(device) {
    const hadCode = await hasRecoveryCode();
    const endsCode = " The recovery code that you wrote down stops working too, and you will be given a new one.";
    const consequence = `It will need a code to play as you again.${hadCode ? endsCode : ""}`;
    if (!(await confirmed("Sign that device out?", consequence, "Sign it out"))) return;
    await client.askNow({ type: "revoke", device });
    await again();
    if (hadCode) await makeRecoveryCode("Your old code no longer works.").then(again);
  }

  drawPage(main, until, "Your account", [
    html(
      "div",
      { class: "panels two" },
      panel(
        "Name",
        textForm(
          "Your name",
          "Save",
          (name) => client.ask({ type: "rename", name }).then(() => toast("Saved.")),
          client.player?.name,
        ),
        html("p", {}, html("a", { href: `#/player/${client.player?.id}` }, "Your profile and history")),
      ),
      panel("Preferences", settingsFields()),
      panel(
        "Devices",
        html(
          "p",
          { class: "faint" },
          "There are no passwords. Link another device, or keep a recovery code in case this browser forgets you.",
        ),
        html(
          "div",
          { class: "row" },
          button("Link a device", () => makeLinkCode().then(again)),
          button("Recovery code", () => makeRecoveryCode().then(again)),
        ),
        html("p", {}, has_recovery_code ? "You have a recovery code." : "You have no recovery code."),
        codeForm(drawAgain),
        grid(
          "Devices",
          ["Since", "Device"],
          devices.map((it) => [
            moment(it.created),
            it.current ? "This one" : button("Sign out", () => signOut(it.device)),
          ]),
        ),
      ),
      moderationPanel(own),
      panel(
        "Your data",
        html(
          "p",
          { class: "faint" },
          "If you delete your account, your runs stay without your name, so that others' standings still hold.",
        ),
        html("div", { class: "row" }, button("Export", exportData), button("Delete account", deleteAccount)),
      ),
    ),
  ]);
}

async function exportData() {
  /** @type {Export} */
  let page = await client.ask({ type: "export" });
  const whole = { ...page, id: undefined, type: undefined, after: undefined };
  while (page.after) {
    page = await client.ask({ type: "export", after: page.after });
    whole.runs.push(...page.runs);
  }
  const href = URL.createObjectURL(new Blob([JSON.stringify(whole, null, 1)], { type: "application/json" }));
  html("a", { href, download: "kabal-export.json" }).click();
}

function deleteAccount() {
  /** @param {string} confirm */
  async function erase(confirm) {
    await client.askNow({ type: "delete_account", confirm });
    client.forget();
    location.hash = "#/rules";
    toast("Your account has been deleted.");
  }
  return dialog("Delete your account?", textForm("This cannot be undone. Type your name", "Delete", erase), [], {
    dismiss: "Keep it",
  });
}
