// The dialogs in which an organiser founds, changes and closes a club, and adds its weeklies and seasons.

/** @import { AddWeekly, Club, SeasonTerms } from "protocol" */
import { client } from "../net/client.js";
import { drawAgain } from "../pages/frame.js";
import { Refusal } from "../refusals.js";
import { settingsForm } from "../tournaments/settings-form.js";
import { dialog } from "../ui/dialogs.js";
import { html } from "../ui/dom.js";
import { language, t, tc } from "../ui/language.js";
import { choiceAmong, field } from "../ui/widgets.js";
import { change, manage } from "./asking.js";

const WEEKDAYS = ["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"];
const DAY_MS = 86_400_000;
const SEASON_DAYS = 91;

/** @param {string} weekday The year 2024 began on a Monday. */
export const weekdayName = (weekday) =>
  new Date(2024, 0, 1 + WEEKDAYS.indexOf(weekday)).toLocaleDateString(language, { weekday: "long" });

/** @param {HTMLInputElement[]} inputs Throws Refusal, having pointed at the first that the browser finds wrong. */
function checkFilled(...inputs) {
  const wrong = inputs.find((it) => !it.checkValidity());
  wrong?.focus();
  if (wrong)
    throw Refusal.of("bad_club.field", { field: wrong.labels?.[0].textContent ?? "", fault: wrong.validationMessage });
}

/** @param {HTMLElement[]} labels */
const laidOut = (...labels) => html("div.settings", html("div.fields", labels));

/** @param {{name: string, about: string, zone: string}} now */
function clubForm(now) {
  const [nameLabel, name] = field(t("Name"), { value: now.name, maxlength: 200 });
  const [aboutLabel, about] = field(t("A line about it (optional)"), { value: now.about, maxlength: 200 });
  const [zoneLabel, zone] = field(t("Time zone, or its city"), { value: now.zone, maxlength: 200, list: "zones" });
  const zones = ["UTC", ...Intl.supportedValuesOf("timeZone")].map((value) => html("option", { value }));
  zone.addEventListener("focus", () => zone.select());
  return {
    element: html("div.stack", nameLabel, aboutLabel, zoneLabel, html("datalist", { id: "zones" }, zones)),
    read: () => ({ name: name.value, about: about.value, zone: zone.value }),
  };
}

export async function foundClub() {
  const form = clubForm({ name: "", about: "", zone: Intl.DateTimeFormat().resolvedOptions().timeZone ?? "UTC" });
  async function act() {
    location.hash = `#/club/${(await client.askNow({ type: "create_club", ...form.read() })).code}`;
  }
  await dialog(t("Found a club"), form.element, [t("Create")], { act });
}

/** @param {Club} club */
export async function editClub(club) {
  const form = clubForm(club);
  const act = () => manage(club, { action: "set", ...form.read() });
  await dialog(t("Change the club"), form.element, [t("Save")], { act });
}

/** @param {Club} club */
export async function closeClub(club) {
  const [label, name] = field(t("Type the club's name"), { maxlength: 200 });
  const cost = t(
    "Everyone leaves it, and its coming tournaments are called off. Its results stay. This cannot be undone.",
  );
  const act = () => manage(club, { action: "close", name: name.value || " " });
  await dialog(t("Close the club?"), [html("p", cost), label], [t("Close it for good")], { act });
}

/** @param {Club} club */
export async function addWeekly(club) {
  const [dayLabel, weekday] = choiceAmong(t("Every"), WEEKDAYS, weekdayName, "friday");
  const [timeLabel, time] = field(tc("time of day", "At"), { type: "time", value: "19:00", required: true });
  const form = settingsForm({ name: t("Club evening"), without: ["starts", "deals"] });
  const zone = html("p.faint.note", t("By the clocks of {zone}, in summer and in winter.", { zone: club.zone }));
  function act() {
    checkFilled(time);
    const when = { weekday: weekday.value, time: time.value };
    return change(/** @type {AddWeekly} */ ({ type: "add_weekly", club: club.code, ...form.read(), ...when }));
  }
  await dialog(t("A weekly tournament"), [laidOut(dayLabel, timeLabel), zone, form.element], [t("Add it")], { act });
}

/** @type {(club: Club, terms?: SeasonTerms) => Promise<void>} Without `terms`, a new one. */
export async function editSeason(club, terms) {
  const today = Date.now() - new Date().getTimezoneOffset() * 60_000;
  /** @param {number} days */
  const after = (days) => new Date(today + days * DAY_MS).toISOString().slice(0, 10);
  const usual = {
    name: t("Season {number}", { number: club.seasons.length + 1 }),
    first: after(0),
    last: after(SEASON_DAYS - 1),
    best: 8,
  };
  const now = terms ?? usual;
  const date = { type: "date", required: true, min: "2000-01-01", max: "2199-12-31" };
  const fields = [
    field(t("Name"), { value: now.name, maxlength: 200 }, "whole"),
    field(t("First day"), { ...date, value: now.first }, "whole"),
    field(t("Last day"), { ...date, value: now.last }, "whole"),
    field(
      t("Best tournaments that count"),
      { type: "number", value: now.best, required: true, min: 1, max: 120 },
      "whole",
    ),
  ];
  const [name, first, last, best] = fields.map(([, input]) => input);
  async function act() {
    checkFilled(first, last, best);
    const chosen = { name: name.value, first: first.value, last: last.value, best: Number(best.value) };
    /** @type {Club} */
    const { seasons } = await client.askNow({ type: "set_season", club: club.code, season: terms?.id, ...chosen });
    const saved = terms ?? seasons.find((it) => club.seasons.every((old) => old.id !== it.id));
    history.replaceState(history.state, "", `#/club/${club.code}/season?season=${saved?.id ?? ""}`);
    drawAgain();
  }
  const heading = terms ? t("Change the season") : t("A new season");
  await dialog(heading, laidOut(...fields.map(([label]) => label)), [t("Save")], { act });
}
