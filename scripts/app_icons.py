"""Makes the installed app's icons from icon.svg. They fill their square, for each system cuts its own shape."""

import re
import shutil

from playwright.sync_api import sync_playwright

from kabal_web import STATIC

SIZES = (192, 512)


def main() -> None:
    square = re.sub(r' rx="\d+"', "", (STATIC / "icon.svg").read_text(encoding="utf-8"))
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=shutil.which("chromium"), args=["--disable-background-networking"]
        )
        for size in SIZES:
            page = browser.new_page(viewport={"width": size, "height": size})
            page.set_content(f"<style>body {{ margin: 0 }} svg {{ display: block }}</style>{square}")
            page.screenshot(path=STATIC / f"icon-{size}.png")


if __name__ == "__main__":
    main()
