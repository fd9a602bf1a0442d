"""Blocks, and the limit on beating the same fresh account."""

import pytest

from kabal_protocol.tournaments.formats import arena
from kabal_server.cluster.hub import Ticket
from kabal_server.moderation import handlers
from kabal_server.modes.matchmaking.pairing import pairs
from tests.support.events import Event
from tests.support.moderation import refusal


async def test_blocked_players_are_not_paired_and_hold_nobody_else_up(world):
    ada, bob, cy = await world.players("ada", "bob", "cy")
    assert [it["name"] for it in (await bob.ask("block", player="ADA"))["blocked"]] == ["ada"]
    for player in (ada, bob):
        await player.ask("queue", game="eight-off")
    await world.wait(30)
    assert await world.query("SELECT id FROM runs") == []
    await cy.ask("queue", game="eight-off")
    await world.wait(1)
    racing = {run["player_id"] for run in await world.query("SELECT player_id FROM runs")}
    assert racing in ({ada.id, cy.id}, {bob.id, cy.id})

    await bob.ask("block", player="ada", blocked=False)
    for player in (ada, bob, cy):
        await player.ask("leave")
        player.unread.clear()
    await world.idle()
    await world.duel(ada, bob)


def test_pairing_looks_past_a_blocked_neighbour():
    tickets = [Ticket(name, "easthaven", 0, 1500 + place, False) for place, name in enumerate("abc")]
    assert [one.player + other.player for one, other in pairs(tickets, 0, {frozenset("ab"), frozenset("bc")})] == ["ac"]


async def test_an_arena_keeps_blocked_players_apart_but_starves_nobody(world):
    ada, bob = await world.players("ada", "bob")
    await ada.ask("block", player="bob")
    event = await Event.create(world, ada, bob, format="arena", duration_ms=600_000)
    await event.direct("start_round")
    await world.wait(30)
    assert await ada.all("countdown") == []
    await world.wait(arena.BLOCK_PATIENCE_MS / 1000 - 30)
    await event.dealt(ada, bob)

    waiting = [arena.Waiting(name, place, 0, None) for place, name in enumerate("abcd")]
    paired = arena.pairs(waiting, 10**6, others_playing=False, blocked={frozenset("ab")})
    assert [one.player + other.player for one, other in paired] == ["ac", "bd"]


async def test_blocks_have_a_limit(world, monkeypatch):
    monkeypatch.setattr(handlers, "MOST_BLOCKED", 1)
    ada, *_ = await world.players("ada", "bob", "cy")
    for _ in range(2):
        assert len((await ada.ask("block", player="bob"))["blocked"]) == 1
    assert await refusal(ada, "block", player="cy") == "server_full.blocks"
    assert len((await ada.ask("own_moderation"))["blocked"]) == 1


@pytest.mark.parametrize("farmer_first", [True, False])
@pytest.mark.settings(rated_wins_over_fresh=2, no_rate_limits=True)
async def test_wins_over_the_same_fresh_account_stop_being_rated(world, farmer_first):
    ada, bob = (await world.players("ada", "bob"))[:: 1 if farmer_first else -1]

    async def rated(winner, loser):
        await world.wait(86400)
        await world.duel(winner, loser)
        await winner.play(world.winning_line(winner)[:25])
        for player in (winner, loser):
            await player.resign()
        return winner.run["rated"]

    assert [await rated(*pair) for pair in [(ada, bob), (bob, ada), *[(ada, bob)] * 3]] == [True] * 4 + [False]
    await world.wait(7 * 86400)
    assert not await rated(ada, bob)
    for name in ("cy", "di", "ed", "flo"):
        await rated(bob, await world.player(name))
    assert await rated(ada, bob)
