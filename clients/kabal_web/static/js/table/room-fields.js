// The fields that set a room's terms, when it is opened and when its host changes them.

/** @import { CreateRoom, Room } from "protocol" */
import { gradeChoice, knownGrade } from "../ui/grades.js";
import { t, tc } from "../ui/language.js";
import { choice, choiceAmong, field } from "../ui/widgets.js";

/**
 * The present value is always on offer, for a terminal can set any.
 * @type {(label: string, values: number[], now: number, words?: (count: number) => string, per?: number) => ReturnType<typeof choice>}
 */
function amount(label, values, now, words = String, per = 1) {
  const offered = [...new Set([...values.map((value) => value * per), now])].sort((one, other) => one - other);
  return choiceAmong(label, offered, (value) => words(Number((value / per).toFixed(2))), now);
}

export const undoWords = () => ({ free: tc("undo", "Free"), "no-peek": t("No peeking"), off: tc("undo", "Off") });

/** @param {Room} [room] Without one, they show the defaults, and say which are not for a challenge. */
export function roomFields(room) {
  /** @param {string} label */
  const forRooms = (label) => (room ? label : t("{setting} (rooms)", { setting: label }));
  /** @param {number} minutes */
  const inMinutes = (minutes) => t("{minutes} min", { minutes });
  /** @param {number} seconds */
  const inSeconds = (seconds) => t("{seconds} s", { seconds });
  const { limit_ms = 900_000, grace_ms = 60_000, undo } = room?.settings ?? {};
  const fields = {
    seats: amount(forRooms(t("Seats")), [2, 3, 4, 6, 8, 16, 32, 64], room?.seats ?? 2),
    undo: choice(tc("setting", "Undo"), Object.entries(undoWords()), undo),
    limit: amount(t("Time"), [3, 5, 10, 15, 30, 60], limit_ms, inMinutes, 60_000),
    grace: amount(forRooms(t("After a win")), [0, 30, 60, 120, 300], grace_ms, inSeconds, 1000),
    listed: choice(forRooms(t("Listed")), Object.entries({ no: t("No"), yes: t("Yes") }), room?.public ? "yes" : "no"),
    grade: gradeChoice(forRooms(t("Grade")), room?.grade),
  };
  const placeholder = room ? room.deal && t("Unchanged") : t("Winnable");
  const [numberLabel, number] = field(t("Deal number"), { inputmode: "numeric", placeholder });
  // A numbered deal has no grade, so giving one of them clears the other.
  const grade = fields.grade[1];
  number.addEventListener("input", () => (grade.value = number.value.trim() ? "any" : grade.value));
  grade.addEventListener("change", () => (number.value = grade.value === "any" ? number.value : ""));
  return {
    labels: [...Object.values(fields).map(([label]) => label), numberLabel],
    number,
    grade,
    read: () => ({
      seats: Number(fields.seats[1].value),
      undo: /** @type {CreateRoom["undo"]} */ (fields.undo[1].value),
      limit_ms: Number(fields.limit[1].value),
      grace_ms: Number(fields.grace[1].value),
      public: fields.listed[1].value === "yes",
      grade: knownGrade(grade.value),
    }),
  };
}
