// The way from a newcomer's first table to the lesson. It is part of the first table, so it imports no lesson.

/** @import { Run } from "../state/run.js" */
/** @import { Child } from "../ui/dom.js" */
import { recall, remember } from "../net/storage.js";
import { hasOwnMoves } from "../table/take-back.js";
import { button, html, linkButton } from "../ui/dom.js";
import { t } from "../ui/language.js";
import { hasOpened } from "./progress.js";

/**
 * For the strip under an untouched practice deal, until that game's lesson has been opened or any has been declined.
 * @type {(run: Run | null, changed: () => void) => Child[]}
 */
export function lessonInvitation(run, changed) {
  if (run?.state.kind !== "practice" || run.finish || hasOwnMoves(run.position)) return [];
  if (recall("lessonsDeclined", false) || hasOpened(run.game.id)) return [];
  const decline = () => {
    remember("lessonsDeclined", true);
    changed();
  };
  return [
    html("span.to-lesson", t("New to it?")),
    linkButton(t("Two-minute lesson"), `#/learn/${run.game.id}`),
    button(t("No thanks"), decline),
  ];
}
