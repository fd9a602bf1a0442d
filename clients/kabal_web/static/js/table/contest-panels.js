// What is laid over the table when there is no game to play: the room, the countdown, the standings.

import { ghostVerdict } from "../lobby/ghost-race.js";
import { whyItDoesNotCount } from "../moderation/complaints.js";
import { client } from "../net/client.js";
import { bestsNotice, pastDailyNote, placeTiles, placingOf } from "../profile/placing.js";
import { reviewLink } from "../review/link.js";
/** @import { Countdown, Room, Seat, Standing } from "protocol" */
/** @import { Run } from "../state/run.js" */
import { isPractice } from "../state/kinds.js";
import { asRuled, backToTournament, occasion, verdictOf, whatNext } from "../tournaments/after-race.js";
import { matchButton } from "../tournaments/entry.js";
import { button, html, linkButton } from "../ui/dom.js";
import { gradeBadge, knownGrade } from "../ui/grades.js";
import { localLinkNote } from "../ui/invitation-note.js";
import { t, tc, tx } from "../ui/language.js";
import { recoveryOffer } from "../ui/recovery-offer.js";
import { nameTag, progressBars, standingsGrid } from "../ui/standings.js";
import { list, shareBox } from "../ui/widgets.js";
import { clock, summary, titleOf } from "../ui/wording.js";
import { hostButton } from "./host-controls.js";
import { chooseName } from "./new-game.js";

const MOST_ROWS = 8;

/** @param {Countdown} countdown */
export function countdownPanel(countdown) {
  const seconds = Math.max(1, Math.ceil((countdown.starts_at - client.now()) / 1000));
  const names = countdown.players
    .slice(0, 8)
    .flatMap((player, index) => [index ? ` ${tc("versus", "v")} ` : "", nameTag(player)]);
  const crowd = countdown.tournament && countdown.players.length !== 2;
  return [
    countdown.tournament && html("p.faint", occasion(countdown)),
    html("h2", titleOf(countdown.game)),
    !crowd && html("p", names),
    html("p.countdown", seconds),
  ];
}

/** @param {Seat} seat */
const seatStatus = (seat) =>
  seat.away ? t("Away") : seat.ready ? t("Ready") : seat.racing ? t("Racing") : t("Not ready");

/** @param {Room} room */
function dealOf({ deal, deal_named, winnable, grade, contest, racing }) {
  if (deal) return contest && !racing && !deal_named ? t("a new numbered deal") : t("deal {number}", { number: deal });
  const known = knownGrade(grade);
  if (known) return { easy: t("an easy deal"), medium: t("a medium deal"), hard: t("a hard deal") }[known];
  return winnable ? t("a winnable deal") : t("any deal");
}

/** @param {Room} room */
function termsOf(room) {
  const { undo, limit_ms, grace_ms } = room.settings;
  /** @type {Record<string, string>} */
  const undoRules = { free: t("undo free"), "no-peek": t("undo no-peek"), off: t("undo off") };
  return t("{game}, {deal}, {undo}, {limit}, {seconds} s after a win", {
    game: titleOf(room.game),
    deal: dealOf(room),
    undo: undoRules[undo] ?? t("undo {rule}", { rule: undo }),
    limit: clock(limit_ms),
    seconds: grace_ms / 1000,
  });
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
        tx("A race is under way. You can join the next one. {watch}", {
          watch: html("a", { href: `#/watch/${code}` }, t("Watch")),
        }),
      ),
    playing?.length ? progressBars(playing) : null,
    race?.standings.length ? standingsGrid(race.standings, { provisional: !race.closed }) : null,
    race?.closed && html("p", html("a", { href: `#/replay/${contest}` }, t("Replays of the last race"))),
  ];
}

/** @param {Room} room */
export function roomPanel(room) {
  const { ready } = client.state;
  const seats = list("ul.seats", room.players, (seat) => [
    html("span.name", nameTag(seat), seat.id === room.host && html("span.badge", t("host"))),
    html("span", { class: seat.ready ? "gain" : "faint" }, seatStatus(seat)),
  ]);
  return [
    html("h2", t("Room {code}", { code: room.code })),
    html("p", { class: room.revision ? "" : "faint" }, termsOf(room)),
    ...(room.racing ? othersRace(room) : []),
    shareBox(t("The link to this room"), `${location.origin}/#/room/${room.code}`),
    localLinkNote(),
    seats,
    room.locked && html("p.faint", t("The room is locked: nobody new can join.")),
    !room.locked &&
      room.players.length < room.seats &&
      html(
        "p.faint",
        t("{taken} of {seats} seats. Send the link to fill the rest.", {
          taken: room.players.length,
          seats: room.seats,
        }),
      ),
    ...(room.racing ? [] : othersRace(room)),
    html(
      "div.row.end",
      button(t("Change name"), chooseName),
      button(t("Leave"), () => client.leave()),
      matchButton(),
      hostButton(),
      startButtons(),
      button(
        ready ? t("Not ready") : t("Ready"),
        () => client.ask({ type: "ready", ready: !ready, revision: room.revision }),
        ready ? "" : "primary",
      ),
    ),
  ];
}

/**
 * @param {Run} run
 * @param {{standings: Standing[], share: string}} soFar For a contest that closes later.
 * @param {() => unknown} moveOn
 */
export function resultPanel(run, soFar, moveOn) {
  const { state, finish, result } = run;
  if (!finish) return [];
  const standings = asRuled(run, result?.standings ?? soFar.standings);
  const own = standings.find((it) => it.run === state.run);
  const shown = standings.filter((it, place) => place < MOST_ROWS || it === own);
  const counts = (own ?? finish).status === "ok";
  const first = state.kind === "race" && own?.rank === 1 && counts && finish.foundation > 0;
  const playing = state.kind === "race" ? run.rivals(finish.player).filter((it) => !it.outcome) : [];
  const placing = placingOf(run);
  const heading = first ? t("You came first") : finish.outcome === "won" ? t("Solved") : t("Game over");
  return [
    html("div.result-heading", html("h2", verdictOf(run) ?? heading), gradeBadge(state.grade)),
    html("p", `${summary(finish)}.`),
    ...(placing
      ? [bestsNotice(placing), counts && !state.tournament && placeTiles(placing, state.kind), pastDailyNote(placing)]
      : []),
    state.kind === "race" &&
      !state.tournament &&
      finish.outcome === "abandoned" &&
      html("p", t("You were away for too long, so the race went on without you.")),
    ghostVerdict(run),
    whatNext(run),
    // A tournament can strike a run that the server still only holds.
    !(finish.status === "held" && own?.status === "struck") && whyItDoesNotCount(finish),
    standings.length > 0 && !isPractice(state.kind) && standingsGrid(shown, { review: false }),
    shown.length < standings.length &&
      html(
        "p.faint.note",
        tx("Only the first {count} and you are shown. {link}", {
          count: MOST_ROWS,
          link: html("a", { href: everyone(state) }, t("See everyone")),
        }),
      ),
    playing.length > 0 && progressBars(playing.toSorted((a, b) => b.foundation - a.foundation).slice(0, MOST_ROWS)),
    soFar.share &&
      (state.code
        ? shareBox(t("The link to this challenge"), soFar.share)
        : shareBox(t("Your result, to share"), soFar.share)),
    whyUnrated(run),
    state.kind === "race" && nextTerms(),
    recoveryOffer(run),
    fairness(run),
    html(
      "div.row.end",
      finish.moves > 0 && reviewLink(state.contest, state.run),
      result && !state.tournament && linkButton(t("Replay"), `#/replay/${state.contest}`),
      button(moveOnLabel(run), moveOn, state.kind === "race" ? "" : "primary"),
      state.kind === "race" && waysOnFromRace(state.tournament),
    ),
  ];
}

/** @param {string | null} tournament A match is one too, and gives its players their room back as it ends. */
function waysOnFromRace(tournament) {
  const { room } = client.state;
  const toTheRoom = room?.kind === "private" && button(t("Back to the room"), () => client.dismiss());
  if (!tournament) return [toTheRoom, matchButton(), hostButton(), ...startButtons(), rematchButton()];
  return [toTheRoom || (room && rematchButton()), matchButton(), backToTournament(tournament)];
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
  if (fault) return html("p.loss", t("The deal was not fair: {fault}.", { fault }));
  if (fault === null) return html("p.faint", t("The deal is checked, and the replays open, when the contest closes."));
  const words = state.commitment
    ? t("The deal was fair: it matches the server's commitment.")
    : t("The deal was fair.");
  return html("p.gain", "✓ ", words);
}

/** @param {Run} run */
function moveOnLabel({ state }) {
  if (client.state.room?.kind === "private") return t("Leave the room");
  if (state.tournament) return t("Practise");
  return isPractice(state.kind) ? t("New deal") : t("Done");
}

/** @param {Run} run */
function whyUnrated({ state }) {
  const { room } = client.state;
  if (room?.kind !== "quick" || room.contest !== state.contest) return null;
  const why = state.rated
    ? t("A rematch is not rated: only a rival whom the server picks can change your rating.")
    : t(
        "Not rated: rematches never are, nor are races with bots, with one rival too often in a day, or with a new account that has often lost to the same rival.",
      );
  return html("p.faint", why);
}

function nextTerms() {
  const { room } = client.state;
  return room?.revision && !room.racing ? html("p", t("The next race: {terms}.", { terms: termsOf(room) })) : null;
}

function startButtons() {
  const { actions, maySitOut } = client.state;
  return [
    maySitOut && button(t("Start without me"), () => client.ask({ type: "start", play: false })),
    actions.has("start") && button(t("Start now"), () => client.ask({ type: "start" })),
  ];
}

function rematchButton() {
  const { actions, ready, rivals, readyRivals, room } = client.state;
  if (!room && client.state.removedFrom) return html("button", { disabled: true }, t("The host removed you"));
  if (!rivals.length) return html("button", { disabled: true }, t("The others have left"));
  if (ready) return button(t("Withdraw rematch offer"), () => client.ask({ type: "ready", ready: false }));
  const label = readyRivals.length ? t("Accept rematch") : t("Rematch");
  return (
    actions.has("rematch") && button(label, () => client.ask({ type: "rematch", revision: room?.revision }), "primary")
  );
}
