// A season's table.

/** @import { Season, SeasonRow } from "protocol" */
/** @import { Section } from "./asking.js" */
import { client } from "../net/client.js";
import { button, html } from "../ui/dom.js";
import { t, tn } from "../ui/language.js";
import { nameTag } from "../ui/standings.js";
import { columnHead, scrollingTable, tabs } from "../ui/widgets.js";
import { utcDate } from "../ui/wording.js";
import { isOrganiser, manageIfSure, read } from "./asking.js";
import { editSeason } from "./forms.js";

/** @type {(date: string, year?: "numeric") => string} */
const dayName = (date, year) => utcDate(date, { day: "numeric", month: "short", year });

/** @type {Section} */
export async function seasonSection(club, home, search) {
  const add =
    isOrganiser(club) && button(t("New season"), () => editSeason(club), club.seasons.length ? "" : "primary");
  if (!club.seasons.length)
    return [html("p.empty", t("There is no season yet. One adds up each member's best tournaments.")), add];
  const chosen = club.seasons.find((it) => it.id === search.get("season"));
  const season = await read("season", { club: club.code, season: chosen?.id });
  const { id, name, first, last, best } = season.terms;
  /** @type {(label: string, form: string) => HTMLElement} */
  const download = (label, form) =>
    html("a.button", { href: `/api/season.${form}?club=${club.code}&season=${id}`, download: true }, label);
  const counts = tn("Each member's best tournament counts.", "Each member's best {count} tournaments count.", best);
  const cost = t("Its table goes. The tournaments and their results stay.");
  const drop = () =>
    manageIfSure(club, { action: "drop_season", season: id }, t("Delete {name}?", { name }), cost, t("Delete it"));
  const hidden = season.players - season.standings.length;
  return [
    html("h2", html("bdi", name)),
    html(
      "p.faint",
      t("{first} to {last}.", { first: dayName(first, "numeric"), last: dayName(last, "numeric") }),
      " ",
      counts,
    ),
    season.players ? seasonTable(season) : html("p.empty", t("No tournament of this season has finished.")),
    hidden > 0 &&
      html(
        "p.faint",
        tn("The spreadsheet has {count} more player.", "The spreadsheet has {count} more players.", hidden),
      ),
    html(
      "p.faint.note",
      t("A tournament gives 1 point for taking part, 2 for each player below you, and 1 for each tied with you."),
    ),
    html(
      "div.row",
      season.players > 0 && [download(t("Spreadsheet (Excel)"), "xlsx"), download(t("Spreadsheet (CSV)"), "csv")],
      isOrganiser(club) && [button(t("Change"), () => editSeason(club, season.terms)), button(t("Delete"), drop), add],
    ),
    club.seasons.length > 1 &&
      tabs(t("Seasons"), club.seasons, (it) => [it.name, `${home}/season?season=${it.id}`, it.id === id]),
  ];
}

/** @param {Season} season */
function seasonTable({ events, standings }) {
  const days = events.map((it) => html("a", { href: `#/tournament/${it.code}`, title: it.name }, dayName(it.date)));
  const numbers = [t("Points"), ...days].map((it) => columnHead(it, "number"));
  const head = [columnHead("#", "rank"), columnHead(t("Player")), numbers];
  const own = standings.findIndex((it) => it.player === client.player?.id);
  return scrollingTable(t("The season's table"), head, standings.map(line), own, "points-table");
}

/** @param {SeasonRow} row */
function line(row) {
  const scores = row.scores.map((points, place) =>
    row.dropped.includes(place) ? html("s", { title: t("Not among the best") }, points) : (points ?? "–"),
  );
  return [
    html("td.rank", row.rank),
    html("td.who", nameTag(row, row.player), row.left && html("span.badge", t("has left"))),
    html("td.number", html("b", row.points)),
    scores.map((it) => html("td.number.faint", it)),
  ];
}
