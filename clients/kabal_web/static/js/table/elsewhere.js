// The table in a tab that only looks: what the player has under way, and the way to play it here.

import { client } from "../net/client.js";
/** @import { Whereabouts } from "protocol" */
import { isContest } from "../state/kinds.js";
import { button, html } from "../ui/dom.js";
import { t } from "../ui/language.js";
import { elsewhere } from "../ui/wording.js";

/** The news that a tab has closed takes up to two seconds. */
const JUST_SHOWN_MS = 5000;

/** @type {Record<string, string>} */
const UNATTENDED = {
  race: t("Your race is running, and is lost if you stay away"),
  daily: t("Your daily is running"),
  challenge: t("Your challenge is running"),
};

/** @param {Whereabouts} there The contest that runs on while no connection has control, if there is one. */
export const unattended = ({ connected, playing }) =>
  !connected && playing && isContest(playing) ? (UNATTENDED[playing] ?? t("Your game is running")) : null;

export class Elsewhere {
  #shownAt = -Infinity;
  #sawContest = false;

  /** @param {AbortSignal} until */
  constructor(until) {
    const onShown = () => {
      this.#shownAt = document.hidden ? -Infinity : performance.now();
      this.#takeOver();
    };
    document.addEventListener("visibilitychange", onShown, { signal: until });
    client.listen(({ type }) => {
      const { playing } = client.state.whereabouts ?? {};
      this.#sawContest = client.state.looking && (this.#sawContest || isContest(playing));
      if (type === "whereabouts") this.#takeOver();
    }, until);
  }

  /** Only for a player who has just turned to this tab. Otherwise it would take the game from a phone in a tunnel. */
  #takeOver() {
    if (client.state.whereabouts?.connected !== false || performance.now() - this.#shownAt > JUST_SHOWN_MS) return;
    this.#shownAt = -Infinity;
    client.takeControlIfFree();
  }

  /** @param {Whereabouts} there */
  panel(there) {
    const playHere = () => client.openNow().then(() => client.takeControl());
    const [heading, detail, label = t("Play here")] = this.#words(there);
    return [html("h2", heading), html("p", detail), html("div.row.end", button(label, playHere, "primary"))];
  }

  /** @param {Whereabouts} there */
  #words(there) {
    if (there.connected) return [elsewhere(there), t("You can play in one place at a time. Your game comes with you.")];
    const gone = t("Your other tab or device has closed, or has lost its connection.");
    const running = unattended(there);
    if (running) return [running, gone];
    if (this.#sawContest && !there.playing) return [t("Your game has ended"), gone, t("See the result")];
    return [there.room ? t("You have a seat in room {code}", { code: there.room }) : t("You can play here"), gone];
  }
}
