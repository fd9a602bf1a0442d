// A list of tournaments, each a link to its page.

/** @import { TournamentBrief } from "protocol" */
import { html } from "../ui/dom.js";
import { counted, moment } from "../ui/wording.js";
import { formatTitle, gamesTitle, ordinal } from "./wording.js";

/** @type {(briefs: TournamentBrief[], empty: string) => HTMLElement} */
export const tournamentList = (briefs, empty) =>
  briefs.length ? html("ul", { class: "events" }, briefs.map(item)) : html("p", { class: "empty" }, empty);

/** @param {TournamentBrief} brief */
function item(brief) {
  const { code, name, format, games, entrants, state, rank, organiser } = brief;
  const mark =
    state === "finished"
      ? rank && html("b", { class: "place" }, ordinal(rank))
      : state !== "open" && html("span", { class: "pill live" }, state === "paused" ? "Paused" : "Live");
  const about = [formatTitle(format), gamesTitle(games), counted(entrants, "player"), organiser && "organiser"];
  return html(
    "li",
    {},
    html(
      "a",
      { href: `#/tournament/${code}` },
      html("b", {}, html("bdi", {}, name)),
      mark,
      html("small", {}, about.filter(Boolean).join(" · ")),
      html("small", {}, when(brief)),
    ),
  );
}

/** @param {TournamentBrief} brief */
function when({ state, starts, finished, winners }) {
  if (state === "open") return starts ? `Starts ${moment(starts)}` : "Starts when its organiser says";
  if (!finished) return "";
  return `${moment(finished)}${winners.length ? ` · won by ${winners.map((it) => it.name).join(", ")}` : ""}`;
}
