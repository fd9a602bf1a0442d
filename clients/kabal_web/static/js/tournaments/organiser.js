// The organiser's controls: those for the moment, always in sight, and the rest under Manage.

/** @import { Player, Tournament } from "protocol" */
/** @import { Child } from "../ui/dom.js" */
import { client } from "../net/client.js";
import { confirmed } from "../ui/dialogs.js";
import { button, html, linkButton } from "../ui/dom.js";
import { t, tc, tn } from "../ui/language.js";
import { nameTag } from "../ui/standings.js";
import { panel } from "../ui/widgets.js";
import { join } from "./entry.js";
import { changeSettings, direct, rule, ruleOnPlayer, sendNotice } from "./rulings.js";
import { nextUp } from "./wording.js";

/** @type {(players: Player[], buttons: (player: Player) => Child) => HTMLElement} */
const people = (players, buttons) =>
  html(
    "ul.people", // The class keeps each row's buttons with its player when the list changes under the finger.
    players.map((it) => html("li", { class: `of-${it.id}` }, nameTag(it), buttons(it))),
  );

/** @param {Tournament} tournament */
async function start(tournament) {
  const { state, entrants, standings } = tournament;
  const away = standings.filter((it) => it.away && it.status === "entered" && !it.sitting_out).length;
  const who = away
    ? tn("{count} player entered, of whom {away} away.", "{count} players entered, of whom {away} away.", entrants, {
        away,
      })
    : tn("{count} player entered.", "{count} players entered.", entrants);
  const asks = state === "open" && entrants > 1;
  if (!asks || (await confirmed(t("Start {round}?", { round: nextUp(tournament) }), who, t("Start"), t("Not yet"))))
    await direct(tournament, { action: "start_round" });
}

/** @param {Tournament} tournament */
export function controls(tournament) {
  const { state, racing, bracket, settings } = tournament;
  if (state === "finished") return null;
  const byItself = settings.format === "arena" || bracket.length > 0;
  const canStart = state === "open" || (state === "running" && !racing && !byItself);
  return html(
    "section.panel.controls",
    { "aria-label": t("The organiser's controls") },
    canStart && button(t("Start {round}", { round: nextUp(tournament) }), () => start(tournament), "primary"),
    state === "paused" && button(t("Resume"), () => direct(tournament, { action: "resume" }), "primary"),
    html(
      "div.row.even",
      state === "running" && button(t("Pause"), () => direct(tournament, { action: "pause" })),
      button(t("Notice"), () => sendNotice(tournament)),
      button(t("Settings"), () => changeSettings(tournament)),
      state !== "open" && linkButton(t("Runs to review"), `#/moderation?tournament=${tournament.code}`),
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
    rule(tournament, { action: "remove", player: id }, [
      t("Turn {name} away?", { name }),
      t("They cannot ask again."),
      t("Turn away"),
    ]);
  async function admitAll() {
    for (const player of pending) await admit(player);
  }
  if (!pending.length) return null;
  return [
    html("h2", t("At the door")),
    people(pending, (it) => [
      button(t("Turn away"), () => turnAway(it)),
      button(t("Admit"), () => admit(it), "primary"),
    ]),
    pending.length > 1 && button(t("Admit all {count}", { count: pending.length }), admitAll),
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
      t("Stop the play under way?"),
      settings.format === "arena"
        ? t("It scores nothing.")
        : t("It scores nothing, and is played again on a new deal."),
      t("Stop it"),
    ]);
  const finish = () =>
    rule(
      tournament,
      { action: "finish" },
      state === "open"
        ? [t("Call the tournament off?"), t("It cannot be opened again."), t("Call it off")]
        : [t("End the tournament now?"), t("The table as it stands becomes final."), t("End it")],
    );
  return panel(
    tc("noun", "Play"),
    state !== "open" && html("p.faint", t("To strike a run, or to void or replay a round, open Runs.")),
    html(
      "div.row",
      racing && button(t("Stop the round"), abort),
      button(state === "open" ? t("Call it off") : t("End the tournament"), finish),
    ),
  );
}

const DOORS = [
  { door: "open", label: t("Open the door"), meaning: t("Anyone with the join code gets in.") },
  { door: "approval", label: t("Approve each entry"), meaning: t("Newcomers wait until you admit them.") },
  { door: "locked", label: t("Lock the door"), meaning: t("The door is locked, so newcomers are turned away.") },
];

/** @param {Tournament} tournament */
function playersPanel(tournament) {
  const { settings, state } = tournament;
  const removed = tournament.removed ?? [];
  /** @param {string} door */
  const setDoor = (door) => direct(tournament, { action: "set", settings: /** @type {any} */ ({ door }) });
  const remove = () =>
    ruleOnPlayer(tournament, "remove", [
      t("Remove a player"),
      t("They leave the table, and cannot come back unless you admit them."),
      t("Remove"),
    ]);
  const newCode = () =>
    rule(tournament, { action: "new_join_code" }, [
      t("Change the join code?"),
      t("The old code, link and QR code stop working. Those who have joined stay in."),
      t("Change it"),
    ]);
  /** @param {Player} player */
  const readmit = ({ id, name }) =>
    rule(tournament, { action: "admit", player: id }, [
      t("Admit {name} again?", { name }),
      t("Their results count again."),
      t("Admit"),
    ]);
  return panel(
    t("Players"),
    state !== "finished" && html("p.faint", DOORS.find(({ door }) => door === settings.door)?.meaning ?? settings.door),
    html(
      "div.row",
      state !== "finished" && [
        ...DOORS.filter(({ door }) => door !== settings.door).map(({ door, label }) =>
          button(label, () => setDoor(door)),
        ),
        button(t("New join code"), newCode),
      ],
      button(t("Remove a player"), remove),
      state !== "open" &&
        client.state.tournaments.actionsIn(tournament.code).has("join") &&
        button(t("Play in it too"), () => join(tournament)),
    ),
    removed.length > 0 && [
      html("h3", t("Removed")),
      people(removed, (it) => button(t("Admit again"), () => readmit(it))),
    ],
  );
}

/** @param {Tournament} tournament */
function organisersPanel(tournament) {
  const { organisers, club } = tournament;
  if (club)
    return panel(t("Organisers"), html("a", { href: `#/club/${club}/members` }, t("They are those of its club.")));
  const add = () =>
    ruleOnPlayer(tournament, "add_organiser", [t("Add an organiser"), t("They can do all that you can."), t("Add")]);
  const handOver = () =>
    ruleOnPlayer(tournament, "hand_over", [
      t("Hand over"),
      t("They become an organiser, and you stop being one."),
      t("Hand over"),
    ]);
  /** @param {Player} player */
  function dropButton({ id, name }) {
    const [label, question] =
      id === client.player?.id ? [t("Step down"), t("Step down?")] : [t("End role"), t("End {name}'s role?", { name })];
    const consequence = t("Only an organiser can give the role back.");
    return button(label, () =>
      rule(tournament, { action: "drop_organiser", player: id }, [question, consequence, label]),
    );
  }
  return panel(
    t("Organisers"),
    people(organisers, (it) => organisers.length > 1 && dropButton(it)),
    html("div.row", button(t("Add an organiser"), add), button(t("Hand over"), handOver)),
  );
}
