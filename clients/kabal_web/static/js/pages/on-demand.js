// Pages that are fetched when they are first opened, so that the table does not wait for them.

/** @import { Page } from "./frame.js" */
import { mustUpgrade, upgrade } from "../net/upgrades.js";
import { Refusal } from "../refusals.js";
import { fetchRest } from "../ui/language.js";

/** @typedef {typeof import("../later.js")} Later */

/**
 * Null with no network, or if a newer server's file imports what this client lacks. Its words come first, since it
 * translates as it loads.
 * @type {() => Promise<Later | null>}
 */
export const fetchLater = () =>
  fetchRest()
    .then(() => import("../later.js"))
    .catch((error) => (error instanceof TypeError || error instanceof SyntaxError ? null : Promise.reject(error)));

/** @type {(name: Exclude<keyof Later, "glance">) => Page} */
export function onDemand(name) {
  /** @type {Page | null} */
  let page = null;
  return async (main, path, until, search) => {
    if (!page) {
      // A page from a newer server may not fit the client that is running.
      const [later, outdated] = await Promise.all([fetchLater(), mustUpgrade()]);
      if (outdated && !until.aborted) return upgrade();
      page = later?.[name] ?? null;
    }
    if (!page) throw Refusal.of("unreachable.not_answering");
    if (!until.aborted) await page(main, path, until, search);
  };
}
