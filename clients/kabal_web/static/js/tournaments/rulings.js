// Making an organiser's rulings: the question, the reason for the log, and what a bracket would lose.

/** @import { Direct, Tournament } from "protocol" */
/** @import { Child } from "../ui/dom.js" */
import { client } from "../net/client.js";
import { Refusal } from "../refusals.js";
import { dialog } from "../ui/dialogs.js";
import { html, toast } from "../ui/dom.js";
import { t } from "../ui/language.js";
import { choice } from "../ui/widgets.js";
import { settingsForm } from "./settings-form.js";
import { roundName } from "./wording.js";

/** @typedef {Omit<Direct, "type" | "code">} Ruling */
/** @typedef {{round: number, players: (string | null)[], wins: number[], live: boolean}} Undone */

/** @type {(tournament: Tournament, ruling: Ruling) => Promise<void>} */
export async function direct(tournament, ruling) {
  /** @type {Direct} */
  const request = { type: "direct", code: tournament.code, ...ruling };
  try {
    await client.askNow(request);
  } catch (error) {
    if (!(error instanceof Refusal && error.code === "needs_confirmation")) throw error;
    const lines = /** @type {Undone[]} */ (error.params.undoes).map(({ round, players, wins, live }) =>
      html(
        "li",
        `${roundName(tournament, round)}: ${players[0] ?? "–"} ${wins.join("–")} ${players[1] ?? "–"}`,
        live && [" ", t("(being played now, and will be stopped)")],
      ),
    );
    const body = [html("p", t("These matches will be undone:")), html("ul.points", lines)];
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
  const reason = html("input", { autocomplete: "off", required: needed });
  const logged = needed ? t("Reason, for the public log") : t("Reason, for the public log (optional)");
  const label = now().action === "strike" ? t("Reason, for the player and the organisers only") : logged;
  const body = html("div.stack", html("p", consequence), fields, html("label", label, reason));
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
  /** @type {Tournament} */
  const { standings } = await client.askNow({ type: "tournament", code: tournament.code });
  const names = standings.map((it) => it.name).sort((a, b) => a.localeCompare(b));
  if (action === "remove") {
    if (!names.length) return toast(t("Nobody has entered yet."));
    const ids = new Map(standings.map((it) => [it.name, it.player]));
    const options = names.map((name) => /** @type {[string, string]} */ ([ids.get(name), name]));
    const [label, select] = choice(t("Player"), [["", t("Choose…")], ...options]);
    return rule(tournament, () => ({ action, player: select.value }), words, label);
  }
  // An organiser need not be an entrant, so any name will do.
  const field = html("input", { list: "entrants", autocomplete: "off" });
  const known = html("datalist", { id: "entrants" }, ...names.map((value) => html("option", { value })));
  const label = html("label", t("Their name"), field, known);
  return rule(tournament, () => ({ action, player: field.value.trim() }), words, label);
}

/** @param {Tournament} tournament */
export function sendNotice(tournament) {
  const field = html("input", { autocomplete: "off", placeholder: t("Ten minutes for coffee") });
  const act = () => direct(tournament, { action: "notice", text: field.value });
  return dialog(t("A notice to everyone"), html("label", t("It is shown on every screen"), field), [t("Send")], {
    act,
  });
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
