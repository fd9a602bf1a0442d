import pytest

from kabal_engine import Position, parse_move, play_back
from kabal_engine.shortcuts import stuck


async def test_a_hint_in_an_open_game_is_a_win(world):
    ada = await world.client("ada")
    run = await ada.practice("eight-off", 1)
    await ada.play(run, "8C-c")
    hint = await ada.hint(run)
    assert (hint.seq, hint.verdict) == (1, "won")
    assert play_back(run.position, map(parse_move, hint.moves)).last.table.won


async def test_a_hint_goes_no_further_than_the_next_new_card(world):
    ada = await world.client("ada")
    run = await ada.practice("easthaven", 12)
    position, shown = Position.start(run.game, 12), []
    for move in (await ada.hint(run)).moves:
        position, cards = position.play(parse_move(move))
        shown.append(bool(cards))
    assert shown == [False] * (len(shown) - 1) + [True]


async def test_following_one_move_of_each_hint_never_comes_round_again(world):
    ada = await world.client("ada")
    run, tables = await ada.practice("easthaven", 3), []
    while moves := (await ada.hint(run)).moves:
        assert run.position.table not in tables
        tables.append(run.position.table)
        await ada.play(run, moves[0])
    assert run.position.table.won or stuck(run.position)


async def test_there_are_no_hints_in_a_contest(world):
    ada, bob = await world.players("ada", "bob")
    await world.race(ada, bob)
    assert await ada.refused("hint", run=ada.run["run"]) == "no_hints"


@pytest.mark.sqlite_only
async def test_a_crowd_that_asks_at_once_is_not_refused(world):
    players = await world.players(*(f"player {number}" for number in range(20)))
    for player in players:
        await player.ask("practice", game="eight-off", deal=1)
    for player in players:
        await player.send("hint", run=player.run["run"], id="hint")
    assert {(await player.get(id="hint"))["type"] for player in players} == {"hint"}
