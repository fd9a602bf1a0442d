// Leaderboards.

/** @import { BoardEntry } from "protocol" */
/** @import { Page } from "./frame.js" */
import { games, query } from "../net/api.js";
import { client } from "../net/client.js";
import { begin, chosenGame } from "../table/new-game.js";
import { button, html } from "../ui/dom.js";
import { nameTag } from "../ui/standings.js";
import { grid, tabs } from "../ui/widgets.js";
import { clock, counted, rating } from "../ui/wording.js";
import { drawPage } from "./frame.js";

const BOARDS = { fastest: "Fastest", week: "This week", daily: "Daily", rating: "Rating", streak: "Streaks" };

/** @type {Page} */
export async function boardsPage(main, [, game = chosenGame(), board = "fastest"], until, search) {
  const page = await query("leaderboard", { game, board, ...Object.fromEntries(search) });
  /** @param {Record<string, string>} fields */
  const address = (fields) =>
    `#/boards/${game}/${board}?${new URLSearchParams({ ...(page.date && { date: page.date }), ...fields })}`;
  /** @type {(label: string, fields: Record<string, string>) => HTMLElement} */
  const link = (label, fields) => html("a", { class: "button", href: address(fields) }, label);
  const today = new Date().toISOString().slice(0, 10);
  /** @type {HTMLInputElement} */
  const date = html("input", {
    type: "date",
    value: page.date,
    change: () => date.value && location.assign(address({ date: date.value })),
  });
  const past = board === "daily" && page.total > 0 && page.date !== null && page.date < today;
  const own = page.entries.findIndex((entry) => entry.player === client.player?.id);
  drawPage(main, until, "Leaderboards", [
    tabs(
      "Game",
      [...games.values()].map((it) => [it.title, `#/boards/${it.id}/${board}`, it.id === page.game]),
    ),
    tabs(
      "Board",
      Object.entries(BOARDS).map(([id, name]) => [name, `#/boards/${game}/${id}`, id === board]),
    ),
    page.date &&
      html(
        "div",
        { class: "row" },
        html("label", {}, board === "week" ? "The week of" : "Date", date),
        past && button("Play it, unranked", () => begin({ type: "daily", game, date: page.date })),
      ),
    page.total
      ? grid("Leaderboard", ["#", "Player", "Result", "Moves", "Rating", "Days"], page.entries.map(cells), own)
      : html("p", { class: "empty" }, "Nobody is on this board yet. It could be you."),
    page.total > 0 &&
      html(
        "div",
        { class: "row" },
        page.before && link("Previous", { before: page.before }),
        page.after && link("Next", { after: page.after }),
        client.player && own < 0 && link("Around me", { around: client.player.id }),
        html("span", { class: "faint" }, counted(page.total, "player")),
      ),
  ]);
}

/** @param {BoardEntry} entry */
function cells(entry) {
  const result = entry.run && (entry.outcome === "won" ? clock(entry.ms ?? 0, true) : `${entry.foundation}/52`);
  return [
    entry.rank,
    nameTag(entry, entry.player),
    result,
    entry.moves,
    rating(entry.rating, entry.provisional),
    entry.streak,
  ];
}
