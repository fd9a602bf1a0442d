// The lobby's part of the front page: what the player waits for, and who is there.

/** @import { Lobby } from "protocol" */
/** @import { Child } from "../ui/dom.js" */
import { client } from "../net/client.js";
import { fetchLater } from "../pages/on-demand.js";
import { html, update } from "../ui/dom.js";
import { t } from "../ui/language.js";
import { followLobby } from "./following.js";
import { offerLine } from "./offers.js";
import { queueLine } from "./queue.js";

export class FrontLobby {
  #awaited = html("p.awaited", { role: "status" });
  #list = html("ul.glance", { "aria-label": t("Who is here") });
  element = html("div.front-lobby", this.#awaited, this.#list);
  /** @type {((lobby: Lobby) => Child[]) | null} */
  #glance = null;
  /** @type {unknown[]} What the list was last drawn from. */
  #drawn = [];
  #loading = false;

  /** @param {AbortSignal} until */
  constructor(until) {
    this.until = until;
  }

  draw() {
    const { free, lobby, queued, room, run, caughtUp, connection } = client.state;
    this.element.hidden = !free;
    const offer = offerLine();
    update(this.#awaited, ...(offer.length ? offer : queueLine()));
    if (!this.#loading && connection === "connected" && caughtUp && (run || room || client.state.looking)) this.#load();

    // The time to a tournament's start is given in minutes.
    const sources = [lobby.view, this.#glance, queued, room?.code, Math.floor(Date.now() / 15_000)];
    if (sources.every((it, index) => it === this.#drawn[index])) return;
    this.#drawn = sources;
    if (lobby.view && this.#glance) update(this.#list, ...this.#glance(lobby.view));
  }

  /** Only once the table has its cards, so that they never wait for it. */
  async #load() {
    this.#loading = true;
    await new Promise((painted) => requestAnimationFrame(() => setTimeout(painted)));
    followLobby(this.until, { named: false });
    // With no network there is nobody to show.
    this.#glance = (await fetchLater())?.glance ?? null;
    this.draw();
  }
}
