// What a ruling on a run would do to its tournament, which whoever rules is shown first.

import { client } from "../net/client.js";
/** @import { GetRulingEffect, TableEffect, UndoneMatch } from "protocol" */
import { scoreLine } from "../tournaments/wording.js";
import { html } from "../ui/dom.js";
import { t } from "../ui/language.js";
import { keyedText } from "../ui/server-words.js";
import { list } from "../ui/widgets.js";

/** @param {Omit<GetRulingEffect, "type">} ruling */
export async function foresee(ruling) {
  const { table } = await client.askNow({ type: "ruling_effect", ...ruling });
  return table;
}

/** @param {TableEffect} effect */
export const effectText = ({ key, params, text }) => keyedText(key, params, text);

/** @param {UndoneMatch} it */
const matchText = (it) => [it.live ? t("{match}, which is being played now", { match: scoreLine(it) }) : scoreLine(it)];

/** @param {TableEffect | null} effect */
export function effectNotes(effect) {
  if (!effect) return [];
  const { undoes, dethrones } = effect;
  return [
    html("p", effectText(effect)),
    undoes.length > 0 && html("p.loss", t("These matches will be undone:")),
    undoes.length > 0 && list("ul.points", undoes, matchText),
    dethrones.length > 0 && html("p.loss", t("It takes the title from {names}.", { names: dethrones.join(", ") })),
  ];
}
