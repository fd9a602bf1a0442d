// The dialogs in which a host runs their room: its players, its door and its settings.

/** @import { Player, Room, Seat } from "protocol" */
import { readDealNumber } from "../game/typed.js";
import { client } from "../net/client.js";
import { dialog } from "../ui/dialogs.js";
import { button, html, update } from "../ui/dom.js";
import { t, tc, tx } from "../ui/language.js";
import { nameTag } from "../ui/standings.js";
import { choice, list } from "../ui/widgets.js";
import { gameChoice } from "./new-game.js";
import { roomFields } from "./room-fields.js";

export const hostButton = () => client.state.hosting && button(t("Run the room"), runTheRoom);

async function runTheRoom() {
  const [body, open] = [html("div.stack"), new AbortController()];
  function draw() {
    const { room, hosting } = client.state;
    if (room && hosting) update(body, ...controls(room));
    else body.closest("dialog")?.close();
  }
  client.listen(draw, open.signal);
  draw();
  await dialog(t("Run the room"), body, [], { dismiss: t("Done") });
  open.abort();
}

/** @param {Room} room */
function controls({ locked, removed, racing }) {
  const { rivals } = client.state;
  const guests = list("ul.seats", rivals, (seat) => [
    nameTag(seat),
    html(
      "span.row",
      !seat.away && button(t("Make host"), () => handOver(seat)),
      button(t("Remove"), () => remove(seat)),
    ),
  ]);
  const keptOut = list("ul.seats", removed, (player) => [
    nameTag(player),
    button(t("Let back in"), () => client.askNow({ type: "readmit_player", player: player.id })),
  ]);
  return [
    html(
      "div.row",
      racing
        ? html("button", { disabled: true }, t("Settings: after the race"))
        : button(t("Settings"), changeSettings),
      button(locked ? t("Unlock") : t("Lock"), () => client.askNow({ type: "lock_room", locked: !locked })),
    ),
    html("p.faint", locked ? t("Locked: nobody new can join.") : t("Anyone with the link can join.")),
    rivals.length > 0 && guests,
    removed.length > 0 && [html("h3", t("Removed")), keptOut],
  ];
}

/** @param {Seat} seat */
function remove(seat) {
  const body = html(
    "p",
    tx("{name} loses the seat, and cannot come back unless you allow it.", { name: nameTag(seat) }),
    seat.racing && [" ", t("They can still finish this race.")],
  );
  return dialog(t("Remove this player?"), body, [t("Remove them")], {
    act: () => client.askNow({ type: "remove_player", player: seat.id }),
  });
}

/** @param {Player} player */
function handOver(player) {
  const body = html(
    "p",
    tx("{name} will run the room. You keep a seat, and only they can hand it back.", { name: nameTag(player) }),
  );
  return dialog(t("Hand the room over?"), body, [t("Hand it over")], {
    act: () => client.askNow({ type: "hand_over", player: player.id }),
  });
}

async function changeSettings() {
  const { room } = client.state;
  if (!room) return;
  const { labels, number, grade, read } = roomFields(room);
  const [gameLabel, game] = gameChoice(room.game);
  const kindNow = room.deal ? "numbered" : room.winnable ? "winnable" : "any";
  const kinds = { winnable: t("Winnable"), any: tc("deals", "Any"), numbered: t("Numbered") };
  const [kindLabel, kind] = choice(t("Deals"), Object.entries(kinds), kindNow);
  number.addEventListener("input", () => (kind.value = number.value.trim() ? "numbered" : kindNow));
  kind.addEventListener("change", () => (number.value = kind.value === "numbered" ? number.value : ""));
  kind.addEventListener("change", () => (grade.value = kind.value === "winnable" ? grade.value : "any"));
  grade.addEventListener("change", () => (kind.value = grade.value === "any" ? kind.value : "winnable"));
  function deal() {
    if (kind.value === "winnable" || kind.value === "any") return kind.value;
    return number.value.trim() || !room?.deal ? readDealNumber(number.value) : null;
  }
  const body = [
    html("p", t("After a change, everyone must get ready again.")),
    html("div.fields", gameLabel, labels.slice(0, -1), kindLabel, labels.at(-1)),
  ];
  await dialog(t("The room's settings"), body, [t("Save")], {
    act: () =>
      client.askNow({ type: "change_room", game: game.value, deal: deal(), ...read(), grade: read().grade ?? "any" }),
  });
}
