// The dialogs in which a host runs their room: its players, its door and its settings.

/** @import { Player, Room, Seat } from "protocol" */
import { readDealNumber } from "../game/typed.js";
import { games } from "../net/api.js";
import { client } from "../net/client.js";
import { dialog } from "../ui/dialogs.js";
import { button, html, update } from "../ui/dom.js";
import { nameTag } from "../ui/standings.js";
import { choice } from "../ui/widgets.js";
import { roomFields } from "./room-fields.js";

export const hostButton = () => client.state.hosting && button("Run the room", runTheRoom);

async function runTheRoom() {
  const [body, open] = [html("div", { class: "stack" }), new AbortController()];
  function draw() {
    const { room, hosting } = client.state;
    if (room && hosting) update(body, ...controls(room));
    else body.closest("dialog")?.close();
  }
  client.listen(draw, open.signal);
  draw();
  await dialog("Run the room", body, [], { dismiss: "Done" });
  open.abort();
}

/** @param {Room} room */
function controls({ locked, removed, racing }) {
  const guests = client.state.rivals.map((seat) =>
    html(
      "li",
      {},
      nameTag(seat),
      html(
        "span",
        { class: "row" },
        !seat.away && button("Make host", () => handOver(seat)),
        button("Remove", () => remove(seat)),
      ),
    ),
  );
  const keptOut = removed.map((player) =>
    html(
      "li",
      {},
      nameTag(player),
      button("Let back in", () => client.askNow({ type: "readmit_player", player: player.id })),
    ),
  );
  return [
    html(
      "div",
      { class: "row" },
      racing ? html("button", { disabled: true }, "Settings: after the race") : button("Settings", changeSettings),
      button(locked ? "Unlock" : "Lock", () => client.askNow({ type: "lock_room", locked: !locked })),
    ),
    html("p", { class: "faint" }, locked ? "Locked: nobody new can join." : "Anyone with the link can join."),
    guests.length > 0 && html("ul", { class: "seats" }, guests),
    keptOut.length > 0 && html("h3", {}, "Removed"),
    keptOut.length > 0 && html("ul", { class: "seats" }, keptOut),
  ];
}

/** @param {Seat} seat */
function remove(seat) {
  const race = seat.racing ? " They can still finish this race." : "";
  const body = html("p", {}, nameTag(seat), ` loses the seat, and cannot come back unless you allow it.${race}`);
  return dialog("Remove this player?", body, ["Remove them"], {
    act: () => client.askNow({ type: "remove_player", player: seat.id }),
  });
}

/** @param {Player} player */
function handOver(player) {
  const body = html("p", {}, nameTag(player), " will run the room. You keep a seat, and only they can hand it back.");
  return dialog("Hand the room over?", body, ["Hand it over"], {
    act: () => client.askNow({ type: "hand_over", player: player.id }),
  });
}

async function changeSettings() {
  const { room } = client.state;
  if (!room) return;
  const { labels, number, read } = roomFields(room);
  const [gameLabel, game] = choice(
    "Game",
    [...games.values()].map((it) => [it.id, it.title]),
    room.game,
  );
  const kindNow = room.deal ? "numbered" : room.winnable ? "winnable" : "any";
  const [kindLabel, kind] = choice(
    "Deals",
    [
      ["winnable", "Winnable"],
      ["any", "Any"],
      ["numbered", "Numbered"],
    ],
    kindNow,
  );
  number.addEventListener("input", () => (kind.value = number.value.trim() ? "numbered" : kindNow));
  kind.addEventListener("change", () => (number.value = kind.value === "numbered" ? number.value : ""));
  function deal() {
    if (kind.value === "winnable" || kind.value === "any") return kind.value;
    return number.value.trim() || !room?.deal ? readDealNumber(number.value) : null;
  }
  const body = [
    html("p", {}, "After a change, everyone must get ready again."),
    html("div", { class: "fields" }, gameLabel, labels.slice(0, -1), kindLabel, labels.at(-1)),
  ];
  await dialog("The room's settings", body, ["Save"], {
    act: () => client.askNow({ type: "change_room", game: game.value, deal: deal(), ...read() }),
  });
}
