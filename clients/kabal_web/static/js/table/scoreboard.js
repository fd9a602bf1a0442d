// The clock, the counts and the rivals, beside the cards.

import { home } from "../game/rules.js";
import { recordInBrief, recordOf } from "../lobby/rival-record.js";
import { client } from "../net/client.js";
/** @import { Run } from "../state/run.js" */
import { isPractice } from "../state/kinds.js";
import { matchScore, occasion, restButton } from "../tournaments/after-race.js";
import { html } from "../ui/dom.js";
import { language, t, tc } from "../ui/language.js";
import { progressBars } from "../ui/standings.js";
import { figures } from "../ui/widgets.js";
import { clock, titleOf } from "../ui/wording.js";

/** @type {Intl.DateTimeFormat | undefined} It is slow to make, and the first table does not need it. */
let days;

/** @param {Run} run */
function whatItIs(run) {
  const { kind, rated, code, date, deal, grade } = run.state;
  if (run.state.kind === "ghost") return t("ghost race, unrated");
  const kinds = {
    race: t("race"),
    practice: t("practice"),
    daily: t("daily"),
    challenge: t("challenge"),
  };
  const grades = { easy: tc("deal", "easy"), medium: tc("deal", "medium"), hard: tc("deal", "hard") };
  if (date) days ??= new Intl.DateTimeFormat(language, { day: "numeric", month: "short", timeZone: "UTC" });
  const which = code ?? (date ? days?.format(new Date(date)) : deal && `#${deal}`);
  if (date && kind === "practice") return t("daily of {date}, unranked", { date: String(which) });
  const word = wordFor(kinds, kind);
  const name = [rated ? t("rated {kind}", { kind: word }) : word, which].filter(Boolean).join(" ");
  return grade ? `${name} · ${wordFor(grades, grade)}` : name;
}

/** @type {(words: Record<string, string>, value: string) => string} A later server may have more values. */
const wordFor = (words, value) => words[value] ?? value;

/** @param {Run} run Each ghost is marked as one, and a single rival has their rating and the player's record. */
function rivalsOf(run) {
  const rivals = run.rivals(client.player?.id ?? "").sort((one, other) => other.foundation - one.foundation);
  if (!rivals.length) return null;
  const lanes = progressBars(rivals);
  for (const [index, name] of lanes.querySelectorAll(".name").entries()) {
    if (run.state.ghosts.length) name.append(html("span.badge", t("ghost")));
    else if (rivals.length === 1 && !run.finish) name.append(html("small.record", aboutRival(run, rivals[index].id)));
  }
  return lanes;
}

/** @type {(run: Run, rival: string) => string} In a tournament, any other score would be taken for the match's. */
const aboutRival = ({ state }, rival) =>
  state.tournament ? matchScore(state) : recordInBrief(recordOf(rival, state.game));

/** @param {Run} run */
export function scoreboard(run) {
  const { state, position } = run;
  const limit = isPractice(state.kind) ? t("Time") : t("of {limit}", { limit: clock(state.limit_ms) });
  const counts = [
    [clock(run.elapsed), limit],
    [run.seq, t("Moves")],
    [home(position.table), tc("cards", "Home")],
  ];
  return [
    html("h1", titleOf(state.game), html("small", occasion(state) || whatItIs(run))),
    html("div.figures", figures(counts)),
    rivalsOf(run),
    restButton(run),
  ];
}
