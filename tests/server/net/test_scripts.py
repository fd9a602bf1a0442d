"""Joined modules behave as the separate ones do. Node runs both."""

import subprocess

import pytest

from kabal_server.net.scripts import link
from tests.support.optional import program

MODULES = {
    "/main.js": """// The entry.
import { count, Tally as Counter } from "./lib/count.js";
import { isEven } from "./lib/even.js";

/** @type {string} */
const name = "main";
console.log(name, count(), new Counter().value, isEven(4), isEven(3));
import("./later.js").then((it) => it.report());
""",
    "/lib/count.js": """const name = "count";
const first = await Promise.resolve(0);
let calls = first;
console.log(name);
/**
 * export const commentedOut = 1;
 */
export const count = () => ++calls;
export class Tally {
  value = "// kept";
}
""",
    "/lib/even.js": 'import { isOdd } from "./odd.js";\nexport function isEven(n) { return !n || isOdd(n - 1); }\n',
    "/lib/odd.js": 'import { isEven as even } from "./even.js";\nexport const isOdd = (n) => n > 0 && even(n - 1);\n',
    "/later.js": """import {
  count,
} from "./lib/count.js";
import { word as said } from "./word.js";
export async function report() { console.log(said, count()); }
""",
    "/word.js": 'export const word = "later";\n',
}


def run(modules, entry):
    (entry.parent / "lib").mkdir(parents=True)
    (entry.parent / "package.json").write_text('{"type": "module"}')
    for url, source in modules.items():
        (entry.parent / url.rpartition(f"{entry.parent.name}/")[2].lstrip("/")).write_text(source)
    return subprocess.check_output([program("node"), entry], text=True)


def test_order_scopes_cycles_and_shared_state_are_kept(tmp_path):
    root = (tmp_path / "joined").as_posix()
    linked = link({root + url: source for url, source in MODULES.items()}, f"{root}/main.js")
    assert {url.removeprefix(root) for url in linked.scripts} == {"/main.js", "/later.js", "/word.js"}
    wanted = "count\nmain 1 // kept true false\nlater 2\n"
    assert run(MODULES, tmp_path / "apart/main.js") == run(linked.scripts, tmp_path / "joined/main.js") == wanted


@pytest.mark.parametrize(
    "line", ["export let a = 1;", "export default 1;", 'import * as a from "./a.js";', "export const { a } = b;"]
)
def test_another_form_is_refused_by_name(line):
    with pytest.raises(ValueError, match=r"/main\.js has a form of import or export that cannot be joined"):
        link({"/main.js": f"{line}\n"}, "/main.js")
