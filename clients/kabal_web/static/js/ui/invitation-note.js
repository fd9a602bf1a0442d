// Tells whoever shares a club's or a tournament's invitation that it is not the server's.

import { server } from "../net/api.js";
import { html } from "./dom.js";
import { t } from "./language.js";

export const invitationNote = () =>
  server.invitationOnly &&
  html("p.faint", t("Someone who is new here also needs an invitation to the server, from a moderator."));
