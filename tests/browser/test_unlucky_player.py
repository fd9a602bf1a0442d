"""A cup and an arena on a phone, as their unluckiest player: late, cut off, tied, held, struck and knocked out.

KABAL_SCREENSHOTS names a folder for a picture of every screen.
"""

from types import SimpleNamespace

import pytest
from playwright.async_api import expect

from tests.support.browser import PHONE
from tests.support.events import Event
from tests.support.screens import Viewer
from tests.support.world import eventually

pytestmark = [pytest.mark.chromium_only, pytest.mark.settings(no_rate_limits=True, hold_ms_per_decision=300)]
PROJECTOR = {"viewport": {"width": 1280, "height": 720}}
SPILLING = """() => [...document.querySelectorAll(".races, .race, .race-head, .match p, .wall-head, .wall, .projector")]
  .filter((it) => it.scrollWidth > it.clientWidth + 1 || it.scrollHeight > it.clientHeight + 1)
  .map((it) => `${it.className}: ${it.textContent}`)"""


class Screen:
    def __init__(self, event, visitor, size, faults):
        self.event, self.world, self.visitor, self.page = event, event.world, visitor, visitor.page
        self._viewer = Viewer(visitor, "en", [size], faults)

    async def reads(self, name, *texts, where="main", without=()):
        """The server merges its news, and sends it as its clock goes on."""
        await self.world.wait(0.25)
        await self.visitor.client(f"client.setClock({self.world.clock.wall})")
        for text in texts:
            await expect(self.page.locator(where)).to_contain_text(text)
        for text in without:
            await expect(self.page.locator(where)).not_to_contain_text(text)
        await self._viewer.look(name, where)


class Wall(Screen):
    async def reads(self, name, *texts):
        await self.page.locator(".projector").wait_for()
        await self.world.wait(1)
        await super().reads(f"{name}-wall", *texts, where=".projector")
        assert await self.page.evaluate(SPILLING) == []


class Phone(Screen):
    async def join(self):
        await self.visitor.press("Join")
        await self.page.get_by_label("Your name in the table").fill("ada")
        await self.page.keyboard.press("Enter")
        await self.visitor.client("client.until(() => client.state.inControl)")
        self.id = await self.visitor.client("client.player.id")

    async def dealt(self, *others):
        await self.event.dealt(*others)
        contest = others[0].run["contest"]
        await self.visitor.client(f"client.until(() => client.state.liveRun?.state.contest === {contest!r})")

    async def play(self, cards):
        """All at once, so a win is held."""
        run = await self.visitor.client("client.state.run.state")
        seat = SimpleNamespace(run=run)
        moves = self.world.winning_line(seat) if cards == 52 else await self.event._line_to(seat, cards)
        await self.visitor.client(f"{moves}.forEach((move) => client.state.run.play(move))")
        await self.visitor.client("client.until(() => !client.state.run.pending.length)")
        if cards < 52:
            await self.visitor.press("Resign")
            await self.visitor.press("Resign")
        await self.visitor.client("client.until(() => client.state.run.finish)")
        return run["run"]

    async def cut_off(self):
        await self.page.goto("about:blank")
        await eventually(lambda: self.id not in self.world.node.sessions)
        await self.world.wait(61)

    async def result(self, name, heading, *texts, without=()):
        await self.world.wait(0.25)
        await expect(self.page.locator(".overlay h2")).to_have_text(heading)
        await self.reads(name, *texts, without=without)
        await expect(self.page.locator(".what-next")).to_be_in_viewport(ratio=1)


@pytest.fixture
def faults():
    found = set()
    yield found
    assert found == set()


async def screens_of(event, visit, faults):
    phone = await visit(event.world, f"join/{event.join_code}", PHONE)
    wall = await visit(event.world, f"projector/{event.code}", PROJECTOR)
    return Phone(event, phone, (360, 740), faults), Wall(event, wall, (1280, 720), faults)


async def test_the_series_of_a_cup(world, visit, faults):
    bob, cy, di = others = await world.players("bob", "cy", "di")
    event = await Event.create(world, *others, format="cup", rounds=3, qualifiers=2, show_join_code=True)
    ada, wall = await screens_of(event, visit, faults)
    await event.direct("start_round")
    await world.deal(*others)
    await ada.join()
    await ada.reads(
        "series-01-late",
        "This round was dealt without you. You play from the next.",
        "This page cannot keep your screen on",
    )
    await world.wait(600)
    await wall.reads("series-01", "Round 1 of 3 is under way", "of 15:00", "Keep your phone's screen on")
    await event.finish(*others, cards=(12, 9, 6))

    await event.direct("start_round")
    await ada.dealt(*others)
    await event.direct("abort_round", reason="Fire drill")
    await ada.result("series-02-stopped", "Play was stopped", "An organiser stopped round 2", without=["You were away"])
    await expect(ada.page.locator(".overlay table")).to_have_count(0)
    await wall.reads("series-02", "An organiser stopped round 2", "start round 2 again")

    await event.direct("start_round")
    await ada.dealt(*others)
    await ada.cut_off()
    await event.finish(*others, cards=(12, 9, 6))
    await ada.visitor.go()
    await ada.reads("series-03-cut-off", "You were away for too long", "to start round 3")
    await event.direct("void_round", round=2)
    await ada.result("series-04-void", "This race does not count", "An organiser made round 2 void")

    await event.direct("start_round")
    await ada.dealt(*others)
    await world.wait(2)
    run = await ada.play(52)
    await event.finish(di, cy, bob, cards=(12, 9, 6))
    await ada.result(
        "series-05-held", "Your run is under review", "The best 2 go on", without=["came first", "will be called"]
    )
    await event.direct("strike", run=run, reason="Somebody else was at the phone")
    await ada.result("series-06-struck", "Your run was struck", "Somebody else was", without=["nobody is in trouble"])
    await expect(ada.page.locator(".overlay tbody tr").last).to_contain_text("ada")
    await wall.reads("series-06", "A run by ada was struck")
    await expect(wall.page.locator("body")).not_to_contain_text("Somebody else")

    await event.direct("start_round")
    await ada.result("series-07-cut", "You are out", "Only the best 2 go on", "You are 4th of 4")
    await wall.reads("series-07", "split by lot")
    await ada.page.get_by_role("link", name="Tournament", exact=True).click()
    await ada.visitor.press("Table")
    await ada.reads("series-08-page", "You are out", "Round 2 is void.", "split by lot", without=["your screen on"])
    ada.visitor.forgive_network_errors()


async def test_the_knockout_of_a_cup(world, visit, faults):
    bob, cy, di = others = await world.players("bob", "cy", "di")
    event = await Event.create(world, *others, format="cup", rounds=1, best_of=3, show_join_code=True)
    ada, wall = await screens_of(event, visit, faults)
    await ada.join()
    await event.direct("start_round")
    await ada.dealt(*others)
    await ada.play(0)
    await event.finish(*others, cards=(12, 9, 6))
    await event.direct("start_round")
    await ada.result("knockout-01-through", "You are through", "Your duel with bob starts in 0:0")
    await world.drop(di)

    async def next_duel():
        await world.wait(5)
        await ada.dealt(bob)

    await next_duel()
    await ada.play(0)
    await event.finish(bob, cards=[0])
    await ada.result("knockout-02-tied", "The duel was a tie", "played again on a new deal", without=["came first"])
    await world.wait(5)
    await ada.reads("knockout-03-countdown", "Semi-finals · Friday", "an exact tie", "stands at 0–0", where=".overlay")
    await ada.dealt(bob)
    await ada.play(6)
    await event.finish(bob, cards=[9])
    await ada.result("knockout-04-behind", "You lost the duel", "You trail 0–1 in this match")
    await next_duel()
    await ada.reads(
        "knockout-05-duel", "Semi-finals", "You trail 0–1 in this match", where=".score", without=["all-time"]
    )
    await wall.reads("knockout-05", "Now playing: the semi-finals", "of 15:00")

    await ada.play(52)
    await event.finish(bob, cards=[9])
    await ada.result("knockout-06-held", "Your run is under review", "Waiting for a ruling. The wait ends in")
    await world.wait(70)
    await wall.reads("knockout-06", "Waiting for a ruling", "cy took the match by a walkover", "under review")
    await world.wait(230)
    await ada.result("knockout-07-replayed", "The duel is played again", "Your duel with bob starts in 0:0")
    await next_duel()
    await world.wait(600)
    await wall.reads("knockout-07", "of 15:00")
    await ada.play(6)
    await event.finish(bob, cards=[9])
    await ada.result("knockout-08-out", "You are out", "bob won your match", "The match ended 0–2")

    await world.wait(5)
    await event.dealt(bob, cy)
    await ada.result("knockout-09-final", "You are out", "Semi-finals · Friday", "You are 3rd of 4", without=["Final"])
    await ada.page.get_by_role("link", name="Tournament", exact=True).click()
    await ada.reads("knockout-10-page", "You are out", "Stay and see who wins")
    await cy.ask("leave_tournament", code=event.code)
    await world.wait(1)
    await bob.resign()
    await world.wait(5)
    await ada.reads("knockout-11-over", "Won by bob", "You came 3rd of 4")
    await wall.reads("knockout-11", "Won by bob")


async def test_an_arena(world, visit, faults):
    bob = await world.player("bob")
    event = await Event.create(world, bob, format="arena", duration_ms=600_000, show_join_code=True)
    ada, wall = await screens_of(event, visit, faults)
    await event.direct("start_round")
    await world.wait(60)
    await ada.join()
    await ada.dealt(bob)
    rest = ada.page.get_by_role("button", name="Rest after this duel")
    await rest.click()
    await expect(rest).to_have_attribute("aria-pressed", "true")
    await ada.reads("arena-01-rest", "Rest after this duel", where=".score")
    await wall.reads("arena-01", "The arena ends in", "of 15:00")
    await ada.play(6)
    await event.finish(bob, cards=[9])
    await world.wait(30)
    await ada.result("arena-02-resting", "You lost the duel", "You are sitting out")

    async def next_duel():
        await world.wait(5)
        await ada.dealt(bob)

    await ada.visitor.press("Come back")
    await ada.reads("arena-03-back", "Friday", where=".overlay")
    await next_duel()
    await ada.play(0)
    await event.finish(bob, cards=[0])
    await world.wait(2)
    await ada.result("arena-04-tied", "The duel was a tie", "no points", "Your next duel can start in", "Sit out")
    await next_duel()
    await event.direct("abort_round")
    await ada.result("arena-05-stopped", "Play was stopped", "It scores nothing", without=["You were away"])
    await next_duel()
    await ada.cut_off()
    await bob.ask("sit_out", code=event.code)
    await event.finish(bob, cards=[9])
    await ada.visitor.go()
    await ada.result("arena-06-cut-off", "You lost the duel", "You were away for too long")

    await bob.ask("sit_out", code=event.code, out=False)
    await next_duel()
    await world.wait(2)
    run = await ada.play(52)
    await bob.ask("sit_out", code=event.code)
    await event.finish(bob, cards=[9])
    await ada.result("arena-07-held", "Your run is under review")
    await event.direct("strike", run=run, reason="Too fast")
    await ada.result("arena-08-struck", "Your run was struck", "Too fast")
    await world.wait(600)
    await ada.result("arena-09-over", "Your run was struck", "Won by bob", "You came 2nd of 2, with 0 points")
    await ada.page.reload()
    await expect(ada.page.locator(".what-next")).to_contain_text("Won by bob")
    await wall.reads("arena-09", "Won by bob")
    ada.visitor.forgive_network_errors()


@pytest.mark.settings(no_rate_limits=True)
async def test_a_crowded_projector_keeps_everything_inside_its_cards(world, visit, faults):
    crowd = await world.players(*(f"Wilhelmina Wolde {number}" for number in range(24)))
    terms = {"game": "eight-off-easy", "rounds": 2, "qualifiers": 8, "limit_ms": 7_200_000, "show_join_code": True}
    event = await Event.create(world, *crowd, format="cup", **terms)
    wall = Wall(event, await visit(world, f"projector/{event.code}", PROJECTOR), (1280, 720), faults)
    await wall.reads("crowd-01", "Wilhelmina Wolde 23")
    await event.round(*crowd)
    await event.direct("strike", run=crowd[0].run["run"], reason="Help")
    await event.direct("notice", text="Ten minutes for coffee")
    await event.direct("pause")
    await wall.reads("crowd-02", "Paused", "was struck", "coffee")
    await event.direct("resume")
    await event.direct("start_round")
    await world.deal(*crowd)
    await event.finish(*crowd[12:])
    await world.wait(6000)
    await wall.reads("crowd-03", "12 of 24 finished", "of 120:00")
    await event.finish(*crowd[:12], cards=range(30, 18, -1))
    seeds = {it["id"] for match in (await event.direct("start_round"))["bracket"] for it in match["players"] if it}
    await event.dealt(*(it for it in crowd if it.id in seeds))
    await world.wait(6000)
    await event.direct("notice", text="Ten minutes for coffee")
    await wall.reads("crowd-04", "Quarter-finals", "of 120:00", "coffee")


@pytest.mark.parametrize("format", ["arena", "knockout"])
async def test_the_projectors_clock_stays_in_its_card_at_full_size(world, visit, faults, format):
    pair = await world.players("ada", "bob")
    event = await Event.create(world, *pair, format=format, game="eight-off-easy", show_join_code=True)
    wall = Wall(event, await visit(world, f"projector/{event.code}", PROJECTOR), (1280, 720), faults)
    await event.direct("start_round")
    await event.dealt(*pair)
    await world.wait(600)
    await wall.reads(f"clock-{format}", "of 15:00")
    assert await wall.page.locator(".projector").evaluate("(it) => it.style.getPropertyValue('--fit')") == "100%"


async def test_a_waiting_phone_is_kept_awake_where_a_browser_allows_it(world, visit):
    event = await Event.create(world, await world.player("bob"))
    ada = await visit(world, "rules", PHONE)
    ada.url = world.url  # A wake lock needs a secure context, which the loopback address is.
    await ada.page.add_init_script(
        """globalThis.locks = 0;
        WakeLock.prototype.request = async () => (locks++, { release: () => locks-- });"""
    )
    await ada.go(f"join/{event.join_code}")
    await Phone(event, ada, (360, 740), set()).join()
    for button, held, shown in [(None, 1, "You are in"), ("Sit out", 0, "sitting out"), ("Come back", 1, "You are in")]:
        if button:
            await ada.press(button)
        await ada.see(shown)
        await ada.page.wait_for_function(f"() => locks === {held}")
        await expect(ada.page.locator(".sleep-warning")).to_have_count(0)
    await event.direct("finish")
    await ada.page.wait_for_function("() => locks === 0")
