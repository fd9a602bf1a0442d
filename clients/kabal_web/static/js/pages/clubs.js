// The player's own clubs, and the way to found or join one.

/** @import { Page } from "./frame.js" */
import { foundClub } from "../clubs/forms.js";
import { client } from "../net/client.js";
import { openByCode } from "../table/new-game.js";
import { button, html } from "../ui/dom.js";
import { t } from "../ui/language.js";
import { list, panel, textForm } from "../ui/widgets.js";
import { drawPage } from "./frame.js";

/** @type {(heading: string, about: string) => HTMLElement} */
const feature = (heading, about) => panel(heading, html("p.faint", about));

/** @type {Page} */
export async function clubsPage(main, _, until) {
  const clubs = client.player ? (await client.askNow({ type: "clubs" })).clubs : [];
  const own = list("ul.events", clubs, ({ code, name, role }) => {
    const part = role === "organiser" ? t("You organise it") : t("You are a member");
    return [html("a", { href: `#/club/${code}` }, html("b", html("bdi", name)), html("small", part))];
  });
  const lead = t("A weekly tournament, a season's table, and your own board of the dailies.");
  drawPage(main, until, { heading: t("Clubs"), lead, actions: [button(t("Found a club"), foundClub, "primary")] }, [
    clubs.length ? own : html("p.empty", t("You are in no club yet.")),
    textForm(t("Have an invitation?"), t("Open"), openByCode),
    html(
      "div.panels",
      feature(t("Every week"), t("Choose a day and a time once. Each week's tournament then opens by itself.")),
      feature(t("Seasons"), t("Each member's best tournaments add up, so a missed evening costs little.")),
      feature(t("Dailies"), t("See how you did on today's deal among people you know.")),
    ),
  ]);
}
