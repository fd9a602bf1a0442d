// The wait for a quick match, and whom the player can race instead once they have waited.

/** @import { RaceBot, StandIns } from "protocol" */
/** @import { Child } from "../ui/dom.js" */
import { client } from "../net/client.js";
import { onlyRefusal } from "../refusals.js";
import { begin } from "../table/new-game.js";
import { button, html } from "../ui/dom.js";
import { t } from "../ui/language.js";
import { clock, titleOf } from "../ui/wording.js";

const PATIENCE_MS = 10_000;

/** @typedef {{game: string, since: number, asked: boolean, suggested: StandIns | null}} Search */

/** @type {Search | null} */
let search = null;
client.listen(() => {
  const game = client.state.queued;
  if (game !== search?.game) search = game ? { game, since: Date.now(), asked: false, suggested: null } : null;
});

/** @returns {Child[]} */
export function queueLine() {
  if (!search || client.state.phase !== "queued") return [];
  const waited = Date.now() - search.since;
  if (waited >= PATIENCE_MS && !search.asked) askForSuggestions(search);
  const others = search.suggested ? rivalButtons(search.suggested) : [];
  const detail = html(
    "small.searching",
    html("span", { "aria-hidden": "true" }, clock(waited)),
    others.length > 0 && ` · ${t("Or race now, unrated:")}`,
  );
  return [
    html("span.about", t("Looking for a rival at {game}…", { game: titleOf(search.game) }), " ", detail),
    button(t("Cancel"), () => client.leave()),
    others.length
      ? html("span.answers", others)
      : html("small.meanwhile", t("Practise meanwhile. The race starts when a rival comes.")),
  ];
}

/** @param {Search} waiting */
function askForSuggestions(waiting) {
  waiting.asked = true;
  client
    .ask({ type: "stand_ins", game: waiting.game })
    .then((suggested) => (waiting.suggested = suggested), onlyRefusal);
}

/** @param {string} level */
const botName = (level) => ({ easy: t("Easy bot"), medium: t("Medium bot"), hard: t("Hard bot") })[level] ?? level;

/** @param {StandIns} suggested */
function rivalButtons({ game, bot, ghost }) {
  const level = /** @type {RaceBot["level"]} */ (bot);
  const raceGhost = () => begin({ type: "race_ghost", game, run: ghost?.run });
  return [
    ...(bot ? [button(botName(bot), () => begin({ type: "race_bot", game, level }))] : []),
    ...(ghost ? [button(t("Ghost, {time}", { time: clock(ghost.ms) }), raceGhost)] : []),
  ];
}
