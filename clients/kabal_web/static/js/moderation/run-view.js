// One run under review: its replay beside its move times, its evidence, and what can be done about it.

/** @import { RunReview, Sign } from "protocol" */
/** @import { Page } from "../pages/frame.js" */
import { client } from "../net/client.js";
import { drawAgain, drawPage } from "../pages/frame.js";
import { replayedRun } from "../table/replayed-run.js";
import { rule } from "../tournaments/rulings.js";
import { button, fill, html } from "../ui/dom.js";
import { language, t, tc, tx } from "../ui/language.js";
import { keyedText, reasonText } from "../ui/server-words.js";
import { nameTag } from "../ui/standings.js";
import { panel, slider } from "../ui/widgets.js";
import { badge, caseText, dismissButton, entries, holdEnd, logList, runText } from "./lists.js";
import { gapsOf, moveChart } from "./move-chart.js";
import { moderate } from "./questions.js";
import { effectNotes, foresee } from "./table-effect.js";

const LONGEST_PAUSE_MS = 2000;
const TWO_COLUMNS_PX = 860;

/** @type {Page} */
export async function runView(main, [, , id], until) {
  const review = await client.ask({ type: "run_review", run: id });
  const { run, evidence, may_moderate, tournament } = review;
  const replay = review.closed ? await replayedRun(run.run, until) : null;
  const width = main.clientWidth < TWO_COLUMNS_PX ? main.clientWidth - 60 : Math.min(main.clientWidth, 1216) / 2 - 64;
  const times = timeline(review, width, (move) => replay?.showMove(move), until);
  const asOrganiser = review.may_direct && !may_moderate;
  const queue = asOrganiser ? `#/moderation?tournament=${tournament}` : "#/moderation";
  const waiting = t("This contest is still being played, so its cards stay hidden. The replay opens when it closes.");
  const heading = html("span", tx("A run by {name}", { name: nameTag(run) }));
  drawPage(main, until, { heading, kind: "wide" }, [
    html(
      "nav.links",
      { "aria-label": t("Related pages") },
      html("a", { href: queue }, t("The queue")),
      html("a", { href: `#/${asOrganiser ? "" : "moderation/"}player/${run.player}` }, t("The player")),
      tournament && html("a", { href: `#/tournament/${tournament}` }, t("The tournament")),
      review.closed && html("a", { href: `#/replay/${run.contest}?player=${run.player}` }, t("The whole contest")),
    ),
    html("div", runText(run), run.reason && html("p.loss", reasonText(run)), holdEnd(run.status, review.hold_ends)),
    html(
      "div.review",
      html("div.replays", replay?.element ?? html("p.empty", waiting)),
      panel(t("Time taken by each move"), times.parts),
      panel(t("Evidence"), signList(evidence?.signs ?? [], times.seek)),
      panel(
        t("Decision"),
        review.cases.length > 0 && entries(review.cases, "", (it) => [caseText(it), may_moderate && dismissButton(it)]),
        may_moderate && moderatorsButtons(review),
        review.may_direct && organisersButtons(review),
        !may_moderate && !review.may_direct && html("p", t("This run is your own, so someone else must decide.")),
        review.log.length > 0 && logList(review.log, { linked: false }),
      ),
    ),
  ]);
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
  if (!gaps.length) return { parts: [html("p.faint", t("No move was made."))], seek: show };
  let [now, timer] = [0, 0];
  const chart = moveChart(gaps, evidence?.signs ?? [], width, stopAt);
  const caption = html("p.faint");
  const position = slider(tc("noun", "Move"), gaps.length, stopAt);
  const toggle = button(tc("a replay", "Play"), () => (timer ? stopAt(now) : playFrom(now % gaps.length)));
  const steps = [button(t("Back"), () => stopAt(now - 1)), button(t("Next"), () => stopAt(now + 1))];
  for (const step of steps) step.dataset.repeats = "";

  /** @param {number} move */
  function seek(move) {
    now = Math.max(0, Math.min(gaps.length, move));
    position.value = String(now);
    const took = t("Move {move} of {moves} took {seconds} s.", {
      move: now,
      moves: gaps.length,
      seconds: (gaps[now - 1] / 1000).toLocaleString(language, { minimumFractionDigits: 3 }),
    });
    position.ariaValueText = caption.textContent = now ? took : t("The cards as they were dealt.");
    chart.pointAt(now);
    show(now);
  }
  /** @param {number} move */
  function stopAt(move) {
    clearTimeout(timer);
    timer = 0;
    fill(toggle, tc("a replay", "Play"));
    seek(move);
  }
  /** @param {number} move It goes at the run's own pace, but for long pauses. */
  function playFrom(move) {
    if (move === gaps.length) return stopAt(move);
    seek(move);
    fill(toggle, t("Pause"));
    timer = setTimeout(playFrom, Math.min(gaps[move], LONGEST_PAUSE_MS), move + 1);
  }
  until.addEventListener("abort", () => clearTimeout(timer));
  return {
    parts: [chart.element, position, caption, html("div.row", closed && toggle, steps)],
    seek: stopAt,
  };
}

/** @type {(signs: Sign[], seek: (move: number) => void) => HTMLElement} */
const signList = (signs, seek) =>
  entries(signs, t("There is no evidence about this run."), ({ strength, key, params, sentence, moves }) => [
    html(
      "p",
      strength !== "none" && [strength === "strong" ? badge(t("strong"), "loss") : badge(t("weak")), " "],
      keyedText(key, params, sentence),
    ),
    moves && strength !== "none" && button(t("Go to move {move}", { move: moves[0] }), () => seek(moves[0])),
  ]);

/** @param {RunReview} review */
function moderatorsButtons({ run: { run, name, status } }) {
  const release = status === "ok" ? t("Let it stand") : t("Release");
  const counts = t(
    "It counts on the boards and in the ratings, and leaves the queue. The player can read your reason.",
  );
  const struck = t(
    "It leaves the boards and comes last in its contest. A rival whom it beat gets their rating back. The player can read your reason.",
  );
  return html(
    "div.row",
    button(release, () =>
      moderate({ action: "release", run }, [t("Let {name}'s run count?", { name }), counts, release]),
    ),
    status !== "struck" &&
      button(t("Strike"), () =>
        moderate({ action: "strike", run }, [t("Strike {name}'s run?", { name }), struck, t("Strike")]),
      ),
  );
}

/** @param {RunReview} review */
function organisersButtons({ run: { run, name, status }, tournament: code, counts_in_tournament: counts }) {
  /** @type {(action: "strike" | "restore", title: string, words: [string, string, string]) => HTMLElement} */
  const ruling = (action, title, [question, consequence, label]) =>
    button(title, async () => {
      const tournament = await client.askNow({ type: "tournament", code: code ?? "" });
      const effect = await foresee({ action: action === "strike" ? action : "release", run, as_organiser: true });
      const boards = t("The server's own boards do not change.");
      const words = effect?.effect === "follows" ? `${consequence} ${boards}` : boards;
      if (await rule(tournament, { action, run }, [question, words, label], effectNotes(effect))) drawAgain();
    });
  return [
    html("p", counts ? t("It counts in your tournament.") : t("It does not count in your tournament.")),
    html(
      "div.row",
      !counts &&
        status !== "struck" &&
        ruling("restore", t("Restore in the tournament"), [
          t("Restore {name}'s run?", { name }),
          t("It will count as it was played."),
          t("Restore"),
        ]),
      (counts || status === "held") &&
        ruling("strike", t("Strike in the tournament"), [
          t("Strike {name}'s run?", { name }),
          t("It will score nothing."),
          t("Strike"),
        ]),
    ),
  ];
}
