// One tournament, for its players, its organisers and its audience. The link to join opens it too.

/** @import { Tournament } from "protocol" */
/** @import { Page } from "./frame.js" */
import { readCode } from "../game/typed.js";
import { client } from "../net/client.js";
import { latestNotice } from "../tournaments/bar.js";
import { nextCard } from "../tournaments/next-card.js";
import { controls } from "../tournaments/organiser.js";
import { Sections } from "../tournaments/sections.js";
import { liveRaces } from "../tournaments/standings.js";
import { follow, tournamentOf } from "../tournaments/store.js";
import { rulingText, terms } from "../tournaments/wording.js";
import { html, update } from "../ui/dom.js";
import { drawPage, every } from "./frame.js";

/** @type {Page} */
export async function tournamentPage(main, [, typed], until, search) {
  const code = await follow(readCode(typed), until);
  const joinCode = readCode(typed) === code ? null : readCode(typed);
  const [title, lead] = [html("bdi"), html("p.lead")];
  const [now, details] = [html("div.stack"), html("div.stack")];
  const current = () => /** @type {Tournament} */ (tournamentOf(code));
  const sections = new Sections(drawDetails);
  let tab = search.get("tab") ?? "";

  /** The join code stays in the address only until it has been used, so that a copied address is safe to share. */
  function keepAddress() {
    const path = joinCode && !current().you ? `join/${joinCode}` : `tournament/${code}`;
    const address = `#/${path}${tab ? `?tab=${tab}` : ""}`;
    if (location.hash !== address) history.replaceState(history.state, "", address);
  }

  function drawNow() {
    const [tournament, notice] = [current(), latestNotice(current())];
    update(
      now,
      notice && html("p.notice", { role: "status" }, rulingText(notice)),
      nextCard(tournament, joinCode),
      tournament.you?.organiser && controls(tournament),
      liveRaces(tournament, 5, 3),
    );
  }

  function drawDetails() {
    if (until.aborted) return;
    const all = sections.of(current());
    const shown = all.find(({ id }) => id === tab) ?? all[0];
    /** @param {string} id */
    function open(id) {
      tab = id;
      keepAddress();
      drawDetails();
    }
    const buttons = all.map(({ id, title }) =>
      html("button", { type: "button", "aria-pressed": String(id === shown.id), click: () => open(id) }, title),
    );
    update(details, html("div.segments", buttons), ...shown.draw());
  }

  function draw() {
    update(title, current().name);
    update(lead, terms(current()));
    drawNow();
    drawDetails();
  }

  if (until.aborted) return;
  client.listen((notice) => {
    if (notice.type !== "tournament" || notice.code !== code) return;
    if (joinCode && location.hash.startsWith("#/join/")) keepAddress();
    draw();
  }, until);
  every(250, until, drawNow);
  if (joinCode) keepAddress();
  draw();
  drawPage(main, until, { heading: title, kind: "event" }, [lead, html("div.event-columns", now, details)]);
}
