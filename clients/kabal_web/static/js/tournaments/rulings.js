// Making an organiser's rulings: the question, the reason for the log, and what a bracket would lose.

/** @import { Direct, Tournament, UndoneMatch } from "protocol" */
/** @import { Child } from "../ui/dom.js" */
import { client } from "../net/client.js";
import { Refusal } from "../refusals.js";
import { dialog } from "../ui/dialogs.js";
import { html, toast } from "../ui/dom.js";
import { t } from "../ui/language.js";
import { choice, field, list } from "../ui/widgets.js";
import { settingsForm } from "./settings-form.js";
import { roundName, scoreLine } from "./wording.js";

/** @typedef {Omit<Direct, "type" | "code">} Ruling */

/** @type {(tournament: Tournament, ruling: Ruling) => Promise<void>} */
export async function direct(tournament, ruling) {
  /** @type {Direct} */
  const request = { type: "direct", code: tournament.code, ...ruling };
  try {
    await client.askNow(request);
  } catch (error) {
    if (!(error instanceof Refusal && error.code === "needs_confirmation")) throw error;
    const lines = list("ul.points", /** @type {UndoneMatch[]} */ (error.params.undoes), (it) => [
      `${roundName(tournament, it.round)}: ${scoreLine(it)}`,
      it.live && [" ", t("(being played now, and will be stopped)")],
    ]);
    const body = [html("p", t("These matches will be undone:")), lines];
    const act = () => client.askNow({ ...request, confirm: true });
    await dialog(t("This changes the bracket"), body, [t("Undo them")], { act, dismiss: t("Keep the bracket") });
  }
}

/**
 * Asks first, with a field for the reason.
 * @param {Tournament} tournament
 * @param {Ruling | (() => Ruling)} ruling
 * @param {[string, string, string]} words The question, its consequence, and the button that says yes.
 * @param {Child} [fields]
 */
export function rule(tournament, ruling, [question, consequence, yes], fields) {
  const now = () => (typeof ruling === "function" ? ruling() : ruling);
  const needed = ["strike", "restore"].includes(now().action);
  const logged = needed ? t("Reason, for the public log") : t("Reason, for the public log (optional)");
  const label = now().action === "strike" ? t("Reason, for the player and the organisers only") : logged;
  const [reasonField, reason] = field(label, { required: needed });
  const body = html("div.stack", html("p", consequence), fields, reasonField);
  function act() {
    if (needed && !reason.value.trim()) throw Refusal.of("bad_tournament.no_reason");
    return direct(tournament, { ...now(), reason: reason.value.trim() || null });
  }
  return dialog(question, body, [yes], { act });
}

/**
 * A ruling about one of the entrants, who is chosen from all of them.
 * @type {(tournament: Tournament, action: Direct["action"], words: [string, string, string]) => Promise<unknown>}
 */
export async function ruleOnPlayer(tournament, action, words) {
  const { standings } = await client.askNow({ type: "tournament", code: tournament.code });
  const entrants = standings.toSorted((a, b) => a.name.localeCompare(b.name));
  if (action === "remove") {
    if (!entrants.length) return toast(t("Nobody has entered yet."));
    const names = new Map(entrants.map((it) => [it.player, it.name]));
    const [label, select] = choice(t("Player"), [["", t("Choose…")], ...names]);
    return rule(tournament, () => ({ action, player: select.value }), words, label);
  }
  // An organiser need not be an entrant, so any name will do.
  const [label, name] = field(t("Their name"), { list: "entrants" });
  label.append(html("datalist", { id: "entrants" }, ...entrants.map((it) => html("option", { value: it.name }))));
  return rule(tournament, () => ({ action, player: name.value.trim() }), words, label);
}

/** @param {Tournament} tournament */
export function sendNotice(tournament) {
  const [label, text] = field(t("It is shown on every screen"), { placeholder: t("Ten minutes for coffee") });
  const act = () => direct(tournament, { action: "notice", text: text.value });
  return dialog(t("A notice to everyone"), label, [t("Send")], { act });
}

/** @param {Tournament} tournament Only what was changed is sent, so that another organiser's change is kept. */
export function changeSettings(tournament) {
  const { name, settings, deals, state, bracket } = tournament;
  const fixed = bracket.length ? ["best_of", "qualifiers", "rounds", "drop", "deals"] : [];
  const without = state === "open" ? [] : ["starts", ...fixed];
  const form = settingsForm({ name, settings, deals: deals ?? [], creating: false, without });
  const before = new Map(Object.entries(form.read()));
  function act() {
    const changes = Object.entries(form.read()).filter(([key, value]) => String(value) !== String(before.get(key)));
    const { name, ...settings } = /** @type {any} */ (Object.fromEntries(changes));
    return changes.length ? direct(tournament, { action: "set", name, settings }) : null;
  }
  return dialog(t("Settings"), form.element, [t("Save")], { act });
}
