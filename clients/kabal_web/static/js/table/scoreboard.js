// The clock, the counts and the rivals, beside the cards.

/** @import { Run } from "../state/run.js" */
import { home } from "../game/rules.js";
import { client } from "../net/client.js";
import { occasion } from "../tournaments/after-race.js";
import { html } from "../ui/dom.js";
import { progressBars } from "../ui/standings.js";
import { clock, titleOf } from "../ui/wording.js";

/** @param {Run} run */
export function scoreboard(run) {
  const { state, position } = run;
  const which = state.code ?? state.date ?? (state.deal ? `#${state.deal}` : "");
  const limit = state.kind === "practice" ? "Time" : `of ${clock(state.limit_ms)}`;
  const figures = [
    [clock(run.elapsed), limit],
    [run.seq, "Moves"],
    [home(position.table), "Home"],
  ];
  const rivals = run.rivals(client.player?.id ?? "").sort((one, other) => other.foundation - one.foundation);
  return [
    html(
      "h1",
      {},
      titleOf(state.game),
      html("small", {}, occasion(state.tournament) || `${state.rated ? "rated " : ""}${state.kind} ${which}`),
    ),
    html(
      "div",
      { class: "figures" },
      figures.map(([value, name]) => html("p", {}, html("b", {}, value), " ", name)),
    ),
    rivals.length > 0 && progressBars(rivals),
  ];
}
