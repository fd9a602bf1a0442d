"""No list stops without saying that there is more."""

import pytest

from kabal_client import Api
from kabal_server.tournaments import listings
from tests.support.events import Event
from tests.support.world import http_get

pytestmark = pytest.mark.settings(no_rate_limits=True)


async def test_runs_come_in_pages_that_miss_none(world, monkeypatch):
    players = await world.players("ada", "bob", "cy")
    event = await Event.create(world, *players, rounds=3)
    for cards in ([1, 1, 1], [1, 2, 3], [0, 0, 2]):
        await event.round(*players, cards=cards)
    whole = await Api(world.url).tournament_runs(event.code)
    monkeypatch.setattr(listings, "MOST_RUNS", 2)
    first = (await world.get(f"/api/tournament_runs?code={event.code}"))[1]
    assert (len(whole.runs), len(first["runs"]), first["after"]) == (9, 2, whole.runs[1].run)
    assert await Api(world.url).tournament_runs(event.code) == whole
    assert (await Api(world.url).tournament_runs(event.code, round=1)).runs == whole.runs[6:]


async def test_so_do_the_listed_tournaments(world):
    olga = await world.player("olga")
    for hours in (None, 3, 1, None, 1):
        starts = hours and world.clock.wall + hours * 3_600_000
        await olga.ask("create_tournament", name="Open", game="eight-off", listed=True, starts=starts)
    api, paged, after = Api(world.url), [], None
    while (page := await api.tournaments(limit=2, after=after)).after:
        paged, after = paged + page.tournaments, page.after
    assert (len(paged), paged + page.tournaments) == (4, (await api.tournaments()).tournaments)


async def test_a_line_says_how_many_winners_it_leaves_out(world):
    players = await world.players(*(f"player {number}" for number in range(7)))
    event = await Event.create(world, *players, rounds=1, listed=True)
    await event.round(*players, cards=[1] * 7)
    (item,) = (await Api(world.url).results()).results
    assert (len(item.winners), item.more_winners) == (5, 2)


async def test_makers_take_turns_and_new_accounts_come_last(world):
    async def make(maker, *hours):
        for it in hours:
            terms = {"game": "eight-off", "listed": True, "starts": world.clock.wall + it * 3_600_000}
            await maker.ask("create_tournament", name=f"In {it}", **terms)

    ada, bob = await world.players("ada", "bob")
    await world.wait(8 * 86_400)
    await make(await world.player("spam"), 1, 2)
    await make(ada, 5, 3, 4)
    await make(bob, 6)
    first = await Api(world.url).tournaments(limit=3)
    rest = await Api(world.url).tournaments(after=first.after)
    assert [it.name[3:] for it in first.tournaments + rest.tournaments] == list("364512")
    assert (await world.get("/api/lobby"))[1]["tournament"]["name"] == "In 3"


async def test_a_preview_names_the_leader_and_then_the_winner(world):
    players = await world.players("ann", "bob", "cy", "di")
    event = await Event.create(world, *players, rounds=2)
    for words in ("Under way, and led by", "Won by"):
        await event.round(*reversed(players))
        assert f"with 4 entered. {words} di." in (await http_get(world.url, f"/t/{event.code}"))[2].decode()
