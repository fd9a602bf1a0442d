import { Refusal } from "../refusals.js";

/**
 * For code that is fetched only when it is needed. Not reaching the server is a refusal, not a fault.
 * @template Module
 * @param {() => Promise<Module>} importing
 */
export const load = (importing) =>
  importing().catch((error) =>
    Promise.reject(error instanceof TypeError ? Refusal.of("unreachable.not_answering") : error),
  );
