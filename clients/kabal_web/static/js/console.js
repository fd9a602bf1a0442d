// The modules that the browser's console and the tests can still import by their addresses once they are bundled.

import "./main.js";

export * from "./game/cards.js";
export * from "./game/sha256.js";
export * from "./net/client.js";
export * from "./net/fairness.js";
export * from "./net/redeem.js";
export * from "./net/requests.js";
export * from "./pages/frame.js";
export * from "./ui/dom.js";
export * from "./ui/language.js";
export * from "./ui/standings.js";
export * from "./ui/wording.js";
