// The table. It shows whatever the player has under way, and practice when there is nothing else.

/** @import { Standing } from "protocol" */
/** @import { Page } from "./frame.js" */
/** @import { Run } from "../state/run.js" */
import { gameOf, query } from "../net/api.js";
import { client } from "../net/client.js";
import { remember } from "../net/storage.js";
import { countdownPanel, resultPanel, roomPanel } from "../table/contest-panels.js";
import { chosenGame, newGameButtons, raceBot } from "../table/new-game.js";
import { PlayableTable } from "../table/playable-table.js";
import { runButtons } from "../table/run-buttons.js";
import { scoreboard } from "../table/scoreboard.js";
import { attempt, button, fill, html, update } from "../ui/dom.js";
import { titleOf } from "../ui/wording.js";

/** @type {WeakSet<Run>} Ended runs whose standings the player has put away. */
const seen = new WeakSet();

/** @type {Page} */
export async function playPage(main, [way, first, second], until) {
  const [score, buttons, ways] = ["score", "tools", "starters"].map((name) => html("div", { class: name }));
  const banner = html("div", { class: "banner", role: "status" });
  const overlay = html("section", { class: "overlay panel", "aria-label": "The contest", "aria-live": "polite" });
  const table = new PlayableTable(until, draw);
  let soFar = { standings: /** @type {Standing[]} */ ([]), share: "" };
  let [dealing, asked] = [true, /** @type {Run | null} */ (null)];

  function draw() {
    const { run, room, countdown, contest } = client;
    table.draw();
    const ended =
      run?.finish && !seen.has(run) && !(run.state.kind === "practice" && room?.kind === "private") ? run : null;
    const lobby =
      !contest && room?.kind === "private" && (ended?.state.contest !== room.contest || !ended) ? room : null;
    update(
      overlay,
      countdown ? countdownPanel(countdown) : lobby ? roomPanel(lobby) : ended && resultPanel(ended, soFar, moveOn),
    );
    update(score, run ? scoreboard(run) : html("h1", {}, titleOf(room?.game ?? chosenGame())));
    update(buttons, table.controls && runButtons(table.controls, () => table.hint()));
    update(ways, !contest && !countdown && newGameButtons());
    update(banner, notice(table.guidance));
    if (ended && ended !== asked) {
      [asked, soFar] = [ended, { standings: [], share: "" }];
      attempt(() => askHowItStands(ended));
    }
    if (!dealing && !countdown && !lobby && !ended && (!run || run.finish)) attempt(practise);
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
    if (client.run) seen.add(client.run);
    history.replaceState(null, "", "#/");
    if (client.room) await client.leave();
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
    if (until.aborted || client.contest || client.countdown) return;
    if (way === "room") await client.ask({ type: "join_room", code: first });
    if (way !== "practice") return;
    remember("game", gameOf(first).id);
    const [live, deal] = [client.run?.finish ? null : client.run?.state, Number(second) || undefined];
    if (live?.game !== first || (deal && live.deal !== deal)) await practise(deal);
  });
  dealing = Boolean(client.connection?.failure);
  if (!until.aborted) draw();
}

/** @param {string} guidance */
function notice(guidance) {
  const { connection, queued, waiting } = client;
  if (connection?.failure) return [connection.failure.message, button("Play here", () => location.reload())];
  if (!connection?.connected) return [client.run ? "Reconnecting… Your moves are kept." : "Connecting…"];
  if (queued && !waiting)
    return ["Looking for a rival…", button("Race a bot", raceBot), button("Cancel", () => client.leave())];
  return [waiting || guidance];
}
