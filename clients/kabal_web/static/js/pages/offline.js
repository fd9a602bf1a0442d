// Practice that needs no server.

/** @import { Page } from "./frame.js" */
/** @import { Run } from "../state/run.js" */
import { gameOf, games } from "../net/api.js";
import { OfflineGame } from "../state/offline-game.js";
import { messageStrip } from "../table/message-strip.js";
import { chosenGame } from "../table/new-game.js";
import { PlayableTable } from "../table/playable-table.js";
import { runButtons } from "../table/run-buttons.js";
import { scoreboard } from "../table/scoreboard.js";
import { hasOwnMoves } from "../table/take-back.js";
import { confirmed } from "../ui/dialogs.js";
import { attempt, button, fill, html, update } from "../ui/dom.js";
import { choice } from "../ui/widgets.js";
import { clock } from "../ui/wording.js";

const NOTE = "Offline: nobody has checked that this deal can be won.";

/** @type {Page} */
export async function offlinePage(main, _, until) {
  if (until.aborted) return;
  const host = new OfflineGame();
  if (!host.resume()) host.begin(gameOf(chosenGame()));
  const [score, buttons, ways] = ["score", "tools", "starters"].map((name) => html("div", { class: name }));
  const banner = html("div", { class: "banner", role: "status" });
  const overlay = html("section", { class: "overlay panel", "aria-label": "The result", "aria-live": "polite" });
  const table = new PlayableTable(until, draw, host);
  const current = () => /** @type {Run} */ (host.state.run);

  /** @param {string} game */
  async function newDeal(game) {
    const worthKeeping = !current().finish && hasOwnMoves(current().position);
    if (worthKeeping && !(await confirmed("Give up this game?", "", "Give it up", "Play on"))) return;
    host.begin(gameOf(game));
    draw();
  }

  /** @param {Event} event */
  function changeGame({ target }) {
    const select = /** @type {HTMLSelectElement} */ (target);
    const game = select.value;
    select.value = current().game.id;
    attempt(() => newDeal(game));
  }

  function draw() {
    const { game, finish, seq } = current();
    table.draw();
    update(score, scoreboard(current()));
    update(buttons, table.controls && runButtons(table.controls, () => {}, host));
    update(banner, seq ? table.guidance.flat() : NOTE);
    const titles = [...games.values()].map((it) => /** @type {[string, string]} */ ([it.id, it.title]));
    const another = () => button("New deal", () => newDeal(game.id), "primary");
    update(
      ways,
      choice("Game", titles, game.id)[0],
      html("a", { class: "button", href: "#/" }, "Play online"),
      another(),
    );
    update(
      overlay,
      finish && [
        html("h2", {}, finish.outcome === "won" ? "Solved" : "Game over"),
        html("p", {}, `Time ${clock(finish.ms)}, moves ${finish.moves}, cards home ${finish.foundation}.`),
        html("div", { class: "row end" }, another()),
      ],
    );
  }

  ways.addEventListener("change", changeGame);
  const felt = html("div", { class: "felt" }, table.view.element, overlay);
  fill(main, html("div", { class: "play offline" }, score, felt, messageStrip(banner, until), buttons, ways));
  host.listen(draw, until);
  const ticker = setInterval(draw, 250);
  until.addEventListener("abort", () => clearInterval(ticker));
  draw();
}
