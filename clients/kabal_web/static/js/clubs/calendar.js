// What a schedule will make later, and the calendar feed of it.

/** @import { Coming } from "protocol" */
import { html, linkButton } from "../ui/dom.js";
import { t } from "../ui/language.js";
import { panel, shareBox } from "../ui/widgets.js";
import { moment } from "../ui/wording.js";

const LATER_SHOWN = 4;

/** @type {(coming: Coming, club?: string) => HTMLElement} Without `club`, the server's. */
export function calendarPanel({ events, calendar_key: key }, club) {
  const query = new URLSearchParams({ ...(club && { club }), ...(key && { key }) });
  const path = `/api/calendar.ics${club || key ? `?${query}` : ""}`;
  const later = events
    .filter((it) => !it.code)
    .slice(0, LATER_SHOWN)
    .map((it) => html("li", html("bdi", it.name), html("small", moment(it.starts ?? 0))));
  return panel(
    t("Calendar"),
    later.length > 0 && html("ul.later", { "aria-label": t("Later") }, later),
    linkButton(t("Subscribe in your calendar"), `webcal://${location.host}${path}`),
    shareBox(t("The calendar's address"), location.origin + path),
    key && html("p.faint.note", t("This address is yours alone. Anyone who has it can read the calendar.")),
  );
}
