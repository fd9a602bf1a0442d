// Leaderboards.

/** @import { BoardEntry, Leaderboard } from "protocol" */
/** @import { Child } from "../ui/dom.js" */
/** @import { Page } from "./frame.js" */
import { gameOf, games, query } from "../net/api.js";
import { client } from "../net/client.js";
import { Refusal } from "../refusals.js";
import { begin, chosenGame } from "../table/new-game.js";
import { button, html, linkButton } from "../ui/dom.js";
import { t, tc } from "../ui/language.js";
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
  bots: t("Bots"),
};

/** @type {Record<string, string>} */
const ABOUT = {
  fastest: t("Each player's fastest ranked win."),
  week: t("The fastest ranked wins from Monday to Sunday."),
  daily: t("One deal for everyone, and one attempt each."),
  rating: t("Ratings from quick matches."),
  streak: t("Dailies won on days in a row."),
  bots: t("Programs that players have written, beside the house bots, whose ratings are fixed."),
};
/** @type {Record<string, string>} */
const HOUSE_BOTS = { easy: t("Easy house bot"), medium: t("Medium house bot"), hard: t("Hard house bot") };

/** @type {Page} */
export async function boardsPage(main, [, named = chosenGame(), kind = "fastest"], until, search) {
  const [game, board] = [gameOf(named).id, kind.toLowerCase()];
  if (!Object.hasOwn(BOARDS, board)) throw Refusal.of("not_found.page");
  const which = board === "bots" ? { board: "rating", bots: "true" } : { board };
  const page = await query("leaderboard", { game, ...which, ...Object.fromEntries(search) });
  /** @param {Record<string, string>} fields */
  const address = (fields) =>
    `#/boards/${game}/${board}?${new URLSearchParams({ ...(page.date && { date: page.date }), ...fields })}`;
  /** @type {(label: string, fields: Record<string, string>) => HTMLElement} */
  const link = (label, fields) => linkButton(label, address(fields));
  const today = new Date().toISOString().slice(0, 10);
  // It waits for Show, because a date changes with every digit that is typed.
  const date = html("input", { type: "date", value: page.date, required: true, min: "2000-01-01", max: "9999-12-31" });
  const past = board === "daily" && page.total > 0 && page.date !== null && page.date < today;
  const listed = page.entries.some((entry) => entry.player === client.player?.id);
  drawPage(main, until, { heading: t("Leaderboards"), lead: ABOUT[board], kind: "boards" }, [
    tabs(t("Game"), games.values(), (it) => [it.title, `#/boards/${it.id}/${board}`, it.id === page.game]),
    tabs(t("Board"), Object.entries(BOARDS), ([id, name]) => [name, `#/boards/${game}/${id}`, id === board]),
    page.date &&
      html(
        "form.row",
        { submit: () => location.assign(address({ date: date.value })) },
        html("label", board === "week" ? t("The week of") : t("Date"), date),
        html("button", t("Show")),
        past && button(t("Play it, unranked"), () => begin({ type: "daily", game, date: page.date })),
      ),
    board === "bots" ? ladderGrid(page) : page.total ? boardGrid(page.entries) : nobodyYet(board),
    resultNote(page.entries),
    page.total > 0 &&
      html(
        "div.row",
        page.before && link(t("Top"), {}),
        page.before && link(t("Previous"), { before: page.before }),
        page.after && link(t("Next"), { after: page.after }),
        client.player && !listed && link(t("Around me"), { around: client.player.id }),
        html("span.faint", playerCount(page.total)),
      ),
  ]);
  if (search.has("around")) main.querySelector(".own")?.scrollIntoView({ block: "nearest" });
}

/** @param {string} board */
function nobodyYet(board) {
  const href = board === "daily" || board === "streak" ? "#/daily" : "#/";
  return html(
    "div.empty",
    html("p", t("Nobody is on this board yet. It could be you.")),
    linkButton(t("Play"), href, "primary"),
  );
}

/** @param {Leaderboard} page A house bot stands on the page whose ratings it lies among. */
function ladderGrid({ entries, marks = {}, before, after }) {
  const rated = entries.map((it) => ({
    points: it.rating ?? 0,
    row: [place(it.rank), nameTag(it, it.player), rating(it.rating, it.provisional)],
  }));
  const [highest, lowest] = [before ? rated[0]?.points : Infinity, after ? rated[rated.length - 1].points : -Infinity];
  const fixed = Object.entries(marks)
    .filter(([, points]) => lowest <= points && points <= highest)
    .map(([level, points]) => ({
      points,
      row: ["", html("span.house-bot", HOUSE_BOTS[level] ?? level), String(points)],
    }));
  /** @type {{points: number, row: Child[]}[]} */
  const rows = [...rated];
  for (const mark of fixed) rows.splice(rows.findLastIndex((it) => it.points >= mark.points) + 1, 0, mark);
  return grid(t("Leaderboard"), ["#", tc("a program", "Bot"), t("Rating")], rows, (it) => it.row);
}

/** @param {BoardEntry[]} entries */
export function boardGrid(entries) {
  const own = entries.findIndex((entry) => entry.player === client.player?.id);
  return grid(
    t("Leaderboard"),
    ["#", t("Player"), t("Result"), t("Moves"), t("Rating"), t("Days")],
    entries,
    cells,
    own,
  );
}

/** @param {number} rank */
const place = (rank) => html("span", { class: rank <= 3 ? `rank-mark step-${rank}` : "rank-mark" }, rank);

/** @param {BoardEntry} entry */
function cells(entry) {
  const result = entry.run && resultText(entry.outcome === "won", entry.foundation ?? 0, entry.ms ?? 0);
  return [
    place(entry.rank),
    nameTag(entry, entry.player),
    result,
    entry.moves,
    rating(entry.rating, entry.provisional),
    entry.streak,
  ];
}
