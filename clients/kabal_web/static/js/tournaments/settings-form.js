// The form that makes a tournament or changes it: what most organisers need, and the rest folded away.

/** @import { Choices, CreateTournament, Request, TournamentSettings } from "protocol" */
import { readDealNumber } from "../game/typed.js";
import { games } from "../net/api.js";
import { client } from "../net/client.js";
import { chosenGame } from "../table/new-game.js";
import { undoWords } from "../table/room-fields.js";
import { dialog } from "../ui/dialogs.js";
import { html } from "../ui/dom.js";
import { gradeChoice } from "../ui/grades.js";
import { language, t, tc } from "../ui/language.js";
import { choiceAmong } from "../ui/widgets.js";
import { nameField } from "./entry.js";
import { FORMATS, gamesTitle, length } from "./wording.js";

/** @typedef {Partial<Choices> & {name: string, format: CreateTournament["format"]}} Chosen */
/** @typedef {{label: HTMLElement, read: () => object, formats?: string[]}} Field Without `formats`, all have it. */

const MINUTE = 60_000;
const SERIES = ["series", "cup"];
const BREAKS = [0, 15_000, 30_000, ...[1, 2, 3, 5, 10, 15].map((it) => it * MINUTE)];
/** Rounds are timed, so that the event goes on if the organiser's phone dies. */
const DEFAULTS = {
  format: "series",
  rounds: 3,
  drop: 0,
  best_of: 1,
  qualifiers: 4,
  duration_ms: 30 * MINUTE,
  timed: true,
  break_ms: MINUTE,
  undo: "free",
  limit_ms: 15 * MINUTE,
  grace_ms: MINUTE,
  starts: /** @type {number | null} */ (null),
  grade: /** @type {string | null} */ (null),
  door: "open",
  listed: false,
  bots: true,
  show_join_code: false,
};

/**
 * A choice among usual values, and the present one, however unusual.
 * @template T
 * @param {string} title
 * @param {T[]} usual
 * @param {T} present
 * @param {(value: T) => string} words
 * @param {string | ((value: T) => object)} sets The setting's name, or what each value sets.
 * @param {string[]} [formats]
 * @returns {Field}
 */
function among(title, usual, present, words, sets, formats) {
  const values = usual.includes(present) ? usual : [...usual, present];
  const [label, select] = choiceAmong(title, [...values.keys()], (it) => words(values[it]), values.indexOf(present));
  const chosen = () => values[select.selectedIndex];
  return { label, read: () => (typeof sets === "string" ? { [sets]: chosen() } : sets(chosen())), formats };
}

/** @type {(title: string, attributes: Record<string, string | number | boolean>, choices: (input: HTMLInputElement) => object, formats?: string[]) => Field} */
function typed(title, attributes, choices, formats) {
  const input = html("input", { autocomplete: "off", ...attributes });
  const label =
    attributes.type === "checkbox" ? html("label.tick.whole", input, title) : html("label.whole", title, input);
  return { label, read: () => choices(input), formats };
}

/** @param {number} ms As a `datetime-local` field has it. */
const localTime = (ms) => new Date(ms - new Date(ms).getTimezoneOffset() * MINUTE).toISOString().slice(0, 16);

/** Each game, and each two in turn. */
function gameChoices() {
  const ids = [...games.keys()];
  return [...ids, ...ids.flatMap((one, index) => ids.slice(index + 1).map((other) => `${one} ${other}`))];
}

/** @type {(name: string, now: typeof DEFAULTS & {games: string[]}, deals: number[]) => Record<string, Field>[]} */
function fieldsFor(name, now, deals) {
  /** @type {(title: string, key: "rounds" | "drop" | "best_of" | "qualifiers", usual: number[], formats: string[]) => Field} */
  const count = (title, key, usual, formats) => among(title, usual, now[key], String, key, formats);
  /** @type {(title: string, key: "duration_ms" | "limit_ms" | "grace_ms", minutes: number[], formats?: string[]) => Field} */
  function time(title, key, minutes, formats) {
    const usual = minutes.map((it) => it * MINUTE);
    return among(title, usual, now[key], length, key, formats);
  }
  /** @type {(title: string, key: "undo" | "door", words: Record<string, string>) => Field} */
  const named = (title, key, words) => among(title, Object.keys(words), now[key], (it) => words[it] ?? it, key);
  /** @type {(title: string, key: "listed" | "bots" | "show_join_code") => Field} */
  const tick = (title, key) => typed(title, { type: "checkbox", checked: now[key] }, (it) => ({ [key]: it.checked }));
  const [gradeLabel, grade] = gradeChoice(t("Grade"), now.grade);
  const first = {
    name: typed(t("Name"), { value: name, placeholder: t("Friday evening") }, (it) => ({ name: it.value.trim() })),
    games: among(
      t("Game"),
      gameChoices(),
      now.games.join(" "),
      (it) => (it.includes(" ") ? t("{games} in turn", { games: gamesTitle(it.split(" ")) }) : gamesTitle([it])),
      (it) => ({ games: it.split(" ") }),
    ),
    grade: { label: gradeLabel, read: () => ({ grade: grade.value }) },
    rounds: count(t("Rounds"), "rounds", [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 12, 15, 20, 30, 50], SERIES),
    timed: among(
      t("Between rounds"),
      [...BREAKS, null],
      now.timed ? now.break_ms : null,
      (it) => (it === null ? t("Wait for me") : t("{time} break", { time: length(it) })),
      (it) => (it === null ? { timed: false } : { timed: true, break_ms: it }),
      SERIES,
    ),
    qualifiers: count(t("Into the knockout"), "qualifiers", [2, 4, 8, 16, 32, 64], ["cup"]),
    best_of: count(t("Best of"), "best_of", [1, 3, 5, 7, 9], ["knockout", "cup"]),
    break_ms: among(t("Between duels"), BREAKS, now.break_ms, length, "break_ms", ["knockout"]),
    duration_ms: time(t("Length"), "duration_ms", [10, 15, 20, 30, 45, 60, 90, 120, 180], ["arena"]),
    starts: typed(
      t("Starts at (leave it empty to start by hand)"),
      { type: "datetime-local", value: now.starts ? localTime(now.starts) : "" },
      (it) => ({ starts: it.value ? new Date(it.value).getTime() : 0 }),
    ),
  };
  const more = {
    limit_ms: time(t("Time for a deal"), "limit_ms", [2, 3, 5, 10, 15, 20, 30, 60]),
    grace_ms: time(t("Time after a win"), "grace_ms", [0, 0.5, 1, 2, 5, 15]),
    undo: named(tc("setting", "Undo"), "undo", undoWords()),
    door: named(t("Door"), "door", { open: tc("door", "Open"), approval: t("By approval"), locked: t("Locked") }),
    drop: count(t("Drop the worst"), "drop", [0, 1, 2, 3, 4, 5], SERIES),
    deals: typed(
      t("Numbered deals, with spaces between (anyone can study these)"),
      { value: deals.join(" "), placeholder: t("Secret, winnable deals") },
      (it) => ({ deals: (it.value.match(/[^\s,;]+/g) ?? []).map(readDealNumber) }),
      SERIES,
    ),
    listed: tick(t("List it, so that anyone can join"), "listed"),
    show_join_code: tick(t("Show the join code to the audience"), "show_join_code"),
    bots: tick(t("Bots may join"), "bots"),
  };
  first.games.label.classList.add("whole");
  return [first, more];
}

/**
 * @param {object} [options]
 * @param {string} [options.name]
 * @param {Partial<TournamentSettings>} [options.settings]
 * @param {number[]} [options.deals]
 * @param {boolean} [options.creating] Whether the format can be chosen.
 * @param {string[]} [options.without] The names of fields to leave out.
 * @returns {{element: HTMLElement, read: () => Chosen}} `read` throws Refusal.
 */
export function settingsForm({ name = "", settings = {}, deals = [], creating = true, without = [] } = {}) {
  const now = { ...DEFAULTS, games: [chosenGame()], ...settings };
  const [first, more] = fieldsFor(name, now, deals).map((group) =>
    Object.entries(group).flatMap(([key, field]) => (without.includes(key) ? [] : [field])),
  );
  let format = now.format;
  const about = html("p.faint.note");
  /** @param {string} chosen */
  function showFormat(chosen) {
    format = chosen;
    about.textContent = FORMATS.get(format)?.about ?? "";
    for (const field of [...first, ...more]) field.label.hidden = !(field.formats?.includes(format) ?? true);
  }
  const formats = [...FORMATS].map(([id, { title }]) =>
    html(
      "label",
      html("input", { type: "radio", name: "format", checked: id === format, change: () => showFormat(id) }),
      title,
    ),
  );
  /** @param {Field[]} fields */
  const laidOut = (fields) => html("div.fields", ...fields.map((it) => it.label));
  showFormat(format);
  return {
    element: html(
      "div.stack.settings",
      creating && [html("div.segments", { role: "radiogroup", "aria-label": t("Format") }, formats), about],
      laidOut(first),
      html("details", html("summary", t("More settings")), laidOut(more)),
    ),
    read: () => Object.assign({ format }, ...[...first, ...more].map((it) => !it.label.hidden && it.read())),
  };
}

/** @param {object} [extra] Further fields of the request. */
export async function createTournament(extra = {}) {
  await client.openNow();
  const weekday = new Date().toLocaleDateString(language, { weekday: "long" });
  const form = settingsForm({ name: t("{weekday} kabal", { weekday }) });
  const naming = nameField(t("Your name, for the public log"));
  async function act() {
    await naming?.save();
    const request = /** @type {Request} */ ({ type: "create_tournament", ...form.read(), ...extra });
    location.hash = `#/tournament/${(await client.askNow(request)).code}`;
  }
  await dialog(t("New tournament"), [form.element, naming?.label], [t("Create")], { act });
}
