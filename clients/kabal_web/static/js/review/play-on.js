// Playing on from a position of a reviewed game. It is played in this page, and counts for nothing.

/** @import { PlayedGame } from "../table/replayed-run.js" */
import { home } from "../game/rules.js";
import { recall, remember } from "../net/storage.js";
import { IllegalMove } from "../refusals.js";
import { LocalGame } from "../state/local-game.js";
import { showLocalTable } from "../table/local-table.js";
import { runButtons } from "../table/run-buttons.js";
import { button, html } from "../ui/dom.js";
import { t } from "../ui/language.js";
import { titleOf } from "../ui/wording.js";
import { localReviewLink, standing } from "./link.js";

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
  remember("continuation", null);
  // So that Back returns to the same position.
  history.replaceState(null, "", addressWith({ at }));
  location.hash = addressWith({ play: further.join(" ") });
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
    const kept = recall("continuation", { address: "", moves: /** @type {string[]} */ ([]) });
    try {
      return kept.address === address && Array.isArray(kept.moves)
        ? host.open(game, deal, { made: kept.moves.map(String) })
        : null;
    } catch (error) {
      if (error instanceof IllegalMove) return null;
      throw error;
    }
  }
  function again() {
    run = host.open(game, deal, { made: opening });
    remember("continuation", null);
    draw();
  }
  const back = () => html("a", { class: "button", href: addressWith({ play: null }) }, t("Back to the review"));

  host.listen(() => remember("continuation", run.finish ? null : { address, moves: made() }), until);
  const { draw } = showLocalTable(main, until, host, "offline", (table) => ({
    score: [
      html("h1", {}, titleOf(game.id), html("small", {}, t("Playing on, for no rank"))),
      html(
        "div",
        { class: "figures" },
        html("p", {}, html("b", {}, run.seq), " ", t("Moves")),
        html("p", {}, html("b", {}, home(run.position.table)), " ", t("Home")),
      ),
    ],
    tools: table.controls && runButtons(table.controls, () => {}, host),
    banner: table.guidance.flat(),
    starters: [back(), button(t("Try again"), again)],
    overlay: run.finish && [
      html("h2", {}, run.finish.outcome === "won" ? t("Solved") : t("Game over")),
      html("p", {}, t("This try changes no result.")),
      html(
        "div",
        { class: "row end" },
        localReviewLink(game.id, seedOrNumber, made()),
        button(t("Try again"), again, "primary"),
      ),
    ],
  }));
  draw();
}
