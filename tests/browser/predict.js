// The browser's half of test_prediction.py: games on standard input, and its answers about each position on standard output.

import { json } from "node:stream/consumers";
import { rankOf } from "../../clients/kabal_web/static/js/game/cards.js";
import { Deal } from "../../clients/kabal_web/static/js/game/deal.js";
import * as rules from "../../clients/kabal_web/static/js/game/rules.js";
import * as shortcuts from "../../clients/kabal_web/static/js/game/shortcuts.js";

const { games, everyMove } = await json(process.stdin);
Error.stackTraceLimit = 0;

/** Of the moves that are plainly wrong, each position is asked about one in so many, in turn. Refusing is slow. */
const TURNS = 16;

/** Whether only a finer rule can forbid it: the card is free to go, or it fits where it is sent. */
function isPlausible({ game, table }, exposed, move) {
  const [card, target] = move.split("-");
  if (!target) return true;
  if (target === "f") return exposed.has(card) || table.foundations[card[1]] === rankOf(card) - 1;
  if (target[0] === "c") return exposed.has(card) && (target === "c" || table.cells[target.slice(1) - 1] === null);
  const column = table.columns[target - 1];
  return column && (!column.length || game.takes[column.at(-1)]?.includes(card));
}

function answersFor({ game, deal, undo, moves, searched }, number) {
  const dealt = new Deal(game, deal);
  let position = rules.start(game, dealt.opening, undo);
  return moves.map((move, seq) => {
    const [next, shown] = dealt.play(position, move);
    position = next;
    const { columns, cells, foundations } = next.table;
    const tops = Object.keys(foundations).flatMap((suit) => rules.cardsIn(next.table, { kind: "foundation", suit }));
    const exposed = new Set([...columns.map((cards) => cards.at(-1)), ...cells, ...tops]);
    const inSight = new Set([...columns.flat(), ...exposed]);
    const asked = everyMove
      .filter((it) => !/-[^f]/.test(it) || inSight.has(it.slice(0, 2)))
      .filter((it, index) => (index + seq + number) % TURNS === 0 || isPlausible(next, exposed, it));
    return {
      table: next.table,
      shown,
      legal: asked.filter((it) => rules.allows(next, it)).sort(),
      safe: shortcuts.safeMove(next),
      finish: shortcuts.forcedFinish(next),
      stuck: searched[seq] ? shortcuts.stuck(next) : null,
      best: columns
        .filter((_, column) => column % 4 === seq % 4)
        .map((cards) => shortcuts.bestMove(next, cards.filter(Boolean))),
    };
  });
}

console.log(JSON.stringify(games.map(answersFor)));
