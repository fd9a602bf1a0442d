// The player's own clubs, and the way to found or join one.

/** @import { Clubs } from "protocol" */
/** @import { Page } from "./frame.js" */
import { foundClub } from "../clubs/forms.js";
import { client } from "../net/client.js";
import { openByCode } from "../table/new-game.js";
import { button, html } from "../ui/dom.js";
import { t } from "../ui/language.js";
import { panel, textForm } from "../ui/widgets.js";
import { drawHeadedPage } from "./frame.js";

/** @type {Page} */
export async function clubsPage(main, _, until) {
  /** @type {Clubs["clubs"]} */
  const clubs = client.player ? (await client.askNow({ type: "clubs" })).clubs : [];
  const items = clubs.map(({ code, name, role }) =>
    html(
      "li",
      html(
        "a",
        { href: `#/club/${code}` },
        html("b", html("bdi", name)),
        html("small", role === "organiser" ? t("You organise it") : t("You are a member")),
      ),
    ),
  );
  const lead = t("A weekly tournament, a season's table, and your own board of the dailies.");
  drawHeadedPage(
    main,
    until,
    [t("Clubs"), lead, button(t("Found a club"), foundClub, "primary")],
    [
      items.length ? html("ul.events", items) : html("p.empty", t("You are in no club yet.")),
      textForm(t("Have an invitation?"), t("Open"), openByCode),
      html(
        "div.panels",
        panel(
          t("Every week"),
          html("p.faint", t("Choose a day and a time once. Each week's tournament then opens by itself.")),
        ),
        panel(
          t("Seasons"),
          html("p.faint", t("Each member's best tournaments add up, so a missed evening costs little.")),
        ),
        panel(t("Dailies"), html("p.faint", t("See how you did on today's deal among people you know."))),
      ),
    ],
  );
}
