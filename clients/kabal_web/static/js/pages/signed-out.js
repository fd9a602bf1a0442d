// Stands in for the pages that play, when the server no longer knows this browser's token.

/** @import { Page } from "./frame.js" */
import { client } from "../net/client.js";
import { codeForm } from "../ui/codes.js";
import { confirmed } from "../ui/dialogs.js";
import { button, html } from "../ui/dom.js";
import { panel } from "../ui/widgets.js";
import { drawAgain, drawPage } from "./frame.js";

/** @type {Page} */
export async function signedOutPage(main, _, until) {
  const who = client.player?.name ?? "your account";
  async function startAfresh() {
    if (!(await confirmed("Play as a new player?", `Your games will not count for ${who}.`, "Start afresh"))) return;
    client.forget();
    drawAgain();
  }
  drawPage(main, until, "You have been signed out", [
    html(
      "p",
      { class: "lead" },
      "This browser no longer plays as ",
      html("bdi", {}, who),
      ". Another device signed it out, a recovery code was used, or the account is gone from this server.",
    ),
    html(
      "div",
      { class: "panels two" },
      panel(
        "Come back",
        html(
          "p",
          { class: "faint" },
          "Enter your recovery code, or press Link a device on one that is still signed in.",
        ),
        codeForm(drawAgain),
      ),
      panel("Or start afresh", html("p", {}, button("Play as a new player", startAfresh))),
    ),
  ]);
}
