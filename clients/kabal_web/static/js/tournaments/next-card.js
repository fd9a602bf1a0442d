// The head of a tournament's page: what comes next, and what the player can do about it.

/** @import { Tournament } from "protocol" */
import { client } from "../net/client.js";
import { button, html, linkButton } from "../ui/dom.js";
import { t, tc } from "../ui/language.js";
import { said } from "../ui/server-words.js";
import { restButton } from "./after-race.js";
import { answers, dealtElsewhere, join, playHereButton, sitOut, withdraw } from "./entry.js";
import { headline, newsLines, situationIn, standing } from "./situation.js";
import { podium } from "./standings.js";
import { isConnected } from "./store.js";
import { sleepWarning } from "./wake-lock.js";

/** What keeps the page from being up to date, if anything does. */
export function trouble() {
  const { failure, pauseMessage } = client.state;
  return isConnected() ? "" : failure?.message || pauseMessage || t("Reconnecting…");
}

/** @type {(tournament: Tournament, joinCode: string | null) => HTMLElement} */
export function nextCard(tournament, joinCode) {
  const [playing, run] = [client.state.racingIn === tournament.code, client.state.contestRun];
  const situation = situationIn(tournament);
  const elsewhere = dealtElsewhere(tournament) && client.state.whereabouts;
  const warning =
    elsewhere && (elsewhere.connected ? t("Your cards go to another tab or device.") : t("You count as away."));
  const buttons = playing
    ? [linkButton(t("To the table"), "#/", "primary"), run && restButton(run)]
    : [elsewhere && playHereButton(), ...entryButtons(tournament, joinCode)].filter(Boolean);
  return html(
    "section.next.felt",
    { "aria-label": t("What comes next") },
    html("h2", playing ? t("Your race is under way") : headline(situation)),
    tournament.state === "finished" && podium(tournament),
    html(
      "div",
      { role: "status" },
      html("p", trouble() || warning || (!playing && said(situation.detail))),
      newsLines(situation),
      html("p", whyNotJoin(tournament, joinCode)),
    ),
    standing(tournament).map((it) => html("p", html("b", it))),
    !playing && !elsewhere && sleepWarning(tournament),
    buttons.length > 0 && html("div.row.even", buttons),
  );
}

/** @type {(tournament: Tournament, joinCode: string | null) => boolean} A club's own members need no code. */
const mayJoin = ({ you, settings, shown_join_code, bracket, club }, joinCode) =>
  Boolean(you || joinCode || shown_join_code || settings.listed || club) &&
  !(settings.format === "cup" && bracket.length);

/** @type {(tournament: Tournament, joinCode: string | null) => string} */
function whyNotJoin(tournament, joinCode) {
  if (tournament.you || tournament.state === "finished" || mayJoin(tournament, joinCode)) return "";
  return tournament.bracket.length ? t("You are watching.") : t("You are watching. To play, ask for the join code.");
}

/** @type {(tournament: Tournament, joinCode: string | null) => (HTMLElement | false)[]} */
function entryButtons(tournament, joinCode) {
  const { you, state, settings, shown_join_code, bracket, code } = tournament;
  if (state === "finished" || you?.status === "removed") return [];
  if (answers(tournament).length) return answers(tournament);
  if (you?.status === "pending") return [button(t("Cancel"), () => client.askNow({ type: "leave_tournament", code }))];
  if (you?.status === "entered") {
    const out = you.waiting_for === "return";
    return [
      out && button(t("Come back"), () => sitOut(tournament, false), "primary"),
      linkButton(t("Practise"), "#/"),
      !out && you.waiting_for !== null && button(t("Sit out"), () => sitOut(tournament, true)),
      you.waiting_for !== null && button(tc("from a tournament", "Withdraw"), () => withdraw(tournament)),
    ];
  }
  if (!mayJoin(tournament, joinCode)) return [];
  const enter = () => join(tournament, joinCode ?? shown_join_code ?? code);
  if (you?.organiser) return [state === "open" && button(t("Play in it too"), enter)];
  const asks = settings.door !== "open" || bracket.length > 0;
  return [button(asks ? t("Ask to join") : you ? t("Join again") : t("Join"), enter, "primary")];
}
