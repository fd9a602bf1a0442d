// The dialogs in which someone says why: a ruling, an appeal or a report.

/** @import { Moderate, Moderated } from "protocol" */
/** @import { Child } from "../ui/dom.js" */
import { client } from "../net/client.js";
import { drawAgain } from "../pages/frame.js";
import { dialog } from "../ui/dialogs.js";
import { fill, html, toast } from "../ui/dom.js";
import { t } from "../ui/language.js";
import { keyedText } from "../ui/server-words.js";
import { effectNotes, effectText, foresee } from "./table-effect.js";

/** @typedef {Omit<Moderate, "type" | "reason">} Order */

const MOST_CHARACTERS = 500;

/**
 * Resolves with whether it was sent. A refusal is shown in the dialog, which keeps what was typed.
 * @param {[string, string, string]} words The question, what follows from it, and the label of the button.
 * @param {string} label Of the field.
 * @param {(text: string) => Promise<unknown>} send
 * @param {Child} [fields]
 */
export async function askWhy([question, consequence, yes], label, send, fields) {
  const text = html("textarea", { rows: 3, maxlength: MOST_CHARACTERS });
  const body = html("div.stack", html("p", consequence), fields, html("label", label, text));
  return (await dialog(question, body, [yes], { act: () => send(text.value.trim()) })) === yes;
}

/**
 * @param {Order | (() => Order)} given A function is called when the button is pressed.
 * @param {[string, string, string]} words
 * @param {Child} [fields]
 */
export async function moderate(given, words, fields) {
  const order = typeof given === "function" ? given : () => given;
  const { action, run, number } = order();
  const look = async () =>
    action === "release" || action === "strike" || action === "reverse" ? foresee({ action, run, number }) : null;
  let shown = await look();
  const notes = html("div.stack", { "aria-live": "polite" }, effectNotes(shown));
  /** @type {Moderated | undefined} */
  let outcome;
  /** @param {string} reason */
  async function send(reason) {
    // Play goes on while a reason is typed, and only what has been shown may be undone.
    const [agreed, now] = [shown, await look()];
    shown = now;
    fill(notes, effectNotes(now));
    const confirm = Boolean(now?.undoes.length) && JSON.stringify(now?.undoes) === JSON.stringify(agreed?.undoes);
    outcome = await client.askNow({ type: "moderate", ...order(), reason, confirm });
  }
  await askWhy(words, action === "invite" ? t("Whom it is for") : t("Reason"), send, shown ? notes : fields);
  if (!outcome) return;
  const { line } = outcome;
  const done = line ? keyedText(line.key, line.params, line.summary) : t("That had been done already.");
  toast(outcome.table ? `${done} ${effectText(outcome.table)}` : done);
  drawAgain();
}
