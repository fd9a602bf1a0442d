// Practice that needs no server.

/** @import { Page } from "./frame.js" */
/** @import { Run } from "../state/run.js" */
import { gameOf } from "../net/api.js";
import { localReviewLink } from "../review/link.js";
import { onOtherTabsMove } from "../state/local-game.js";
import { gameToOpen, OfflineGame } from "../state/offline-game.js";
import { showLocalTable } from "../table/local-table.js";
import { chosenGame, gameChoice } from "../table/new-game.js";
import { runButtons } from "../table/run-buttons.js";
import { scoreboard } from "../table/scoreboard.js";
import { hasOwnMoves } from "../table/take-back.js";
import { confirmed } from "../ui/dialogs.js";
import { button, html, linkButton } from "../ui/dom.js";
import { t } from "../ui/language.js";
import { clock } from "../ui/wording.js";
import { every } from "./frame.js";

/** @type {Page} */
export async function offlinePage(main, [, named], until) {
  if (until.aborted) return;
  const host = new OfflineGame(gameOf(named ?? gameToOpen() ?? chosenGame()));
  history.replaceState(null, "", `#/offline/${host.game.id}`);
  const current = () => /** @type {Run} */ (host.state.run);

  async function newDeal() {
    const worthKeeping = !current().finish && hasOwnMoves(current().position);
    if (worthKeeping && !(await confirmed(t("Give up this game?"), "", t("Give it up"), t("Play on")))) return;
    host.begin();
    draw();
  }

  function otherGames() {
    const [label, select] = gameChoice(current().game.id);
    select.addEventListener("change", () => location.replace(`#/offline/${select.value}`));
    return label;
  }

  const { draw } = showLocalTable(main, until, host, "offline", (table) => {
    const { game, finish, seq, state, moves } = current();
    const played = moves.map((it) => it.move);
    const another = () => button(t("New deal"), newDeal, "primary");
    return {
      score: scoreboard(current()),
      tools: table.controls && runButtons(table.controls, () => {}, host),
      banner: seq ? table.guidance.flat() : t("Offline: nobody has checked that this deal can be won."),
      starters: [otherGames(), linkButton(t("Play online"), "#/"), another()],
      overlay: finish && [
        html("h2", finish.outcome === "won" ? t("Solved") : t("Game over")),
        html(
          "p",
          t("Time {time}, moves {moves}, cards home {home}.", {
            time: clock(finish.ms),
            moves: finish.moves,
            home: finish.foundation,
          }),
        ),
        html("div.row.end", seq > 0 && localReviewLink(game.id, state.deal ?? 0, played), another()),
      ],
    };
  });
  onOtherTabsMove(() => {
    host.catchUp();
    draw();
  }, until);
  // Only the tab in use keeps the time, for a write from another could cross a move that is made here.
  const saveTime = () => document.hasFocus() && host.saveTime();
  every(1000, until, saveTime);
  for (const leaving of ["pagehide", "blur"]) addEventListener(leaving, () => host.saveTime(), { signal: until });
  until.addEventListener("abort", () => host.saveTime());
  every(250, until, draw);
  draw();
}
