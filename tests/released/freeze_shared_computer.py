"""Records what both clients store when two accounts share a computer, by running them:

    python -m tests.released.freeze_shared_computer VERSION

Each account plays the same daily, whose result is recorded too. The browser is left on an offline game's result.
"""

import asyncio
import json
import os
import sys
import tempfile
from pathlib import Path

from playwright.async_api import async_playwright, expect

from kabal_cli.play.sign_in import signed_in
from kabal_engine import DEAL
from tests.support.browser import FLAGS, Visitor
from tests.support.optional import program
from tests.support.world import World


async def use_the_command(url):
    for name, deals in (("ada", 1), ("bob", 2)):
        async with signed_in(url, name) as client:
            run = await client.daily("easthaven")
            for _ in range(deals):
                await client.play(run, DEAL)
            await client.resign(run)


async def use_the_browser(world, page):
    visitor = Visitor(page, world.url)
    await page.add_init_script("localStorage['kabal.autoplay'] = false")

    async def deal_and_resign(deals):
        for made in range(deals):
            await visitor.at_move(made)
            await visitor.type_keys(["space"])
        await visitor.at_move(deals)
        for _ in range(2):
            await visitor.press("Resign")
        await visitor.see("Game over")

    for name, deals in (("cy", 1), ("di", 2)):
        player = await world.player(name)
        await player.ask("daily", game="easthaven")
        await page.goto(f"{world.url}/api/key")
        await page.evaluate("(token) => localStorage['kabal.token'] = JSON.stringify(token)", player.token)
        await world.drop(player)
        await visitor.go()
        await deal_and_resign(deals)
    await visitor.go("offline")
    await expect(page.locator("[data-card]")).to_have_count(7)
    await deal_and_resign(1)
    return await page.evaluate("({...localStorage})")


async def freeze(folder, scratch):
    os.environ["KABAL_HOME"] = str(scratch / "home")
    world = World(scratch / "data")
    await world.start()
    witness = await world.player("witness")
    await witness.ask("daily", game="easthaven")
    await use_the_command(world.url)
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=program("chromium"), args=FLAGS)
        storage = await use_the_browser(world, await browser.new_page(reduced_motion="reduce"))
    await world.wait(86400)
    commitments = json.loads((scratch / "home/commitments.json").read_text(encoding="utf-8"))
    stored = {"commitments": commitments, "storage": storage, "result": await witness.get("result")}
    await world.close()
    with (folder / "shared_computer.json").open("x", encoding="utf-8") as file:
        file.write(json.dumps(stored, ensure_ascii=False, sort_keys=True) + "\n")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        asyncio.run(freeze(Path(__file__).with_name(sys.argv[1]), Path(temporary)))
