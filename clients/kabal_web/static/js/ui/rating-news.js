// A rating changes when the race closes, which may be long after a player has left its result. This tells them.

/** @import { Result } from "protocol" */
/** @import { Child } from "./dom.js" */
import { client } from "../net/client.js";
import { button, html } from "./dom.js";
import { t, tx } from "./language.js";
import { ratingChange } from "./standings.js";
import { titleOf } from "./wording.js";

/** @type {Map<string, Result>} By contest, the oldest first. */
const unseen = new Map();

/** @param {Result} result */
const ownChange = ({ standings }) => standings.find((it) => it.player === client.player?.id)?.rating;

client.listen((notice) => notice.type === "result" && ownChange(notice) && unseen.set(notice.contest, notice));

/**
 * @param {boolean} atTheTable The race's own result shows the change there.
 * @param {() => void} changed
 * @returns {Child[]}
 */
export function ratingLine(atTheTable, changed) {
  const { endedRun, free, phase } = client.state;
  if (atTheTable && endedRun && phase !== "room") unseen.delete(endedRun.state.contest);
  const result = [...unseen.values()].find(ownChange);
  // A line that came in the middle of a contest would move the cards.
  if (!result || !free) return [];
  const putAway = () => {
    unseen.delete(result.contest);
    changed();
  };
  return [
    ...tx("Your {game} race has closed. Your rating: {rating}", {
      game: titleOf(result.game),
      rating: ratingChange(ownChange(result) ?? null),
    }),
    " ",
    html("span.answers", button(t("OK"), putAway)),
  ];
}
