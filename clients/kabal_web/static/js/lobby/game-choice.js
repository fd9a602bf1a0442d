import { games } from "../net/api.js";
import { chosenGame } from "../table/new-game.js";
import { t } from "../ui/language.js";
import { choice } from "../ui/widgets.js";

/** A labelled list of the games, and the list itself. */
export const gameChoice = (chosen = chosenGame()) =>
  choice(
    t("Game"),
    [...games.values()].map((it) => [it.id, it.title]),
    chosen,
  );
