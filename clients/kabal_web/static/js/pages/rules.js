// A game's rules in pictures and in full, its advice, and what the client's words mean.

/** @import { Page } from "./frame.js" */
/** @import { GameInfo } from "protocol" */

import { playLink } from "../learn/coach.js";
import { exercisesOf } from "../learn/exercises.js";
import { openingPicture, picture } from "../learn/pictures.js";
import { glossary } from "../learn/words.js";
import { gameOf, games } from "../net/api.js";
import { chosenGame } from "../table/new-game.js";
import { html, linkButton } from "../ui/dom.js";
import { t } from "../ui/language.js";
import { bullets, definitions, panel, tabs } from "../ui/widgets.js";
import { titleOf } from "../ui/wording.js";
import { drawPage } from "./frame.js";

/** @type {Page} */
export async function rulesPage(main, [, id = chosenGame()], until) {
  const game = gameOf(id);
  const layout = game.cells
    ? t("The cells lie along the top, the foundations down the side, and the columns under the cells.")
    : t("The stock and the four foundations lie along the top, and the columns under them.");
  const figures = illustrations(game).map(([heading, drawing, caption]) =>
    panel(heading, picture(game, drawing), html("p", caption)),
  );
  const words = glossary().map(([heading, entries]) => panel(heading, html("dl.words", definitions(entries))));
  drawPage(main, until, t("How to play {game}", { game: titleOf(game.id) }), [
    tabs(t("Game"), games.values(), (it) => [it.title, `#/rules/${it.id}`, it === game]),
    html(
      "p.row",
      linkButton(t("Two-minute lesson"), `#/learn/${game.id}`, "primary"),
      playLink(game.id, t("Try a deal"), ""),
    ),
    html(
      "div.panels.two",
      panel(
        t("The table"),
        openingPicture(game, until),
        html("p", layout),
        html("p", t("Tap a card for its best move, or drag it where you want it.")),
      ),
      panel(t("Rules"), bullets(game.rules)),
    ),
    html("div.panels", figures),
    panel(t("Advice"), bullets(game.advice.map((advice, index) => [advice, ...exerciseLinks(game, index)]))),
    html("h2", t("Words and labels")),
    html("div.panels.two", words),
  ]);
}

/** @type {(game: GameInfo, advice: number) => HTMLElement[]} */
const exerciseLinks = (game, advice) =>
  exercisesOf(game.id)
    .filter((it) => it.advice === advice)
    .map(({ id, title }) => html("a.try", { href: `#/learn/${game.id}/${id}` }, t("Exercise: {title}", { title })));

/** @type {(game: GameInfo) => [heading: string, drawing: string, caption: string][]} */
function illustrations(game) {
  const bySuit = game.takes["2S"]?.includes("AS");
  const [good, bad, three] = bySuit ? ["9H,8H", "9H,8S", "9H,8H,7H → TH"] : ["9C,8H", "9C,8S", "9C,8H,7S → TD"];
  return [
    [t("Foundations"), "AH 2H 3H … KH", t("Each foundation takes one suit, from ace up to king.")],
    [
      t("Building"),
      `${good} ✓ ${bad} ✕`,
      bySuit
        ? t("A card goes on the next higher card of its own suit.")
        : t("A card goes on the next higher card of the other colour."),
    ],
    game.sequence_limit === "cells"
      ? [t("Sequences"), `-- -- ${three}`, t("Three cards move as one only if two cells are free.")]
      : [t("Sequences"), three, t("A sequence of any length moves as one.")],
    game.cells
      ? [t("Cells"), "JC → -- 5D TS", t("A free cell takes any one card, until it can move on.")]
      : [t("The stock"), "## → 9C,2D ##,KS ##,5H", t("Tap the stock to deal one card onto every column.")],
    game.fills_empty.length < 52
      ? [t("Empty columns"), "KS,QS → -K", t("Only a king, or a sequence led by a king, may go there.")]
      : [t("Empty columns"), "6D → --", t("Any card or sequence may go there.")],
    bySuit
      ? [t("Autoplay"), "5S → 4S", t("A card goes home by itself as soon as it can. Here that is never a mistake.")]
      : [
          t("Autoplay"),
          "4D 4H 5S → 4S",
          t("A black five goes home by itself only when both red fours are home, for they might need it."),
        ],
  ];
}
