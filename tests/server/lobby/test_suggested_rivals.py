"""A bot of a player's level, and a past winner's ghost."""

from pathlib import Path

import pytest

from kabal_server.core.keys import derived_token
from kabal_server.moderation.actions import Order
from tests.support.moderation import beat, held_win, operator, refusal

GAME = "eight-off"
ROOT = Path(__file__).parents[3]


async def ghost_for(player):
    return (await player.ask("stand_ins", game=GAME))["ghost"]


async def test_a_ghost_race_is_practice_on_the_winners_deal_and_counts_for_nothing(world):
    ada, bob, cy = await world.players("ada", "bob", "cy")
    assert await refusal(cy, "race_ghost", game=GAME) == "no_rival.ghost"
    win = await beat(world, ada, bob)
    assert await ghost_for(ada) is None
    assert await ghost_for(cy) == {"run": win, "player": ada.welcome["player"], "ms": 100_000}
    before = [await world.board(board) for board in ("fastest", "week", "rating")]

    await cy.ask("queue", game=GAME)
    run = await cy.ask("race_ghost", game=GAME, run=win)
    assert (run["kind"], run["rated"], run["opening"]) == ("ghost", False, ada.run["opening"])
    assert [(it["name"], it["ms"], it["track"][-1]) for it in run["ghosts"]] == [("ada", 100_000, [100_000, 52])]
    await world.wait(2)
    assert (await cy.ask("lobby"))["waiting"] == {}
    assert (await world.win(cy, after=5))["outcome"] == "won"
    assert [await world.board(board) for board in ("fastest", "week", "rating")] == before
    assert {it["played"] for it in (await cy.ask("profile"))["games"]} == {0}
    assert await refusal(bob, "race_ghost", game=GAME, run=run["run"]) == "no_rival.that_ghost"


async def test_a_deal_that_can_still_be_played_for_a_rank_is_never_given_out(world):
    ada, bob, cy = await world.players("ada", "bob", "cy")
    await ada.ask("daily", game=GAME)
    daily = (await world.win(ada))["run"]
    await world.duel(ada, bob)
    race = (await world.win(ada))["run"]
    assert await ghost_for(cy) is None
    for win in (daily, race):
        assert await refusal(cy, "race_ghost", game=GAME, run=win) == "no_rival.that_ghost"
    await world.wait(86400 + 3600)
    for win in (daily, race):
        assert (await cy.ask("race_ghost", game=GAME, run=win))["ghosts"]
        assert await refusal(cy, "race_ghost", game="easthaven", run=win) == "no_rival.that_ghost"


@pytest.mark.settings(hold_ms_per_decision=500)
async def test_a_held_win_is_no_ghost(world):
    ada, bob, cy = await world.players("ada", "bob", "cy")
    win = await held_win(world, ada, bob)
    await bob.resign()
    assert await ghost_for(cy) is None
    assert await refusal(cy, "race_ghost", game=GAME, run=win) == "no_rival.that_ghost"


@pytest.mark.parametrize("what", ["strike", "ban", "block", "delete"])
async def test_a_win_stops_being_a_ghost(world, what):
    ada, bob, cy = await world.players("ada", "bob", "cy")
    win = await beat(world, ada, bob)
    run = await cy.ask("race_ghost", game=GAME)
    if what == "strike":
        await operator(world).do(Order("strike", run=win, reason="Because."))
        assert (await cy.ask("sync", run=run["run"]))["ghosts"] == []
    elif what == "ban":
        await operator(world).do(Order("ban", player="ada", reason="Because."))
    elif what == "block":
        await cy.ask("block", player="ada")
    else:
        await ada.ask("delete_account", confirm="ada")
    assert await ghost_for(cy) is None
    assert await refusal(cy, "race_ghost", game=GAME, run=win) == "no_rival.that_ghost"


async def test_the_ghost_is_near_the_players_pace_and_on_a_deal_that_is_new_to_them(world):
    loser, newcomer, *winners = await world.players("loser", "new", "fast", "middling", "slow")
    for winner, seconds in zip(winners, (60, 100, 400), strict=True):
        await world.race(winner, loser)
        await world.win(winner, after=seconds)
        await loser.resign()
    assert (await ghost_for(winners[0]))["player"]["name"] == "middling"
    assert (await newcomer.ask("race_ghost", game=GAME))["ghosts"][0]["name"] == "slow"
    assert (await ghost_for(newcomer))["player"]["name"] == "middling"


async def test_the_bots_level_follows_the_players_results(world, monkeypatch):
    async def level():
        return (await ada.ask("stand_ins", game=GAME))["bot"]

    async def race_bot(level, *, win):
        room = await ada.ask("race_bot", game=GAME, level=level)
        token = await world.node.store.read(lambda db: derived_token(db, "house", room["players"][1]["id"]))
        bot = await (await world.wire()).hello(token=token)
        await world.deal(ada, bot)
        assert await refusal(bob, "offer_duel", player=bot.id, game=GAME) == "not_now.house_bot"
        await world.win(ada if win else bot)
        await (bot if win else ada).resign()

    ada, bob = await world.players("ada", "bob")
    assert await level() is None
    monkeypatch.setenv("PYTHONPATH", str(ROOT))
    world.bots = "tests.transcripts.no_bots"
    await world.restart()
    ada, bob = await world.back(ada), await world.back(bob)
    assert await level() == "easy"
    await beat(world, ada, bob)
    assert await level() == "medium"
    await race_bot("medium", win=True)
    assert await level() == "hard"
    await race_bot("easy", win=False)
    assert await level() == "easy"
