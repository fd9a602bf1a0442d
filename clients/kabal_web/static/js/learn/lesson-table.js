// Leads the player through a lesson, one move at a time.

/** @import { GameInfo } from "protocol" */
/** @import { Step } from "./lessons.js" */
import { allows } from "../game/rules.js";
import { showLocalTable } from "../table/local-table.js";
import { overrideAutoplay } from "../table/take-back.js";
import { button, linkButton } from "../ui/dom.js";
import { t, tc } from "../ui/language.js";
import { titleOf } from "../ui/wording.js";
import { coach, playLink } from "./coach.js";
import { exercisesOf } from "./exercises.js";
import { keepStep, markDone, stepOf } from "./progress.js";
import { sameMove, TeachingGame } from "./teaching-game.js";

/** @type {(main: HTMLElement, until: AbortSignal, game: GameInfo, steps: Step[]) => void} */
export function showLesson(main, until, game, steps) {
  let at = 0;
  const host = new TeachingGame(game, until, () => steps[at]?.move, objection);

  /** @param {string} move One that the rules forbid is left to the table, which says why. */
  function objection(move) {
    const [{ position }, wanted] = [host.run, steps[at]?.move];
    if (!allows(position, move) || (wanted && sameMove(position, move, wanted))) return undefined;
    table.hint();
    return t("The rules allow that, but this step asks for the marked move.");
  }

  /** @type {(step: number, relay?: boolean) => void} `relay` lays the cards afresh, as they lie at that step. */
  function goTo(step, relay = true) {
    at = step;
    const { move, unaided, autoplay = false, table: own } = steps[at];
    const from = steps.findLastIndex((it, index) => it.table && index <= at);
    const { table: cards } = steps[from];
    const made = steps.slice(from, at).flatMap((it) => it.move ?? []);
    if (cards && (relay || own)) host.lay(cards, made);
    if (!move) host.hold();
    // Autoplay begins with the player's next move, or it would play the step for them.
    overrideAutoplay(false);
    host.run.onPlay = () => overrideAutoplay(autoplay);
    keepStep(game.id, at);
    draw();
    if (move && !unaided) table.hint();
  }

  function words() {
    const place = t("{game}, step {step} of {steps}", { game: titleOf(game.id), step: at + 1, steps: steps.length });
    const done = steps.map((_, index) => index < at);
    if (at < steps.length) return coach({ ...steps[at], place, done, at });
    const text = t("You have won, and you know all the rules. Autoplay can be turned off in the table's settings.");
    return coach({ title: t("Well played!"), place: titleOf(game.id), text, done, at, tone: "gain" });
  }

  function ways() {
    if (at < steps.length)
      return [
        playLink(game.id, t("Skip the lesson"), ""),
        at > 0 && button(tc("step", "Back"), () => goTo(at - 1)),
        steps[at].unaided && button(t("Hint"), () => table.hint()),
        !steps[at].move && button(t("Next"), () => goTo(at + 1), "primary"),
      ];
    const [first] = exercisesOf(game.id);
    return [
      first ? linkButton(t("Exercises"), `#/learn/${game.id}/${first.id}`) : linkButton(t("More lessons"), "#/learn"),
      playLink(game.id),
    ];
  }

  const { table, draw } = showLocalTable(main, until, host, "offline teaching", () => ({
    score: words(),
    starters: ways(),
  }));
  host.listen(() => {
    if (host.run.finish) {
      at = steps.length;
      markDone(game.id);
      draw();
    } else if (at < steps.length - 1) goTo(at + 1, false);
  }, until);
  goTo(stepOf(game.id, steps.length));
}
