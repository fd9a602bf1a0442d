// The line under the header, which tells any page what the player has under way.

/** @import { Child } from "./dom.js" */
/** @import { PlayerState } from "../state/player-state.js" */
/** @import { Whereabouts } from "protocol" */
import { client } from "../net/client.js";
import { mayLeavePractice } from "../table/new-game.js";
import { button, html } from "./dom.js";
import { titleOf } from "./wording.js";

/** @param {string} words */
const toTheTable = (words) => html("a", { href: "#/" }, `${words}: back to the table`);

/**
 * @param {boolean} atTheTable The table says most of this itself.
 * @returns {Child[]}
 */
export function statusLine(atTheTable) {
  const { state } = client;
  const { phase, contestRun, queued, room, whereabouts, endedRun } = state;
  if (state.failure) return [];
  if (whereabouts) return atTheTable ? [] : whileLooking(whereabouts);
  if (room?.contest && state.free && !(atTheTable && (endedRun || phase === "room"))) {
    const offer = rematchOffer(state);
    if (offer.length) return offer;
  }
  if (atTheTable) return [];
  if (contestRun) return [toTheTable(`Your ${contestRun.state.kind} is running`)];
  if (queued) return [toTheTable(`Looking for a rival at ${titleOf(queued)}`)];
  if (phase === "room") return [toTheTable(`You have a seat in room ${room?.code}`)];
  if (endedRun?.state.kind === "race" && endedRun.finish?.outcome === "abandoned")
    return [toTheTable("Your race ended without you")];
  return [];
}

/** @param {Whereabouts} whereabouts What another connection has under way, as a sentence without its full stop. */
export function elsewhere({ playing, room, queued }) {
  if (playing && playing !== "practice") return `Your ${playing} is live in another tab or device`;
  if (queued) return "You are looking for a rival in another tab or device";
  return room ? `You are in room ${room} in another tab or device` : "You are playing in another tab or device";
}

/** @param {Whereabouts} whereabouts */
function whileLooking(whereabouts) {
  const { connected, playing } = whereabouts;
  if (connected) return client.state.busyElsewhere ? [`${elsewhere(whereabouts)}.`] : [];
  if (playing === "race") return [toTheTable("Your race is running, and is lost if you stay away")];
  return playing && playing !== "practice" ? [toTheTable(`Your ${playing} is running`)] : [];
}

/** @param {PlayerState} state */
function rematchOffer({ ready, rivals, readyRivals }) {
  if (ready && rivals.length)
    return ["You have offered a rematch. ", button("Withdraw", () => client.ask({ type: "ready", ready: false }))];
  if (!readyRivals.length) return [];
  return [
    html("bdi", {}, readyRivals[0].name),
    " offers a rematch. ",
    html(
      "span",
      { class: "answers" },
      button("Accept", acceptRematch, "primary"),
      button("Decline", () => client.leave()),
    ),
  ];
}

async function acceptRematch() {
  const revision = client.state.room?.revision;
  if (await mayLeavePractice()) await client.askNow({ type: "rematch", revision });
}
