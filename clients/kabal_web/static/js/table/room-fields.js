// The fields that set a room's terms, when it is opened and when its host changes them.

/** @import { CreateRoom, Room } from "protocol" */
import { html } from "../ui/dom.js";
import { choice } from "../ui/widgets.js";

/**
 * The present value is always on offer, for a terminal can set any.
 * @type {(label: string, values: number[], now: number, unit?: string, per?: number) => ReturnType<typeof choice>}
 */
function amount(label, values, now, unit = "", per = 1) {
  const offered = [...new Set([...values.map((value) => value * per), now])].sort((one, other) => one - other);
  return choice(
    label,
    offered.map((value) => [value, `${Number((value / per).toFixed(2))}${unit}`]),
    String(now),
  );
}

/** @param {Room} [room] Without one, they show the defaults, and say which are not for a challenge. */
export function roomFields(room) {
  const only = room ? "" : " (rooms)";
  const fields = {
    seats: amount(`Seats${only}`, [2, 3, 4, 6, 8, 16, 32, 64], room?.seats ?? 2),
    undo: choice(
      "Undo",
      [
        ["free", "Free"],
        ["no-peek", "No peeking"],
        ["off", "Off"],
      ],
      room?.settings.undo,
    ),
    limit: amount("Time", [3, 5, 10, 15, 30, 60], room?.settings.limit_ms ?? 900_000, " min", 60_000),
    grace: amount(`After a win${only}`, [0, 30, 60, 120, 300], room?.settings.grace_ms ?? 60_000, " s", 1000),
    listed: choice(
      `Listed${only}`,
      [
        ["no", "No"],
        ["yes", "Yes"],
      ],
      room?.public ? "yes" : "no",
    ),
  };
  const number = html("input", {
    inputmode: "numeric",
    autocomplete: "off",
    placeholder: room ? room.deal && "Unchanged" : "Winnable",
  });
  return {
    labels: [...Object.values(fields).map(([label]) => label), html("label", {}, "Deal number", number)],
    number,
    read: () => ({
      seats: Number(fields.seats[1].value),
      undo: /** @type {CreateRoom["undo"]} */ (fields.undo[1].value),
      limit_ms: Number(fields.limit[1].value),
      grace_ms: Number(fields.grace[1].value),
      public: fields.listed[1].value === "yes",
    }),
  };
}
