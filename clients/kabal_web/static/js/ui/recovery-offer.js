// Offers a recovery code to a player who has finished a contest, and so has something to lose.

import { recall, remember } from "../net/storage.js";
/** @import { Run } from "../state/run.js" */
import { isPractice } from "../state/kinds.js";
import { hasRecoveryCode, makeRecoveryCode } from "./codes.js";
import { button, html } from "./dom.js";
import { t } from "./language.js";

const QUIET_MS = 7 * 86400000;

/** @type {Run | null} */
let askedAfter = null;
let needed = false;

/** @param {Run} run It has ended. The offer appears at a later redraw, once the server has said that it is needed. */
export function recoveryOffer(run) {
  if (isPractice(run.state.kind) || Date.now() < recall("recoveryOfferAfter", 0)) return false;
  if (run !== askedAfter) {
    [askedAfter, needed] = [run, false];
    hasRecoveryCode().then(
      (has) => (needed = !has),
      () => {},
    );
  }
  const make = () => makeRecoveryCode().then(() => (needed = false));
  const later = () => remember("recoveryOfferAfter", Date.now() + QUIET_MS);
  return (
    needed &&
    html(
      "div.row.offer",
      html("span.faint", t("If this browser forgets you, only a recovery code brings your results back.")),
      button(t("Get a recovery code"), make),
      button(t("Not now"), later),
    )
  );
}
