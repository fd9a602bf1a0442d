// Moves and verdicts, as a review says them.

/** @import { Review } from "protocol" */
import { t } from "../ui/language.js";

/** @type {Record<string, string>} The selector keeps a phone from drawing them as emoji. */
const SUIT_SIGNS = { C: "♣\ufe0e", D: "♦\ufe0e", H: "♥\ufe0e", S: "♠\ufe0e" };

/** @param {string} move */
export function moveName(move) {
  if (move === "deal") return t("Deal from the stock");
  if (move === "undo") return t("Undo");
  if (move === "restart") return t("Restart");
  const [card, target] = [move[0].replace("T", "10") + SUIT_SIGNS[move[1]], move.slice(3)];
  if (target === "f") return t("{card} to its foundation", { card });
  return target[0] === "c"
    ? t("{card} to a free cell", { card })
    : t("{card} to column {column}", { card, column: target });
}

/** @type {(review: Review, position: number) => string} */
export const verdictAt = ({ stretches }, position) =>
  stretches.find((it) => it.first <= position && position <= it.last)?.verdict ?? "unknown";

/** @param {string} verdict */
export const verdictName = (verdict) =>
  verdict === "winnable" ? t("Winnable") : verdict === "lost" ? t("Cannot be won") : t("The solver cannot tell");
