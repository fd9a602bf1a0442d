// The table. It shows whatever the player has under way, and practice when there is nothing else.

import { findGame, readCode, readDealNumber } from "../game/typed.js";
import { lessonInvitation } from "../learn/invitation.js";
import { FrontLobby } from "../lobby/front.js";
import { recordInWords, recordOf } from "../lobby/rival-record.js";
import { games, query } from "../net/api.js";
import { client } from "../net/client.js";
import { remember } from "../net/storage.js";
/** @import { Countdown, Standing } from "protocol" */
/** @import { Page } from "./frame.js" */
/** @import { Run } from "../state/run.js" */
import { isPractice } from "../state/kinds.js";
import { gameToReturnTo } from "../state/offline-game.js";
import { countdownPanel, resultPanel, roomPanel } from "../table/contest-panels.js";
import { Elsewhere } from "../table/elsewhere.js";
import { messageStrip } from "../table/message-strip.js";
import { chosenGame, chosenGrade, mayLeavePractice, mayLeaveRoom, newGameButtons } from "../table/new-game.js";
import { PlayableTable } from "../table/playable-table.js";
import { runButtons } from "../table/run-buttons.js";
import { scoreboard } from "../table/scoreboard.js";
import { beforeTheRace } from "../tournaments/after-race.js";
import { attempt, button, fill, html, linkButton, toast, update } from "../ui/dom.js";
import { t } from "../ui/language.js";
import { said } from "../ui/server-words.js";
import { titleOf } from "../ui/wording.js";

/** After this long without a server, practice without one is offered. */
const PATIENCE_MS = 2000;

/** @type {Page} */
export async function playPage(main, [way, first, second], until) {
  const [page, score, buttons, ways] = [html("div.play"), html("div.score"), html("div.tools"), html("div.starters")];
  const banner = html("div.banner", { role: "status" });
  const overlay = html("section.overlay.panel", { "aria-label": t("The contest"), "aria-live": "polite" });
  const elsewhere = new Elsewhere(until);
  const lobby = new FrontLobby(until);
  const table = new PlayableTable(until, draw);
  let soFar = { standings: /** @type {Standing[]} */ ([]), share: "" };
  let [sittingDown, dealing, asked] = [true, true, /** @type {Run | null} */ (null)];
  /** That of a link to practice, until it has been followed. */
  let linkedGame = way === "practice" && games.has(first) ? first : null;
  let following = /** @type {string | null} */ (null);

  function draw() {
    const { phase, actions, run, liveRun, room, countdown, endedRun, looking, whereabouts, caughtUp } = client.state;
    table.draw();
    follow(!until.aborted && phase === "room" && room?.contest ? room.code : null);
    if (looking) update(overlay, whereabouts && !sittingDown && elsewhere.panel(whereabouts));
    else if (countdown) update(overlay, countdownPanel(countdown), rivalsRecord(countdown));
    else if (phase === "room" && room) update(overlay, roomPanel(room));
    else update(overlay, endedRun && resultPanel(endedRun, soFar, moveOn));
    page.classList.toggle("overlaid", overlay.hasChildNodes());
    const coming = countdown ?? (phase === "room" ? room : null);
    const game = (coming ?? room ?? whereabouts)?.game ?? chosenGame();
    update(score, run && !coming ? scoreboard(run) : html("h1", titleOf(game)));
    update(buttons, table.controls && runButtons(table.controls, () => table.hint()));
    const mayBegin = actions.has("begin") || (looking && sittingDown);
    update(ways, mayBegin && newGameButtons(), mayBegin && offlineLink());
    const inHand = linkedGame ?? run?.game.id ?? game;
    update(banner, notice(table.guidance.length ? table.guidance : lessonInvitation(run, draw), inHand));
    lobby.draw();
    if (endedRun && endedRun !== asked) {
      [asked, soFar] = [endedRun, { standings: [], share: "" }];
      attempt(() => askHowItStands(endedRun));
    }
    // Practice withdraws an offer of a rematch, so it waits for the player to ask for it.
    const tableIsEmpty = !liveRun && !endedRun && phase !== "room" && phase !== "rematch_offered";
    if (!dealing && caughtUp && actions.has("begin") && tableIsEmpty) attempt(practise);
  }

  /** In a game it draws only what time changes, so that a tap does not wait behind it. */
  function tick() {
    const { liveRun } = client.state;
    if (!liveRun || overlay.hasChildNodes()) return draw();
    table.draw();
    update(score, scoreboard(liveRun));
    lobby.draw();
  }

  /** @param {string | null} code Of the room whose race the player is not in. Its panel shows that race live. */
  function follow(code) {
    if (code === following) return;
    following = code;
    // It is refused only if a race of the player's own has begun meanwhile.
    if (code) client.ask({ type: "watch", code }).catch(() => {});
    else client.stopWatching();
  }

  /** @param {Run} run */
  async function askHowItStands({ state }) {
    if (state.kind !== "daily" && state.kind !== "challenge") return;
    const player = client.player?.id;
    const { standings } = await query("contest", { contest: state.contest, player });
    const status = state.date ? (await query("dailies", { player })).games.find((it) => it.game === state.game) : null;
    const daily = [status, status?.yesterday].find((it) => it?.finish?.run === state.run);
    const share = state.date ? said(daily?.share_phrase) : `${location.origin}/#/challenge/${state.code}`;
    soFar = { standings, share };
    draw();
  }

  /** @param {number} [deal] */
  async function practise(deal) {
    dealing = true;
    await client
      .insist({ type: "practice", game: chosenGame(), deal, grade: deal ? undefined : chosenGrade() })
      .catch((refusal) => {
        // After any other refusal, dealing by ourselves would only be refused again.
        if (!["cancelled", "not_in_control", "run_in_progress"].includes(refusal.code)) throw refusal;
      });
    dealing = false;
  }

  async function moveOn() {
    dealing = true;
    await attempt(async () => {
      if (client.state.room) await client.leave();
      client.dismiss();
    });
    dealing = false;
    draw();
  }

  const felt = html("div.felt", table.view.element, overlay);
  const finding = html("div.finding", lobby.element, ways);
  fill(page, score, felt, messageStrip(banner, until), buttons, finding);
  fill(main, page);
  // The answer to a move changes nothing beside the cards, unless it turns one up.
  client.listen((notice) => (notice.type === "moved" && !notice.shown.length) || draw(), until);
  client.listen(({ type }) => type === "run" && leaveTheBot(), until);
  client.listen((notice) => {
    const ended = notice.type === "finished" && notice.contest === asked?.state.contest && asked;
    if (ended) attempt(() => askHowItStands(ended));
  }, until);
  const ticker = setInterval(tick, 250);
  until.addEventListener("abort", () => clearInterval(ticker));
  until.addEventListener("abort", () => follow(null));
  draw();
  await attempt(async () => {
    await client
      .sitDown()
      .catch((refusal) => client.shutOut || Promise.reject(refusal))
      .finally(() => (sittingDown = false));
    await client.until(() => {
      const { failure, connection, inControl, caughtUp } = client.state;
      return until.aborted || failure || (connection !== "reconnecting" && inControl && caughtUp);
    });
    if (until.aborted || !way) return;
    // The link has been followed. Left in the history, Back or a reload would follow it again.
    history.replaceState(null, "", "#/");
    linkedGame = null;
    if (way === "room" && readCode(first) === client.state.room?.code) return;
    if (!client.state.free) return toast(t("That link must wait until the game on the table has ended."));
    if (way === "room") {
      const code = readCode(first);
      if (await mayLeaveRoom(code)) await client.insist({ type: "join_room", code });
      return;
    }
    const [game, deal] = [findGame(first, games.values()).id, second ? readDealNumber(second) : undefined];
    const live = client.state.liveRun?.state;
    const another = live?.game !== game || (deal && live.deal !== deal);
    if (another && !(await mayLeavePractice())) return;
    remember("game", game);
    if (another) await practise(deal);
  });
  dealing = Boolean(client.state.failure);
  if (!until.aborted) draw();
}

/** A bot offers a rematch for ever, and a seat in its room would keep the player out of the lobby's list. */
function leaveTheBot() {
  const { room, liveRun, free, ready } = client.state;
  if (room?.kind === "bot" && room.contest && liveRun && free && !ready) attempt(() => client.leave());
}

/** @param {Countdown} countdown */
function rivalsRecord(countdown) {
  const { players, game, tournament } = countdown;
  if (tournament) return beforeTheRace(countdown);
  const rival = players.length === 2 && players.find((it) => it.id !== client.player?.id);
  return rival && html("p.record", recordInWords(recordOf(rival.id, game)));
}

/** The way back to a game that was begun with no network. */
function offlineLink() {
  const game = gameToReturnTo();
  return game && html("a.button.to-offline", { href: `#/offline/${game}` }, t("Your offline game"));
}

/** @param {Run} run While the connection is lost, the server may end a contest's run without our hearing of it. */
function whileCutOff({ finish, state }) {
  if (finish) return t("Reconnecting…");
  return isPractice(state.kind)
    ? t("Reconnecting… Your moves are kept.")
    : t("Reconnecting… Your moves count if you are back in time.");
}

/**
 * @param {import("../ui/dom.js").Child[]} guidance
 * @param {string} game The one to offer without a server.
 */
function notice(guidance, game) {
  const { connection, failure, run, free, pauseMessage, waitingMessage } = client.state;
  const wait = pauseMessage || waitingMessage;
  if (failure) return [failure.message, button(t("Try again"), () => location.reload())];
  if (connection === "connecting" || connection === "reconnecting") {
    const mayGoOffline = run ? free : performance.now() > PATIENCE_MS;
    return [
      run ? whileCutOff(run) : t("Connecting…"),
      mayGoOffline && linkButton(t("Practise offline"), `#/offline/${game}`),
    ];
  }
  return wait ? [wait] : guidance.flat();
}
