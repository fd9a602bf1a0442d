// Stands in for the pages that play, when the server no longer knows this browser's token.
// It is also where signing out leads, since the table would at once make a new player.

/** @import { Page } from "./frame.js" */
import { startClean } from "../account/leaving.js";
import { client } from "../net/client.js";
import { codeForm } from "../ui/codes.js";
import { confirmed } from "../ui/dialogs.js";
import { button, html } from "../ui/dom.js";
import { t, tx } from "../ui/language.js";
import { panel } from "../ui/widgets.js";
import { drawAgain, drawPage } from "./frame.js";

/** @type {Page} */
export async function signedOutPage(main, [, why], until) {
  const play = () => location.replace("#/");
  if (!client.signedOut && client.player) return location.replace("#/account");
  if (!client.signedOut)
    return drawPage(main, until, why === "deleted" ? t("Your account has been deleted.") : t("You have signed out"), [
      html("p.lead", t("This browser has forgotten you, and is ready for the next player.")),
      waysOn(play, play),
    ]);
  const who = client.player?.name ?? t("your account");
  async function startAfresh() {
    const cost = t("Your games will not count for {name}.", { name: who });
    if (!(await confirmed(t("Play as a new player?"), cost, t("Start afresh")))) return;
    await startClean(location.hash.startsWith("#/signed-out") ? "#/" : location.href);
  }
  drawPage(main, until, t("You have been signed out"), [
    html(
      "p.lead",
      tx(
        "This browser no longer plays as {name}. Another device signed it out, a recovery code was used, or the account is gone from this server.",
        { name: html("bdi", who) },
      ),
    ),
    waysOn(drawAgain, startAfresh),
  ]);
}

/** @type {(cameBack: () => unknown, startAfresh: () => unknown) => HTMLElement} */
const waysOn = (cameBack, startAfresh) =>
  html(
    "div.panels.two",
    panel(
      t("Come back"),
      html("p.faint", t("Enter your recovery code, or press Link a device on one that is still signed in.")),
      codeForm(cameBack),
    ),
    panel(t("Or start afresh"), html("p", button(t("Play as a new player"), startAfresh))),
  );
