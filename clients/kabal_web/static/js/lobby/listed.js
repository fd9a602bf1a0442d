// The player's choice to be named in the lobby while they are on other pages too.

import { client } from "../net/client.js";
import { html } from "../ui/dom.js";
import { t } from "../ui/language.js";

/** @param {boolean} listed As it stands. */
export function listedChoice(listed) {
  /** @type {HTMLInputElement} */
  const box = html("input", { type: "checkbox", checked: listed, change });

  async function change() {
    const wanted = box.checked;
    await client.askNow({ type: "be_listed", listed: wanted }).catch((refusal) => {
      box.checked = !wanted;
      throw refusal;
    });
  }

  return html("label.tick", box, t("Name me in the lobby whenever I am online"));
}
