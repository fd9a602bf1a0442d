// Sets an exercise, and judges the player's try.

/** @import { GameInfo } from "protocol" */
/** @import { Position } from "../game/rules.js" */
/** @import { Exercise } from "./exercises.js" */
import { arrangement } from "../game/shortcuts.js";
import { showLocalTable } from "../table/local-table.js";
import { button, linkButton } from "../ui/dom.js";
import { t, tn } from "../ui/language.js";
import { coach, playLink } from "./coach.js";
import { readTable } from "./drawn-table.js";
import { isReached } from "./goals.js";
import { isDone, markDone } from "./progress.js";
import { TeachingGame } from "./teaching-game.js";

/** @type {(position: Position) => number} A move that has been taken back is not counted. */
const movesMade = ({ before }) => (before ? 1 + movesMade(before) : 0);

/** @type {(main: HTMLElement, until: AbortSignal, game: GameInfo, all: Exercise[], at: number) => void} */
export function showExercise(main, until, game, all, at) {
  const { title, task, table: drawn, goal, solution, tempting, regret, moral } = all[at];
  const nameOf = (/** @type {Exercise} */ exercise) => `${game.id}/${exercise.id}`;
  const host = new TeachingGame(game, until, advised);
  /** @type {{title: string, text: string, tone: "gain" | "loss"} | null} */
  let verdict = null;
  host.lay(drawn);
  const [cards, opening] = [readTable(game, drawn), host.run.position];

  /** @param {string[]} moves Whether the cards lie as they do after these. */
  function liesAfter(moves) {
    const { table } = moves.reduce((position, move) => cards.play(position, move)[0], opening);
    return arrangement(table) === arrangement(host.run.position.table);
  }

  function advised() {
    return solution.find((_, made) => liesAfter(solution.slice(0, made)));
  }

  function tryAgain() {
    verdict = null;
    host.lay(drawn);
    draw();
  }

  function hint() {
    if (verdict || !advised()) tryAgain();
    return table.hint();
  }

  function judge() {
    const { position } = host.run;
    if (isReached(goal, position)) {
      verdict = { title: t("Well played!"), text: moral, tone: "gain" };
      markDone(nameOf(all[at]));
    } else if (liesAfter([tempting])) verdict = { title: t("Tempting, but no"), text: regret, tone: "loss" };
    else if (movesMade(position) >= solution.length)
      verdict = {
        title: t("Out of moves"),
        text: t("That did not get there. Try again, or take a hint."),
        tone: "loss",
      };
    if (verdict) host.hold();
    draw();
  }

  function words() {
    const left = solution.length - movesMade(host.run.position);
    const text = `${task} ${tn("You have {count} move.", "You have {count} moves.", left)}`;
    const place = t("Exercise {number} of {count}", { number: at + 1, count: all.length });
    return coach({ title, text, place, at, done: all.map((it) => isDone(nameOf(it))), ...verdict });
  }

  function ways() {
    const next = all[at + 1] && `#/learn/${nameOf(all[at + 1])}`;
    if (verdict?.tone === "gain")
      return next
        ? [playLink(game.id, undefined, ""), linkButton(t("Next"), next, "primary")]
        : [linkButton(t("More lessons"), "#/learn"), playLink(game.id)];
    return [
      linkButton(t("Skip"), next ?? "#/learn"),
      button(t("Hint"), hint),
      host.run.position.before && button(t("Try again"), tryAgain, verdict ? "primary" : ""),
    ];
  }

  const { table, draw } = showLocalTable(main, until, host, "offline teaching", () => ({
    score: words(),
    starters: ways(),
    ...(verdict && { banner: null }),
  }));
  host.listen(judge, until);
  draw();
}
