// The player's own tournaments, those that anyone may join, and recent results.

/** @import { Tournaments } from "protocol" */
/** @import { Page } from "./frame.js" */
import { calendarPanel } from "../clubs/calendar.js";
import { pagesOf, query } from "../net/api.js";
import { client } from "../net/client.js";
import { openByCode } from "../table/new-game.js";
import { tournamentList } from "../tournaments/list.js";
import { createTournament } from "../tournaments/settings-form.js";
import { FORMATS } from "../tournaments/wording.js";
import { button, html, linkButton, update } from "../ui/dom.js";
import { t } from "../ui/language.js";
import { definitions, panel, textForm } from "../ui/widgets.js";
import { drawPage, every } from "./frame.js";

const REFRESH_MS = 15_000;

/** @type {Page} */
export async function tournamentsPage(main, _, until, search) {
  const player = search.get("player");
  if (player) return playersTournaments(main, player, search.get("after"), until);
  const lists = html("div.stack");
  let pages = 1;
  function showMore() {
    pages += 1;
    return refresh();
  }
  async function refresh() {
    const me = client.signedOut ? null : client.player?.id;
    const [coming, planned, recent, own] = await Promise.all([
      listed(pages),
      query("coming", { limit: "100" }),
      query("tournaments", { finished: "true", limit: "6" }),
      me ? query("tournaments", { player: me, limit: "100" }) : null,
    ]);
    const all = own?.tournaments ?? [];
    const unfinished = all.filter((it) => it.state !== "finished");
    const yours = [...unfinished, ...all.filter((it) => it.state === "finished").slice(0, 3)];
    update(
      lists,
      yours.length > 0 && [html("h2", t("Yours")), tournamentList(yours, "")],
      me && yours.length < all.length && allLink(me),
      html("h2", t("Open to all")),
      tournamentList(coming.tournaments, t("None is listed just now. Hold your own: it takes a minute.")),
      coming.after && button(t("Show more"), showMore),
      recent.tournaments.length > 0 && [html("h2", t("Recent results")), tournamentList(recent.tournaments, "")],
      html("div.panels.two", formatsPanel(), calendarPanel(planned)),
    );
  }
  await refresh();
  every(REFRESH_MS, until, () => document.hidden || refresh().catch(() => {}));
  const lead = t("The same cards for everyone, and a table that adds itself up.");
  const actions = [button(t("New tournament"), () => createTournament(), "primary"), linkButton(t("Clubs"), "#/clubs")];
  const byCode = textForm(t("Have a code?"), t("Open"), openByCode);
  drawPage(main, until, { heading: t("Tournaments"), lead, actions }, [byCode, lists]);
}

/** @param {number} pages The first so many of the listed tournaments, as one. */
async function listed(pages) {
  const enough = (/** @type {Tournaments[]} */ found) => found.length >= pages;
  const found = await pagesOf((after) => query("tournaments", { after }), enough);
  return { tournaments: found.flatMap((it) => it.tournaments), after: found.at(-1)?.after };
}

function formatsPanel() {
  const formats = [...FORMATS.values()].map(({ title, about }) => [title, about]);
  return panel(t("Four ways to play"), html("dl.explained", definitions(formats)));
}

/** @param {string} player */
const allLink = (player) => html("p", html("a", { href: `#/tournaments?player=${player}` }, t("All tournaments")));

/** @param {string} player The latest few, for their profile. */
export async function profileTournaments(player) {
  const { tournaments, after } = await query("tournaments", { player, limit: "4" });
  return tournaments.length
    ? [html("h2", t("Tournaments")), tournamentList(tournaments, ""), after && allLink(player)]
    : [];
}

/** @type {(main: HTMLElement, player: string, after: string | null, until: AbortSignal) => Promise<void>} */
async function playersTournaments(main, player, after, until) {
  const [profile, page] = await Promise.all([query("profile", { player }), query("tournaments", { player, after })]);
  const older = `#/tournaments?player=${profile.player.id}&after=${page.after}`;
  drawPage(main, until, t("{name}'s tournaments", { name: profile.player.name }), [
    tournamentList(page.tournaments, t("None yet.")),
    page.after && html("p", linkButton(t("Older"), older)),
  ]);
}
