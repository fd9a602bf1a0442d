// Holds the server to its word: the seed that it reveals must give the cards that it showed.

/** @import { GameInfo, PlayedMove, Result, TableView } from "protocol" */
/** @import { Notice } from "../state/player-state.js" */
/** @import { Run } from "../state/run.js" */
import { commitment, Deal } from "../game/deal.js";
import { start } from "../game/rules.js";
import { IllegalMove } from "../refusals.js";
import { t } from "../ui/language.js";
import { gameOf } from "./api.js";
import { recall, remember } from "./storage.js";

/**
 * @typedef {object} Evidence
 * @property {string | null} commitment
 * @property {TableView} [opening]
 * @property {PlayedMove[]} moves
 * @property {string} [run] The one in which `moves` were made, if that is known.
 * @property {Record<string, PlayedMove[]>} [otherRuns] The moves of other accounts that have used this browser.
 * @property {boolean} [contradicted]
 */

/** @type {(one: unknown, other: unknown) => boolean} */
const same = (one, other) => JSON.stringify(one) === JSON.stringify(other);

/** @param {TableView} table */
const cardsOf = (table) => [table.columns, table.cells, table.stock];

/**
 * Gather evidence from a notice, and at a result say what was wrong with the deal, if anything was.
 * @param {Notice} notice
 * @param {Run | undefined} run Ours in the notice's contest, before the notice has changed it.
 */
export function checkDeals(notice, run) {
  if (notice.type === "countdown") keepEvidence(notice.contest, { commitment: notice.commitment, moves: [] });
  if (["run", "finished", "result"].includes(notice.type)) keepMoves(run);
  if (notice.type === "run") {
    const { contest, opening, moves } = notice;
    keepEvidence(contest, { commitment: notice.commitment, opening, run: notice.run, moves });
  }
  // With moves unanswered, the result comes again once they have been.
  if (notice.type !== "result" || run?.pending.length) return null;
  const fault = faultIn(gameOf(notice.game), notice);
  if (run) run.fault = fault;
  return fault;
}

/** @param {Run | null | undefined} run */
export function keepMoves(run) {
  if (!run || run.result) return;
  keepEvidence(run.state.contest, { commitment: run.state.commitment, run: run.state.run, moves: run.moves });
}

/**
 * Keep what we have been told until the result comes, which may be days later. The first word always stands.
 * @type {(contest: string, told: Evidence) => void}
 */
function keepEvidence(contest, told) {
  const kept = recall(`evidence.${contest}`, told);
  const otherRun = kept.run && kept.run !== told.run && told.run;
  const known = otherRun ? (kept.otherRuns?.[otherRun] ?? []) : kept.moves;
  const shared = Math.min(known.length, told.moves.length);
  const agrees =
    kept.commitment === told.commitment &&
    (!kept.opening || !told.opening || same(kept.opening, told.opening)) &&
    same(known.slice(0, shared), told.moves.slice(0, shared));
  const moves = [...known, ...told.moves.slice(shared)];
  const added = {
    opening: kept.opening ?? told.opening,
    run: kept.run ?? told.run,
    ...(otherRun ? { otherRuns: { ...kept.otherRuns, [otherRun]: moves } } : { moves }),
  };
  remember(`evidence.${contest}`, { ...kept, ...(agrees ? added : { contradicted: true }) });
}

/**
 * What is wrong with the revealed deal: "" if nothing is, and null if we kept no evidence.
 * @type {(game: GameInfo, result: Result) => string | null}
 */
function faultIn(game, result) {
  const evidence = recall(`evidence.${result.contest}`, /** @type {Evidence | null} */ (null));
  if (!evidence) return null;
  remember(`evidence.${result.contest}`, null);
  if (evidence.contradicted) return t("the server changed its account of the deal during play");
  if (evidence.commitment !== (result.seed && commitment(game.id, result.seed))) {
    return t("the revealed seed does not match the commitment");
  }
  const deal = new Deal(game, result.seed ?? result.deal ?? 0);
  const sameOpening = !evidence.opening || same(cardsOf(evidence.opening), cardsOf(deal.opening));
  const runs = [evidence.moves, ...Object.values(evidence.otherRuns ?? {})];
  return sameOpening && runs.every((moves) => showsTheSame(game, deal, moves))
    ? ""
    : t("the revealed deal is not the one that we were shown");
}

/** @type {(game: GameInfo, deal: Deal, moves: PlayedMove[]) => boolean} */
function showsTheSame(game, deal, moves) {
  let position = start(game, deal.opening, "free");
  try {
    return moves.every((played) => {
      const [next, shown] = deal.play(position, played.move);
      position = next;
      return same(shown, played.shown);
    });
  } catch (error) {
    if (error instanceof IllegalMove) return false;
    throw error;
  }
}
