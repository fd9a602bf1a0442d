// Reads tables and the room for each from standard input, and prints where their cards go.

import { json } from "node:stream/consumers";
import { layOut } from "../../clients/kabal_web/static/js/table/layout.js";

const cases = await json(process.stdin);
console.log(JSON.stringify(cases.map((it) => layOut(it.game, it.table, it.width, it.height, it.mirrored))));
