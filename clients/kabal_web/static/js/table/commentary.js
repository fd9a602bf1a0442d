// Tells the ear what the eye would miss: sounds for everyone, and sentences for screen readers.

/** @import { PlayerState } from "../state/player-state.js" */
/** @import { Run } from "../state/run.js" */
import { client } from "../net/client.js";
import { byId, fill } from "../ui/dom.js";
import { t } from "../ui/language.js";
import { titleOf } from "../ui/wording.js";
import { sound } from "./sounds.js";
import { describeMove } from "./speech.js";

const TICKS = 3;
/** Autoplay's moves come in a burst, and each sentence would cut the last one off. */
const GATHER_MS = 150;
const MOST_SENTENCES = 6;
/** In a large field, the finishes after these would be a din. */
const MOST_FINISHES = 3;

/** @type {string[]} */
const unsaid = [];
let lastIsPrompt = false;

/**
 * @param {string} sentence For screen readers.
 * @param {{prompt?: boolean}} kind A prompt is left unsaid if anything follows it at once.
 */
export function say(sentence, { prompt = false } = {}) {
  const gathering = unsaid.length > 0;
  if (lastIsPrompt) unsaid.pop();
  lastIsPrompt = prompt;
  unsaid.push(sentence);
  if (gathering) return;
  setTimeout(() => {
    const sentences = unsaid.splice(0);
    const more = sentences.splice(MOST_SENTENCES).length;
    fill(byId("spoken"), [...sentences, ...(more ? [t("And {count} more", { count: more })] : [])].join(". "));
  }, GATHER_MS);
}

export class Commentary {
  #secondsLeft = 0;
  /** @type {Run | null} */
  #run = null;
  #playing = false;
  /** @type {Set<string>} */
  #finished = new Set();

  /** @param {Pick<PlayerState, "run" | "countdown">} state */
  follow({ countdown, run }) {
    const seconds = countdown ? Math.max(1, Math.ceil((countdown.starts_at - client.now()) / 1000)) : 0;
    if (seconds && seconds !== this.#secondsLeft && seconds <= TICKS) sound("tick");
    const finished = run?.rivals(client.player?.id ?? "").filter((rival) => rival.outcome) ?? [];
    if (run !== this.#run) {
      if (run && !run.finish && !run.seq) say(t("{game} is dealt", { game: titleOf(run.state.game) }));
      this.#finished = new Set(finished.map((rival) => rival.id));
    } else if (this.#playing && run?.finish?.outcome === "won") sound("won");
    if (!seconds && this.#secondsLeft && run && !run.finish) sound("start");
    for (const { id, name, outcome } of finished) {
      if (this.#finished.has(id)) continue;
      this.#finished.add(id);
      if (run?.finish || this.#finished.size > MOST_FINISHES) continue;
      sound(outcome === "won" ? "rivalWon" : "rivalOut");
      say(outcome === "won" ? t("{name} has won", { name }) : t("{name} is out", { name }));
    }
    [this.#secondsLeft, this.#run, this.#playing] = [seconds, run, Boolean(run && !run.finish)];
  }

  /**
   * @param {string | undefined} move
   * @param {string[]} shown
   */
  moved(move, shown) {
    if (move) say(describeMove(move, shown));
  }
}
