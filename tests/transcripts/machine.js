// The browser's half of machines.py: transcripts on standard input, and a report after each step on standard output.

import { json } from "node:stream/consumers";
import { Refusal } from "../../clients/kabal_web/static/js/refusals.js";
import { PlayerState } from "../../clients/kabal_web/static/js/state/player-state.js";

const { games, transcripts } = await json(process.stdin);

function take(state, step) {
  if (step.ask) state.ask(step.ask, { patient: step.patient });
  if (step.play) state.run.play(step.play);
  if (step.dismiss) state.dismiss();
  const hadControl = state.inControl;
  if (step.hear) state.hear(structuredClone(step.hear));
  if (state.inControl && !hadControl) state.reopenLastRun();
  if ("cut" in step)
    state.hear({ type: "disconnected", failure: step.cut && new Refusal({ code: step.cut, message: "It is over." }) });
}

const report = (state) => ({
  phase: state.phase,
  actions: [...state.actions].sort(),
  connection: state.connection,
  busy_elsewhere: state.busyElsewhere,
  challenges: state.challenges.length,
  caught_up: state.caughtUp,
  waiting: Boolean(state.waitingMessage),
  offers: state.readyRivals.length,
  run: state.run?.state.kind ?? null,
  answered: state.run?.moves.length ?? null,
  pending: state.run?.pending.length ?? null,
  limit_ms: state.run?.state.limit_ms ?? null,
  racing_in: Boolean(state.racingIn),
  may_offer_match: state.mayOfferMatch,
  invited: Boolean(state.tournaments.invitation),
  waiting_for: state.tournaments.awaited.map((it) => it.you.waiting_for),
  followed: state.tournaments.get(state.tournaments.following)?.state ?? null,
  there: state.tournaments.following && [...state.tournaments.actionsIn(state.tournaments.following)].sort().join(" "),
  live_races: state.tournaments.live?.races.length ?? 0,
  in_lobby: Boolean(state.lobby.view),
  challenged_by: state.offersToShow.length,
  challenging: Boolean(state.lobby.sent),
  ghosts: state.run?.state.ghosts.length ?? null,
  watched_moves: state.watched?.players.reduce((sum, player) => sum + player.moves, 0) ?? null,
});

function replay(steps) {
  const sent = [];
  const fresh = () =>
    new PlayerState(
      (request) => sent.push(request),
      (id) => games.find((game) => game.id === id),
    );
  let state = fresh();
  return steps.map((step) => {
    if (step.reload) {
      const { memory } = state;
      state = fresh();
      state.recall(memory);
    }
    take(state, step);
    return { sent: sent.splice(0), ...report(state) };
  });
}

console.log(JSON.stringify(transcripts.map(replay)));
