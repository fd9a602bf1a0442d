// The tabs of a tournament's page. Those that need more than its message fetch it, and again when it changes.

/** @import { Ruling, TableRow, Tournament, TournamentLog, TournamentRun, TournamentRuns } from "protocol" */
/** @import { Child } from "../ui/dom.js" */
import { pagesOf, query } from "../net/api.js";
import { client } from "../net/client.js";
import { Refusal } from "../refusals.js";
import { button, html } from "../ui/dom.js";
import { t, tc } from "../ui/language.js";
import { choice } from "../ui/widgets.js";
import { moment } from "../ui/wording.js";
import { managePanels } from "./organiser.js";
import { roundRulings, runLists } from "./runs.js";
import { invitePanel, sharePanels, termsPanel } from "./sharing.js";
import { bracketView, pointsTable } from "./standings.js";
import { hasSeries, roundName, rulingText, wasPlayed } from "./wording.js";

const REFETCH_MS = 2000;
const RUNS_AT_A_TIME = 60;

/**
 * Gives what was last fetched for `subject`, and fetches again, not too often, once `version` has changed.
 * @template T
 * @param {() => void} redraw
 * @returns {(subject: string, version: unknown, load: () => Promise<T>) => T | null}
 */
function refetching(redraw) {
  /** @type {{subject: string, version: unknown, value: T | null, busy: boolean}} */
  let held = { subject: "", version: null, value: null, busy: false };
  return (subject, version, load) => {
    if (held.subject !== subject) held = { subject, version: null, value: null, busy: false };
    const mine = held;
    async function refresh() {
      mine.busy = true;
      try {
        [mine.value, mine.version] = [await load(), version];
        redraw();
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
      }
      setTimeout(() => {
        mine.busy = false;
        redraw();
      }, REFETCH_MS);
    }
    if (!mine.busy && mine.version !== version) refresh();
    return mine.value;
  };
}

/** @param {string} code */
async function wholeLog(code) {
  /** @type {TournamentLog[]} */
  const pages = await pagesOf((after) => query("tournament_log", { code, after }));
  return pages.flatMap((it) => it.rulings);
}

/** @type {(which: Record<string, string>, wanted: number) => Promise<TournamentRun[]>} More than `wanted`, or all. */
async function runsOf(which, wanted) {
  const enough = (/** @type {TournamentRuns[]} */ pages) => pages.flatMap((it) => it.runs).length > wanted;
  return (await pagesOf((after) => query("tournament_runs", { ...which, after }), enough)).flatMap((it) => it.runs);
}

/** @type {(tournament: Tournament, rows: TableRow[]) => string[]} What a reader could not tell from the figures. */
function tableNotes(tournament, rows) {
  const { settings, bracket, rounds } = tournament;
  const placed = rows.filter((it) => it.rank);
  const tied = placed.some(
    (it, index) => it.points === placed[index + 1]?.points && it.rank !== placed[index + 1].rank,
  );
  const drawn = settings.format === "cup" && bracket.length > 0;
  return [
    drawn && t("The knockout decides the first places. The points are from the series."),
    !drawn &&
      tied &&
      hasSeries(settings) &&
      t("Equal points are split by deals won, and then by the time over those wins."),
    rows.some((it) => it.cut) && t("A tie at the cut is split by cards home over all rounds, and then by lot."),
    ...rounds.map(({ round, status }) => status === "void" && t("Round {round} is void.", { round })),
    placed.length > 0 && placed.length < rows.length && t("One who has not played in a race that counts has no place."),
  ].filter((it) => it !== false);
}

/** @param {string} text */
const empty = (text) => html("p.empty", text);

export class Sections {
  #everyone = false;
  /** @type {Ruling[] | null} */
  #earlierRulings = null;
  #round = 0;
  #player = "";
  #mostRuns = RUNS_AT_A_TIME;
  #redraw;
  /** @type {ReturnType<typeof refetching<Tournament>>} */
  #whole;
  /** @type {ReturnType<typeof refetching<TournamentRun[]>>} */
  #runs;

  /** @param {() => void} redraw */
  constructor(redraw) {
    this.#redraw = redraw;
    this.#whole = refetching(redraw);
    this.#runs = refetching(redraw);
  }

  /** @type {(tournament: Tournament) => {id: string, title: string, draw: () => Child[]}[]} The usual one is first. */
  of(tournament) {
    /** @type {[unknown, string, string, () => Child[]][]} */
    const all = [
      [tournament.bracket.length, "bracket", t("Bracket"), () => this.#bracket(tournament)],
      [true, "table", tc("of points", "Table"), () => this.#table(tournament)],
      [wasPlayed(tournament), "runs", t("Runs"), () => this.#runsOf(tournament)],
      [true, "log", t("Log"), () => this.#log(tournament)],
      [true, "share", t("Share"), () => sharePanels(tournament)],
      [tournament.you?.organiser, "manage", t("Manage"), () => managePanels(tournament)],
    ];
    return all.flatMap(([has, id, title, draw]) => (has ? [{ id, title, draw }] : []));
  }

  /** @type {(label: string, change: () => unknown) => HTMLElement} */
  #more(label, change) {
    return button(label, async () => {
      await change();
      this.#redraw();
    });
  }

  /** @param {Tournament} tournament A large field is sent cut short, until the reader asks for all of it. */
  #inFull(tournament) {
    const { code, version, standings, entrants } = tournament;
    const cut = standings.length < entrants;
    const whole = cut && this.#everyone ? this.#whole(code, version, () => query("tournament", { code })) : null;
    const more = cut && !whole && this.#more(t("Show all {count}", { count: entrants }), () => (this.#everyone = true));
    return { shown: whole ?? tournament, more };
  }

  /** @param {Tournament} tournament */
  #bracket(tournament) {
    const { shown, more } = this.#inFull(tournament);
    return [bracketView(shown), more];
  }

  /** @param {Tournament} tournament */
  #table(tournament) {
    const { shown, more } = this.#inFull(tournament);
    const [own, { you, state }] = [client.player?.id, tournament];
    const rows =
      shown.standings.some((it) => it.player === own) || !you?.row ? shown.standings : [...shown.standings, you.row];
    return [
      state === "open" && you?.organiser && invitePanel(tournament),
      rows.length ? pointsTable(tournament, rows, { own }) : empty(t("Nobody has entered yet.")),
      more,
      tableNotes(tournament, rows).map((it) => html("p.faint.note", it)),
      termsPanel(tournament),
    ];
  }

  /** @param {Tournament} tournament */
  #runsOf(tournament) {
    const { code, version, settings, standings } = tournament;
    const arena = settings.format === "arena";
    const last = Math.max(1, tournament.round, tournament.rounds.length);
    const round = Math.min(this.#round, last) || tournament.round || 1;
    const player = arena ? this.#player : "";
    /** @type {[string | number, string][]} */
    const options = arena
      ? standings.toSorted((a, b) => a.name.localeCompare(b.name)).map((it) => [it.player, it.name])
      : Array.from({ length: last }, (_, index) => [index + 1, roundName(tournament, index + 1)]);
    const [label, select] = arena
      ? choice(t("Player"), [["", t("Everyone")], ...options], player)
      : choice(t("Round"), options, String(round));
    select.addEventListener("change", () => {
      if (arena) this.#player = select.value;
      else this.#round = Number(select.value);
      this.#redraw();
    });
    const load = () => runsOf({ code, round: String(round), player }, this.#mostRuns);
    const runs = this.#runs(`${round} ${player}`, `${version} ${this.#mostRuns}`, load);
    return [
      html("div.row.round-choice", label, roundRulings(tournament, round)),
      runs?.length
        ? runLists(tournament, runs.slice(0, this.#mostRuns))
        : empty(runs ? t("No run has ended here yet.") : t("Loading…")),
      runs && runs.length > this.#mostRuns && this.#more(t("Show more"), () => (this.#mostRuns += 4 * RUNS_AT_A_TIME)),
    ];
  }

  /** @param {Tournament} tournament */
  #log({ code, rulings }) {
    const all = new Map([...(this.#earlierRulings ?? []), ...rulings].map((it) => [it.number, it]));
    // Kept up, so that no gap opens between the earlier ones and the latest.
    if (this.#earlierRulings) this.#earlierRulings = [...all.values()];
    const lines = [...all.values()].reverse().map((it) => html("li", html("small", moment(it.time)), rulingText(it)));
    const fetchAll = async () => (this.#earlierRulings = await wholeLog(code));
    return [
      lines.length ? html("ul.panel.log", lines) : empty(t("Every ruling will be listed here, for all to see.")),
      rulings.length >= 20 && !this.#earlierRulings && this.#more(t("Show earlier rulings"), fetchAll),
    ];
  }
}
