// What the table shows of a tournament, before and after one of its races.

/** @import { Tournament } from "protocol" */
import { client } from "../net/client.js";
import { html } from "../ui/dom.js";
import { t } from "../ui/language.js";
import { tournamentOf } from "./store.js";
import { inOneLine, isMatch, outlook, ownPlace, roundName } from "./wording.js";

/** @param {Tournament} tournament */
const ownMatch = ({ bracket }) => bracket.findLast((it) => it.players.some((one) => one?.id === client.player?.id));

/** @param {string | null | undefined} code The tournament and its round, for a race that is part of one. */
export function occasion(code) {
  const tournament = tournamentOf(code ?? "");
  if (!tournament) return "";
  // Once the race is over, the tournament may have gone on to another round.
  const over = client.state.racingIn !== code;
  if (over || tournament.settings.format === "arena" || isMatch(tournament)) return tournament.name;
  return `${roundName(tournament, ownMatch(tournament)?.round ?? tournament.round)} · ${tournament.name}`;
}

/** @param {string | null | undefined} code */
export function whatNext(code) {
  const tournament = tournamentOf(code ?? "");
  if (!tournament) return null;
  const [match, place] = [ownMatch(tournament), ownPlace(tournament)];
  const score =
    match?.wins.some(Boolean) && `${match.players[0]?.name} ${match.wins.join("–")} ${match.players[1]?.name}`;
  // The panel is read aloud whenever it changes, which a countdown does every second.
  return html(
    "p",
    { class: "offer what-next", "aria-live": "off" },
    html("b", {}, inOneLine(outlook(tournament))),
    html("span", {}, score || place || (tournament.racing && outlook(tournament).detail)),
  );
}

/** @param {string} code */
export const backToTournament = (code) =>
  html("a", { class: "button primary", href: `#/tournament/${code}`, click: () => client.dismiss() }, t("Tournament"));
