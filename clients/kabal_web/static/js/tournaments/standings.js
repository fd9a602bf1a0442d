// A tournament's table, bracket, live races and podium, for its page and for the projector.

/** @import { BracketMatch, LiveRace, TableRow, Tournament } from "protocol" */
import { client } from "../net/client.js";
import { html } from "../ui/dom.js";
import { t, tc, tn } from "../ui/language.js";
import { nameTag, progressBars } from "../ui/standings.js";
import { columnHead, scrollingTable } from "../ui/widgets.js";
import { clock, playerCount, titleOf } from "../ui/wording.js";
import { racesIn } from "./store.js";
import { hasSeries, roundName, wasPlayed } from "./wording.js";

/** @param {TableRow} row */
function remark({ status, sitting_out, away, streak, cut, cards }) {
  if (status === "withdrawn") return t("withdrawn");
  if (sitting_out || away) return sitting_out ? t("sitting out") : t("away");
  if (cut) return cut === "lot" ? t("split by lot") : tn("{count} card home", "{count} cards home", cards);
  return streak >= 2 && t("streak of {count}", { count: streak });
}

/** @type {(tournament: Tournament, rows: TableRow[], options?: {scores?: boolean, own?: string}) => HTMLElement} */
export function pointsTable(tournament, rows, { scores = true, own } = {}) {
  const { settings } = tournament;
  const played = wasPlayed(tournament);
  const rounds = scores && hasSeries(settings) ? tournament.rounds : [];
  const duels = scores && played && settings.format === "arena";
  /** @type {(row: TableRow, round: number) => HTMLElement} */
  function score(row, round) {
    const points = row.scores[round - 1] ?? "–";
    const dropped = row.dropped.includes(round) && html("s", { title: t("Dropped") }, points);
    return html("td.number.faint", dropped || points);
  }
  /** @type {(round: Tournament["rounds"][number]) => HTMLElement} */
  function roundHead({ round, game }) {
    const title = t("Round {round}: {game}", { round, game: titleOf(game) });
    return columnHead(tc("short for round", "R{round}", { round }), "number", title);
  }
  const head = [
    played && columnHead("#", "rank"),
    columnHead(t("Player")),
    played && columnHead(settings.format === "knockout" ? t("Duels") : t("Points"), "number"),
    rounds.map(roundHead),
    duels && columnHead(t("Last duels"), "number"),
  ];
  const body = rows.map((row) => [
    played && html("td.rank", row.rank ?? "–"),
    html("td.who", nameTag(row, row.player), remark(row) && html("small", remark(row))),
    played && html("td.number", html("b", row.points)),
    rounds.map((it) => score(row, it.round)),
    duels && html("td.number.faint", row.scores.slice(-6).join(" ")),
  ]);
  const ownLine = rows.findIndex((it) => it.player === own);
  return scrollingTable(tc("of points", "The table"), head, body, ownLine, "points-table");
}

/** @type {(tournament: Tournament, matches?: BracketMatch[]) => HTMLElement} */
export function bracketView(tournament, matches = tournament.bracket) {
  const missing = new Map(
    tournament.standings.filter((it) => it.away || it.sitting_out).map((it) => [it.player, remark(it)]),
  );
  const columns = [...new Set(matches.map((it) => it.round))].map((round) =>
    html(
      "div.bracket-round",
      html("h3", roundName(tournament, round)),
      html("ul", ...matches.filter((it) => it.round === round).map((it) => matchBox(it, missing))),
    ),
  );
  return html("div.bracket", { tabindex: 0, role: "region", "aria-label": t("The bracket") }, columns);
}

/** @type {(match: BracketMatch, missing: Map<string | undefined, string | false>) => HTMLElement} */
function matchBox({ players, wins, winner, bye, walkover, live, held, by_seed }, missing) {
  /** @param {number} side */
  function scoreOf(side) {
    const id = players[side]?.id;
    if (held === id) return t("under review");
    if (winner === id && walkover) return t("walkover");
    if (winner === id && by_seed) return t("{wins}, by seed", { wins: wins[side] });
    if (!winner && !live && !held && missing.has(id)) return missing.get(id);
    return !bye && players.every(Boolean) && wins[side];
  }
  const sides = players.map((player, side) => {
    if (!player) return html("p.faint", bye ? t("Bye") : t("To be decided"));
    const kinds = [winner && (winner === player.id ? "won" : "lost"), player.id === client.player?.id && "own"];
    return html("p", { class: kinds.filter(Boolean).join(" ") }, nameTag(player), html("span", scoreOf(side)));
  });
  return html("li", html("div", { class: live ? "match live" : "match", title: live && t("Being played") }, sides));
}

/** @type {(tournament: Tournament, mostPlayers: number, mostRaces?: number) => HTMLElement[]} */
export function liveRaces(tournament, mostPlayers, mostRaces = Infinity) {
  const { races, more } = racesIn(tournament);
  const hidden = more + Math.max(0, races.length - mostRaces);
  return [
    ...races.slice(0, mostRaces).map((race) => liveRace(race, mostPlayers)),
    ...(hidden ? [html("p.faint", tn("And {count} more duel.", "And {count} more duels.", hidden))] : []),
  ];
}

/** @type {(race: LiveRace, mostPlayers: number) => HTMLElement} */
function liveRace({ game, elapsed_ms, limit_ms, entrants, ended, players }, mostPlayers) {
  const time =
    elapsed_ms < 0
      ? t("Dealing…")
      : tc("time", "{elapsed} of {limit}", { elapsed: clock(Math.min(elapsed_ms, limit_ms)), limit: clock(limit_ms) });
  return html(
    "div.panel.race",
    html(
      "p.race-head",
      html("span.pill.live", t("Live")),
      html("span", entrants > 2 ? t("{ended} of {entrants} finished", { ended, entrants }) : titleOf(game)),
      html("b", time),
    ),
    progressBars(players.slice(0, mostPlayers)),
  );
}

/** @param {Tournament} tournament */
export const hasWinner = (tournament) =>
  tournament.state === "finished" && wasPlayed(tournament) && tournament.standings[0]?.rank === 1;

/** @param {Tournament} tournament */
export function podium(tournament) {
  const { standings, settings } = tournament;
  if (!hasWinner(tournament)) return null;
  const steps = [1, 2, 3].flatMap((rank) => {
    const rows = standings.filter((it) => it.rank === rank);
    if (!rows.length) return [];
    const names = rows.length > 2 ? playerCount(rows.length) : rows.map((it) => nameTag(it));
    const points =
      ["series", "arena"].includes(settings.format) &&
      html("small", tn("{count} point", "{count} points", rows[0].points));
    return [html("li", { class: `step-${rank}` }, names, points, html("b", rank))];
  });
  return html("ul.podium", { "aria-label": t("The podium") }, steps);
}
