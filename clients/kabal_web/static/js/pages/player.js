// A player's record and history.

/** @import { GameRecord, History, PastRun } from "protocol" */
/** @import { Page } from "./frame.js" */
import { complaintButtons } from "../moderation/complaints.js";
import { query } from "../net/api.js";
import { client } from "../net/client.js";
import { html } from "../ui/dom.js";
import { nameTag, ratingChange, resultCell, resultNote } from "../ui/standings.js";
import { grid, panel } from "../ui/widgets.js";
import { clock, moment, rating, titleOf } from "../ui/wording.js";
import { drawPage } from "./frame.js";
import { profileTournaments } from "./tournaments.js";

/** @type {Page} */
export async function playerPage(main, [, player], until, search) {
  const profile = await query("profile", { player });
  const [{ id }, after, before] = [profile.player, search.get("after"), search.get("before")];
  const own = id === client.player?.id;
  /** @type {History} */
  const history = await (own && ["connected", "paused"].includes(client.state.connection)
    ? client.ask({ type: "history", after, before, untouched: false })
    : query("history", { player, after, before }));
  const met =
    client.player && !own
      ? await query("versus", { player: client.player.id, rival: id }).then(
          (it) => it.games,
          () => [],
        )
      : [];
  const tournaments = await profileTournaments(id);
  drawPage(main, until, nameTag(profile.player), [
    html(
      "p",
      { class: "lead" },
      `Here since ${new Date(profile.created).toLocaleDateString(undefined, { dateStyle: "long" })}.`,
    ),
    client.player && !own && complaintButtons(profile.player, history.runs),
    html("div", { class: "panels" }, profile.games.map(recordPanel)),
    met.length > 0 && [
      html("h2", {}, "You against them"),
      grid(
        "Head to head",
        ["Game", "Won", "Drawn", "Lost"],
        met.map((it) => [titleOf(it.game), it.wins, it.draws, it.losses]),
      ),
    ],
    tournaments,
    html("h2", {}, "History"),
    history.runs.length
      ? grid("History", ["Game", "Place", "Result", "Rating"], history.runs.map(cells))
      : html("p", { class: "empty" }, "No contests yet."),
    resultNote(history.runs),
    ...history.runs.map((run) => run.reason && html("p", { class: "loss" }, `${moment(run.started)}: ${run.reason}`)),
    own && history.runs.some((run) => run.status !== "ok") && html("p", {}, html("a", { href: "#/appeals" }, "Appeal")),
    html(
      "div",
      { class: "row" },
      history.before && html("a", { class: "button", href: `#/player/${id}?before=${history.before}` }, "Newer"),
      history.after && html("a", { class: "button", href: `#/player/${id}?after=${history.after}` }, "Older"),
    ),
  ]);
}

/** @param {GameRecord} record */
function recordPanel(record) {
  const figures = [
    [rating(record.rating, record.provisional) || "–", "Rating"],
    [`${record.won}–${record.lost}`, "Won–lost"],
    [record.fastest_ms === null ? "–" : clock(record.fastest_ms), "Fastest"],
    [record.streak, "Streak"],
  ];
  return panel(
    titleOf(record.game),
    html(
      "div",
      { class: "figures" },
      figures.map(([value, name]) => html("p", {}, html("b", {}, value), " ", name)),
    ),
  );
}

/** @param {PastRun} run */
function cells(run) {
  const href = run.closed ? `#/replay/${run.contest}?player=${run.player}` : run.code && `#/challenge/${run.code}`;
  const what = `${titleOf(run.game)} ${run.kind}`;
  return [
    html("span", {}, href ? html("a", { href }, what) : what, " ", html("small", {}, moment(run.started))),
    run.rank ?? run.board_rank,
    resultCell(run),
    ratingChange(run.rating),
  ];
}
