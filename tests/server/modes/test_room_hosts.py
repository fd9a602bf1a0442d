"""What a room's host can do, and that nobody else can."""

import asyncio

import pytest

from kabal_client.bot import play_room
from tests.support.world import eventually


def names(players):
    return [player["name"] for player in players]


def ready(room):
    return [seat["name"] for seat in room["players"] if seat["ready"]]


async def test_a_guest_a_spectator_and_a_stranger_can_do_none_of_it(world):
    ada, bob, cy, di, spectator, stranger = await world.players("ada", "bob", "cy", "di", "spy", "stranger")
    code = await world.room(ada, bob, cy, di, seats=6)
    await ada.ask("remove_player", player=di.id)
    for guest in (bob, cy):
        await guest.ask("ready")
    await spectator.ask("watch", code=code)
    looking_host = await (await world.wire()).hello(token=ada.token, control="none")
    before = await ada.ask("join_room", code=code, id="before")
    refusals = {bob: "not_host", looking_host: "not_in_control"} | dict.fromkeys(
        (spectator, stranger, di), "not_in_room"
    )
    for request, fields in {
        "remove_player": {"player": cy.id},
        "readmit_player": {"player": di.id},
        "lock_room": {},
        "hand_over": {"player": cy.id},
        "change_room": {"undo": "off"},
        "start": {"play": False},
    }.items():
        for who, refusal in refusals.items():
            assert await who.refused(request, **fields) == refusal, request
    await world.room(stranger, seats=2)
    for request, player in (("remove_player", cy), ("hand_over", cy), ("readmit_player", di)):
        assert await stranger.refused(request, player=player.id) == "unknown_player"
    assert await ada.ask("join_room", code=code, id="after") == before | {"id": "after"}


async def test_nobody_runs_a_quick_match(world):
    ada, bob = await world.players("ada", "bob")
    await world.duel(ada, bob)
    for player, rival in ((ada, bob), (bob, ada)):
        assert await player.refused("remove_player", player=rival.id) == "not_host"
        assert await player.refused("change_room", undo="off") == "not_host"


async def test_a_removed_player_is_told_and_stays_out_until_readmitted(world):
    ada, bob, cy = await world.players("ada", "bob", "cy")
    code = await world.room(ada, bob, cy)
    await bob.all("room")
    assert await ada.refused("remove_player", player=ada.id) == "unknown_player"
    await ada.ask("remove_player", player=bob.id, id="once")
    last = await bob.get("room")
    assert (names(last["players"]), names(last["removed"])) == (["ada", "cy"], ["bob"])
    await world.drop(cy)
    await ada.ask("remove_player", player=cy.id)
    await world.restart()
    ada, bob, cy = [await world.back(player) for player in (ada, bob, cy)]
    assert (bob.welcome["removed_from"], cy.welcome["removed_from"]) == (None, code)
    assert (await world.back(cy)).welcome["removed_from"] is None
    assert await bob.refused("join_room", code=code) == "removed"
    await ada.ask("lock_room")
    assert names((await ada.ask("readmit_player", player=bob.id))["removed"]) == ["cy"]
    await bob.ask("join_room", code=code)
    assert names((await ada.ask("remove_player", player=bob.id, id="once"))["players"]) == ["ada", "bob"]


@pytest.mark.settings(no_rate_limits=True)
async def test_a_removal_is_not_merged_away_in_a_large_room(world):
    host, *guests = await world.players(*(f"player {number}" for number in range(24)))
    await world.room(host, *guests)
    for guest in guests[:2]:
        await host.ask("remove_player", player=guest.id)
    await host.ask("lock_room")
    await world.wait(5)
    for guest in guests[:2]:
        assert guest.id in [player["id"] for player in (await guest.all("room"))[-1]["removed"]]


async def test_removing_a_racer_does_not_end_their_run(world):
    ada, bob = await world.players("ada", "bob")
    await world.race(ada, bob)
    await ada.ask("remove_player", player=bob.id)
    await world.win(bob)
    await ada.resign()
    assert names((await bob.get("result"))["standings"]) == ["bob", "ada"]


async def test_a_lock_keeps_out_only_newcomers_and_goes_with_its_room(world):
    ada, bob, cy = await world.players("ada", "bob", "cy")
    code = await world.room(ada, bob, seats=4)
    await ada.ask("lock_room")
    await bob.get("room", locked=True)
    assert await cy.refused("join_room", code=code) == "room_locked"
    assert (await cy.ask("watch", code=code))["type"] == "contest"
    await bob.ask("leave")
    await bob.ask("join_room", code=code)
    await ada.ask("lock_room", locked=False)
    assert names((await cy.ask("join_room", code=code))["players"]) == ["ada", "bob", "cy"]
    await bob.ask("leave")
    await ada.ask("lock_room")
    assert await bob.refused("join_room", code=code) == "room_locked"
    for player in (ada, cy):
        await player.ask("leave")
    assert await world.query("SELECT code FROM room_door UNION SELECT code FROM rooms") == []


async def test_the_room_is_handed_over_but_cannot_be_taken_from_a_host_who_has_dropped(world):
    ada, bob, cy = await world.players("ada", "bob", "cy")
    await world.room(ada, bob, cy)
    assert (await ada.ask("hand_over", player=cy.id))["host"] == cy.id
    assert await ada.refused("lock_room") == "not_host"
    await world.drop(cy)
    assert await bob.refused("remove_player", player=cy.id) == "not_host"
    assert await bob.refused("hand_over", player=cy.id) == "not_now"
    assert (await bob.ask("hand_over", player=ada.id))["host"] == ada.id
    assert (await (await world.back(cy)).get("room"))["host"] == cy.id


async def test_a_change_of_settings_takes_back_every_ready_and_sets_the_next_race(world):
    ada, bob, cy = players = await world.players("ada", "bob", "cy")
    await world.room(*players, deal=5)
    for player in (ada, bob):
        await player.ask("ready")
    assert ready(await ada.ask("change_room", deal=5, undo="free", game="Eight Off")) == ["ada", "bob"]
    assert await ada.refused("change_room", seats=2) == "room_full"
    assert await ada.refused("change_room", game="chess") == "unknown_game"
    room = await ada.ask("change_room", game="easthaven", deal=7, undo="off", limit_ms=60_000, public=True)
    assert (ready(room), room["revision"], room["settings"]["grace_ms"]) == ([], 1, 60_000)
    assert (ready(await bob.get("room", revision=1)), await bob.all("waiting")) == ([], [])
    assert await cy.refused("ready", revision=0) == "settings_changed"

    async def race():
        for player in players:
            await player.ask("ready")
        await world.deal(*players)
        assert await ada.refused("change_room", undo="free") == "race_in_progress"
        for player in players:
            await player.resign()
        return cy.run["game"], cy.run["deal"], cy.run["settings"]["undo"], cy.run["limit_ms"]

    assert await race() == ("easthaven", 7, "off", 60_000)
    await ada.ask("change_room", deal=7)
    assert (await race())[1] == 7
    assert (await race())[1] != 7
    await ada.ask("change_room", deal="winnable")
    assert (await race())[1] is None
    assert cy.run["winnable"]


async def test_the_host_starts_a_race_without_being_dealt_in_and_sees_it_live(world):
    ada, bob, cy = await world.players("ada", "bob", "cy")
    code = await world.room(ada, bob, cy, seats=4)
    await ada.ask("watch", code=code)
    for player in (ada, bob):
        await player.ask("ready")
    assert await ada.refused("start", play=False) == "no_rival"
    await cy.ask("ready")
    room = await ada.ask("start", play=False)
    assert [seat["racing"] for seat in room["players"]] == [False, True, True]
    await world.deal(bob, cy)
    await bob.play(world.winning_line(bob)[:3])
    await world.wait(1)
    assert (await ada.get("progress"))["players"][0]["moves"] == 3
    await world.win(cy)
    await bob.resign()
    assert names((await ada.get("contest", closed=True))["standings"]) == ["cy", "bob"]
    assert await ada.all("run") == []


async def test_the_library_runs_a_room_and_its_bot_agrees_to_new_settings(world):
    ada, bot = await world.client("ada"), await world.client("robot", bot=True)
    await bot.join_room((await ada.create_room("eight-off", seats=3)).code)
    playing = asyncio.create_task(play_room(bot))
    await eventually(lambda: ada.state.ready_rivals)
    assert not any(seat.ready for seat in (await ada.host.change(undo="off")).players)
    await eventually(lambda: ada.state.ready_rivals)
    assert (ada.state.hosting, bot.state.hosting, bot.state.waiting_message) == (True, False, "")
    assert (await ada.host.lock()).locked
    await ada.host.remove(bot.player.id)
    await asyncio.wait_for(playing, 10)
    assert not (await ada.host.readmit(bot.player.id)).removed
    await bot.join_room(ada.room.code)
    assert (await ada.host.hand_over(bot.player.id)).host == bot.player.id
