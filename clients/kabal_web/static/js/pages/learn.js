// The way into the lessons.

/** @import { Page } from "./frame.js" */
import { games } from "../net/api.js";
import { t } from "../ui/language.js";
import { tabs } from "../ui/widgets.js";
import { drawPage } from "./frame.js";

/** @type {Page} */
export async function learnPage(main, _, until) {
  drawPage(main, until, t("Learn"), [
    tabs(
      t("Game"),
      [...games.values()].map((it) => [it.title, `#/rules/${it.id}`, false]),
    ),
  ]);
}
