// Stands in for the pages that need an account, while its player is banned.

/** @import { Page } from "./frame.js" */
import { dataPanel, signOut } from "../account/leaving.js";
import { client } from "../net/client.js";
import { button, html } from "../ui/dom.js";
import { t } from "../ui/language.js";
import { drawPage } from "./frame.js";

/** @type {Page} */
export async function bannedPage(main, _, until) {
  drawPage(main, until, { heading: t("You are banned"), kind: "sorry" }, [
    html("p.lead", client.ban?.message),
    html("p", t("If you think that this is a mistake, speak to whoever runs the server.")),
    html(
      "p.row",
      button(t("Try again"), () => location.reload()),
      button(t("Sign out"), () => signOut()),
    ),
    dataPanel(),
  ]);
}
