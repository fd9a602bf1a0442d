// A round's runs with their replays, and an organiser's rulings on them.

/** @import { Tournament, TournamentRun } from "protocol" */
import { client } from "../net/client.js";
import { button, html } from "../ui/dom.js";
import { nameTag, resultCell, resultNote } from "../ui/standings.js";
import { summary } from "../ui/wording.js";
import { rule } from "./rulings.js";
import { hasSeries, roundName } from "./wording.js";

/** @type {(tournament: Tournament, round: number) => boolean} */
const inSeries = ({ settings }, round) => hasSeries(settings) && round <= settings.rounds;

/** @type {(tournament: Tournament, round: number) => HTMLElement | null} */
export function roundRulings(tournament, round) {
  const name = roundName(tournament, round)
    .toLowerCase()
    .replace(/^(?!round)/, "the ");
  const status = tournament.rounds.find((it) => it.round === round)?.status;
  if (!tournament.you?.organiser || tournament.settings.format === "arena") return null;
  const makeVoid = () =>
    rule(tournament, { action: "void_round", round }, [
      `Make ${name} void?`,
      "It scores nothing for anyone, and is not played again.",
      "Make it void",
    ]);
  const replay = () =>
    rule(tournament, { action: "replay_round", round }, [
      `Play ${name} again?`,
      "Its results are set aside. It starts again on a new deal as soon as no other round is under way.",
      "Play it again",
    ]);
  return html(
    "div",
    { class: "row" },
    status && status !== "void" && button("Void the round", makeVoid),
    !(status && tournament.bracket.length) && status !== "to_replay" && button("Play it again", replay),
  );
}

/** @type {(tournament: Tournament, runs: TournamentRun[]) => HTMLElement[]} One list for each race. */
export function runLists(tournament, runs) {
  const races = [...new Set(runs.map((it) => it.contest))].map((contest) => {
    const field = runs.filter((it) => it.contest === contest).sort((a, b) => a.rank - b.rank);
    // The race's own ranks know nothing of the tournament's rulings.
    /** @param {TournamentRun} run */
    const rankOf = (run) => run.rank - field.filter((it) => it.status !== "ok" && it.rank < run.rank).length;
    const [{ counts, closed, round, run }] = field;
    const voidDuel = () =>
      rule(tournament, { action: "void_round", round, run }, [
        "Make this duel void?",
        `It scores nothing${tournament.bracket.length ? ", and is played again" : ""}.`,
        "Make it void",
      ]);
    return html(
      "div",
      { class: `panel runs of-${contest}` },
      !counts && html("p", { class: "loss" }, "This race does not count."),
      !closed && html("p", { class: "faint" }, "Still being played. The replays open when it closes."),
      html("ul", {}, ...field.map((it) => runRow(tournament, { ...it, rank: rankOf(it) }))),
      tournament.you?.organiser &&
        counts &&
        !inSeries(tournament, round) &&
        html("div", { class: "row end" }, button("Void the duel", voidDuel)),
    );
  });
  return [...races, ...[resultNote(runs)].filter((it) => it !== false)];
}

/** @type {(tournament: Tournament, run: TournamentRun) => HTMLElement} */
function runRow(tournament, run) {
  const replay = `#/replay/${run.contest}?player=${run.player}&run=${run.run}`;
  const [action, label, consequence] =
    run.status === "ok"
      ? /** @type {const} */ (["strike", "Strike", "It will score nothing, and rank below all who played."])
      : /** @type {const} */ (["restore", "Restore", "It will count as it was played."]);
  const judge = () =>
    rule(tournament, { action, run: run.run }, [
      `${label} ${run.name}'s run?`,
      `${summary(run)}. ${consequence}`,
      label,
    ]);
  return html(
    "li",
    { class: `of-${run.run}${run.player === client.player?.id ? " own" : ""}` },
    html("span", { class: "faint" }, run.status === "ok" && run.closed ? run.rank : "–"),
    html("div", {}, nameTag(run), resultCell(run), run.reason && html("small", { class: "loss" }, run.reason)),
    html(
      "span",
      { class: "links" },
      run.closed && html("a", { href: replay, "aria-label": `Replay of ${run.name}'s run` }, "Replay"),
      tournament.you?.organiser && html("a", { href: `#/moderation/run/${run.run}` }, "Evidence"),
    ),
    tournament.you?.organiser && run.counts && run.player !== client.player?.id && button(label, judge),
  );
}
