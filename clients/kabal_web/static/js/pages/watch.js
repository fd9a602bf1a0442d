// Watching: the public races, one race or challenge, and the page that a challenge's link opens.

import { readCode } from "../game/typed.js";
import { query } from "../net/api.js";
import { client } from "../net/client.js";
import { begin } from "../table/new-game.js";
/** @import { ContestState } from "protocol" */
/** @import { Page } from "./frame.js" */
import { trouble } from "../tournaments/next-card.js";
import { attempt, button, html, linkButton, update } from "../ui/dom.js";
import { t } from "../ui/language.js";
import { progressBars, standingsGrid } from "../ui/standings.js";
import { panel, shareBox, textForm } from "../ui/widgets.js";
import { clock, moment, titleOf } from "../ui/wording.js";
import { drawPage, every } from "./frame.js";

/** @type {Page} */
export async function racesPage(main, _, until) {
  const list = html("div.panels");
  async function refresh() {
    const panels = (await query("races")).races.map((race) =>
      panel(
        titleOf(race.game),
        progressBars(race.players.slice(0, 4)),
        html("p", linkButton(t("Watch"), `#/watch/${race.code}`)),
      ),
    );
    const toLobby = linkButton(t("Find a game in the lobby"), "#/lobby", "primary");
    update(list, panels.length ? panels : html("div.empty", html("p", t("No public race is under way.")), toLobby));
  }
  await refresh();
  every(3000, until, () => document.hidden || attempt(refresh));
  const byCode = textForm(t("Or watch by code"), t("Watch"), (code) =>
    location.assign(`#/watch/${encodeURIComponent(readCode(code))}`),
  );
  const lead = t("Follow each player's cards home as they are played, and see the replays afterwards.");
  drawPage(main, until, { heading: t("Races under way"), lead }, [list, byCode]);
}

/** @type {Page} */
export async function watchPage(main, [, code], until) {
  /** @type {ContestState} */
  const first = await client.ask({ type: "watch", code });
  const body = html("div.panel.watched");
  let [shown, since] = [first, Date.now()];
  function draw() {
    const { watched } = client.state;
    if (watched && watched !== shown) [shown, since] = [watched, Date.now()];
    // A clock that ran on would pass for news.
    if (trouble()) return update(body, html("p", { role: "status" }, trouble()), ...field(shown));
    const elapsed =
      shown.elapsed_ms !== null &&
      html(
        "p.row",
        html("b.big", clock(Math.max(0, shown.elapsed_ms + Date.now() - since))),
        html("span.faint", t("Cards home, of 52")),
      );
    update(body, elapsed, ...field(shown));
  }
  if (until.aborted) return client.stopWatching();
  until.addEventListener("abort", () => client.stopWatching());
  client.listen(draw, until);
  every(250, until, draw);
  draw();
  const names = { game: titleOf(first.game), code: first.code ?? "" };
  const heading = first.kind === "challenge" ? t("{game} challenge {code}", names) : t("{game} race {code}", names);
  const why = t("A table would give the deal away, so the cards are shown only once the contest has closed.");
  drawPage(main, until, { heading, lead: why }, [body]);
}

/** @type {Page} */
export async function challengePage(main, [, typed], until) {
  const code = readCode(typed);
  const standings = html("div.stack");
  let [stage, closed] = ["", false];

  async function refresh() {
    const state = await query("contest", { contest: code });
    const own = state.players.find((player) => player.id === client.player?.id);
    update(standings, ...field(state), !state.closed && shareBox(t("The link to this challenge"), location.href));
    const before = stage;
    [stage, closed] = [state.closed ? "closed" : own?.outcome ? "played" : own ? "playing" : "open", state.closed];
    if (stage === before || until.aborted) return;
    const start = button(own ? t("Resume") : t("Start"), () => begin({ type: "join_challenge", code }), "primary");
    const lead = closed ? t("This challenge has closed.") : termsOf(state);
    const heading = t("{game} challenge", { game: titleOf(state.game) });
    drawPage(main, until, { heading, lead, actions: closed || own?.outcome ? [] : [start] }, [standings]);
  }

  await refresh();
  // A visitor with no account, or with a run under way, cannot watch over the socket.
  every(3000, until, () => closed || document.hidden || attempt(refresh));
}

/** @param {ContestState} challenge */
function termsOf({ settings, entry_ends }) {
  const time = clock(settings.limit_ms);
  const undo = { "no-peek": t("Undo cannot cover a card again."), off: t("Undo is off.") }[settings.undo.toString()];
  return [
    t("One attempt, {time} on the clock, against the ghosts of those before you.", { time }),
    undo,
    t("Open until {when}.", { when: moment(entry_ends ?? 0) }),
  ]
    .filter(Boolean)
    .join(" ");
}

/** @param {ContestState} state */
function field(state) {
  const gone = state.contest
    ? t("The room has closed. This was its last race.")
    : t("The room has closed without a race.");
  const playing = state.players.filter((player) => !player.outcome);
  return [
    state.room_gone && html("p", gone),
    !state.contest && !state.room_gone && html("p", t("The race has not started.")),
    playing.length > 0 && progressBars(playing),
    // Whoever is still playing may yet pass those who did not win.
    state.standings.length > 0 && standingsGrid(state.standings, { provisional: playing.length > 0 }),
    state.closed && html("p", linkButton(t("Replays"), `#/replay/${state.contest}`, "primary")),
  ];
}
