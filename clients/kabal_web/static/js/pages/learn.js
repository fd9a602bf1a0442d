// The lessons and exercises, and the list of them. They need no server.

/** @import { Page } from "./frame.js" */
/** @import { GameInfo } from "protocol" */
import { showExercise } from "../learn/exercise-table.js";
import { exercisesOf } from "../learn/exercises.js";
import { showLesson } from "../learn/lesson-table.js";
import { lessons } from "../learn/lessons.js";
import { picture } from "../learn/pictures.js";
import { isDone, stepOf } from "../learn/progress.js";
import { gameOf, games } from "../net/api.js";
import { Refusal } from "../refusals.js";
import { html, linkButton } from "../ui/dom.js";
import { t } from "../ui/language.js";
import { panel } from "../ui/widgets.js";
import { titleOf } from "../ui/wording.js";
import { drawPage } from "./frame.js";

/** @type {Page} */
export async function learnPage(main, [, name, exercise], until) {
  if (!name)
    return drawPage(main, until, t("Learn"), [
      html("p.lead", t("Each lesson takes two minutes, on the real table. The exercises then teach you to win.")),
      html("div.panels.courses", [...games.values()].map(course)),
    ]);
  const game = gameOf(name);
  const [steps, all] = [lessons().get(game.id), exercisesOf(game.id)];
  const at = all.findIndex((it) => it.id === exercise);
  if (exercise && at < 0) throw Refusal.of("not_found.page");
  if (!steps) return location.replace(`#/rules/${game.id}`);
  document.title = `${t("Learn {game}", { game: titleOf(game.id) })} · kabal`;
  return exercise ? showExercise(main, until, game, all, at) : showLesson(main, until, game, steps);
}

/** @param {GameInfo} game */
function course(game) {
  const [steps, all] = [lessons().get(game.id)?.length ?? 0, exercisesOf(game.id)];
  const [done, step] = [isDone(game.id), stepOf(game.id, steps)];
  const label = step ? t("Continue the lesson") : done ? t("Take the lesson again") : t("Start the lesson");
  const [drawing, summary] = !game.cells
    ? ["## → ##,9C,8H,7S ##,##,KD AH", t("Hidden cards and a stock: part skill, part luck.")]
    : game.fills_empty.length < 52
      ? ["JC -- → 9H,8H,7H -K", t("Every card is in sight, and eight cells give you room: all skill.")]
      : ["JD → -- 6S,5S,4S AS", t("The same game, but any card may fill an empty column.")];
  const exercises = all.map(({ id, title }) => {
    const tick = isDone(`${game.id}/${id}`) && html("span.gain", { role: "img", "aria-label": t("Done") }, "✓");
    return html("li", html("a", { href: `#/learn/${game.id}/${id}` }, title, tick));
  });
  return panel(
    titleOf(game.id),
    picture(game, drawing),
    html("p", summary),
    html(
      "p.row",
      steps > 0 && linkButton(label, `#/learn/${game.id}`, done ? "" : "primary"),
      linkButton(t("Rules"), `#/rules/${game.id}`),
    ),
    done && html("p.gain", "✓ ", t("You have finished the lesson.")),
    all.length > 0 && [html("h3", t("Exercises")), html("ol.exercises", exercises)],
  );
}
