// The table. It shows whatever the player has under way, and practice when there is nothing else.

/** @import { Standing } from "protocol" */
/** @import { Page } from "./frame.js" */
/** @import { Run } from "../state/run.js" */
import { gameOf, query } from "../net/api.js";
import { client } from "../net/client.js";
import { remember } from "../net/storage.js";
import { countdownPanel, resultPanel, roomPanel } from "../table/contest-panels.js";
import { chosenGame, mayLeavePractice, newGameButtons, raceBot } from "../table/new-game.js";
import { PlayableTable } from "../table/playable-table.js";
import { runButtons } from "../table/run-buttons.js";
import { scoreboard } from "../table/scoreboard.js";
import { attempt, button, fill, html, update } from "../ui/dom.js";
import { titleOf } from "../ui/wording.js";

/** @type {Page} */
export async function playPage(main, [way, first, second], until) {
  const [score, buttons, ways] = ["score", "tools", "starters"].map((name) => html("div", { class: name }));
  const banner = html("div", { class: "banner", role: "status" });
  const overlay = html("section", { class: "overlay panel", "aria-label": "The contest", "aria-live": "polite" });
  const table = new PlayableTable(until, draw);
  let soFar = { standings: /** @type {Standing[]} */ ([]), share: "" };
  let [dealing, asked] = [true, /** @type {Run | null} */ (null)];

  function draw() {
    const { phase, free, run, liveRun, room, countdown, endedRun } = client.state;
    table.draw();
    if (countdown) update(overlay, countdownPanel(countdown));
    else if (phase === "room" && room) update(overlay, roomPanel(room));
    else update(overlay, endedRun && resultPanel(endedRun, soFar, moveOn));
    update(score, run ? scoreboard(run) : html("h1", {}, titleOf(room?.game ?? chosenGame())));
    update(buttons, table.controls && runButtons(table.controls, () => table.hint()));
    update(ways, free && newGameButtons());
    update(banner, notice(table.guidance));
    if (endedRun && endedRun !== asked) {
      [asked, soFar] = [endedRun, { standings: [], share: "" }];
      attempt(() => askHowItStands(endedRun));
    }
    if (!dealing && free && phase !== "room" && !liveRun && !endedRun) attempt(practise);
  }

  /** @param {Run} run */
  async function askHowItStands({ state }) {
    if (state.kind !== "daily" && state.kind !== "challenge") return;
    const { standings } = await query("contest", { contest: state.contest });
    const daily =
      state.date && (await query("dailies", { player: client.player?.id })).games.find((it) => it.game === state.game);
    soFar = { standings, share: daily ? (daily.share ?? "") : `${location.origin}/#/challenge/${state.code}` };
    draw();
  }

  /** @param {number} [deal] */
  async function practise(deal) {
    dealing = true;
    await client.ask({ type: "practice", game: chosenGame(), deal });
    dealing = false;
  }

  async function moveOn() {
    client.state.dismiss();
    history.replaceState(null, "", "#/");
    if (client.state.room) await client.leave();
    dealing = false;
    draw();
  }

  const felt = html("div", { class: "felt" }, table.view.element, banner, overlay);
  fill(main, html("div", { class: "play" }, score, felt, buttons, ways));
  client.listen(draw, until);
  const ticker = setInterval(draw, 250);
  until.addEventListener("abort", () => clearInterval(ticker));
  draw();
  await attempt(async () => {
    await client.open();
    if (until.aborted || !client.state.free) return;
    if (way === "room") await client.ask({ type: "join_room", code: first });
    if (way !== "practice") return;
    // The link has been followed. Left in the history, Back would follow it again.
    history.replaceState(null, "", "#/");
    const [game, live, deal] = [gameOf(first).id, client.state.liveRun?.state, Number(second) || undefined];
    const another = live?.game !== game || (deal && live.deal !== deal);
    if (another && !(await mayLeavePractice())) return;
    remember("game", game);
    if (another) await practise(deal);
  });
  dealing = Boolean(client.state.failure);
  if (!until.aborted) draw();
}

/** @param {string} guidance */
function notice(guidance) {
  const { connection, failure, phase, run, pauseMessage, waitingMessage } = client.state;
  const wait = pauseMessage || waitingMessage;
  if (failure) return [failure.message, button("Play here", () => location.reload())];
  if (connection === "connecting" || connection === "reconnecting")
    return [run ? "Reconnecting… Your moves are kept." : "Connecting…"];
  if (phase === "queued" && !wait)
    return ["Looking for a rival…", button("Race a bot", raceBot), button("Cancel", () => client.leave())];
  return [wait || guidance];
}
