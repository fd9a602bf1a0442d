"""An impatient player presses, double-taps, reloads, opens tabs and goes back at random, over a slow link.

Every few steps they pause. Each tab must then agree with the server, and no run, move or account may have gone without
a confirmation. `RANDOM_SEEDS=1-50` plays more seeds.
"""

import asyncio
import random
from contextlib import suppress

import pytest
from playwright.async_api import TimeoutError as BrowserTimeout

from tests.support.balancer import Balancer
from tests.support.witness import seeds

STEPS = 40
MOST_TABS = 3
PAGES = ["", "", "", "daily", "boards", "rules", "account", "watch"]
OPENINGS = [[], ["Quick match"], ["Play a friend", "Open a room", "Ready"], ["Play a friend", "Start a challenge"]]
GIVES_UP = {"Resign", "Give it up"}
"""The answers in a dialog that consent to losing the run."""

RUNS = """SELECT runs.id, runs.outcome, contests.kind, (SELECT count(*) FROM journal WHERE run_id = runs.id) AS moves
    FROM runs JOIN contests ON contests.id = runs.contest_id WHERE player_id = :player ORDER BY runs.rowid"""
BUTTONS = """(within) => [...document.querySelectorAll(within)].flatMap((button) => {
  const {x, y, width, height} = button.getBoundingClientRect(), point = [x + width / 2, y + height / 2];
  const pressable = !button.disabled && button.contains(document.elementFromPoint(...point));
  return pressable ? [{label: button.textContent, point, asks: Boolean(button.closest("dialog"))}] : [];
})"""
SCREEN = """({
  player: client.player?.id, control: client.state.inControl, connection: client.state.connection,
  run: client.state.liveRun?.state.run, pending: client.state.liveRun?.pending.length, seq: client.state.liveRun?.seq,
  standing: Boolean(client.state.liveRun?.position.before), atTable: Boolean(document.querySelector(".play")),
  moves: document.querySelectorAll(".score .figures b")[1]?.textContent, text: document.body.innerText,
  covered: ["room", "countdown"].includes(client.state.phase),
})"""


class ImpatientPlayer:
    def __init__(self, world, link, first_tab, rival, seed):
        self.world, self.link, self.rival, self.chance = world, link, rival, random.Random(seed)
        self.tabs, self.tab, self.id = [first_tab], first_tab, None
        self.moves_shown, self.worth_keeping, self.given_up, self.log = {}, set(), set(), []

    async def step(self):
        weights = {
            self.press: 10, self.play: 6, self.open_page: 3, self.reload: 2, self.go_back: 2, self.change_tab: 2,
            self.open_tab: 1, self.close_tab: 1, self.lose_the_link: 1, self.change_game: 1, self.meet_the_rival: 3,
        }  # fmt: skip
        (action,) = self.chance.choices(list(weights), list(weights.values()))
        self.log.append(action.__name__)
        self.world.clock.advance(10)
        await action()
        await asyncio.sleep(self.chance.choice([0, 0.05, 0.3]))

    async def press(self):
        buttons = await self.tab.page.evaluate(BUTTONS, "button:not([data-pile], .for-keyboards)")
        if not (buttons := [it for it in buttons if it["label"] not in ("Copy", "Export", "Hint")]):
            return
        button, twice = self.chance.choice(buttons), self.chance.random() < 0.3
        self.log[-1] += f" {button['label']!r}{' twice' * twice}"
        screen = await self._note_the_table()
        untouched = button["label"] == "New deal" and not screen["standing"]
        if untouched or (button["asks"] and button["label"] in GIVES_UP):
            self.given_up.add(screen["run"])
        await self.tab.lift()
        await (self.tab.page.mouse.dblclick if twice else self.tab.page.mouse.click)(*button["point"])
        if button["label"] in ("Undo", "Restart"):
            await self._note_the_table()

    async def play(self):
        await self.tab.type_keys(self.chance.choices(["space", "space", "z", *"qwertyu"], k=4))
        await self._note_the_table()

    async def open_page(self):
        address = self.chance.choice(PAGES)
        self.log[-1] += f" /{address}"
        await self.tab.go(address)

    async def reload(self):
        await self.tab.page.reload()

    async def go_back(self):
        await self.tab.page.go_back()
        if not self.tab.page.url.startswith(self.tab.url):
            await self.tab.go()

    async def change_tab(self):
        self.tab = self.chance.choice(self.tabs)
        self.log[-1] += f" {self.tabs.index(self.tab)}"
        await self.tab.page.bring_to_front()

    async def open_tab(self):
        if len(self.tabs) < MOST_TABS:
            self.tab = await self.tab.new_tab(self.chance.choice(PAGES))
            self.tabs.append(self.tab)

    async def close_tab(self):
        if len(self.tabs) > 1:
            self.tabs.remove(self.tab)
            await self.tab.page.close()
            await self.change_tab()

    async def lose_the_link(self):
        await self.tab.page.wait_for_selector("main > div")  # Or the page itself would fail to load.
        self.link.cut()

    async def change_game(self):
        """Or the grade."""
        lists = await self.tab.page.locator(".starters select").all()
        if not lists or await self.tab.page.locator("dialog").count():
            return
        screen = await self._note_the_table()
        with suppress(BrowserTimeout):  # The list has just gone.
            await self.chance.choice(lists).select_option(index=self.chance.randrange(2), timeout=100)
        if not screen["standing"]:
            self.given_up.add(screen["run"])

    async def meet_the_rival(self):
        """Only while the player pauses: a race that begins just as they press Cancel is rightly lost."""
        await asyncio.sleep(0.3)
        await self.check()
        (player,) = await self.world.query("SELECT queued FROM players WHERE id = :id", id=self.id)
        seats = {it["player_id"]: it["code"] for it in await self.world.query("SELECT player_id, code FROM seats")}
        racing = await self.world.query(
            "SELECT id FROM runs WHERE player_id = :id AND outcome IS NULL", id=self.rival.id
        )
        if racing:
            await self.rival.ask("resign", run=racing[0]["id"])
        elif player["queued"]:
            await self.rival.ask("queue", game=player["queued"])
            await self.world.wait(4)
        elif self.id in seats:
            await self.rival.ask("join_room", code=seats[self.id])
            await self.rival.ask("ready")
        await self.check()

    async def check(self):
        for _ in range(100):
            await self.world.wait(2)
            await asyncio.sleep(0.15)
            if not (fault := await self._disagreement()):
                break
        assert not fault, f"{fault}, after: {', '.join(self.log)}"
        runs = await self.world.query(RUNS, player=self.id)
        for run, successor in zip(runs, [*runs[1:], None], strict=True):
            practice = run["kind"] == "practice"
            # Asking for a race is consent to leave practice when it begins.
            expendable = practice and (run["id"] not in self.worth_keeping or (successor or run)["kind"] == "race")
            lost = run["outcome"] in ("resigned", "abandoned") and not expendable and run["id"] not in self.given_up
            assert not lost, f"A {run['kind']} was {run['outcome']} unasked, after: {', '.join(self.log)}"
        assert len(await self.world.query("SELECT id FROM players")) == 2, self.log

    async def _note_the_table(self):
        screen = await self.tab.client(SCREEN)
        if run := screen["run"]:
            self.moves_shown[run] = max(screen["seq"], self.moves_shown.get(run, 0))
            (self.worth_keeping.add if screen["standing"] else self.worth_keeping.discard)(run)
        return screen

    async def _disagreement(self):
        screens = [await tab.client(SCREEN) for tab in self.tabs]
        self.id = self.id or screens[0]["player"]
        live = next((it for it in await self.world.query(RUNS, player=self.id) if not it["outcome"]), None)
        contest = live and live["kind"] != "practice"
        if sum(it["control"] for it in screens) != (self.id in self.world.node.sessions):
            return "The tabs and the server differ on who has control"
        for screen in screens:
            if (screen["player"], screen["connection"]) != (self.id, "connected"):
                return f"A tab is {screen['connection']} as {screen['player']}"
            if contest and not (screen["control"] and screen["atTable"]) and not self._tells_of(live, screen):
                return f"A tab does not tell of the {live['kind']}: {screen['text']!r}"
            if screen["control"] and (fault := self._table_disagreement(screen, live)):
                return fault
        return None

    def _tells_of(self, run, screen):
        return f"Your {run['kind']} is" in screen["text"] or (screen["atTable"] and "Play here" in screen["text"])

    def _table_disagreement(self, screen, live):
        if screen["run"] != (live and live["id"]):
            return f"The tab has run {screen['run']}, and the server {live}"
        if live and (screen["pending"] or live["moves"] < self.moves_shown.get(live["id"], 0)):
            return f"The server has {live['moves']} of the {self.moves_shown.get(live['id'])} moves that were shown"
        if live and screen["atTable"] and screen["moves"] != (None if screen["covered"] else str(live["moves"])):
            return f"The table shows {screen['moves']} moves, and the server has {live['moves']}"
        if not live and screen["atTable"] and not any(it in screen["text"] for it in ("Game over", "Room ", "rematch")):
            return f"The table is empty: {screen['text']!r}"
        return None


@pytest.mark.chromium_only("It is long, and tests the client's logic rather than the browser's.")
@pytest.mark.settings(countdown=0, no_rate_limits=True, away_seconds=10**6, seat_seconds=10**6)
@pytest.mark.parametrize("seed", seeds(in_ci=3))
async def test_nothing_is_lost_unasked_and_the_screen_agrees_with_the_server(world, visit, seed):
    async with Balancer([world.settings["port"]], delay=0.04, seed=seed) as link:
        player = ImpatientPlayer(world, link, await visit(link), await world.player("rival"), seed)
        await player.tab.at_move(0)
        await player.check()
        for label in OPENINGS[seed % len(OPENINGS)]:
            await player.tab.press(label)
        await player.meet_the_rival()
        for step in range(1, STEPS + 1):
            await player.step()
            if step % 8 == 0:
                await player.check()
        print(", ".join(player.log))
        for tab in player.tabs:
            await tab.page.close()
        player.tab.forgive_network_errors()
