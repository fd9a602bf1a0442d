// Playing on from a position of a reviewed game. It is played in this page, and counts for nothing.

/** @import { PlayedGame } from "../table/replayed-run.js" */
import { home } from "../game/rules.js";
import { IllegalMove } from "../refusals.js";
import { LocalGame, onOtherTabsMove } from "../state/local-game.js";
import { showLocalTable } from "../table/local-table.js";
import { runButtons } from "../table/run-buttons.js";
import { confirmed } from "../ui/dialogs.js";
import { button, html, linkButton } from "../ui/dom.js";
import { t } from "../ui/language.js";
import { titleOf } from "../ui/wording.js";
import { localReviewLink, standing } from "./link.js";
import { keepTry, latestTryIn, movesOfTry } from "./tries.js";

/** @param {Record<string, string | number | null>} changes The present address with these in it, or with null, out. */
export function addressWith(changes) {
  const [path, search] = location.hash.split("?");
  const fields = new URLSearchParams(search);
  for (const [name, value] of Object.entries(changes)) {
    if (value === null) fields.delete(name);
    else fields.set(name, String(value));
  }
  return `${path}?${fields}`;
}

/** @type {(search: URLSearchParams, played: PlayedGame) => number | null} The position that an address names. */
export function positionIn(search, { moves }) {
  const at = search.get("at") ?? "";
  return /^\d+$/.test(at) ? Math.min(Number(at), moves.length) : null;
}

/** @type {(at: number, further: string[]) => void} From the position after `at` moves, and then these. */
export function goToPlayOn(at, further) {
  // So that Back returns to the same position.
  history.replaceState(null, "", addressWith({ at }));
  location.hash = addressWith({ play: further.join(" ") });
}

/** The way back to the latest try in progress at the game that is being reviewed. */
export function linkToTry() {
  const href = latestTryIn(location.hash);
  return href && html("p", html("a", { href }, t("Go on with your try")));
}

/** @type {(main: HTMLElement, until: AbortSignal, played: PlayedGame, further: string[], search: URLSearchParams) => void} */
export function playOn(main, until, played, further, search) {
  if (until.aborted) return;
  const { game, deal, seedOrNumber } = played;
  const [at, address] = [positionIn(search, played) ?? 0, location.hash];
  const opening = [...standing(played.moves.slice(0, at)), ...further];
  const host = new LocalGame();
  let run = resume() ?? host.open(game, deal, { made: opening });
  const made = () => run.moves.map((it) => it.move);

  function resume() {
    const moves = movesOfTry(address);
    try {
      return moves ? host.open(game, deal, { made: moves }) : null;
    } catch (error) {
      if (error instanceof IllegalMove) return null;
      throw error;
    }
  }
  async function again() {
    const worthKeeping = !run.finish && run.seq > opening.length;
    if (worthKeeping && !(await confirmed(t("Give up this try?"), "", t("Give it up"), t("Play on")))) return;
    run = host.open(game, deal, { made: opening });
    keepTry(address, null);
    draw();
  }
  function followOtherTab() {
    const moves = movesOfTry(address);
    if (moves && String(moves) !== String(made())) run = resume() ?? run;
    draw();
  }
  const back = () => linkButton(t("Back to the review"), addressWith({ play: null }));

  host.listen(() => keepTry(address, run.finish ? null : made()), until);
  onOtherTabsMove(followOtherTab, until);
  const { draw } = showLocalTable(main, until, host, "offline", (table) => ({
    score: [
      html("h1", titleOf(game.id), html("small", t("Playing on, for no rank"))),
      html(
        "div.figures",
        html("p", html("b", run.seq), " ", t("Moves")),
        html("p", html("b", home(run.position.table)), " ", t("Home")),
      ),
    ],
    tools: table.controls && runButtons(table.controls, () => {}, host),
    banner: table.guidance.flat(),
    starters: [back(), button(t("Try again"), again)],
    overlay: run.finish && [
      html("h2", run.finish.outcome === "won" ? t("Solved") : t("Game over")),
      html("p", t("This try changes no result.")),
      html("div.row.end", localReviewLink(game.id, seedOrNumber, made()), button(t("Try again"), again, "primary")),
    ],
  }));
  draw();
}
