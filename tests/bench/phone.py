"""The browser client on a slow phone: `python -m tests.bench.phone`.

Chromium's own throttling gives each request 150 ms, 1.6 Mbit/s in all, and a quarter of the CPU. Each visit is a new
player with an empty cache. The baseline commit is measured in turn with today's. A tap's time is the browser's own
Event Timing, from lifting the finger to the next frame on the screen, in steps of 8 ms.

Those times need an idle machine. With `--cpu-time` nothing is throttled, and the figures are the CPU time of the page's
main thread, which other work disturbs far less. `--today` leaves the baseline out, and `--norwegian` gives the browser
that language. The finger is down for 80 ms; with `--instant` it lifts as it lands, so the time includes the landing.
"""

import os
import sys
import tempfile
import time
from contextlib import ExitStack, closing
from pathlib import Path
from statistics import median

from playwright.sync_api import sync_playwright

from tests.bench.baseline import BASELINE, unpack
from tests.bench.figures import percentile
from tests.support.browser import FLAGS, PHONE
from tests.support.optional import program
from tests.support.processes import Shell

VISITS, TAPS = 5, 6
LEAST_IDLE_SHARE, LONGEST_WAIT_SECONDS = 0.85, 60
QUICKEST_REPORTED_MS, FINGER_DOWN_MS = 16, 80
CPU_TIME = "--cpu-time" in sys.argv
SMALL_POOL = {"KABAL_POOL_SIZE": "6"}
"""Or filling it would take one of the cores that stand for the phone."""
NETWORK = {"offline": False, "latency": 150, "downloadThroughput": 200_000, "uploadThroughput": 93_750}
# A task that is posted from an animation frame runs once that frame has been painted.
WATCH = """
const painted = (then) => requestAnimationFrame(() => {
  const channel = new MessageChannel();
  channel.port1.onmessage = () => then(performance.now());
  channel.port2.postMessage(0);
});
window.firstTable = new Promise((done) => new MutationObserver((_, observer) => {
  if (!document.querySelector("[data-card]")) return;
  observer.disconnect();
  painted(done);
}).observe(document, {childList: true, subtree: true}));
window.taps = [];
new PerformanceObserver((list) => {
  for (const {name, duration} of list.getEntries()) if (name === "pointerup") taps.push(duration);
}).observe({type: "event", durationThreshold: 16});
localStorage["kabal.autoplay"] = false;
localStorage["kabal.game"] = '"eight-off"';
"""


def wait_for_quiet(devtools):
    """A server that is solving deals for its pool takes one of the cores that stand for the phone."""

    def idle_seconds():
        return float(Path("/proc/uptime").read_text().split()[1])

    # Throttling keeps a core busy too.
    devtools.send("Emulation.setCPUThrottlingRate", {"rate": 1})
    for _ in range(LONGEST_WAIT_SECONDS):
        before = idle_seconds()
        time.sleep(1)
        if idle_seconds() - before > LEAST_IDLE_SHARE * os.cpu_count():
            break
    devtools.send("Emulation.setCPUThrottlingRate", {"rate": 1 if CPU_TIME else 4})


def cpu_ms(devtools):
    metrics = devtools.send("Performance.getMetrics")["metrics"]
    return 1000 * next(it["value"] for it in metrics if it["name"] == "TaskDuration")


def tap(page, devtools, x, y):
    if "--instant" in sys.argv:
        return page.touchscreen.tap(x, y)
    devtools.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": [{"x": x, "y": y}]})
    page.wait_for_timeout(FINGER_DOWN_MS)
    return devtools.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def visit(browser, url, count):
    """Milliseconds to the first table and for each tap, and the addresses that were asked for before the table."""
    with browser.new_context(**PHONE, locale="nb-NO" if "--norwegian" in sys.argv else "en-GB") as context:
        page, asked = context.new_page(), []
        page.on("request", lambda request: asked.append(request.url))
        page.on("websocket", lambda socket: asked.append(socket.url.replace("ws", "http", 1)))
        page.add_init_script(WATCH)
        devtools = context.new_cdp_session(page)
        devtools.send("Performance.enable", {"timeDomain": "threadTicks"})
        if not CPU_TIME:
            devtools.send("Network.enable")
            devtools.send("Network.emulateNetworkConditions", NETWORK)
        wait_for_quiet(devtools)
        page.goto(url, wait_until="commit")
        first_table, requests = page.evaluate("firstTable"), len(asked)
        first_cpu, tap_cpu = cpu_ms(devtools), []
        if not count:
            return first_table, [], requests
        page.wait_for_timeout(1500)
        wait_for_quiet(devtools)
        boxes = page.locator("[data-card]").evaluate_all(
            "(all) => all.map((it) => it.getBoundingClientRect().toJSON())"
        )
        for box in sorted(boxes, key=lambda it: it["y"])[-count:]:
            before = cpu_ms(devtools)
            tap(page, devtools, box["x"] + 9, box["y"] + 9)
            page.evaluate("new Promise((done) => requestAnimationFrame(() => setTimeout(done)))")
            tap_cpu.append(cpu_ms(devtools) - before)
            page.wait_for_timeout(600)
            page.keyboard.press("z")
            page.wait_for_timeout(400)
        assert int(page.locator(".score .figures b").nth(1).inner_text()) == 2 * count
        assert [it for it in asked if not it.startswith(url)] == [], "a request went to a third party"
        taps = [*page.evaluate("taps"), *[QUICKEST_REPORTED_MS] * count][:count]
        return (first_cpu, tap_cpu, requests) if CPU_TIME else (first_table, taps, requests)


def measure(visits, taps):
    """Each client's visits, by its name."""
    with ExitStack() as stack:
        folder, urls = Path(stack.enter_context(tempfile.TemporaryDirectory())), {}
        for number, name in enumerate(["Today"] if "--today" in sys.argv else [BASELINE, "Today"]):
            shell = stack.enter_context(closing(Shell(folder / str(number))))
            shell.folder.mkdir()
            if name == BASELINE:
                shell.env["PYTHONPATH"] = unpack(BASELINE, folder / "source")
            urls[name] = shell.serve("--no-rate-limits", **SMALL_POOL).url
        chromium = stack.enter_context(sync_playwright()).chromium
        browser = chromium.launch(executable_path=program("chromium"), args=FLAGS)
        rounds = [{name: visit(browser, url, taps) for name, url in urls.items()} for _ in range(visits)]
    return {name: [it[name] for it in rounds] for name in urls}


def main():
    visited = measure(VISITS, TAPS)
    print(
        "| Client | First table, median | Best | Requests | Tap, median | Tap, 95th percentile |\n" + "|---" * 6 + "|"
    )
    for name, visits in visited.items():
        tables, taps, requests = zip(*visits, strict=True)
        taps = [ms for some in taps for ms in some]
        print(
            f"| {name} | {median(tables):,.0f} ms | {min(tables):,.0f} ms | {max(requests)} "
            f"| {median(taps):.0f} ms | {percentile(taps, 95):.0f} ms |"
        )


if __name__ == "__main__":
    main()
