// A round's runs with their replays, and an organiser's rulings on them.

/** @import { Tournament, TournamentRun } from "protocol" */
import { client } from "../net/client.js";
import { reviewLink } from "../review/link.js";
import { button, html } from "../ui/dom.js";
import { t } from "../ui/language.js";
import { reasonText } from "../ui/server-words.js";
import { nameTag, resultCell, resultNote } from "../ui/standings.js";
import { summary } from "../ui/wording.js";
import { rule } from "./rulings.js";
import { hasSeries, roundInSentence } from "./wording.js";

/** @type {(tournament: Tournament, round: number) => boolean} */
const inSeries = ({ settings }, round) => hasSeries(settings) && round <= settings.rounds;

/** @type {(tournament: Tournament, round: number) => HTMLElement | null} */
export function roundRulings(tournament, round) {
  const name = roundInSentence(tournament, round);
  const status = tournament.rounds.find((it) => it.round === round)?.status;
  if (!tournament.you?.organiser || tournament.settings.format === "arena") return null;
  const makeVoid = () =>
    rule(tournament, { action: "void_round", round }, [
      t("Make {round} void?", { round: name }),
      t("It scores nothing for anyone, and is not played again."),
      t("Make it void"),
    ]);
  const replay = () =>
    rule(tournament, { action: "replay_round", round }, [
      t("Play {round} again?", { round: name }),
      t("Its results are set aside. It starts again on a new deal as soon as no other round is under way."),
      t("Play it again"),
    ]);
  return html(
    "div.row",
    status && status !== "void" && button(t("Void the round"), makeVoid),
    !(status && tournament.bracket.length) && status !== "to_replay" && button(t("Play it again"), replay),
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
        t("Make this duel void?"),
        tournament.bracket.length ? t("It scores nothing, and is played again.") : t("It scores nothing."),
        t("Make it void"),
      ]);
    return html(
      "div",
      { class: `panel runs of-${contest}` },
      !counts && html("p.loss", t("This race does not count.")),
      !closed && html("p.faint", t("Still being played. The replays open when it closes.")),
      html("ul", ...field.map((it) => runRow(tournament, { ...it, rank: rankOf(it) }))),
      tournament.you?.organiser &&
        counts &&
        !inSeries(tournament, round) &&
        html("div.row.end", button(t("Void the duel"), voidDuel)),
    );
  });
  return [...races, ...[resultNote(runs)].filter((it) => it !== false)];
}

/** @type {(tournament: Tournament, run: TournamentRun) => HTMLElement} */
function runRow(tournament, run) {
  const replay = `#/replay/${run.contest}?player=${run.player}&run=${run.run}&tournament=${tournament.code}`;
  const { name } = run;
  const action = run.status === "ok" ? "strike" : "restore";
  const [label, question, consequence] =
    action === "strike"
      ? [t("Strike"), t("Strike {name}'s run?", { name }), t("It will score nothing, and rank below all who played.")]
      : [t("Restore"), t("Restore {name}'s run?", { name }), t("It will count as it was played.")];
  const judge = () => rule(tournament, { action, run: run.run }, [question, `${summary(run)}. ${consequence}`, label]);
  return html(
    "li",
    { class: `of-${run.run}${run.player === client.player?.id ? " own" : ""}` },
    html("span.faint", run.status === "ok" && run.closed ? run.rank : "–"),
    html("div", nameTag(run), resultCell(run), run.reason && html("small.loss", reasonText(run))),
    html(
      "span.links",
      run.closed && html("a", { href: replay, "aria-label": t("Replay of {name}'s run", { name }) }, t("Replay")),
      reviewLink(run.contest, run.run, ""),
      tournament.you?.organiser && html("a", { href: `#/moderation/run/${run.run}` }, t("Evidence")),
    ),
    tournament.you?.organiser && run.counts && run.player !== client.player?.id && button(label, judge),
  );
}
