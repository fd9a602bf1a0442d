"""What a player's share may hold up, and what the limit on guesses must not be talked out of."""

import asyncio
from types import SimpleNamespace

import pytest

from kabal_server.net.limits import shares
from tests.support.wins import line, numbered


async def race_to_its_result(world, ada, bob):
    """With no request of ada's but her moves, the first of which follow a frame that is refused."""
    await bob.ask("ready")
    await ada.get("countdown")
    world.clock.advance(round(world.node.settings.countdown * 1000))
    await ada.get("run")
    await bob.get("run")
    await bob.resign()
    await ada.send("nonsense")
    await ada.play(line(numbered("eight-off")))
    assert (await ada.get("result"))["standings"][0]["name"] == "ada"


@pytest.mark.parametrize("held_by", ["another request", "a pause"])
async def test_a_race_does_not_wait_for_its_players_share(world, monkeypatch, held_by):
    ada, bob = await world.players("ada", "bob")
    await world.room(ada, bob, deal=numbered("eight-off").deal)
    await ada.ask("ready")
    await world.idle()
    share, go_on = world.node.limits.shares._share_of((ada.id,)), asyncio.Event()
    if held_by == "a pause":
        share.paid_at = float("inf")
        monkeypatch.setattr(shares, "LONGEST_PAUSE_SECONDS", float("inf"))
        monkeypatch.setattr(shares, "asyncio", SimpleNamespace(**{**vars(asyncio), "sleep": lambda _: go_on.wait()}))
    else:
        await share.turn.acquire()
    try:
        await race_to_its_result(world, ada, bob)
    finally:
        go_on.set()


@pytest.mark.settings(guess_burst=2)
async def test_withdrawing_a_request_does_not_make_its_code_free_to_try(world):
    guesser, codes = await world.player("guesser"), ["A", "B", "C"]
    for code in codes:
        assert await guesser.refused("join_room", code=code, withdrawn=True) == "not_done"
    answers = [await guesser.refused("join_room", code=code) for code in codes]
    assert answers == ["unknown_room", "unknown_room", "rate_limited"]
