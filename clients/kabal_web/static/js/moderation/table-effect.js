// What a ruling on a run would do to its tournament, which whoever rules is shown first.

/** @import { GetRulingEffect, RulingEffect, TableEffect, UndoneMatch } from "protocol" */
import { client } from "../net/client.js";
import { html } from "../ui/dom.js";
import { t } from "../ui/language.js";
import { keyedText } from "../ui/server-words.js";

/** @param {Omit<GetRulingEffect, "type">} ruling */
export async function foresee(ruling) {
  /** @type {RulingEffect} */
  const { table } = await client.askNow({ type: "ruling_effect", ...ruling });
  return table;
}

/** @param {TableEffect} effect */
export const effectText = ({ key, params, text }) => keyedText(key, params, text);

/** @param {UndoneMatch} match */
function matchText({ players, wins, live }) {
  const match = `${players[0] ?? "–"} ${wins.join("–")} ${players[1] ?? "–"}`;
  return live ? t("{match}, which is being played now", { match }) : match;
}

/** @param {TableEffect | null} effect */
export function effectNotes(effect) {
  if (!effect) return [];
  const { undoes, dethrones } = effect;
  return [
    html("p", {}, effectText(effect)),
    undoes.length > 0 && html("p", { class: "loss" }, t("These matches will be undone:")),
    undoes.length > 0 &&
      html(
        "ul",
        { class: "points" },
        undoes.map((match) => html("li", {}, matchText(match))),
      ),
    dethrones.length > 0 &&
      html("p", { class: "loss" }, t("It takes the title from {names}.", { names: dethrones.join(", ") })),
  ];
}
