// What is laid over the table when there is no game to play: the room, the countdown, the standings.

/** @import { Countdown, Room, Seat, Standing } from "protocol" */
/** @import { Run } from "../state/run.js" */
import { whyItDoesNotCount } from "../moderation/complaints.js";
import { client } from "../net/client.js";
import { backToTournament, occasion, whatNext } from "../tournaments/after-race.js";
import { matchButton } from "../tournaments/entry.js";
import { button, html } from "../ui/dom.js";
import { recoveryOffer } from "../ui/recovery-offer.js";
import { nameTag, progressBars, standingsGrid } from "../ui/standings.js";
import { shareBox } from "../ui/widgets.js";
import { clock, dailySummary, titleOf } from "../ui/wording.js";
import { hostButton } from "./host-controls.js";
import { chooseName } from "./new-game.js";

const MOST_ROWS = 8;

/** @param {Countdown} countdown */
export function countdownPanel(countdown) {
  const seconds = Math.max(1, Math.ceil((countdown.starts_at - client.now()) / 1000));
  const names = countdown.players.slice(0, 8).flatMap((player, index) => [index ? " v " : "", nameTag(player)]);
  const crowd = countdown.tournament && countdown.players.length !== 2;
  return [
    countdown.tournament && html("p", { class: "faint" }, occasion(countdown.tournament)),
    html("h2", {}, titleOf(countdown.game)),
    !crowd && html("p", {}, names),
    html("p", { class: "countdown" }, seconds),
  ];
}

/** @param {Seat} seat */
const seatStatus = (seat) => (seat.away ? "Away" : seat.ready ? "Ready" : seat.racing ? "Racing" : "Not ready");

/** @param {Room} room */
function termsOf({ game, deal, deal_named, winnable, contest, racing, settings }) {
  const numbered = contest && !racing && !deal_named ? "a new numbered deal" : `deal ${deal}`;
  const which = deal ? numbered : winnable ? "a winnable deal" : "any deal";
  const time = `${clock(settings.limit_ms)}, ${settings.grace_ms / 1000} s after a win`;
  return `${titleOf(game)}, ${which}, undo ${settings.undo}, ${time}`;
}

/** @param {Room} room Its latest race, for one who is not in it. */
function othersRace({ code, contest, racing }) {
  const { watched } = client.state;
  const race = contest && watched?.contest === contest ? watched : null;
  const playing = race?.players.filter((it) => !it.outcome).sort((one, other) => other.foundation - one.foundation);
  return [
    racing &&
      html(
        "p",
        {},
        "A race is under way. You can join the next one. ",
        html("a", { href: `#/watch/${code}` }, "Watch"),
      ),
    playing?.length ? progressBars(playing) : null,
    race?.standings.length ? standingsGrid(race.standings, { provisional: !race.closed }) : null,
    race?.closed && html("p", {}, html("a", { href: `#/replay/${contest}` }, "Replays of the last race")),
  ];
}

/** @param {Room} room */
export function roomPanel(room) {
  const { ready } = client.state;
  const seats = room.players.map((seat) =>
    html(
      "li",
      {},
      html("span", { class: "name" }, nameTag(seat), seat.id === room.host && html("span", { class: "badge" }, "host")),
      html("span", { class: seat.ready ? "gain" : "faint" }, seatStatus(seat)),
    ),
  );
  return [
    html("h2", {}, `Room ${room.code}`),
    html("p", { class: room.revision ? "" : "faint" }, termsOf(room)),
    ...othersRace(room),
    shareBox("The link to this room", `${location.origin}/#/room/${room.code}`),
    ["localhost", "127.0.0.1"].includes(location.hostname) &&
      html(
        "p",
        { class: "faint" },
        "This link works on this machine only. For others, open kabal by the machine's network address.",
      ),
    html("ul", { class: "seats" }, seats),
    room.locked && html("p", { class: "faint" }, "The room is locked: nobody new can join."),
    !room.locked &&
      room.players.length < room.seats &&
      html("p", { class: "faint" }, `${room.players.length} of ${room.seats} seats. Send the link to fill the rest.`),
    html(
      "div",
      { class: "row end" },
      button("Change name", chooseName),
      button("Leave", () => client.leave()),
      matchButton(),
      hostButton(),
      startButtons(),
      button(
        ready ? "Not ready" : "Ready",
        () => client.ask({ type: "ready", ready: !ready, revision: room.revision }),
        ready ? "" : "primary",
      ),
    ),
  ];
}

/**
 * @param {Run} run
 * @param {{standings: Standing[], share: string, players: number}} soFar For a contest that closes later.
 * @param {() => unknown} moveOn
 */
export function resultPanel(run, soFar, moveOn) {
  const { state, finish, result } = run;
  if (!finish) return [];
  const standings = result?.standings ?? soFar.standings;
  const own = standings.find((it) => it.run === state.run);
  const shown = standings.filter((it, place) => place < MOST_ROWS || it === own);
  const first = state.kind === "race" && own?.rank === 1 && finish.foundation > 0;
  const playing = state.kind === "race" ? run.rivals(finish.player).filter((it) => !it.outcome) : [];
  return [
    html("h2", {}, first ? "You came first" : finish.outcome === "won" ? "Solved" : "Game over"),
    html(
      "p",
      {},
      `${dailySummary({ finish, players: soFar.players, rank: soFar.players ? (own?.rank ?? null) : null })}.`,
    ),
    state.kind === "race" &&
      finish.outcome === "abandoned" &&
      html("p", {}, "You were away for too long, so the race went on without you."),
    whyItDoesNotCount(finish),
    whatNext(state.tournament),
    standings.length > 0 && state.kind !== "practice" && standingsGrid(shown),
    shown.length < standings.length &&
      html(
        "p",
        { class: "faint note" },
        `Only the first ${MOST_ROWS} and you are shown. `,
        html("a", { href: everyone(state) }, "See everyone"),
      ),
    playing.length > 0 && progressBars(playing.toSorted((a, b) => b.foundation - a.foundation).slice(0, MOST_ROWS)),
    soFar.share && shareBox(state.code ? "The link to this challenge" : "Your result, to share", soFar.share),
    whyUnrated(run),
    state.kind === "race" && nextTerms(),
    recoveryOffer(run),
    fairness(run),
    html(
      "div",
      { class: "row end" },
      result && !state.tournament && html("a", { class: "button", href: `#/replay/${state.contest}` }, "Replay"),
      button(moveOnLabel(run), moveOn, state.kind === "race" ? "" : "primary"),
      state.tournament
        ? backToTournament(state.tournament)
        : state.kind === "race" && [matchButton(), hostButton(), ...startButtons(), rematchButton()],
    ),
  ];
}

/** @param {Run["state"]} state The page that has all the standings. */
const everyone = ({ game, date, contest, code, tournament }) =>
  tournament
    ? `#/tournament/${tournament}?tab=runs`
    : date
      ? `#/boards/${game}/daily?date=${date}`
      : code
        ? `#/challenge/${code}`
        : `#/replay/${contest}`;

/** @param {Run} run */
function fairness({ fault, state }) {
  if (fault) return html("p", { class: "loss" }, `The deal was not fair: ${fault}.`);
  if (fault === null)
    return html("p", { class: "faint" }, "The deal is checked, and the replays open, when the contest closes.");
  return html(
    "p",
    { class: "gain" },
    `✓ The deal was fair${state.commitment ? ": it matches the server's commitment" : ""}.`,
  );
}

/** @param {Run} run */
function moveOnLabel({ state }) {
  if (state.tournament) return "Practise";
  if (client.state.room?.kind === "private") return "Leave the room";
  return state.kind === "practice" ? "New deal" : "Done";
}

/** @param {Run} run */
function whyUnrated({ state }) {
  const { room } = client.state;
  if (room?.kind !== "quick" || room.contest !== state.contest) return null;
  const why = state.rated
    ? "A rematch is not rated: only a rival whom the server picks can change your rating."
    : "Not rated: rematches never are, nor are races with bots, with one rival too often in a day, or with a new account that has often lost to the same rival.";
  return html("p", { class: "faint" }, why);
}

function nextTerms() {
  const { room } = client.state;
  return room?.revision && !room.racing ? html("p", {}, `The next race: ${termsOf(room)}.`) : null;
}

function startButtons() {
  const { actions, maySitOut } = client.state;
  return [
    maySitOut && button("Start without me", () => client.ask({ type: "start", play: false })),
    actions.has("start") && button("Start now", () => client.ask({ type: "start" })),
  ];
}

function rematchButton() {
  const { actions, ready, rivals, readyRivals, room } = client.state;
  if (!room && client.state.removedFrom) return html("button", { disabled: true }, "The host removed you");
  if (!rivals.length) return html("button", { disabled: true }, "The others have left");
  if (ready) return button("Withdraw rematch offer", () => client.ask({ type: "ready", ready: false }));
  const label = readyRivals.length ? "Accept rematch" : "Rematch";
  return (
    actions.has("rematch") && button(label, () => client.ask({ type: "rematch", revision: room?.revision }), "primary")
  );
}
