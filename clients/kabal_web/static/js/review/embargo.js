// A review that has not opened yet, and when it will.

/** @import { Refusal } from "../refusals.js" */
import { query } from "../net/api.js";
import { drawAgain, drawPage, every } from "../pages/frame.js";
import { button, html, linkButton } from "../ui/dom.js";
import { language, t } from "../ui/language.js";

const CHECK_MS = 3000;

/**
 * @param {HTMLElement} main
 * @param {AbortSignal} until
 * @param {Refusal} refusal
 * @param {string | null} contest The run's own.
 */
export async function showEmbargo(main, until, refusal, contest) {
  const isOpen = () => query("contest", { contest }).then((state) => !state.closed);
  const ownIsOpen = contest !== null && (await isOpen().catch(() => false));
  drawPage(main, until, t("The review has not opened yet"), [
    html(
      "section.panel.embargo",
      html("p.opens", whenItOpens(refusal)),
      html("p.faint", t("A review shows how to win the deal, so it waits until that can help nobody.")),
      ownIsOpen && html("p.faint", t("It will open here by itself. You can also find it later in your history.")),
      html(
        "p.row",
        linkButton(t("Back to the table"), "#/", "primary"),
        !ownIsOpen && button(t("Try again"), drawAgain),
      ),
    ),
  ]);
  const notBefore = refusal.key === "still_open.review_until" ? opensAt(refusal.params) : 0;
  if (ownIsOpen)
    every(CHECK_MS, until, async () => {
      if (Date.now() >= notBefore && !(await isOpen().catch(() => true)) && !until.aborted) drawAgain();
    });
}

/** @param {Refusal["params"]} params */
const opensAt = ({ date, time }) => Date.parse(`${date}T${time}Z`);

/** @param {Refusal} refusal The server's own sentence has the time in UTC. */
function whenItOpens({ key, params, message }) {
  const minute = opensAt(params);
  if (!minute) return message;
  const time = new Intl.DateTimeFormat(language, { timeStyle: "short" }).format(minute);
  const date = new Intl.DateTimeFormat(language, { weekday: "long", day: "numeric", month: "long" }).format(minute);
  return key === "still_open.review_until"
    ? t("This deal can still be played for a rank. Its review opens on {date} at {time}.", { date, time })
    : t("Others are still playing this deal. Its review opens when the last has finished, by {time} at the latest.", {
        time,
      });
}
