import pytest

from kabal_engine import GAMES, Position, parse_move, play_back
from kabal_engine.grading import grade_of
from tests.support.events import Event
from tests.support.world import World

pytestmark = pytest.mark.settings(pool_reserve=3, deal_burst=2)


async def test_the_worker_fills_the_pool_with_deals_that_their_lines_win(tmp_path):
    world = World(tmp_path, pool_size=2, pool_reserve=1)
    world.dealer = None
    await world.start()
    try:
        grades = {game: (await (await world.client(game)).practice(game)).grade for game in GAMES}
        contests = await world.query("SELECT game, seed, line FROM contests WHERE kind = 'practice'")
    finally:
        await world.close()
    assert len({contest["seed"] for contest in contests}) == len(GAMES)
    for contest in contests:
        start = Position.start(GAMES[contest["game"]], contest["seed"])
        assert play_back(start, map(parse_move, contest["line"].split())).last.table.won
        assert grades[contest["game"]] == grade_of(start.game, contest["seed"])


async def test_practice_waits_for_a_deal_and_leaves_the_reserve_to_quick_matches(world, stock):
    ada, bob, cy = await world.players("ada", "bob", "cy")
    await stock(3)
    await ada.send("practice", game="eight-off", id="mine")
    assert "winnable" in (await ada.get("waiting"))["message"]
    await world.duel(bob, cy)
    assert (bob.run["winnable"], await ada.all("run"), await ada.all("waiting")) == (True, [], [])

    await stock(2)
    await world.wait(1)
    assert (await ada.get("run", id="mine"))["commitment"] != bob.run["commitment"]
    assert len(await world.query("SELECT * FROM pool")) == 3


async def test_a_quick_match_waits_in_the_queue_and_leaves_the_last_deal(world, stock):
    ada, bob = await world.players("ada", "bob")
    await stock(1)
    for player in (ada, bob):
        await player.ask("queue", game="eight-off")
    await ada.get("waiting")
    await world.wait(1)
    assert (await ada.all("waiting"), await ada.all("room")) == ([], [])
    await stock(1)
    await world.wait(1)
    await world.deal(ada, bob)


async def test_a_room_waits_unless_it_asked_for_any_deal(world, stock):
    ada, bob, cy, di = await world.players("ada", "bob", "cy", "di")
    await world.room(ada, bob)
    await ada.ask("ready")
    await bob.ask("ready")
    await ada.get("waiting")
    await world.race(cy, di, deal="any")
    assert (cy.run["winnable"], len(cy.run["commitment"]), await ada.all("countdown")) == (False, 64, [])
    assert await world.query("SELECT id FROM contests WHERE sets_records") == []
    await stock(4)
    await world.wait(1)
    await world.deal(ada, bob)


async def test_a_waiting_request_is_cancelled_by_the_next(world, stock):
    ada = await world.player("ada")
    await ada.send("practice", game="eight-off", id="mine")
    await ada.ask("leave")
    assert (await ada.get(id="mine"))["code"] == "cancelled"
    await stock(9)
    await world.wait(1)
    assert await ada.all("run") == []


async def test_one_player_cannot_drain_the_pool(world, stock):
    ada, bob = await world.players("ada", "bob")
    await stock(20)
    for _ in range(2):
        await ada.ask("practice", game="eight-off")
    await ada.send("practice", game="eight-off", id="third")
    assert "many new deals" in (await ada.get("waiting"))["message"]
    assert (await bob.ask("practice", game="eight-off"))["type"] == "run"
    await world.wait(5)
    await ada.get("run", id="third")


async def test_those_who_wait_are_told_their_place_and_served_in_turn(world, stock):
    await stock(3)
    line = await world.players("ada", "bob", "cy")
    for place, player in enumerate(line, 1):
        await player.send("practice", game="eight-off")
        assert (await player.get("waiting"))["place"] == place
    await stock(1)
    latecomer = await world.player("di")
    await latecomer.send("practice", game="eight-off")
    assert (await latecomer.get("waiting"))["message"].endswith("You are number 4 in line.")
    await world.wait(1)
    await world.wait(4)
    assert [len(await player.all("run")) for player in (*line, latecomer)] == [1, 0, 0, 0]
    assert (await latecomer.get("waiting"))["place"] == 3


async def test_only_the_head_of_the_line_is_tried(world, stock, monkeypatch):
    for player in await world.players(*"abcdef"):
        await player.send("practice", game="eight-off")
        await player.get("waiting")
    asked, deal = [], world.dealer.deal
    monkeypatch.setattr(world.dealer, "deal", lambda *asking: asked.append(asking) or deal(*asking))
    await world.wait(0.25)
    assert len(asked) == 1


async def test_quick_matches_starve_neither_practice_nor_a_room(world, stock):
    ada, bob, cy, *queueing = await world.players(*"abcdefg")
    await stock(1)
    await ada.send("practice", game="eight-off")
    await ada.get("waiting")
    await world.room(bob, cy)
    for player in (bob, cy):
        await player.ask("ready")
    await world.wait(1)
    for player in queueing:
        await player.ask("queue", game="eight-off")
        await world.wait(0.25)
    await world.wait(10)
    await stock(3)
    await world.wait(1)
    await ada.get("run")
    assert [len(await player.all("countdown")) for player in (bob, *queueing)] == [1, 1, 1, 0, 0]


async def test_one_whose_rival_leaves_the_line_is_paired_again(world, stock):
    ada, bob, cy = await world.players("ada", "bob", "cy")
    for player in (ada, bob, cy):
        await player.ask("queue", game="eight-off")
        await world.idle()
    await bob.ask("leave")
    await world.wait(1)
    await stock(2)
    await world.wait(1)
    await world.wait(1)
    await world.deal(ada, cy)


@pytest.mark.settings(proxies="127.0.0.1", arena_hours=0)
async def test_addresses_take_turns_in_the_line(world, stock):
    places, players = [], []
    for name in ("a1", "a2", "a3", "b1", "c1", "b2"):
        wire = await world.wire(additional_headers={"X-Forwarded-For": f"192.0.2.{ord(name[0])}"})
        players.append(await wire.hello(name=name))
        await wire.send("practice", game="eight-off", grade="easy")
        places.append((await wire.get("waiting"))["place"])
    assert places == [1, 2, 3, 2, 3, 5]
    await stock(3, "easy")
    await world.wait(1)
    for player in (players[0], players[3], players[4]):
        await player.get("run")


@pytest.mark.settings(proxies="127.0.0.1", arena_hours=0)
async def test_the_tournaments_of_one_address_leave_deals_for_anothers(world, stock):
    events = []
    for number, address in enumerate([1, 1, 1, 1, 2]):
        wires = [await world.wire(additional_headers={"X-Forwarded-For": f"192.0.2.{address}"}) for _ in "ab"]
        players = [await wire.hello(name=f"{name}{number}") for name, wire in zip("ab", wires, strict=True)]
        events.append(await Event.create(world, *players, organiser=f"o{number}"))
        await events[-1].direct("start_round")
    for _ in range(2):
        await stock(1, aside=True)
        await world.wait(1)
    assert (await events[-1].state())["racing"]


@pytest.mark.settings(proxies="127.0.0.1", arena_hours=0)
async def test_one_who_is_let_in_ahead_of_a_long_wait_may_take_from_the_reserve_at_once(world, stock):
    for name in ("a1", "a2", "b1"):
        await world.wait(10)
        wire = await world.wire(additional_headers={"X-Forwarded-For": f"192.0.2.{ord(name[0])}"})
        await (await wire.hello(name=name)).send("practice", game="eight-off")
        await wire.get("waiting")
    await stock(3)
    await world.wait(1)
    await wire.get("run")
