// Pages that are fetched when they are first opened, so that the table does not wait for them.

/** @import { Page } from "./frame.js" */
import { mustUpgrade, upgrade } from "../net/upgrades.js";
import { Refusal } from "../refusals.js";

/** @type {(fetchPage: () => Promise<Page>) => Page} */
export function onDemand(fetchPage) {
  /** @type {Page | null} */
  let page = null;
  return async (main, path, until, search) => {
    if (!page) {
      // A page from a newer server may not fit the client that is running.
      const [fetched, outdated] = await Promise.all([fetchPage().catch(unlessUnreachable), mustUpgrade()]);
      if (outdated && !until.aborted) return upgrade();
      page = fetched;
    }
    if (!page) throw Refusal.of("unreachable.not_answering");
    if (!until.aborted) await page(main, path, until, search);
  };
}

/** @param {unknown} error */
const unlessUnreachable = (error) => (error instanceof TypeError ? null : Promise.reject(error));
