// Looking back at a game: `#/review/CONTEST/RUN`, or `#/review/GAME/DEAL?moves=…` for one played with no server.

/** @import { Page } from "./frame.js" */
/** @import { PlayedGame, PlayedRun } from "../table/replayed-run.js" */
import { games, query } from "../net/api.js";
import { onlyRefusal, Refusal } from "../refusals.js";
import { showEmbargo } from "../review/embargo.js";
import { playOn } from "../review/play-on.js";
import { showReview } from "../review/screen.js";
import { fetchRun, playedGame } from "../table/replayed-run.js";

const MOVE = /^(deal|undo|restart|[A2-9TJQK][CDHS]-(f|c|c?[1-8]))$/;

/** @type {Page} */
export async function reviewPage(main, [, contestOrGame, runOrDeal = ""], until, search) {
  const game = games.get(contestOrGame);
  const isSeed = /^[0-9a-f]{64}$/.test(runOrDeal);
  if (game ? !isSeed && !/^[1-9]\d{0,9}$/.test(runOrDeal) : !runOrDeal) throw Refusal.of("not_found.page");
  const moves = movesIn(search.get("moves"));
  /** @type {() => Promise<PlayedGame | PlayedRun>} */
  const load = async () =>
    game ? playedGame(game, isSeed ? runOrDeal : Number(runOrDeal), moves) : fetchRun(runOrDeal);
  if (search.has("play")) return playOn(main, until, await load(), movesIn(search.get("play")), search);

  const asked = game
    ? { game: game.id, [isSeed ? "seed" : "deal"]: runOrDeal, moves: moves.join(" ") }
    : { run: runOrDeal };
  const ask = () => query("review", asked);
  const first = await ask().catch(onlyRefusal);
  if (first instanceof Refusal && first.code === "still_open")
    return showEmbargo(main, until, first, game ? null : contestOrGame);
  // Without the solver there are still the moves and the times to look at.
  if (first instanceof Refusal && !["rate_limited", "unavailable", "unreachable"].includes(first.code)) throw first;
  showReview(main, until, await load(), { first, ask }, search);
}

/** @param {string | null} text */
function movesIn(text) {
  const moves = (text ?? "").split(" ").filter(Boolean);
  if (!moves.every((move) => MOVE.test(move))) throw Refusal.of("not_found.page");
  return moves;
}
