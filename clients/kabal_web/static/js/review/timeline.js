// A slider over the game's positions, coloured by whether each could still be won.

import { fill, html } from "../ui/dom.js";
import { t } from "../ui/language.js";
/** @import { Review } from "protocol" */
import { slider } from "../ui/widgets.js";
import { verdictName } from "./wording.js";

const VERDICTS = ["winnable", "lost", "unknown"];

/**
 * @param {number} last The number of moves.
 * @param {(position: number) => void} seek
 */
export function timeline(last, seek) {
  const [track, key] = [html("div.track"), html("ul.key")];
  const input = slider(t("Position in the game"), last, seek);
  /** @param {number} position */
  const percent = (position) => 100 * Math.max(0, Math.min(1, last ? position / last : position + 0.5));
  /** @type {(kind: string, from: number, to?: number) => HTMLElement} */
  function piece(kind, from, to) {
    const element = html("span", { class: kind });
    element.style.left = `${percent(from)}%`;
    if (to !== undefined) element.style.width = `${percent(to) - percent(from)}%`;
    return element;
  }
  return {
    element: html("div.verdicts", html("div.slider", track, input), key),
    /** @param {Review} review */
    colour({ stretches, turns }) {
      fill(
        track,
        stretches.map((it) => piece(`stretch ${it.verdict}`, it.first - 0.5, it.last + 0.5)),
        turns.map((it) => piece(it.taken_back ? "turn taken-back" : "turn", it.move - 0.5)),
      );
      fill(
        key,
        VERDICTS.filter((verdict) => stretches.some((it) => it.verdict === verdict)).map((verdict) =>
          html("li", html("span", { class: `stretch ${verdict}` }), verdictName(verdict)),
        ),
      );
    },
    /** @type {(position: number, inWords: string) => void} */
    pointAt(position, inWords) {
      input.value = String(position);
      input.ariaValueText = inWords;
    },
  };
}
