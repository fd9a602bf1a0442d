// The player's own clubs, and the way to found or join one.

/** @import { Clubs } from "protocol" */
/** @import { Page } from "./frame.js" */
import { foundClub } from "../clubs/forms.js";
import { client } from "../net/client.js";
import { openByCode } from "../table/new-game.js";
import { button, html } from "../ui/dom.js";
import { t } from "../ui/language.js";
import { textForm } from "../ui/widgets.js";
import { drawPage } from "./frame.js";

/** @type {Page} */
export async function clubsPage(main, _, until) {
  /** @type {Clubs["clubs"]} */
  const clubs = client.player ? (await client.askNow({ type: "clubs" })).clubs : [];
  const items = clubs.map(({ code, name, role }) =>
    html(
      "li",
      {},
      html(
        "a",
        { href: `#/club/${code}` },
        html("b", {}, html("bdi", {}, name)),
        html("small", {}, role === "organiser" ? t("You organise it") : t("You are a member")),
      ),
    ),
  );
  drawPage(main, until, t("Clubs"), [
    html("p", { class: "lead" }, t("A weekly tournament, a season's table, and your own board of the dailies.")),
    items.length ? html("ul", { class: "events" }, items) : html("p", { class: "empty" }, t("You are in no club yet.")),
    html("div", { class: "row" }, button(t("Found a club"), foundClub, "primary")),
    textForm(t("Have an invitation?"), t("Open"), openByCode),
  ]);
}
