// What the table shows of a tournament, before, during and after one of its races.

/** @import { Standing } from "protocol" */
/** @import { Run } from "../state/run.js" */
import { client } from "../net/client.js";
import { button, html } from "../ui/dom.js";
import { t } from "../ui/language.js";
import { said } from "../ui/server-words.js";
import { sitOut } from "./entry.js";
import { headline, newsLines, situationIn, standing } from "./situation.js";
import { tournamentOf } from "./store.js";
import { sleepWarning } from "./wake-lock.js";

/** @typedef {{tournament?: string | null, contest: string}} Race A countdown, or the state of a run. */

/** @param {Race} race The player's situation, if it is about this race. News of a race can come just after its cards. */
function situationAt({ tournament: code, contest }) {
  const tournament = tournamentOf(code ?? "");
  const situation = tournament && situationIn(tournament);
  return situation?.race?.contest === contest ? situation : null;
}

/** @param {Race} race Its round and its tournament, if it is part of one. */
export const occasion = (race) =>
  [said(situationAt(race)?.race?.occasion), tournamentOf(race.tournament ?? "")?.name].filter(Boolean).join(" · ");

/** @param {Race} race */
export const matchScore = (race) => said(situationAt(race)?.score);

/** @param {Race} race Under its countdown: why it is played, and how the match stands. */
export function beforeTheRace(race) {
  const situation = situationAt(race);
  return situation && html("div.record", newsLines(situation), html("p", said(situation.score)));
}

/** @param {Run} run A heading for its result, if the tournament has one. */
export const verdictOf = ({ state }) => said(situationAt(state)?.race?.verdict) || null;

/** @type {(run: Run, standings: Standing[]) => Standing[]} As its tournament counts them, if it is part of one. */
export function asRuled({ state }, standings) {
  const race = situationAt(state)?.race;
  if (!race) return standings;
  if (!race.counts) return [];
  const struck = standings.filter((it) => race.struck.includes(it.run));
  const counted = standings.filter((it) => !struck.includes(it));
  return [
    ...counted.map((it) => ({ ...it, rank: it.rank - struck.filter(({ rank }) => rank < it.rank).length })),
    ...struck.map((it) => ({ ...it, status: "struck", rank: counted.length + 1 })),
  ];
}

/** @param {Run} run An arena pairs its players again by itself, so they must be able to say no beforehand. */
export function restButton({ state, finish }) {
  const tournament = tournamentOf(state.tournament ?? "");
  if (tournament?.settings.format !== "arena" || finish) return null;
  const actions = client.state.tournaments.actionsIn(tournament.code);
  const resting = actions.has("come_back");
  return (
    (resting || actions.has("sit_out")) &&
    button(t("Rest after this duel"), () => sitOut(tournament, !resting), "rest", { "aria-pressed": String(resting) })
  );
}

/** @param {Run} run */
export function whatNext({ state }) {
  const tournament = tournamentOf(state.tournament ?? "");
  if (!tournament) return null;
  const [situation, actions] = [situationIn(tournament), client.state.tournaments.actionsIn(tournament.code)];
  const repeats = said(situation.headline) === said(situationAt(state)?.race?.verdict);
  const mayRest = tournament.settings.format === "arena" && actions.has("sit_out");
  return html(
    "div.offer.what-next",
    newsLines(situation),
    standing(tournament).map((it) => html("p", it)), // The panel is read aloud whenever it changes, which a countdown does every second.
    !repeats && html("p", { "aria-live": "off" }, html("b", headline(situation))),
    html("p", said(situation.detail)),
    sleepWarning(tournament),
    mayRest && button(t("Sit out"), () => sitOut(tournament, true)),
    actions.has("come_back") && button(t("Come back"), () => sitOut(tournament, false), "primary"),
  );
}

/** @param {string} code */
export const backToTournament = (code) =>
  html("a.button.primary", { href: `#/tournament/${code}`, click: () => client.dismiss() }, t("Tournament"));
