// The ways into a game.

import { readCode, readDealNumber } from "../game/typed.js";
import { games, query } from "../net/api.js";
import { client } from "../net/client.js";
import { recall, remember } from "../net/storage.js";
import { Refusal } from "../refusals.js";
/** @import { RaceBot, Request } from "protocol" */
import { isContest, isPractice } from "../state/kinds.js";
import { expectsToPlay, ownTournaments } from "../tournaments/store.js";
import { confirmed, dialog } from "../ui/dialogs.js";
import { attempt, button, html } from "../ui/dom.js";
import { gradeChoice, knownGrade } from "../ui/grades.js";
import { t, tc, tx } from "../ui/language.js";
import { choiceAmong, textForm } from "../ui/widgets.js";
import { elsewhere, titleOf } from "../ui/wording.js";
import { roomFields } from "./room-fields.js";
import { hasOwnMoves } from "./take-back.js";

/** A tournament's two codes are told from each other, and from a room's or a challenge's, by their lengths. */
const TOURNAMENT_PAGES = new Map([
  [7, "join"],
  [9, "tournament"],
]);
/** Those of a club's code and of its invitation. */
const CLUB_CODE_LENGTHS = [10, 11];

export function chosenGame() {
  const game = recall("game", "");
  return games.has(game) ? game : [...games.keys()][0];
}

/** The grade of the player's practice deals, unless any will do. */
export const chosenGrade = () => knownGrade(recall("grade", ""));

/** Whether another game would cost the player moves of their own. */
export function hasPracticeToLose() {
  const run = client.state.liveRun;
  return run !== null && isPractice(run.state.kind) && hasOwnMoves(run.position);
}

/** Whether another game may take the table. It asks first if there is something to lose. */
export const mayLeavePractice = async () =>
  !hasPracticeToLose() ||
  confirmed(t("Give up this practice game?"), t("You cannot come back to it."), t("Give it up"), t("Play on"));

export const practiceWillEnd = () => t("Your practice game goes on until the race starts, and ends then.");

/** @param {Request} request */
async function mayRiskPractice({ type }) {
  if (!hasPracticeToLose()) return true;
  if (type === "queue") return confirmed(t("Look for a rival?"), practiceWillEnd(), t("Quick match"), t("Not yet"));
  if (type === "offer_duel") return confirmed(t("Challenge a player"), practiceWillEnd(), t("Send it"), t("Not yet"));
  return mayLeavePractice();
}

/**
 * Take control, asking first if another connection is in a room or a search. It comes before any question about the
 * player's moves or seat, because a tab that only looks is shown neither.
 * @param {Request} request
 */
async function mayPlayHere(request) {
  await client.openNow();
  const { whereabouts: there, busyElsewhere } = client.state;
  // A contest is resumed by the request itself, or the request is refused.
  if (there && busyElsewhere && !isContest(there.playing)) {
    const consequence = `${elsewhere(there)}. ${t("You can play in one place at a time.")}`;
    if (!(await confirmed(t("Play here instead?"), consequence, t("Play here"), t("No, leave it there")))) return false;
  }
  await client.openNowFor(request);
  return true;
}

/** @param {string} [forCode] Whether the player may give up their seat. It asks first if friends may be on their way. */
export async function mayLeaveRoom(forCode) {
  const { room, phase } = client.state;
  if (phase !== "room" || !room || room.code === forCode) return true;
  const consequence = t("The room stays open for your friends, and its link will bring you back.");
  return confirmed(t("Leave room {code}?", { code: room.code }), consequence, t("Leave it"), t("Stay"));
}

/** A tournament calls a player away from practice, but not from a contest. */
async function mayMissARound() {
  const tournament = ownTournaments().find(expectsToPlay);
  if (!tournament || !client.state.free) return true;
  const consequence = t("If {name} deals while you are playing this, it goes on without you.", {
    name: tournament.name,
  });
  return confirmed(t("Risk missing your next race?"), consequence, t("Play anyway"), t("Wait"));
}

/**
 * Ask for it, and go to the table. Resolves with whether the player went through with it.
 * @param {Request} request
 * @param {{warned?: boolean}} [options] Whether the player has already been told that it ends their practice.
 */
export async function begin(request, { warned = false } = {}) {
  await client.openNow();
  if (request.type !== "practice" && !(await mayMissARound())) return false;
  if (!(await mayPlayHere(request))) return false;
  if (!warned && !(await mayRiskPractice(request))) return false;
  if (request.type !== "practice" && !(await mayLeaveRoom())) return false;
  await client.askNow(request);
  location.hash = "#/";
  return true;
}

/** @param {HTMLSelectElement} select */
async function changeGame(select) {
  const game = select.value;
  select.value = chosenGame();
  if (!(await begin({ type: "practice", game, grade: chosenGrade() }))) return;
  remember("game", game);
  if (client.state.queued) await client.ask({ type: "queue", game });
}

/** @param {HTMLSelectElement} select */
async function changeGrade(select) {
  const grade = knownGrade(select.value);
  select.value = chosenGrade() ?? "any";
  if (await begin({ type: "practice", game: chosenGame(), grade })) remember("grade", grade ?? null);
}

/** A labelled list of the games, and the list itself. */
export const gameChoice = (chosen = chosenGame()) => choiceAmong(t("Game"), [...games.keys()], titleOf, chosen);

export function newGameButtons() {
  const game = chosenGame();
  const [label, select] = gameChoice();
  select.addEventListener("change", () => attempt(() => changeGame(select)));
  const [gradeLabel, grades] = gradeChoice(t("Grade"), chosenGrade());
  grades.addEventListener("change", () => attempt(() => changeGrade(grades)));
  // A private room's panel would cover the deal, even if it is a result that shows now.
  const mayPractise = client.state.room?.kind !== "private";
  return [
    html("div.practice-choice", label, mayPractise && gradeLabel),
    button(t("Quick match"), () => begin({ type: "queue", game }), "primary"),
    button(t("Race a bot"), raceBot),
    button(t("Play a friend"), playFriend),
    mayPractise && button(t("New deal"), () => begin({ type: "practice", game, grade: chosenGrade() }), "new-deal"),
  ];
}

export async function raceBot() {
  const game = chosenGame();
  const body = html("p", t("At {game}. It sees only what you see, and takes its time.", { game: titleOf(game) }));
  /** @type {Record<string, RaceBot["level"]>} */
  const levels = { [tc("bot", "Hard")]: "hard", [tc("bot", "Medium")]: "medium", [tc("bot", "Easy")]: "easy" };
  /** @param {string} label */
  const act = (label) => begin({ type: "race_bot", game, level: levels[label] });
  await dialog(t("Race a bot"), body, Object.keys(levels), { act });
}

export async function chooseName() {
  /** @param {string} name */
  const rename = (name) => client.ask({ type: "rename", name }).then(() => form.closest("dialog")?.close());
  const form = textForm(t("Your name"), t("Save"), rename, client.player?.name);
  await dialog(t("Choose a name"), form, []);
}

async function playFriend() {
  const game = chosenGame();
  const { labels, number, read } = roomFields();
  const body = [
    html("p", t("A room races now. A challenge lets friends race your ghost within 48 hours.")),
    html("div.fields", labels),
    textForm(t("Have a code?"), t("Join"), openByCode),
    ...openChallenges(),
  ];
  const terms = () => ({
    game,
    deal: number.value.trim() ? readDealNumber(number.value) : /** @type {const} */ ("winnable"),
    undo: read().undo,
    limit_ms: read().limit_ms,
  });
  async function openRoom() {
    /** @type {Request} */
    const request = { type: "create_room", ...read(), ...terms() };
    if ((await mayPlayHere(request)) && (await mayLeaveRoom())) await client.askNow(request);
  }
  await dialog(t("{game} with friends", { game: titleOf(game) }), body, [t("Start a challenge"), t("Open a room")], {
    act: (label) => (label === t("Open a room") ? openRoom() : begin({ type: "create_challenge", ...terms() })),
  });
}

function openChallenges() {
  const links = client.state.challenges.flatMap(({ code, game }, index) => [
    index ? ", " : "",
    html("a", { href: `#/challenge/${code}` }, `${titleOf(game)} ${code}`),
  ]);
  return links.length ? [html("p", tx("Your open challenges: {links}", { links: html("span", links) }))] : [];
}

/** @param {string} typed */
export async function openByCode(typed) {
  if (CLUB_CODE_LENGTHS.includes(readCode(typed).length)) {
    await query("club", { code: readCode(typed) });
    return location.assign(`#/club/${readCode(typed)}`);
  }
  const page = TOURNAMENT_PAGES.get(readCode(typed).length);
  if (page) {
    await query("tournament_live", { code: readCode(typed) });
    return location.assign(`#/${page}/${readCode(typed)}`);
  }
  const { kind, code } = await query("contest", { contest: readCode(typed) });
  if (!code) throw Refusal.of("unknown_room.or_challenge");
  location.hash = `#/${kind === "race" ? "room" : "challenge"}/${code}`;
}
