// Leaderboards.

/** @import { BoardEntry } from "protocol" */
/** @import { Page } from "./frame.js" */
import { gameOf, games, query } from "../net/api.js";
import { client } from "../net/client.js";
import { Refusal } from "../refusals.js";
import { begin, chosenGame } from "../table/new-game.js";
import { button, html } from "../ui/dom.js";
import { t } from "../ui/language.js";
import { nameTag, resultNote, resultText } from "../ui/standings.js";
import { grid, tabs } from "../ui/widgets.js";
import { playerCount, rating } from "../ui/wording.js";
import { drawPage } from "./frame.js";

const BOARDS = {
  fastest: t("Fastest"),
  week: t("This week"),
  daily: t("Daily"),
  rating: t("Rating"),
  streak: t("Streaks"),
};

/** @type {Page} */
export async function boardsPage(main, [, named = chosenGame(), kind = "fastest"], until, search) {
  const [game, board] = [gameOf(named).id, kind.toLowerCase()];
  if (!Object.hasOwn(BOARDS, board)) throw Refusal.of("not_found.page");
  const page = await query("leaderboard", { game, board, ...Object.fromEntries(search) });
  /** @param {Record<string, string>} fields */
  const address = (fields) =>
    `#/boards/${game}/${board}?${new URLSearchParams({ ...(page.date && { date: page.date }), ...fields })}`;
  /** @type {(label: string, fields: Record<string, string>) => HTMLElement} */
  const link = (label, fields) => html("a", { class: "button", href: address(fields) }, label);
  const today = new Date().toISOString().slice(0, 10);
  // It waits for Show, because a date changes with every digit that is typed.
  const date = html("input", { type: "date", value: page.date, required: true, min: "2000-01-01", max: "9999-12-31" });
  const past = board === "daily" && page.total > 0 && page.date !== null && page.date < today;
  const listed = page.entries.some((entry) => entry.player === client.player?.id);
  drawPage(main, until, t("Leaderboards"), [
    tabs(
      t("Game"),
      [...games.values()].map((it) => [it.title, `#/boards/${it.id}/${board}`, it.id === page.game]),
    ),
    tabs(
      t("Board"),
      Object.entries(BOARDS).map(([id, name]) => [name, `#/boards/${game}/${id}`, id === board]),
    ),
    page.date &&
      html(
        "form",
        { class: "row", submit: () => location.assign(address({ date: date.value })) },
        html("label", {}, board === "week" ? t("The week of") : t("Date"), date),
        html("button", {}, t("Show")),
        past && button(t("Play it, unranked"), () => begin({ type: "daily", game, date: page.date })),
      ),
    page.total
      ? boardGrid(page.entries)
      : html("p", { class: "empty" }, t("Nobody is on this board yet. It could be you.")),
    resultNote(page.entries),
    page.total > 0 &&
      html(
        "div",
        { class: "row" },
        page.before && link(t("Top"), {}),
        page.before && link(t("Previous"), { before: page.before }),
        page.after && link(t("Next"), { after: page.after }),
        client.player && !listed && link(t("Around me"), { around: client.player.id }),
        html("span", { class: "faint" }, playerCount(page.total)),
      ),
  ]);
  if (search.has("around")) main.querySelector(".own")?.scrollIntoView({ block: "nearest" });
}

/** @param {BoardEntry[]} entries */
export function boardGrid(entries) {
  const own = entries.findIndex((entry) => entry.player === client.player?.id);
  return grid(
    t("Leaderboard"),
    ["#", t("Player"), t("Result"), t("Moves"), t("Rating"), t("Days")],
    entries.map(cells),
    own,
  );
}

/** @param {BoardEntry} entry */
function cells(entry) {
  const result = entry.run && resultText(entry.outcome === "won", entry.foundation ?? 0, entry.ms ?? 0);
  return [
    entry.rank,
    nameTag(entry, entry.player),
    result,
    entry.moves,
    rating(entry.rating, entry.provisional),
    entry.streak,
  ];
}
