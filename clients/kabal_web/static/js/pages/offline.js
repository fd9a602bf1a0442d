// Practice that needs no server.

/** @import { Page } from "./frame.js" */
/** @import { Run } from "../state/run.js" */
import { gameOf, games } from "../net/api.js";
import { localReviewLink } from "../review/link.js";
import { OfflineGame } from "../state/offline-game.js";
import { showLocalTable } from "../table/local-table.js";
import { chosenGame } from "../table/new-game.js";
import { runButtons } from "../table/run-buttons.js";
import { scoreboard } from "../table/scoreboard.js";
import { hasOwnMoves } from "../table/take-back.js";
import { confirmed } from "../ui/dialogs.js";
import { attempt, button, html } from "../ui/dom.js";
import { t } from "../ui/language.js";
import { choice } from "../ui/widgets.js";
import { clock, titleOf } from "../ui/wording.js";
import { every } from "./frame.js";

/** @type {Page} */
export async function offlinePage(main, _, until) {
  if (until.aborted) return;
  const host = new OfflineGame();
  if (!host.resume()) host.begin(gameOf(chosenGame()));
  const current = () => /** @type {Run} */ (host.state.run);

  /** @param {string} game */
  async function newDeal(game) {
    const worthKeeping = !current().finish && hasOwnMoves(current().position);
    if (worthKeeping && !(await confirmed(t("Give up this game?"), "", t("Give it up"), t("Play on")))) return;
    host.begin(gameOf(game));
    draw();
  }

  function gameChoice() {
    const titles = [...games.keys()].map((id) => /** @type {[string, string]} */ ([id, titleOf(id)]));
    const [label, select] = choice(t("Game"), titles, current().game.id);
    select.addEventListener("change", () => {
      const game = select.value;
      select.value = current().game.id;
      attempt(() => newDeal(game));
    });
    return label;
  }

  const { draw } = showLocalTable(main, until, host, "offline", (table) => {
    const { game, finish, seq, state, moves } = current();
    const review = () =>
      localReviewLink(
        game.id,
        state.deal ?? 0,
        moves.map((it) => it.move),
      );
    const another = () => button(t("New deal"), () => newDeal(game.id), "primary");
    return {
      score: scoreboard(current()),
      tools: table.controls && runButtons(table.controls, () => {}, host),
      banner: seq ? table.guidance.flat() : t("Offline: nobody has checked that this deal can be won."),
      starters: [gameChoice(), html("a", { class: "button", href: "#/" }, t("Play online")), another()],
      overlay: finish && [
        html("h2", {}, finish.outcome === "won" ? t("Solved") : t("Game over")),
        html(
          "p",
          {},
          t("Time {time}, moves {moves}, cards home {home}.", {
            time: clock(finish.ms),
            moves: finish.moves,
            home: finish.foundation,
          }),
        ),
        html("div", { class: "row end" }, seq > 0 && review(), another()),
      ],
    };
  });
  every(250, until, draw);
  draw();
}
