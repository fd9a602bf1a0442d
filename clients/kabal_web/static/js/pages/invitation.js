// The way into an invitation-only server. It also stands in for every page that needs an account, until there is one.

/** @import { Page } from "./frame.js" */
import { client } from "../net/client.js";
import { signInWith } from "../net/redeem.js";
import { codeForm } from "../ui/codes.js";
import { html, linkButton } from "../ui/dom.js";
import { t, tx } from "../ui/language.js";
import { languageChoice } from "../ui/language-choice.js";
import { panel } from "../ui/widgets.js";
import { drawAgain, drawPage } from "./frame.js";

const toTournament = t(
  "A tournament's code does not let you into the server. Ask its organiser for the server's invitation. You then go back to the tournament.",
);
const toClub = t(
  "A club's link does not let you into the server. Ask whoever sent it for the server's invitation. You then go on to the club.",
);
/** For one who has come by a link that they may well take for the invitation. */
const WAYS_ON = new Map([
  ["club", toClub],
  ["join", toTournament],
  ["tournament", toTournament],
]);

/** @type {Page} */
export async function invitationPage(main, [first, given], until, search) {
  const fromLink = first === "invitation";
  const goOn = () => (fromLink ? location.replace(`#/${search.get("next") ?? ""}`) : drawAgain());
  if (client.player && !client.signedOut)
    return drawPage(main, until, t("You are a player here already"), [
      html("p.lead", tx("This browser plays as {name}.", { name: html("bdi", client.player.name) })),
      html("p", linkButton(t("Play"), "#/", "primary")),
    ]);
  const [name, code] = ["", fromLink ? (given ?? "") : ""].map((value) =>
    html("input", { value, required: true, maxlength: 200, autocomplete: "off", spellcheck: "false" }),
  );
  async function join() {
    await signInWith({ name: name.value, invitation: code.value });
    client.startOver();
    goOn();
  }
  const wayOn = WAYS_ON.get(fromLink ? (search.get("next")?.split("/")[0] ?? "") : first);
  drawPage(main, until, code.value ? t("You are invited") : t("By invitation only"), [
    html("p.lead", t("This server takes new players by invitation, from whoever runs it.")),
    wayOn && html("p", wayOn),
    html(
      "div.panels.two",
      panel(
        t("Join"),
        html(
          "form.stack",
          { submit: join },
          html("label", t("Choose a name"), name),
          html("label", t("Your invitation's code"), code),
          html("div.row", html("button.primary", { click: () => {} }, t("Join"))),
        ),
      ),
      panel(
        t("Already a player?"),
        html("p.faint", t("Enter your recovery code, or press Link a device on one that is signed in.")),
        codeForm(goOn),
      ),
    ),
    languageChoice(),
  ]);
}
