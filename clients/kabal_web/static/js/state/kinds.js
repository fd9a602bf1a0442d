/** @param {string | null | undefined} kind Whether a run of that kind counts for nothing, and gives way to any other. */
export const isPractice = (kind) => kind === "practice" || kind === "ghost";

/** @param {string | null | undefined} kind Of a live run, if there is one. */
export const isContest = (kind) => Boolean(kind) && !isPractice(kind);
