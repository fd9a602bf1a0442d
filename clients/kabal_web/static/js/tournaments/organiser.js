// The organiser's controls: those for the moment, always in sight, and the rest under Manage.

/** @import { Player, Tournament } from "protocol" */
/** @import { Child } from "../ui/dom.js" */
import { client } from "../net/client.js";
import { confirmed } from "../ui/dialogs.js";
import { button, html } from "../ui/dom.js";
import { nameTag } from "../ui/standings.js";
import { panel } from "../ui/widgets.js";
import { counted } from "../ui/wording.js";
import { join } from "./entry.js";
import { changeSettings, direct, rule, ruleOnPlayer, sendNotice } from "./rulings.js";
import { nextUp } from "./wording.js";

/** @type {(players: Player[], buttons: (player: Player) => Child) => HTMLElement} */
const people = (players, buttons) =>
  html(
    "ul",
    { class: "people" },
    // The class keeps each row's buttons with its player when the list changes under the finger.
    players.map((it) => html("li", { class: `of-${it.id}` }, nameTag(it), buttons(it))),
  );

/** @param {Tournament} tournament */
async function start(tournament) {
  const { state, entrants, standings } = tournament;
  const away = standings.filter((it) => it.away && it.status === "entered" && !it.sitting_out).length;
  const who = `${counted(entrants, "player")} entered${away ? `, of whom ${away} away` : ""}.`;
  const asks = state === "open" && entrants > 1;
  if (!asks || (await confirmed(`Start ${nextUp(tournament)}?`, who, "Start", "Not yet")))
    await direct(tournament, { action: "start_round" });
}

/** @param {Tournament} tournament */
export function controls(tournament) {
  const { state, racing, bracket, settings } = tournament;
  if (state === "finished") return null;
  const byItself = settings.format === "arena" || bracket.length > 0;
  const canStart = state === "open" || (state === "running" && !racing && !byItself);
  return html(
    "section",
    { class: "panel controls", "aria-label": "The organiser's controls" },
    canStart && button(`Start ${nextUp(tournament)}`, () => start(tournament), "primary"),
    state === "paused" && button("Resume", () => direct(tournament, { action: "resume" }), "primary"),
    html(
      "div",
      { class: "row even" },
      state === "running" && button("Pause", () => direct(tournament, { action: "pause" })),
      button("Notice", () => sendNotice(tournament)),
      button("Settings", () => changeSettings(tournament)),
      state !== "open" &&
        html("a", { class: "button", href: `#/moderation?tournament=${tournament.code}` }, "Runs to review"),
    ),
    atTheDoor(tournament),
  );
}

/** @param {Tournament} tournament */
function atTheDoor(tournament) {
  const pending = tournament.pending ?? [];
  /** @param {Player} player */
  const admit = ({ id }) => direct(tournament, { action: "admit", player: id });
  /** @param {Player} player */
  const turnAway = ({ id, name }) =>
    rule(tournament, { action: "remove", player: id }, [`Turn ${name} away?`, "They cannot ask again.", "Turn away"]);
  async function admitAll() {
    for (const player of pending) await admit(player);
  }
  if (!pending.length) return null;
  return [
    html("h2", {}, "At the door"),
    people(pending, (it) => [button("Turn away", () => turnAway(it)), button("Admit", () => admit(it), "primary")]),
    pending.length > 1 && button(`Admit all ${pending.length}`, admitAll),
  ];
}

/** @param {Tournament} tournament */
export function managePanels(tournament) {
  return [
    tournament.state !== "finished" && playPanel(tournament),
    playersPanel(tournament),
    organisersPanel(tournament),
  ];
}

/** @param {Tournament} tournament */
function playPanel(tournament) {
  const { state, racing, settings } = tournament;
  const abort = () =>
    rule(tournament, { action: "abort_round" }, [
      "Stop the play under way?",
      `It scores nothing${settings.format === "arena" ? "" : ", and is played again on a new deal"}.`,
      "Stop it",
    ]);
  const finish = () =>
    rule(
      tournament,
      { action: "finish" },
      state === "open"
        ? ["Call the tournament off?", "It cannot be opened again.", "Call it off"]
        : ["End the tournament now?", "The table as it stands becomes final.", "End it"],
    );
  return panel(
    "Play",
    state !== "open" && html("p", { class: "faint" }, "To strike a run, or to void or replay a round, open Runs."),
    html(
      "div",
      { class: "row" },
      racing && button("Stop the round", abort),
      button(state === "open" ? "Call it off" : "End the tournament", finish),
    ),
  );
}

const DOORS = [
  { door: "open", label: "Open the door", meaning: "Anyone with the join code gets in." },
  { door: "approval", label: "Approve each entry", meaning: "Newcomers wait until you admit them." },
  { door: "locked", label: "Lock the door", meaning: "The door is locked, so newcomers are turned away." },
];

/** @param {Tournament} tournament */
function playersPanel(tournament) {
  const { settings, state } = tournament;
  const removed = tournament.removed ?? [];
  /** @param {string} door */
  const setDoor = (door) => direct(tournament, { action: "set", settings: /** @type {any} */ ({ door }) });
  const remove = () =>
    ruleOnPlayer(tournament, "remove", [
      "Remove a player",
      "They leave the table, and cannot come back unless you admit them.",
      "Remove",
    ]);
  const newCode = () =>
    rule(tournament, { action: "new_join_code" }, [
      "Change the join code?",
      "The old code, link and QR code stop working. Those who have joined stay in.",
      "Change it",
    ]);
  /** @param {Player} player */
  const readmit = ({ id, name }) =>
    rule(tournament, { action: "admit", player: id }, [`Admit ${name} again?`, "Their results count again.", "Admit"]);
  return panel(
    "Players",
    state !== "finished" &&
      html("p", { class: "faint" }, DOORS.find(({ door }) => door === settings.door)?.meaning ?? settings.door),
    html(
      "div",
      { class: "row" },
      state !== "finished" && [
        ...DOORS.filter(({ door }) => door !== settings.door).map(({ door, label }) =>
          button(label, () => setDoor(door)),
        ),
        button("New join code", newCode),
      ],
      button("Remove a player", remove),
      state !== "open" &&
        client.state.tournaments.actionsIn(tournament.code).has("join") &&
        button("Play in it too", () => join(tournament)),
    ),
    removed.length > 0 && [
      html("h3", {}, "Removed"),
      people(removed, (it) => button("Admit again", () => readmit(it))),
    ],
  );
}

/** @param {Tournament} tournament */
function organisersPanel(tournament) {
  const { organisers, club } = tournament;
  if (club) return panel("Organisers", html("a", { href: `#/club/${club}/members` }, "They are those of its club."));
  const add = () =>
    ruleOnPlayer(tournament, "add_organiser", ["Add an organiser", "They can do all that you can.", "Add"]);
  const handOver = () =>
    ruleOnPlayer(tournament, "hand_over", [
      "Hand over",
      "They become an organiser, and you stop being one.",
      "Hand over",
    ]);
  /** @param {Player} player */
  function dropButton({ id, name }) {
    const [label, question] =
      id === client.player?.id ? ["Step down", "Step down?"] : ["End role", `End ${name}'s role?`];
    const consequence = "Only an organiser can give the role back.";
    return button(label, () =>
      rule(tournament, { action: "drop_organiser", player: id }, [question, consequence, label]),
    );
  }
  return panel(
    "Organisers",
    people(organisers, (it) => organisers.length > 1 && dropButton(it)),
    html("div", { class: "row" }, button("Add an organiser", add), button("Hand over", handOver)),
  );
}
