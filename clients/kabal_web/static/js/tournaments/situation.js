// Draws a situation, which the server has worked out. The table, the result, the page and the projector all use this.

/** @import { Situation, Tournament } from "protocol" */
import { client } from "../net/client.js";
import { html } from "../ui/dom.js";
import { t, tc, tn, tx } from "../ui/language.js";
import { said } from "../ui/server-words.js";
import { clock, moment, ordinal } from "../ui/wording.js";

const HOUR_MS = 3_600_000;

/** @param {Tournament} tournament The player's own, or else the audience's. */
export const situationIn = ({ you, situation }) => you?.situation ?? situation;

/** @param {number} at A countdown in the last hour, and a date before that. */
function when(at) {
  const left = at - client.now();
  if (left <= 0) return [tc("after a headline", "in a moment")];
  if (left > HOUR_MS) return [html("span.time-to.date", moment(at))];
  return tx("in {time}", { time: html("span.time-to", { role: "timer" }, clock(left + 999)) });
}

/** @param {Situation} situation */
export function headline({ headline, at }) {
  const [before, ...time] = at === null ? [] : when(at);
  // The words stay together, so that the time can be set beside them or below them.
  return before instanceof Node
    ? [`${said(headline)} `, before]
    : [[said(headline), before].filter(Boolean).join(" "), ...time];
}

/** @param {Situation} situation */
export const newsLines = ({ news }) => news.map((it) => html("p.news", said(it)));

/** @param {Tournament} tournament The score of the player's match and their place, as far as there are any. */
export function standing(tournament) {
  const { score } = situationIn(tournament);
  return [score ? `${said(score)}.` : "", placeInWords(tournament)].filter(Boolean);
}

/** @param {Tournament} tournament */
function placeInWords(tournament) {
  const { place } = situationIn(tournament);
  if (!place) return "";
  const [values, over] = [{ place: ordinal(place.rank), entrants: place.entrants }, tournament.state === "finished"];
  if (place.points === null)
    return over ? t("You came {place} of {entrants}.", values) : t("You are {place} of {entrants}.", values);
  return over
    ? tn(
        "You came {place} of {entrants}, with {count} point.",
        "You came {place} of {entrants}, with {count} points.",
        place.points,
        values,
      )
    : tn(
        "You are {place} of {entrants}, with {count} point.",
        "You are {place} of {entrants}, with {count} points.",
        place.points,
        values,
      );
}
