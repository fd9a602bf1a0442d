// What the solver found, in words: where the game turned, and whether that was choice or luck.

/** @import { Odds, Review, TurningPoint } from "protocol" */
/** @import { PlayedGame } from "../table/replayed-run.js" */
/** @import { Child } from "../ui/dom.js" */
import { won } from "../game/rules.js";
import { button, html } from "../ui/dom.js";
import { t, tn } from "../ui/language.js";
import { panel } from "../ui/widgets.js";
import { moveName, verdictAt } from "./wording.js";

/** @param {Review} review The turn that decided the game. */
export const lastingTurn = (review) => review.turns.find((it) => !it.taken_back);

/** @type {(review: Review, played: PlayedGame) => [string, string]} A heading, and a sentence to go with it. */
export function conclusion(review, { moves, positions }) {
  const turn = lastingTurn(review);
  if (won(positions[moves.length].table))
    return [
      tn("Won in {count} move", "Won in {count} moves", moves.length),
      review.turns.length
        ? t("On the way it could not be won, until a move was taken back.")
        : review.shorter.length
          ? t("The solver, which sees every card, wins it in {moves}.", { moves: review.shorter.length })
          : t("The solver found no shorter win."),
    ];
  if (review.finish.length) return [t("It could still be won"), t("The game ended while there was a way to win.")];
  if (turn) return turnInWords(review, turn, moves.length);
  const move = review.stretches.findLast((it) => it.verdict === "lost" && it.last === moves.length)?.first;
  if (move)
    return [
      t("The solver cannot tell"),
      t("The game was lost by move {move}. Whether it could be won before that is not known.", { move }),
    ];
  return verdictAt(review, 0) === "lost"
    ? [t("This deal cannot be won"), t("The solver has proved it, so no move is to blame.")]
    : [
        t("The solver cannot tell"),
        t("It found no win from the opening in the time that it has, but there may be one."),
      ];
}

/** @type {(review: Review, turn: TurningPoint, last: number) => [string, string]} */
function turnInWords(review, { move, odds }, last) {
  if (verdictAt(review, move) !== "lost")
    return [
      t("The last known win was before move {move}", { move }),
      verdictAt(review, last) === "lost"
        ? t("The game was lost by this move or a later one. The solver cannot tell which.")
        : t("The solver cannot tell whether the game could be won after that."),
    ];
  if (odds?.cause === "luck")
    return [
      t("Bad luck at move {move}", { move }),
      t("It lost the game, but on the cards in sight it was as good as the winning move."),
    ];
  if (odds?.cause === "choice")
    return [
      t("A bad choice at move {move}", { move }),
      t("It lost the game, and the cards in sight favoured another move."),
    ];
  return [
    t("Move {move} lost the game", { move }),
    odds
      ? t("The solver cannot tell whether it was a bad choice or bad luck.")
      : t("Until then there was a way to win."),
  ];
}

/** @type {(turn: TurningPoint, played: PlayedGame) => Child} */
export function oddsPanel({ move, odds, better }, { moves }) {
  if (!odds) return null;
  const heading = t("Move {move}: choice or luck?", { move });
  if (odds.unseen < 2) return panel(heading, html("p", t("Every card was known by then, so luck played no part.")));
  if (!odds.shuffles) return panel(heading, html("p", causeInWords(odds)));
  /** @type {(label: string, wins: number, kind: string) => HTMLElement} */
  const bar = (label, wins, kind) =>
    html(
      "li",
      { class: kind },
      label,
      html("span.count", t("{wins} of {shuffles}", { wins, shuffles: odds.shuffles })),
      html("progress", { max: odds.shuffles, value: wins, "aria-label": label }),
    );
  const first = { move: moveName(better[0]) };
  return panel(
    heading,
    html(
      "p",
      t(
        "The {unseen} cards that had not been seen were shuffled {shuffles} times. This is how often the solver could then win.",
        { unseen: odds.unseen, shuffles: odds.shuffles },
      ),
    ),
    html(
      "ul.lanes.odds",
      bar(t("Played: {move}", { move: moveName(moves[move - 1]) }), odds.played, "played"),
      bar(
        odds.steps > 1
          ? tn(
              "Instead: {move}, and {count} more move",
              "Instead: {move}, and {count} more moves",
              odds.steps - 1,
              first,
            )
          : t("Instead: {move}", first),
        odds.better,
        "better",
      ),
    ),
    html("p", causeInWords(odds)),
  );
}

/** @param {Odds} odds */
function causeInWords({ cause }) {
  if (cause === "choice") return t("That lead is too large to be chance, so it was a bad choice.");
  if (cause === "luck") return t("The move that was played did about as well or better, so it was bad luck.");
  return t("These shuffles do not settle it: the lead is small, or the solver could not finish enough of them.");
}

/** @type {(review: Review, played: PlayedGame, show: (position: number) => void) => Child} */
export function slipsPanel({ turns }, { moves }, show) {
  const slips = turns.filter((it) => it.taken_back);
  return (
    slips.length > 0 &&
    panel(
      t("Losing moves that were taken back"),
      html(
        "div.moments",
        slips.map(({ move }) =>
          button(t("Move {number}: {move}", { number: move, move: moveName(moves[move - 1]) }), () => show(move - 1)),
        ),
      ),
    )
  );
}
