// One's own name, preferences, devices and data.

/** @import { Page } from "./frame.js" */
import { dataPanel, signOut } from "../account/leaving.js";
import { listedChoice } from "../lobby/listed.js";
import { moderationPanel, ownModeration } from "../moderation/complaints.js";
import { client } from "../net/client.js";
import { settingsFields } from "../table/settings.js";
import { codeForm, hasRecoveryCode, makeLinkCode, makeRecoveryCode } from "../ui/codes.js";
import { confirmed } from "../ui/dialogs.js";
import { button, html, linkButton, toast } from "../ui/dom.js";
import { t } from "../ui/language.js";
import { languageChoice } from "../ui/language-choice.js";
import { grid, panel, textForm } from "../ui/widgets.js";
import { moment } from "../ui/wording.js";
import { drawAgain, drawPage } from "./frame.js";

/** @type {Page} */
export async function accountPage(main, _, until) {
  const { devices, has_recovery_code } = await client.ask({ type: "devices" });
  const { listed } = await client.ask({ type: "account" });
  const own = await ownModeration();
  const again = () => accountPage(main, _, until, new URLSearchParams());

  /** @param {string} device */
  async function revoke(device) {
    const hadCode = await hasRecoveryCode();
    const endsCode = t("The recovery code that you wrote down stops working too, and you will be given a new one.");
    const consequence = `${t("It will need a code to play as you again.")} ${hadCode ? endsCode : ""}`;
    if (!(await confirmed(t("Sign that device out?"), consequence, t("Sign it out")))) return;
    await client.askNow({ type: "revoke", device });
    await again();
    if (hadCode) await makeRecoveryCode(t("Your old code no longer works.")).then(again);
  }

  const profile = linkButton(t("Your profile and history"), `#/player/${client.player?.id}`, "primary");
  const [heading, lead] = [t("Your account"), t("Your name, your preferences and your devices.")];
  drawPage(main, until, { heading, lead, actions: [profile, button(t("Sign out"), () => signOut(again))] }, [
    html(
      "div.panel-columns",
      panel(t("Name"), nameForm(until), listedChoice(listed)),
      panel(t("Preferences"), languageChoice(), settingsFields()),
      panel(
        t("Devices"),
        html(
          "p.faint",
          t("There are no passwords. Link another device, or keep a recovery code in case this browser forgets you."),
        ),
        html(
          "div.row",
          button(t("Link a device"), () => makeLinkCode().then(again)),
          button(t("Recovery code"), () => makeRecoveryCode().then(again)),
        ),
        html("p", has_recovery_code ? t("You have a recovery code.") : t("You have no recovery code.")),
        codeForm(drawAgain),
        grid(t("Devices"), [t("Since"), t("Device")], devices, (it) => [
          moment(it.created),
          it.current ? t("This one") : button(t("Sign it out"), () => revoke(it.device)),
        ]),
      ),
      moderationPanel(own),
      dataPanel(),
    ),
  ]);
}

/** @param {AbortSignal} until */
function nameForm(until) {
  /** @param {string} name */
  const rename = (name) => client.ask({ type: "rename", name }).then(() => toast(t("Saved.")));
  const form = textForm(t("Your name"), t("Save"), rename, client.player?.name);
  const field = /** @type {HTMLInputElement} */ (form.querySelector("input"));
  client.listen((notice) => {
    if (notice.type === "renamed") field.value = notice.player.name;
  }, until);
  return form;
}
