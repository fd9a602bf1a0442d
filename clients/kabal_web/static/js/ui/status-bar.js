// The line under the header, which tells any page what the player has under way.

/** @import { Child } from "./dom.js" */
/** @import { PlayerState } from "../state/player-state.js" */
/** @import { Whereabouts } from "protocol" */
import { offerLine } from "../lobby/offers.js";
import { client } from "../net/client.js";
import { unattended } from "../table/elsewhere.js";
import { mayLeavePractice } from "../table/new-game.js";
import { button, html } from "./dom.js";
import { t, tc, tx } from "./language.js";
import { ratingLine } from "./rating-news.js";
import { elsewhere, titleOf } from "./wording.js";

/** @param {string} words */
const toTheTable = (words) => html("a", { href: "#/" }, t("{news}: back to the table", { news: words }));

/** @type {Record<string, string>} */
const RUNNING = {
  race: t("Your race is running"),
  daily: t("Your daily is running"),
  challenge: t("Your challenge is running"),
};

/** @param {string} kind */
const running = (kind) => toTheTable(RUNNING[kind] ?? t("Your game is running"));

/**
 * @param {boolean} atTheTable The table says most of this itself.
 * @param {() => void} changed
 * @returns {Child[]}
 */
export function statusLine(atTheTable, changed) {
  const [underWay, rating] = [underWayLine(atTheTable), ratingLine(atTheTable, changed)];
  return underWay.length ? underWay : rating;
}

/** @type {(atTheTable: boolean) => Child[]} */
function underWayLine(atTheTable) {
  const { state } = client;
  const { phase, contestRun, queued, room, whereabouts, endedRun } = state;
  if (state.failure) return [];
  const challenge = atTheTable ? [] : offerLine();
  if (challenge.length) return challenge;
  if (whereabouts) return atTheTable ? [] : whileLooking(whereabouts);
  if (room?.contest && state.free && !(atTheTable && (endedRun || phase === "room"))) {
    const offer = rematchOffer(state);
    if (offer.length) return offer;
  }
  if (atTheTable) return [];
  if (contestRun) return [running(contestRun.state.kind)];
  if (queued) return [toTheTable(t("Looking for a rival at {game}", { game: titleOf(queued) }))];
  if (phase === "room") return [toTheTable(t("You have a seat in room {code}", { code: room?.code ?? "" }))];
  if (endedRun?.state.kind === "race" && endedRun.finish?.outcome === "abandoned")
    return [toTheTable(t("Your race ended without you"))];
  return [];
}

/** @param {Whereabouts} whereabouts */
function whileLooking(whereabouts) {
  if (whereabouts.connected) return client.state.busyElsewhere ? [`${elsewhere(whereabouts)}.`] : [];
  const contest = unattended(whereabouts);
  return contest ? [toTheTable(contest)] : [];
}

/** @param {PlayerState} state */
function rematchOffer({ ready, rivals, readyRivals }) {
  if (ready && rivals.length)
    return [
      t("You have offered a rematch."),
      " ",
      button(tc("an offer", "Withdraw"), () => client.ask({ type: "ready", ready: false })),
    ];
  if (!readyRivals.length) return [];
  return [
    ...tx("{name} offers a rematch.", { name: html("bdi", readyRivals[0].name) }),
    " ",
    html(
      "span.answers",
      button(t("Accept"), acceptRematch, "primary"),
      button(t("Decline"), () => client.leave()),
    ),
  ];
}

async function acceptRematch() {
  const revision = client.state.room?.revision;
  if (await mayLeavePractice()) await client.askNow({ type: "rematch", revision });
}
