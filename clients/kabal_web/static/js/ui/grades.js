// The grades of deals: their names, their badge, and the choice among them.

/** @import { Practice } from "protocol" */
import { html } from "./dom.js";
import { t, tc } from "./language.js";
import { choiceAmong } from "./widgets.js";

/** @typedef {NonNullable<Practice["grade"]>} Grade */

/** @type {Grade[]} */
export const GRADES = ["easy", "medium", "hard"];

/** @param {unknown} text A later server may have more grades, and storage may hold anything. */
export const knownGrade = (text) => GRADES.find((grade) => grade === text);

/** @param {Grade} grade */
export const gradeName = (grade) =>
  ({ easy: tc("grade", "Easy"), medium: tc("grade", "Medium"), hard: tc("grade", "Hard") })[grade];

/** @param {Grade} grade */
export const gradedDeal = (grade) => ({ easy: t("Easy deal"), medium: t("Medium deal"), hard: t("Hard deal") })[grade];

/** @param {Grade} grade One, two or three bars of three. */
export const gradeBars = (grade) =>
  html("span", { class: `grade-bars ${grade}`, "aria-hidden": "true" }, html("i"), html("i"), html("i"));

/** @param {string | null | undefined} text */
export function gradeBadge(text) {
  const grade = knownGrade(text);
  return grade && html("span.grade", gradeBars(grade), gradedDeal(grade));
}

/** @param {string} label @param {string | null | undefined} chosen The value for no grade is "any". */
export const gradeChoice = (label, chosen) =>
  choiceAmong(
    label,
    ["any", ...GRADES],
    (it) => (it === "any" ? t("Any grade") : gradeName(it)),
    knownGrade(chosen) ?? "any",
  );
