// The switch between languages, and the words that stand in index.html.

import { remember } from "../net/storage.js";
import { Refusal } from "../refusals.js";
import { html } from "./dom.js";
import { pageLanguage, t } from "./language.js";

const root = document.documentElement;

/** @param {string} code */
function ownName(code) {
  const name = new Intl.DisplayNames(code, { type: "language" }).of(code) ?? code;
  return name[0].toLocaleUpperCase(code) + name.slice(1);
}

/** @param {HTMLSelectElement} select */
async function choose(select) {
  const code = select.value;
  const fetched = code === "en" || (await fetch(`/words/${code}.json`).catch(() => null))?.ok;
  if (!fetched) {
    select.value = pageLanguage;
    throw Refusal.of("unreachable.offline");
  }
  remember("language", code);
  // Modules translate their labels as they load. A game is kept, as on any reload.
  location.reload();
}

/** With a line that says who or what made the translation. */
export function languageChoice() {
  const codes = new Set(["en", ...(root.dataset.languages?.match(/(?<==)\S+/g) ?? [])]);
  const options = [...codes].map((code) =>
    html("option", { value: code, lang: code, selected: code === pageLanguage }, ownName(code)),
  );
  const credits = t("translator-credits");
  return html(
    "div.language-choice",
    html("label", t("Language"), html("select", { change: (event) => choose(event.target) }, options)),
    credits !== "translator-credits" && html("p.faint.note", credits),
  );
}

export function translateFrame() {
  root.lang = pageLanguage;
  for (const element of document.querySelectorAll("[data-words]")) element.textContent = t(element.textContent ?? "");
  for (const element of document.querySelectorAll("[aria-label]")) element.ariaLabel = t(element.ariaLabel ?? "");
  const manifest = document.querySelector("link[rel=manifest]");
  if (pageLanguage !== "en") manifest?.setAttribute("href", `/words/${pageLanguage}.webmanifest`);
  root.classList.remove("untranslated");
}
