// Tells the ear what the eye would miss: sounds for everyone, and sentences for screen readers.

/** @import { PlayerState } from "../state/player-state.js" */
/** @import { Run } from "../state/run.js" */
import { client } from "../net/client.js";
import { announce } from "../ui/dom.js";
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

export class Commentary {
  #secondsLeft = 0;
  /** @type {Run | null} */
  #run = null;
  #playing = false;
  /** @type {Set<string>} */
  #finished = new Set();
  /** @type {string[]} */
  #unsaid = [];

  /** @param {Pick<PlayerState, "run" | "countdown">} state */
  follow({ countdown, run }) {
    const seconds = countdown ? Math.max(1, Math.ceil((countdown.starts_at - client.now()) / 1000)) : 0;
    if (seconds && seconds !== this.#secondsLeft && seconds <= TICKS) sound("tick");
    const finished = run?.rivals(client.player?.id ?? "").filter((rival) => rival.outcome) ?? [];
    if (run !== this.#run) {
      if (run && !run.finish && !run.seq) this.#say(t("{game} is dealt", { game: titleOf(run.state.game) }));
      this.#finished = new Set(finished.map((rival) => rival.id));
    } else if (this.#playing && run?.finish?.outcome === "won") sound("won");
    if (!seconds && this.#secondsLeft && run && !run.finish) sound("start");
    for (const { id, name, outcome } of finished) {
      if (this.#finished.has(id)) continue;
      this.#finished.add(id);
      if (run?.finish || this.#finished.size > MOST_FINISHES) continue;
      sound(outcome === "won" ? "rivalWon" : "rivalOut");
      this.#say(outcome === "won" ? t("{name} has won", { name }) : t("{name} is out", { name }));
    }
    [this.#secondsLeft, this.#run, this.#playing] = [seconds, run, Boolean(run && !run.finish)];
  }

  /**
   * @param {string | undefined} move
   * @param {string[]} shown
   */
  moved(move, shown) {
    if (move) this.#say(describeMove(move, shown));
  }

  /** @param {string} sentence */
  #say(sentence) {
    if (this.#unsaid.push(sentence) > 1) return;
    setTimeout(() => {
      const sentences = this.#unsaid.splice(0);
      const more = sentences.splice(MOST_SENTENCES).length;
      announce([...sentences, ...(more ? [t("And {count} more", { count: more })] : [])].join(". "));
    }, GATHER_MS);
  }
}
