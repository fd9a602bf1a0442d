// A list of tournaments, each a link to its page.

import { html } from "../ui/dom.js";
import { t } from "../ui/language.js";
/** @import { TournamentBrief } from "protocol" */
import { list } from "../ui/widgets.js";
import { moment, ordinal, playerCount } from "../ui/wording.js";
import { formatTitle, gamesTitle } from "./wording.js";

/** @type {(briefs: TournamentBrief[], empty: string) => HTMLElement} */
export const tournamentList = (briefs, empty) =>
  briefs.length ? list("ul.events", briefs, item) : html("p.empty", empty);

/** @param {TournamentBrief} brief */
function item(brief) {
  const { code, name, format, games, entrants, state, rank, organiser } = brief;
  const mark =
    state === "finished"
      ? rank && html("b.place", ordinal(rank))
      : state !== "open" && html("span.pill.live", state === "paused" ? t("Paused") : t("Live"));
  const about = [formatTitle(format), gamesTitle(games), playerCount(entrants), organiser && t("organiser")];
  const lines = [html("small", about.filter(Boolean).join(" · ")), html("small", when(brief))];
  return [html("a", { href: `#/tournament/${code}` }, html("b", html("bdi", name)), mark, lines)];
}

/** @param {TournamentBrief} brief */
function when({ state, starts, finished, winners, more_winners }) {
  if (state === "open")
    return starts ? t("Starts {time}", { time: moment(starts) }) : t("Starts when its organiser says");
  if (!finished) return "";
  const [time, names] = [moment(finished), winners.map((it) => it.name).join(", ")];
  if (more_winners) return t("{time} · {count} share first place", { time, count: winners.length + more_winners });
  return names ? t("{time} · won by {names}", { time, names }) : t("{time} · no winner", { time });
}
