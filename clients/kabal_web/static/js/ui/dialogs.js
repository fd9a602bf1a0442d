// Questions laid over the page. Each has a way out, and shows its own errors.

/** @import { Child } from "./dom.js" */
import { button, html } from "./dom.js";
import { t } from "./language.js";

/**
 * Resolves with the label of the button that was pressed, or "" if the dialog was dismissed.
 * @param {string} heading
 * @param {Child} body
 * @param {string[]} labels The last is the usual answer.
 * @param {object} [options]
 * @param {string} [options.dismiss] The label of the way out. It comes first, so that a stray Space or Enter takes it.
 * @param {(label: string) => unknown} [options.act] The dialog stays open until this is done, or if it is refused.
 * @returns {Promise<string>}
 */
export function dialog(heading, body, labels, { dismiss = t("Cancel"), act } = {}) {
  let acting = false;
  /** @param {string} label */
  async function answer(label) {
    if (acting) return;
    acting = true;
    try {
      await act?.(label);
      box.close(label);
    } finally {
      acting = false;
    }
  }
  const buttons = labels.map((label) => button(label, () => answer(label), label === labels.at(-1) ? "primary" : ""));
  /** @type {HTMLDialogElement} */
  const box = html(
    "dialog",
    { "aria-label": heading },
    html("h2", heading),
    body,
    html("p.message", { role: "alert" }),
    html(
      "div.row.end",
      button(dismiss, () => box.close()),
      buttons,
    ),
  );
  // With one answer, Enter in a field gives it, as in a form.
  box.addEventListener("keydown", ({ key, target, isComposing }) => {
    const inField = target instanceof HTMLInputElement && !target.form && !target.readOnly;
    if (key === "Enter" && inField && !isComposing && buttons.length === 1) buttons[0].click();
  });
  document.body.append(box);
  box.showModal();
  const closed = new AbortController();
  addEventListener("hashchange", () => box.close(), { signal: closed.signal });
  return new Promise((resolve) => {
    box.addEventListener("close", () => {
      closed.abort();
      box.remove();
      resolve(box.returnValue);
    });
  });
}

/**
 * Asks before something that cannot be undone.
 * @type {(question: string, consequence: string, yes: string, no?: string) => Promise<boolean>}
 */
export const confirmed = async (question, consequence, yes, no) =>
  (await dialog(question, consequence && html("p", consequence), [yes], { dismiss: no })) === yes;

export function closeDialogs() {
  for (const box of document.querySelectorAll("dialog")) box.close();
}
