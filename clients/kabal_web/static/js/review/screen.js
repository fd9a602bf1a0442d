// Puts the review together. The game can be stepped through at once, and the solver's findings join it when they come.

/** @import { Review } from "protocol" */
/** @import { PlayedGame, PlayedRun } from "../table/replayed-run.js" */
import { onlyRefusal, Refusal } from "../refusals.js";
import { savedGame } from "../state/offline-game.js";
import { button, fill, html, linkButton, update } from "../ui/dom.js";
import { t, tn } from "../ui/language.js";
import { nameTag, statusBadge } from "../ui/standings.js";
import { titleOf } from "../ui/wording.js";
import { conclusion, lastingTurn, oddsPanel, slipsPanel } from "./findings.js";
import { linkToTry, positionIn } from "./play-on.js";
import { Stepper } from "./stepper.js";
import { timePanel } from "./time-panel.js";

const FIRST_WAIT_MS = 200;
const LONGEST_WAIT_MS = 1500;

/**
 * @param {HTMLElement} main
 * @param {AbortSignal} until
 * @param {PlayedGame | PlayedRun} played
 * @param {{first: Review | Refusal, ask: () => Promise<Review>}} solver
 * @param {URLSearchParams} search
 */
export function showReview(main, until, played, { first, ask }, search) {
  if (until.aborted) return;
  /** @type {Review | null} */
  let ready = null;
  const replay = "replay" in played ? played.replay : null;
  const [summary, findings] = [html("div", { role: "status" }), html("div.stack")];
  const ghosts = first instanceof Refusal ? [] : first.ghosts;
  const stepper = new Stepper(played, until, drawDetails);
  const time = "replay" in played && played.moves.length > 0 ? timePanel(played, ghosts, jumpTo) : null;
  const named = positionIn(search, played);

  /** @param {number} position */
  function jumpTo(position) {
    stepper.seek(position);
    main.scrollTop = 0;
  }
  function drawDetails() {
    time?.pointAt(stepper.at);
    if (!ready) return;
    const turn = stepper.turn ?? lastingTurn(ready);
    update(findings, turn && oddsPanel(turn, played), slipsPanel(ready, played, jumpTo));
  }
  /** @type {(heading: string, sentence: string, more?: HTMLElement) => void} */
  const say = (heading, sentence, more) => update(summary, html("h2", heading), html("p", sentence), more);

  /** @type {(answer: Review | Refusal, waitMs?: number) => void} */
  function hear(answer, waitMs = FIRST_WAIT_MS) {
    if (until.aborted) return;
    if (answer instanceof Refusal) {
      say(
        t("No verdict yet"),
        answer.message,
        button(t("Try again"), () => askAgain(FIRST_WAIT_MS)),
      );
    } else if (answer.status === "waiting") {
      const wait = answer.ahead
        ? tn("{count} game is ahead of this one.", "{count} games are ahead of this one.", answer.ahead)
        : t("You can step through the moves meanwhile.");
      say(t("The solver is at work…"), wait);
      setTimeout(() => until.aborted || askAgain(Math.min(waitMs * 1.5, LONGEST_WAIT_MS)), waitMs);
    } else {
      ready = answer;
      say(...conclusion(answer, played));
      stepper.annotate(answer);
      if (named === null && !stepper.touched) stepper.show(firstShown(answer, played));
      drawDetails();
    }
  }
  /** @param {number} waitMs */
  async function askAgain(waitMs) {
    hear(await ask().catch(onlyRefusal), waitMs);
  }

  const title = t("Review: {game}", { game: titleOf(played.game.id) });
  document.title = `${title} · kabal`;
  fill(
    main,
    html(
      "div.game-review",
      html(
        "div.summary",
        html("div.whose", html("h1", title), replay && [nameTag(replay.player, replay.player.id), statusBadge(replay)]),
        summary,
        linkToTry(),
      ),
      stepper.table.element,
      stepper.element,
      html(
        "div.details.stack",
        findings,
        time?.element,
        html(
          "p.faint.note",
          t("The solver sees every card. “Winnable” means that it has a win from there which takes no move back."),
        ),
        html(
          "p.row",
          linkButton(t("Back to the table"), tableOf(played)),
          replay && linkButton(t("Replay"), `#/replay/${replay.contest}`),
        ),
      ),
    ),
  );
  main.scrollTop = 0;
  stepper.show(named ?? played.moves.length);
  hear(first);
}

/** @type {(review: Review, played: PlayedGame) => number} The position that has most to teach. */
function firstShown(review, { moves }) {
  const turn = lastingTurn(review) ?? (review.finish.length ? null : review.turns[0]);
  return turn ? turn.move - 1 : review.finish.length ? moves.length : 0;
}

/** @param {PlayedGame | PlayedRun} played */
const tableOf = (played) =>
  !("replay" in played) && played.seedOrNumber === savedGame(played.game.id)?.deal
    ? `#/offline/${played.game.id}`
    : "#/";
