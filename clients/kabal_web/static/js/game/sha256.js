// A page on a plain-HTTP address has no crypto.subtle.

import { bytesToHex, sha256 as digest } from "../vendor/noble-hashes.js";

/** @type {(text: string) => string} */
export const sha256 = (text) => bytesToHex(digest(new TextEncoder().encode(text)));
