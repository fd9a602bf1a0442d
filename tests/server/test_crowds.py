"""What a crowd, or one tireless client, costs in messages, reads and rows."""

import pytest

from kabal_server.contests.contest import LoggedMove
from kabal_server.contests.ghosts import track_of
from kabal_server.live import departures, live_run, progress
from tests.support.world import eventually


def count_reads(world, monkeypatch):
    reads, read = [], world.node.store.read
    monkeypatch.setattr(world.node.store, "read", lambda work: reads.append(work) or read(work))
    return reads


async def crowd(world, size):
    return await world.players(*(f"player {number}" for number in range(size)))


async def test_a_ready_that_changes_nothing_is_no_news(world):
    ada, bob = await world.players("ada", "bob")
    await world.room(ada, bob)
    await ada.ask("ready")
    await bob.all("room")
    assert (await ada.ask("ready"))["players"][0]["ready"]
    assert await bob.all("room") == []


@pytest.mark.sqlite_only
async def test_a_large_room_merges_its_updates_and_still_ends_on_the_latest(world):
    host, *guests = players = await crowd(world, 40)
    await world.room(*players)
    assert len(await host.all("room")) < 25
    await world.wait(1)
    assert len((await host.all("room"))[-1]["players"]) == 40
    for player in (*guests, host):
        await player.ask("ready")
    countdown = await guests[0].get("countdown")
    before = guests[0].heard[: guests[0].heard.index(countdown)]
    assert before[-1]["contest"] == countdown["contest"]
    assert sum(message["type"] == "room" for message in before) < 30


@pytest.mark.sqlite_only
async def test_many_spectators_share_a_read_and_get_merged_updates_and_the_end(world, monkeypatch):
    everyone = await crowd(world, 40)
    racers, spectators = everyone[:10], everyone[10:]
    code = await world.race(*racers)
    reads = count_reads(world, monkeypatch)
    for spectator in spectators:
        await spectator.send("watch", code=code, id="watch")
    for spectator in spectators:
        await spectator.get(id="watch")
    assert len(reads) < 20
    for racer in racers:
        await racer.resign()
        await world.idle()
    updates = await spectators[0].all("contest")
    assert [(len(it["standings"]), it["closed"]) for it in updates] == [(1, False), (10, True)]


async def test_a_closing_daily_is_read_once_and_gives_each_their_own_place(world, monkeypatch):
    players = await crowd(world, 24)
    for player in players:
        await player.ask("daily", game="eight-off")
        await player.resign()
    await world.wait_until("2030-03-15T00:59:59")
    reads = count_reads(world, monkeypatch)
    await world.wait(1)
    for player in players:
        assert player.id in [it["player"] for it in (await player.get("result"))["standings"]]
    assert len(reads) < len(players)


@pytest.mark.settings(no_rate_limits=True)
async def test_a_long_run_in_memory_is_not_replayed_for_a_sync(world, monkeypatch):
    ada = await world.player("ada")
    await ada.ask("practice", game="easthaven", deal=1)
    await ada.play(["deal", "undo"] * 251)
    with monkeypatch.context() as patch:
        patch.delattr(live_run.LiveRun, "_play")
        synced = await ada.ask("sync", run=ada.run["run"])
    replayed = await (await world.back(ada)).get("run")
    assert (synced["seq"], synced["moves"], synced["table"]) == (502, replayed["moves"], replayed["table"])


def test_a_ghost_that_went_up_and_down_keeps_only_its_bests():
    log = [LoggedMove("", ms, home) for ms, home in enumerate([0, 1] * 2000 + [2, 1])]
    assert track_of(log) == [(0, 0), (1, 1), (4000, 2)]
    assert track_of(log[:3]) == [(0, 0), (1, 1), (2, 0)]


@pytest.mark.settings(no_rate_limits=True)
async def test_a_players_kept_answers_are_bounded_and_the_latest_still_act_once(world):
    ada = await world.player("ada")
    code = await world.room(ada, seats=2)
    for _ in range(199):
        await ada.send("join_room", code=code, id=f"again {_}")
    await ada.ask("ping")
    await world.wait(1)
    first = await ada.ask("practice", game="easthaven", id="once")
    assert (await ada.ask("practice", game="easthaven", id="once"))["run"] == first["run"]
    assert await world.query("SELECT count(*) AS kept FROM answers") == [{"kept": 101}]


async def test_practice_without_a_move_is_not_kept_but_what_was_stored_before_is(world):
    ada = await world.player("ada")
    old = (await ada.ask("practice", game="easthaven"))["run"]
    await ada.resign()
    await world.node.store.write(lambda db: db.run("DELETE FROM untouched"))
    for _ in range(20):
        await ada.send("practice", game="easthaven")
    played = (await ada.ask("practice", game="easthaven"))["run"]
    await ada.play(["deal"])
    await ada.resign()
    assert len(await world.query("SELECT id FROM runs")) == 3
    await world.wait(611)
    assert {row["id"] for row in await world.query("SELECT id FROM runs")} == {old, played}
    assert len(await world.query("SELECT id FROM contests")) == 2


async def test_progress_comes_once_and_whole_however_the_races_fall_into_batches(world, monkeypatch):
    monkeypatch.setattr(progress, "CONTESTS_A_BATCH", 2)
    players = await crowd(world, 10)
    pairs = list(zip(players[::2], players[1::2], strict=True))
    for pair in pairs:
        await world.race(*pair, game="easthaven")
    for moves in (2, 4):
        for move in ("deal", "undo"):
            for mover, _ in pairs:
                await mover.play([move])
        await world.wait(0.2)
        for mover, rival in pairs:
            told = [it["players"] for it in await rival.all("progress")]
            assert told == [[{"id": mover.id, "foundation": 0, "moves": moves}]]


async def test_players_who_drop_together_are_all_away_and_those_who_stay_are_told(world, monkeypatch):
    monkeypatch.setattr(departures, "MOST_TOGETHER", 3)
    stayer, *dropped = players = await crowd(world, 8)
    for pair in zip(players[::2], players[1::2], strict=True):
        await world.race(*pair)
    for player in dropped:
        player.socket.transport.abort()
    await eventually(lambda: len(world.node.sessions) == 1)
    await world.idle()
    assert [seat["away"] for seat in (await stayer.all("room"))[-1]["players"]] == [False, True]
    await world.wait(world.node.settings.away_seconds + 3)
    assert await world.query("SELECT player_id FROM runs WHERE outcome IS NULL") == [{"player_id": stayer.id}]
