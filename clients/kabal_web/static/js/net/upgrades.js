// Keeps the client as new as the server, and a copy of it for when there is no network.

import { hasOwnMoves } from "../table/take-back.js";
import { pageLanguage } from "../ui/language.js";
import { client } from "./client.js";
import { recall, remember } from "./storage.js";

/** So that taking the copy does not slow the first table. */
const COPY_AFTER_MS = 3000;
/** A page that is being opened waits for the answer. */
const PATIENCE_MS = 3000;
const RETRY_MS = 60_000;
const version = document.querySelector('meta[name="version"]')?.getAttribute("content");
let stale = false;

async function checkVersion() {
  const served = await fetch("/version.json", { signal: AbortSignal.timeout(PATIENCE_MS) })
    .then((response) => response.json())
    .catch(() => null);
  // With no answer there is nothing to reload from.
  if (!served?.version) return false;
  stale = served.version !== version;
  // While a cluster is being upgraded, its nodes disagree, and a reload may bring the same version back.
  const last = recall("upgrade", { from: "", at: 0 });
  return stale && (last.from !== version || Math.abs(Date.now() - last.at) > RETRY_MS);
}

export function upgrade() {
  remember("upgrade", { from: version, at: Date.now() });
  location.reload();
}

function isInContest() {
  const { phase, contestRun, countdown, queued } = client.state;
  return Boolean(contestRun || countdown || queued || phase === "room");
}

/** Whether the page that is being opened should be opened by a reload. */
export const mustUpgrade = async () => (await checkVersion()) && !isInContest();

/** Whether a reload now would interrupt nothing: no game, no wait for one, no result on show and nothing being typed. */
function isIdle() {
  const { run } = client.state;
  if (isInContest()) return false;
  if (document.querySelector("dialog[open], .offline, main :is(input, textarea):not([readonly])")) return false;
  return !document.querySelector(".play") || Boolean(run && !run.finish && !hasOwnMoves(run.position));
}

async function reloadIfIdle() {
  if ((await checkVersion()) && isIdle()) upgrade();
}

/** For when a page has just been drawn. */
export async function upgradeUnlessAtTheTable() {
  if (stale && (await mustUpgrade()) && !document.querySelector(".play")) upgrade();
}

function keepCopy() {
  const address = { createScriptURL: () => `/service-worker.js?language=${pageLanguage}` };
  // The Content-Security-Policy takes a script's address only from a policy.
  const policy = /** @type {any} */ (window).trustedTypes?.createPolicy("service-worker", address) ?? address;
  // There are no workers on a plain-HTTP page, and private windows may refuse them.
  navigator.serviceWorker?.register(policy.createScriptURL("")).catch(() => {});
}

export function followUpgrades() {
  client.listen(({ type }) => {
    // A new deal is the pause between two games.
    if (type === "welcome" || (type === "run" && stale)) reloadIfIdle();
  });
  document.addEventListener("visibilitychange", () => document.hidden || reloadIfIdle());
  setTimeout(keepCopy, COPY_AFTER_MS);
}
