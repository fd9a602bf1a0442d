// The dialogs in which someone says why: a ruling, an appeal or a report.

/** @import { Moderate, Moderated } from "protocol" */
/** @import { Child } from "../ui/dom.js" */
import { client } from "../net/client.js";
import { drawAgain } from "../pages/frame.js";
import { dialog } from "../ui/dialogs.js";
import { html, toast } from "../ui/dom.js";
import { t } from "../ui/language.js";
import { fromServer } from "../ui/server-words.js";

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
  const body = html("div", { class: "stack" }, html("p", {}, consequence), fields, html("label", {}, label, text));
  return (await dialog(question, body, [yes], { act: () => send(text.value.trim()) })) === yes;
}

/**
 * @param {() => Omit<Moderate, "type" | "reason">} order Asked for when the button is pressed.
 * @param {[string, string, string]} words
 * @param {Child} [fields]
 */
export async function moderate(order, words, fields) {
  /** @type {Moderated | undefined} */
  let outcome;
  /** @param {string} reason */
  const send = async (reason) => (outcome = await client.askNow({ type: "moderate", ...order(), reason }));
  await askWhy(words, order().action === "invite" ? t("Whom it is for") : t("Reason"), send, fields);
  if (!outcome) return;
  toast(outcome.line ? fromServer(outcome.line.summary) : t("That had been done already."));
  drawAgain();
}
