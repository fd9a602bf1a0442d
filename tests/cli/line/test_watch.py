import asyncio

from kabal_cli.line import watch
from kabal_client import Api
from tests.support.world import eventually


async def test_it_follows_a_room_through_its_races_with_the_winners_in_order(world, monkeypatch):
    said = []
    monkeypatch.setattr(watch, "say", said.append)
    monkeypatch.setattr(watch, "POLL_SECONDS", 0.05)
    ada, bob, cy = players = await world.players("ada", "bob", "cy")
    code = await world.race(*players)
    watching = asyncio.create_task(watch.watch_in_lines(Api(world.url), code, follow=True, as_json=False))
    await eventually(lambda: said)
    await world.win(cy)
    await world.win(bob, after=1)
    await eventually(lambda: "cy 52 (won), bob 52 (won), ada 0" in said)
    await ada.resign()
    await eventually(lambda: "next race" in said[-1])
    for player in players:
        await player.ask("rematch")
    await world.deal(*players)
    await eventually(lambda: "Playing: " in said[-1])
    for player in players:
        await player.ask("leave")
    await asyncio.wait_for(watching, 20)
    assert (sum(", closed" in it for it in said), said[-1]) == (2, "The room has closed.")
