// Watching: the public races, one race or challenge, and the page that a challenge's link opens.

/** @import { ContestState } from "protocol" */
/** @import { Page } from "./frame.js" */
import { readCode } from "../game/typed.js";
import { query } from "../net/api.js";
import { client } from "../net/client.js";
import { begin } from "../table/new-game.js";
import { attempt, button, html, update } from "../ui/dom.js";
import { progressBars, standingsGrid } from "../ui/standings.js";
import { panel, shareBox, textForm } from "../ui/widgets.js";
import { clock, moment, titleOf } from "../ui/wording.js";
import { drawPage, every } from "./frame.js";

/** @type {Page} */
export async function racesPage(main, _, until) {
  const list = html("div", { class: "panels" });
  async function refresh() {
    const panels = (await query("races")).races.map((race) =>
      panel(
        titleOf(race.game),
        progressBars(race.players.slice(0, 4)),
        html("p", {}, html("a", { class: "button", href: `#/watch/${race.code}` }, "Watch")),
      ),
    );
    update(list, panels.length ? panels : html("p", { class: "empty" }, "No public race is under way."));
  }
  await refresh();
  every(3000, until, () => document.hidden || attempt(refresh));
  const byCode = textForm("Or watch by code", "Watch", (code) =>
    location.assign(`#/watch/${encodeURIComponent(readCode(code))}`),
  );
  drawPage(main, until, "Races under way", [list, byCode]);
}

/** @type {Page} */
export async function watchPage(main, [, code], until) {
  /** @type {ContestState} */
  const first = await client.ask({ type: "watch", code });
  const body = html("div", { class: "panel" });
  let [shown, since] = [first, Date.now()];
  function draw() {
    const { watched } = client.state;
    if (watched && watched !== shown) [shown, since] = [watched, Date.now()];
    const { connection, failure, pauseMessage } = client.state;
    // A clock that ran on would pass for news.
    const trouble = connection !== "connected" && (failure?.message || pauseMessage || "Reconnecting…");
    if (trouble) return update(body, html("p", { role: "status" }, trouble), ...field(shown));
    const elapsed =
      shown.elapsed_ms !== null &&
      html("p", { class: "big" }, clock(Math.max(0, shown.elapsed_ms + Date.now() - since)));
    update(body, elapsed, ...field(shown));
  }
  if (until.aborted) return client.stopWatching();
  until.addEventListener("abort", () => client.stopWatching());
  client.listen(draw, until);
  every(250, until, draw);
  draw();
  const why = html(
    "p",
    { class: "faint" },
    "A table would give the deal away, so the cards are shown only once the contest has closed.",
  );
  drawPage(main, until, `${titleOf(first.game)} ${first.kind} ${first.code}`, [body, why]);
}

/** @type {Page} */
export async function challengePage(main, [, typed], until) {
  const code = readCode(typed);
  const state = await query("contest", { contest: code });
  const own = state.players.find((player) => player.id === client.player?.id);
  const open = !state.closed && !own?.outcome;
  const terms = `One attempt, ${clock(state.settings.limit_ms)} on the clock, undo ${state.settings.undo}, against the ghosts of those before you.`;
  drawPage(main, until, `${titleOf(state.game)} challenge`, [
    html(
      "p",
      { class: "lead" },
      state.closed ? "This challenge has closed." : `${terms} Open until ${moment(state.entry_ends ?? 0)}.`,
    ),
    open &&
      html(
        "p",
        {},
        button(own ? "Resume" : "Start", () => begin({ type: "join_challenge", code }), "primary"),
      ),
    html(
      "div",
      { class: "panel" },
      ...field(state),
      !state.closed && shareBox("The link to this challenge", location.href),
    ),
  ]);
}

/** @param {ContestState} state */
function field(state) {
  const playing = state.players.filter((player) => !player.outcome);
  return [
    state.room_gone &&
      html("p", {}, `The room has closed${state.contest ? ". This was its last race" : " without a race"}.`),
    !state.contest && !state.room_gone && html("p", {}, "The race has not started."),
    playing.length > 0 && progressBars(playing),
    // Whoever is still playing may yet pass those who did not win.
    state.standings.length > 0 && standingsGrid(state.standings, { provisional: playing.length > 0 }),
    state.closed && html("p", {}, html("a", { class: "button primary", href: `#/replay/${state.contest}` }, "Replays")),
  ];
}
