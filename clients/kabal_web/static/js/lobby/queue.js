// The wait for a quick match, and whom the player can race instead once they have waited.

/** @import { RaceBot, StandIns } from "protocol" */
/** @import { Child } from "../ui/dom.js" */
import { client } from "../net/client.js";
import { Refusal } from "../refusals.js";
import { begin } from "../table/new-game.js";
import { button, html } from "../ui/dom.js";
import { t } from "../ui/language.js";
import { clock, titleOf } from "../ui/wording.js";

const PATIENCE_MS = 10_000;

/** @type {{game: string, since: number, asked: boolean, standIns: StandIns | null} | null} */
let search = null;
client.listen(() => {
  const game = client.state.queued;
  if (game !== search?.game) search = game ? { game, since: Date.now(), asked: false, standIns: null } : null;
});

/** @returns {Child[]} */
export function queueLine() {
  if (!search || client.state.phase !== "queued") return [];
  const waited = html("small", { "aria-hidden": "true" }, clock(Date.now() - search.since));
  const words = html("span", {}, t("Looking for a rival at {game}…", { game: titleOf(search.game) }));
  return [
    html("span", { class: "words searching" }, words, " ", waited),
    html(
      "span",
      { class: "answers" },
      button(t("Cancel"), () => client.leave()),
    ),
  ];
}

/** @param {string} level */
const botName = (level) => ({ easy: t("Easy bot"), medium: t("Medium bot"), hard: t("Hard bot") })[level] ?? level;

/** @returns {Child[]} Nothing until the player has waited a while. */
export function standInsLine() {
  const waiting = search;
  if (!waiting || client.state.phase !== "queued" || Date.now() - waiting.since < PATIENCE_MS) return [];
  const { game } = waiting;
  if (!waiting.asked) {
    waiting.asked = true;
    client.ask({ type: "stand_ins", game }).then(
      (standIns) => (waiting.standIns = standIns),
      (error) => error instanceof Refusal || Promise.reject(error),
    );
  }
  const { bot, ghost } = waiting.standIns ?? {};
  if (!bot && !ghost) return [];
  const level = /** @type {RaceBot["level"]} */ (bot);
  return [
    t("Or race now, unrated:"),
    bot && button(botName(bot), () => begin({ type: "race_bot", game, level })),
    ghost &&
      button(t("Ghost, {time}", { time: clock(ghost.ms) }), () => begin({ type: "race_ghost", game, run: ghost.run })),
  ];
}
