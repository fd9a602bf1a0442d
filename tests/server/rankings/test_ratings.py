from types import SimpleNamespace

import pytest

from kabal_server.cluster.hub import Ticket
from kabal_server.modes.matchmaking.pairing import pairs
from kabal_server.rankings.rating import Rating, after_duel


async def changes(player):
    result = await player.get("result", contest=player.run["contest"])
    return {it["name"]: it["rating"] and it["rating"]["after"] - it["rating"]["before"] for it in result["standings"]}


async def beat(world, winner, loser):
    await world.duel(winner, loser)
    await world.win(winner)
    await loser.resign()
    return await changes(winner)


async def test_a_duel_moves_both_ratings_and_shows_the_change(world):
    ada, bob = await world.players("ada", "bob")
    moved = await beat(world, ada, bob)
    assert moved["ada"] == -moved["bob"] > 0
    entries = (await world.board("rating"))["entries"]
    assert [(it["name"], it["rating"] - 1500, it["provisional"]) for it in entries] == [
        ("ada", moved["ada"], True),
        ("bob", moved["bob"], True),
    ]
    assert await world.names_on("rating", game="easthaven") == []


def test_a_rating_settles_in_about_ten_even_duels():
    ratings, duels = [Rating(), Rating()], 0
    while ratings[0].provisional:
        duels += 1
        ratings = after_duel(ratings, [SimpleNamespace(score=duels % 2), SimpleNamespace(score=1 - duels % 2)])
    assert 8 <= duels <= 12


async def test_a_tie_is_a_draw_and_a_race_without_a_move_is_void(world):
    ada, bob = await world.players("ada", "bob")
    for moves, expected in (([], None), (["deal"], 0)):
        await world.duel(ada, bob, game="easthaven")
        await ada.play(moves)
        await ada.resign()
        await bob.resign()
        assert await changes(ada) == {"ada": expected, "bob": expected}


async def test_leaving_escapes_nothing(world):
    ada, bob = await world.players("ada", "bob")
    await world.duel(ada, bob)
    await world.drop(bob)
    await ada.play(world.winning_line(ada)[:-1])
    await world.wait(900)
    assert (await changes(ada))["bob"] < 0


async def test_rematches_rooms_and_bots_are_unrated(world):
    ada, bob, robot = *await world.players("ada", "bob"), await world.player("robot", bot=True)
    await beat(world, ada, bob)
    assert ada.run["rated"]
    for player in (ada, bob):
        await player.ask("rematch")
    await world.deal(ada, bob)
    await world.win(ada)
    await bob.resign()
    assert await changes(ada) == {"ada": None, "bob": None}

    await world.race(ada, bob)
    assert not ada.run["rated"]
    await ada.resign()
    for player in (ada, robot):
        await player.ask("queue", game="eight-off")
    await world.wait(4)
    await world.deal(ada, robot)
    assert not ada.run["rated"]


@pytest.mark.settings(rated_duels_per_day=2)
async def test_two_players_have_only_a_few_rated_duels_a_day(world):
    ada, bob = await world.players("ada", "bob")
    rated = []
    for wait in (0, 0, 0, 86400):
        await world.wait(wait)
        await beat(world, ada, bob)
        rated.append(ada.run["rated"])
    assert rated == [True, True, False, True]


def paired(now, **ratings):
    tickets = [Ticket(name, "easthaven", 0, rating, name.startswith("bot")) for name, rating in ratings.items()]
    return [one.player + other.player for one, other in pairs(tickets, now)]


def test_pairing_prefers_near_ratings_and_widens_with_the_wait():
    assert paired(0, a=1400, b=1490, c=1500) == ["bc"]
    assert paired(0, a=1400, b=1700) == []
    assert paired(2000, a=1400, b=1700) == ["ab"]
    assert paired(4000, a=100, b=1490, c=1500, d=3000) == ["bc", "ad"]


def test_a_person_gets_a_bot_only_when_no_person_comes():
    assert paired(3999, a=1500, bot=1500) == []
    assert paired(4000, a=1500, bot=1500) == ["abot"]
    assert paired(4000, a=100, b=3000, bot=3000) == ["ab"]


@pytest.mark.parametrize("order", [1, -1])
async def test_queueing_and_joining_a_room_at_once_gives_one_race(world, order):
    ada, bob, cy = await world.players("ada", "bob", "cy")
    code = await world.room(bob, seats=2)
    await bob.ask("ready")
    await cy.ask("queue", game="eight-off")
    for kind, fields in [("queue", {"game": "eight-off"}), ("join_room", {"code": code})][::order]:
        await ada.send(kind, **fields)
    await ada.ask("ready")
    await world.wait(5)
    runs = await world.query("SELECT player_id FROM runs")
    assert {run["player_id"] for run in runs} in ({ada.id, bob.id}, {ada.id, cy.id})
    assert len(runs) == 2
    assert await world.query("SELECT id FROM players WHERE id = :id AND queued IS NOT NULL", id=ada.id) == []
