// The pieces that several pages are made of.

/** @import { Entrant, Finish, RatingChange, Standing } from "protocol" */
/** @import { Child } from "./dom.js" */
import { games } from "../net/api.js";
import { knownPlayer } from "../net/identity.js";
import { button, html, toast } from "./dom.js";

/** @type {(ms: number, exact?: boolean) => string} */
export function clock(ms, exact = false) {
  const seconds = Math.floor(ms / 1000);
  const whole = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
  return exact ? `${whole}.${String(ms % 1000).padStart(3, "0")}` : whole;
}

/** @param {number} ms */
export const span = (ms) => `${Math.floor(Math.ceil(ms / 60000) / 60)} h ${Math.ceil(ms / 60000) % 60} min`;

/** @param {number} ms */
export const moment = (ms) => new Date(ms).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });

/** @type {(count: number, noun: string) => string} */
export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** @param {string} game */
export const titleOf = (game) => games.get(game)?.title ?? game;

/** @type {Record<string, string>} */
export const OUTCOMES = { won: "Won", resigned: "Resigned", timeout: "Out of time", abandoned: "Left" };

/** @param {Finish} finish */
export const summary = (finish) =>
  finish.outcome === "won"
    ? `Won in ${clock(finish.ms, true)} with ${counted(finish.moves, "move")}`
    : `${OUTCOMES[finish.outcome]} with ${counted(finish.foundation, "card")} home`;

/** @type {(who: {name: string, bot?: boolean}, id?: string) => HTMLElement} */
export function nameTag(who, id) {
  const name = html("bdi", {}, who.name);
  const bot = who.bot && html("span", { class: "badge" }, "bot");
  return html("span", { class: "name" }, id ? html("a", { href: `#/player/${id}` }, name) : name, bot);
}

/** @type {(value: number | null, provisional: boolean | null) => string} */
export const rating = (value, provisional) => (value === null ? "" : `${value}${provisional ? "?" : ""}`);

/** @param {RatingChange | null} change */
export function ratingChange(change) {
  if (!change) return "";
  const gain = change.after - change.before;
  const moved = html("span", { class: gain < 0 ? "loss" : "gain" }, `${gain < 0 ? "−" : "+"}${Math.abs(gain)}`);
  return html("span", {}, rating(change.after, change.provisional), " ", moved);
}

/** @param {Finish} finish */
export function resultCell(finish) {
  const result = finish.outcome === "won" ? clock(finish.ms, true) : `${finish.foundation}/52`;
  const note = finish.status === "ok" ? finish.outcome !== "won" && OUTCOMES[finish.outcome] : finish.status;
  return html("span", {}, result, note && html("small", { title: finish.reason }, ` ${note.toLowerCase()}`));
}

/**
 * A table without its empty columns.
 * @type {(caption: string, heading: string[], rows: Child[][], own?: number) => HTMLElement}
 */
export function grid(caption, heading, rows, own = -1) {
  const kept = [...heading.keys()].filter((index) => rows.some((row) => row[index] || row[index] === 0));
  const head = html(
    "tr",
    {},
    kept.map((index) => html("th", { scope: "col" }, heading[index])),
  );
  const body = rows.map((row, line) =>
    html(
      "tr",
      { class: line === own && "own" },
      kept.map((index) => html("td", {}, row[index])),
    ),
  );
  const table = html("table", {}, html("thead", {}, head), html("tbody", {}, body));
  return html("div", { class: "grid", tabindex: 0, role: "region", "aria-label": caption }, table);
}

/** @param {Standing[]} standings */
export const standingsGrid = (standings) =>
  grid(
    "Standings",
    ["#", "Player", "Result", "Moves", "Rating"],
    standings.map((it) => [it.rank, nameTag(it, it.player), resultCell(it), it.moves, ratingChange(it.rating)]),
    standings.findIndex((it) => it.player === knownPlayer()?.id),
  );

/** @param {Entrant[]} players */
export const lanes = (players) =>
  html(
    "ul",
    { class: "lanes" },
    players.map((it) =>
      html(
        "li",
        {},
        nameTag(it),
        html("span", { class: "count" }, it.outcome ? `${OUTCOMES[it.outcome]} · ` : "", it.foundation),
        html("progress", { max: 52, value: it.foundation, "aria-label": `${it.name}: cards home` }),
      ),
    ),
  );

/** @type {(label: string, links: [string, string, boolean][]) => HTMLElement} */
export const tabs = (label, links) =>
  html(
    "nav",
    { class: "tabs", "aria-label": label },
    links.map(([text, href, current]) => html("a", { href, "aria-current": current && "page" }, text)),
  );

/** @type {(label: string, text: string) => HTMLElement} */
export function shareBox(label, text) {
  /** @type {HTMLInputElement} */
  const field = html("input", { readonly: true, value: text, "aria-label": label, focus: () => field.select() });
  async function copy() {
    field.select();
    // A plain-HTTP page has no navigator.clipboard.
    const copied = await navigator.clipboard?.writeText(text).then(
      () => true,
      () => false,
    );
    toast(copied || document.execCommand("copy") ? "Copied." : "Selected: copy it with your keyboard.");
  }
  return html("div", { class: "row share" }, field, button("Copy", copy));
}

/** @type {(label: string, action: string, submit: (text: string) => unknown, value?: string) => HTMLElement} */
export function textForm(label, action, submit, value = "") {
  const field = html("input", { value, required: true, autocomplete: "off", spellcheck: "false" });
  /** @param {Event} event */
  const send = (event) => {
    event.preventDefault();
    return submit(field.value.trim());
  };
  return html("form", { class: "row", submit: send }, html("label", {}, label, field), html("button", {}, action));
}

/** @type {(label: string, options: [string | number, string][], chosen?: string) => [HTMLElement, HTMLSelectElement]} */
export function choice(label, options, chosen) {
  const select = html(
    "select",
    {},
    options.map(([value, text]) => html("option", { value, selected: String(value) === chosen }, text)),
  );
  return [html("label", {}, label, select), select];
}

/** @type {(heading: string, ...children: Child[]) => HTMLElement} */
export const panel = (heading, ...children) =>
  html("section", { class: "panel" }, html("h2", {}, heading), ...children);

/**
 * Resolves with the label of the button that was pressed, or "" if the dialog was dismissed.
 * @type {(heading: string, body: Child, labels: string[]) => Promise<string>}
 */
export function dialog(heading, body, labels) {
  const buttons = labels.map((label, index) =>
    button(label, () => box.close(label), index === labels.length - 1 ? "primary" : ""),
  );
  /** @type {HTMLDialogElement} */
  const box = html(
    "dialog",
    { "aria-label": heading },
    html("h2", {}, heading),
    body,
    html("div", { class: "row end" }, buttons),
  );
  document.body.append(box);
  box.showModal();
  addEventListener("hashchange", () => box.close(), { once: true });
  return new Promise((resolve) => {
    box.addEventListener("close", () => {
      box.remove();
      resolve(box.returnValue);
    });
  });
}
