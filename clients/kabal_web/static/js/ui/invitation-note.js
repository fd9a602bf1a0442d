// Tells whoever shares a link what may keep others from following it.

import { server } from "../net/api.js";
import { html } from "./dom.js";
import { t } from "./language.js";

export const localLinkNote = () =>
  ["localhost", "127.0.0.1"].includes(location.hostname) &&
  html("p.faint", t("This link works on this machine only. For others, open kabal by the machine's network address."));

export const invitationNote = () =>
  server.invitationOnly &&
  html("p.faint", t("Someone who is new here also needs an invitation to the server, from a moderator."));
