// One run under review: its replay beside its move times, its evidence, and what can be done about it.

/** @import { RunReview, Sign } from "protocol" */
/** @import { Page } from "../pages/frame.js" */
import { client } from "../net/client.js";
import { drawAgain, drawPage } from "../pages/frame.js";
import { replayedRun } from "../table/replayed-run.js";
import { rule } from "../tournaments/rulings.js";
import { button, fill, html } from "../ui/dom.js";
import { nameTag } from "../ui/standings.js";
import { panel } from "../ui/widgets.js";
import { badge, caseText, dismissButton, entries, logList, runText } from "./lists.js";
import { gapsOf, moveChart } from "./move-chart.js";
import { moderate } from "./questions.js";

const LONGEST_PAUSE_MS = 2000;
const TWO_COLUMNS_PX = 860;

/** @type {Page} */
export async function runView(main, [, , id], until) {
  /** @type {RunReview} */
  const review = await client.ask({ type: "run_review", run: id });
  const { run, evidence, may_moderate, tournament } = review;
  const replay = review.closed ? await replayedRun(run.run, until) : null;
  const width = main.clientWidth < TWO_COLUMNS_PX ? main.clientWidth - 60 : Math.min(main.clientWidth, 1216) / 2 - 64;
  const times = timeline(review, width, (move) => replay?.showMove(move), until);
  const asOrganiser = review.may_direct && !may_moderate;
  const queue = asOrganiser ? `#/moderation?tournament=${tournament}` : "#/moderation";
  const waiting = "This contest is still being played, so its cards stay hidden. The replay opens when it closes.";
  drawPage(
    main,
    until,
    html("span", {}, "A run by ", nameTag(run)),
    [
      html(
        "nav",
        { class: "links", "aria-label": "Related pages" },
        html("a", { href: queue }, "The queue"),
        html("a", { href: `#/${asOrganiser ? "" : "moderation/"}player/${run.player}` }, "The player"),
        tournament && html("a", { href: `#/tournament/${tournament}` }, "The tournament"),
        review.closed && html("a", { href: `#/replay/${run.contest}?player=${run.player}` }, "The whole contest"),
      ),
      html("div", {}, runText(run), run.reason && html("p", { class: "loss" }, run.reason)),
      html(
        "div",
        { class: "review" },
        html("div", { class: "replays" }, replay?.element ?? html("p", { class: "empty" }, waiting)),
        panel("Time taken by each move", times.parts),
        panel("Evidence", signList(evidence?.signs ?? [], times.seek)),
        panel(
          "Decision",
          review.cases.length > 0 &&
            entries(
              review.cases.map((it) => [caseText(it), may_moderate && dismissButton(it)]),
              "",
            ),
          may_moderate && moderatorsButtons(review),
          review.may_direct && organisersButtons(review),
          !may_moderate && !review.may_direct && html("p", {}, "This run is your own, so someone else must decide."),
          review.log.length > 0 && logList(review.log, { linked: false }),
        ),
      ),
    ],
    "wide",
  );
  times.seek(0);
}

/**
 * @param {RunReview} review
 * @param {number} width
 * @param {(move: number) => void} show
 * @param {AbortSignal} until
 */
function timeline({ move_ms, evidence, closed }, width, show, until) {
  const gaps = gapsOf(move_ms);
  if (!gaps.length) return { parts: [html("p", { class: "faint" }, "No move was made.")], seek: show };
  let [now, timer] = [0, 0];
  const chart = moveChart(gaps, evidence?.signs ?? [], width, stopAt);
  const caption = html("p", { class: "faint" });
  /** @type {HTMLInputElement} */
  const slider = html("input", {
    type: "range",
    max: gaps.length,
    value: 0,
    "aria-label": "Move",
    input: () => stopAt(slider.valueAsNumber),
  });
  const toggle = button("Play", () => (timer ? stopAt(now) : playFrom(now % gaps.length)));
  const steps = [button("Back", () => stopAt(now - 1)), button("Next", () => stopAt(now + 1))];
  for (const step of steps) step.dataset.repeats = "";

  /** @param {number} move */
  function seek(move) {
    now = Math.max(0, Math.min(gaps.length, move));
    slider.value = String(now);
    const took = `Move ${now} of ${gaps.length} took ${(gaps[now - 1] / 1000).toFixed(3)} s.`;
    slider.ariaValueText = caption.textContent = now ? took : "The cards as they were dealt.";
    chart.pointAt(now);
    show(now);
  }
  /** @param {number} move */
  function stopAt(move) {
    clearTimeout(timer);
    timer = 0;
    fill(toggle, "Play");
    seek(move);
  }
  /** @param {number} move It goes at the run's own pace, but for long pauses. */
  function playFrom(move) {
    if (move === gaps.length) return stopAt(move);
    seek(move);
    fill(toggle, "Pause");
    timer = setTimeout(playFrom, Math.min(gaps[move], LONGEST_PAUSE_MS), move + 1);
  }
  until.addEventListener("abort", () => clearTimeout(timer));
  return {
    parts: [chart.element, slider, caption, html("div", { class: "row" }, closed && toggle, steps)],
    seek: stopAt,
  };
}

/** @type {(signs: Sign[], seek: (move: number) => void) => HTMLElement} */
const signList = (signs, seek) =>
  entries(
    signs.map(({ strength, sentence, moves }) => [
      html("p", {}, strength !== "none" && [badge(strength, strength === "strong" ? "loss" : ""), " "], sentence),
      moves && strength !== "none" && button(`Go to move ${moves[0]}`, () => seek(moves[0])),
    ]),
    "There is no evidence about this run.",
  );

/** @param {RunReview} review */
function moderatorsButtons({ run: { run, name, status } }) {
  const release = status === "ok" ? "Let it stand" : "Release";
  const counts = "It counts on the boards and in the ratings, and leaves the queue. The player can read your reason.";
  const struck =
    "It leaves the boards and comes last in its contest. A rival whom it beat gets their rating back. " +
    "Anyone can read your reason.";
  return html(
    "div",
    { class: "row" },
    button(release, () => moderate(() => ({ action: "release", run }), [`Let ${name}'s run count?`, counts, release])),
    status !== "struck" &&
      button("Strike", () => moderate(() => ({ action: "strike", run }), [`Strike ${name}'s run?`, struck, "Strike"])),
  );
}

/** @param {RunReview} review */
function organisersButtons({ run: { run, name, status }, tournament: code, counts_in_tournament: counts }) {
  /** @type {(action: "strike" | "restore", label: string, consequence: string) => HTMLElement} */
  const ruling = (action, label, consequence) =>
    button(`${label} in the tournament`, async () => {
      const tournament = await client.askNow({ type: "tournament", code: code ?? "" });
      const words = `${consequence} The server's own boards do not change.`;
      if (await rule(tournament, { action, run }, [`${label} ${name}'s run?`, words, label])) drawAgain();
    });
  return [
    html("p", {}, `It ${counts ? "counts" : "does not count"} in your tournament.`),
    html(
      "div",
      { class: "row" },
      !counts && status !== "struck" && ruling("restore", "Restore", "It will count as it was played."),
      (counts || status === "held") && ruling("strike", "Strike", "It will score nothing."),
    ),
  ];
}
