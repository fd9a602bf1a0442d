// Practice against a past winner's ghost.

/** @import { Run } from "../state/run.js" */
import { html } from "../ui/dom.js";
import { t } from "../ui/language.js";
import { clock } from "../ui/wording.js";

/** @param {Run} run How it went against the ghost, if it is a ghost race that has ended. */
export function ghostVerdict({ state, finish }) {
  const [ghost] = state.ghosts;
  if (state.kind !== "ghost" || !ghost || !finish) return null;
  const values = { name: ghost.name, time: clock(ghost.ms), gap: clock(Math.abs(finish.ms - ghost.ms), true) };
  const words =
    finish.outcome !== "won"
      ? t("{name} won this deal in {time}.", values)
      : finish.ms < ghost.ms
        ? t("You beat the ghost of {name} by {gap}.", values)
        : t("The ghost of {name} was {gap} faster.", values);
  return html("p", words, " ", t("A ghost race is not rated."));
}
