// Challenges by name: the one that awaits the player's answer or their rival's, and how each ends.

/** @import { DuelOffer } from "protocol" */
/** @import { Child } from "../ui/dom.js" */
import { client } from "../net/client.js";
import { begin } from "../table/new-game.js";
import { button, html, toast } from "../ui/dom.js";
import { t, tx } from "../ui/language.js";
import { nameTag } from "../ui/standings.js";
import { titleOf } from "../ui/wording.js";
import { recordInWords, recordOf } from "./rival-record.js";

/** @param {DuelOffer} offer */
const accept = ({ offer }) => begin({ type: "accept_duel", offer });

/** @param {DuelOffer} offer */
const decline = ({ offer }) => client.askNow({ type: "decline_duel", offer });

/** @type {(words: Child, detail: string, buttons: HTMLElement[]) => Child[]} */
const line = (words, detail, buttons) => [
  html("span.about", html("span", words), " ", detail && html("small", detail)),
  " ",
  html("span.answers", buttons),
];

/** @returns {Child[]} Nothing in the middle of a contest. */
export function offerLine() {
  const [received] = client.state.offersToShow;
  const { sent } = client.state.lobby;
  if (received) {
    const { challenger, game } = received;
    const words = tx("{name} challenges you at {game}", { name: nameTag(challenger), game: titleOf(game) });
    return line(words, recordInWords(recordOf(challenger.id, game)), [
      button(t("Accept"), () => accept(received), "primary"),
      button(t("Decline"), () => decline(received)),
    ]);
  }
  if (!sent || !client.state.free) return [];
  const words = tx("Waiting for {name} to answer…", { name: nameTag(sent.rival) });
  return line(words, recordInWords(recordOf(sent.rival.id, sent.game)), [button(t("Withdraw"), () => decline(sent))]);
}

export function announceEndedOffers() {
  let before = /** @type {DuelOffer | null} */ (null);
  client.listen((notice) => {
    const { lobby, free } = client.state;
    const ended = before && !lobby.sent && lobby.lastSent;
    before = lobby.sent;
    if (!ended || !free) return;
    const name = ended.rival.name;
    if (ended.state === "declined") toast(t("{name} has declined your challenge.", { name }));
    if (ended.state === "expired") toast(t("{name} did not answer your challenge.", { name }));
    // An answer to a request is the player's own doing.
    if (ended.state === "cancelled" && notice.type === "duel" && !notice.id)
      toast(t("Your challenge to {name} is off.", { name }));
  });
}
