// The members' own boards of the dailies.

/** @import { ClubDaily } from "protocol" */
/** @import { Section } from "./asking.js" */
import { games } from "../net/api.js";
import { client } from "../net/client.js";
import { boardGrid } from "../pages/boards.js";
import { html, linkButton } from "../ui/dom.js";
import { t } from "../ui/language.js";
import { resultNote } from "../ui/standings.js";
import { titleOf, utcDate } from "../ui/wording.js";

const DAY_MS = 86_400_000;

/** @type {Section} */
export async function dailiesSection({ code }, home, search) {
  /** @type {ClubDaily[]} */
  const boards = await Promise.all(
    [...games.keys()].map((game) => client.askNow({ type: "club_daily", code, game, date: search.get("date") })),
  );
  const { date } = boards[0];
  const past = date < new Date(client.now()).toISOString().slice(0, 10);
  /** @type {(label: string, days: number) => HTMLElement} */
  function step(label, days) {
    const other = new Date(Date.parse(date) + days * DAY_MS).toISOString().slice(0, 10);
    return linkButton(label, `${home}/dailies?date=${other}`);
  }
  const played = boards.filter((it) => it.entries.length);
  return [
    html("p.faint", t("The dailies of {date}, among members. Only members see this.", { date: utcDate(date) })),
    ...played.map((it) => [html("h2", titleOf(it.game)), boardGrid(it.entries)]),
    !played.length && html("p.empty", past ? t("No member played that day.") : t("No member has played yet.")),
    resultNote(played.flatMap((it) => it.entries)),
    html(
      "div.row.even",
      step(t("The day before"), -1),
      past ? step(t("The day after"), 1) : linkButton(t("Play today's"), "#/daily", "primary"),
    ),
  ];
}
