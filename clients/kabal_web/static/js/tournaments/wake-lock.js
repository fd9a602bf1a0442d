// Keeps a screen from going to sleep. A sleeping phone loses its connection, and with it the next round.

/** @import { Tournament } from "protocol" */
import { html } from "../ui/dom.js";
import { t } from "../ui/language.js";
import { expectsToPlay } from "./store.js";

/** @type {Promise<WakeLockSentinel | null> | null} */
let lock = null;
let refused = false;

/** @param {boolean} wanted It is to be called again and again, since a page that is hidden loses its lock. */
export function keepAwake(wanted) {
  if (!navigator.wakeLock) return;
  if (wanted && !document.hidden) lock ??= request();
  else if (lock) {
    lock.then((it) => it?.release());
    [lock, refused] = [null, false];
  }
}

/** A phone that is saving its battery says no. */
const request = () =>
  navigator.wakeLock.request().catch(() => {
    refused = true;
    return null;
  });

// Timers may stand still while the page is hidden.
document.addEventListener("visibilitychange", () => keepAwake(false));

/** Browsers give a wake lock only to a page that came by HTTPS. */
export const maySleep = () => !navigator.wakeLock || refused;

/** @param {Tournament} tournament */
export const sleepWarning = (tournament) =>
  maySleep() &&
  expectsToPlay(tournament) &&
  html("p.sleep-warning", t("This page cannot keep your screen on. If it sleeps, you miss your turn."));
