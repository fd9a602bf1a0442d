// What a result adds about the run: the personal bests that it set, and its places.

/** @import { BeatenBest, Place, Placing } from "protocol" */
/** @import { Run } from "../state/run.js" */
import { client } from "../net/client.js";
import { onlyRefusal } from "../refusals.js";
import { html, icon } from "../ui/dom.js";
import { knownGrade } from "../ui/grades.js";
import { t, tx } from "../ui/language.js";
import { clock, ordinal, utcDate } from "../ui/wording.js";

const STAR = "M12 2l3 6.6 7.2.8-5.4 4.9 1.5 7.1L12 17.8l-6.3 3.6 1.5-7.1L1.8 9.4 9 8.6z";

/** @type {WeakMap<Run, {closed: boolean, placing?: Placing}>} */
const asked = new WeakMap();

/** @param {Run} run It asks once when the run ends, and again when its contest closes. The answer shows at a later draw. */
export function placingOf(run) {
  const closed = Boolean(run.result);
  if (asked.get(run)?.closed !== closed) {
    const entry = { closed, placing: asked.get(run)?.placing };
    asked.set(run, entry);
    client.ask({ type: "placing", run: run.state.run }).then((placing) => (entry.placing = placing), onlyRefusal);
  }
  return asked.get(run)?.placing;
}

/** @param {Placing} placing */
export function bestsNotice(placing) {
  const { first_win, bests, practice, game } = placing;
  const lines = first_win ? [t("That is your time to beat.")] : bests.flatMap((it) => beatenInWords(it, placing) ?? []);
  if (!lines.length) return null;
  return html(
    "div.personal-best",
    icon(STAR),
    html(
      "a",
      { href: `#/player/${client.player?.id}?game=${game}` },
      practice ? t("Personal best in practice") : t("Personal best"),
    ),
    lines.map((line) => html("p", line)),
  );
}

/** @type {(best: BeatenBest, placing: Placing) => string | undefined} */
function beatenInWords({ measure, previous }, { grade }) {
  const time = clock(previous, true);
  if (measure === "moves") return t("Fewest moves yet (was {moves})", { moves: previous });
  if (measure === "time") return t("Fastest yet (was {time})", { time });
  const known = measure === "time_at_grade" ? knownGrade(grade) : undefined;
  const atGrade = {
    easy: t("Fastest easy deal (was {time})", { time }),
    medium: t("Fastest medium deal (was {time})", { time }),
    hard: t("Fastest hard deal (was {time})", { time }),
  };
  return known && atGrade[known];
}

/** @type {(placing: Placing, kind: string) => HTMLElement | null} */
export function placeTiles({ places }, kind) {
  /** @type {Record<string, string>} */
  const labels = {
    contest: kind === "challenge" ? t("This challenge") : t("This race"),
    daily: t("This daily"),
    past_daily: t("If it had counted"),
    week: t("This week"),
    fastest: t("All time"),
    own: t("Your wins"),
  };
  /** @param {Place} place */
  const tile = ({ among, rank, of }) =>
    html(
      "li",
      html("span", tx("{rank} of {count}", { rank: html("b", ordinal(rank)), count: of })),
      " ",
      labels[among],
    );
  const known = places.filter((place) => Object.hasOwn(labels, place.among));
  return known.length ? html("ul.places", { "aria-label": t("Your place") }, known.map(tile)) : null;
}

/** @param {Placing} placing */
export function pastDailyNote({ practice, date }) {
  if (!practice || !date) return null;
  return html("p.faint", t("The daily of {date}, played unranked.", { date: utcDate(date) }));
}
