"""Who is there: what is listed, what is kept private, and what it costs."""

import asyncio
import json

import pytest

from kabal_server.lobby import shared_view
from kabal_server.moderation.actions import Order
from tests.support.moderation import operator, refusal


async def lobby(world):
    await world.wait(2)
    status, view = await world.get("/api/lobby")
    assert status == 200
    return view


async def test_it_counts_the_people_who_are_online_playing_and_waiting(world):
    ada, bob, cy, di, _ = players = await world.players("ada", "bob", "cy", "di", "ed")
    for player in players:
        await player.ask("be_listed")
    await world.player("robot", bot=True)
    await world.duel(ada, bob)
    await cy.ask("queue", game="easthaven")
    await cy.ask("practice", game="easthaven", deal=1)
    await world.drop(di)
    view = await lobby(world)
    assert (view["online"], view["playing"], view["waiting"]) == (4, 2, {"easthaven": 1})
    assert {it["name"] for it in view["players"]} == {"cy", "ed"}
    assert {it["name"] for it in view["race"]["players"]} == {"ada", "bob"}
    assert (await cy.ask("watch", code=view["race"]["code"]))["contest"] == ada.run["contest"]


async def test_it_names_only_those_who_have_it_open_or_have_chosen_to_be_listed(world):
    ada, bob, cy, di, ed, flo = await world.players("ada", "bob", "cy", "di", "ed", "flo")
    gus = await world.player("gus", control="none")

    async def named():
        view = json.dumps(await lobby(world))
        everyone = [it.welcome["player"] for it in (ada, bob, cy, di, ed, flo, gus)]
        return [it["name"] for it in everyone if f'"{it["name"]}"' in view or it["id"] in view]

    await world.duel(ed, flo)
    assert await named() == []
    await ada.ask("follow_lobby")
    await bob.ask("follow_lobby", named=False)
    await gus.ask("follow_lobby")
    for player in (cy, flo):
        await player.ask("be_listed")
    assert await named() == ["ada", "cy", "flo", "gus"]
    assert (await lobby(world))["online"] == 7
    await ada.ask("follow_lobby", named=False)
    await flo.ask("be_listed", listed=False)
    await world.drop(cy)
    assert await named() == ["gus"]
    await world.restart()
    assert await named() == []
    await world.back(cy)
    assert await named() == ["cy"]


async def test_no_private_code_is_shown(world):
    ada, bob, cy, di, ed, flo = await world.players("ada", "bob", "cy", "di", "ed", "flo")
    codes = [await world.race(ada, bob, seats=2), await world.room(cy, seats=4)]
    codes.append((await di.ask("create_challenge", game="easthaven"))["code"])
    offer = await ed.ask("offer_duel", player="flo", game="easthaven")
    codes.append((await flo.ask("accept_duel", offer=offer["offer"]))["code"])
    codes.append((await cy.ask("create_tournament", name="Ours", format="arena", game="easthaven"))["code"])
    view = await lobby(world)
    assert (view["rooms"], view["challenges"], view["race"], view["tournament"]) == ([], [], None, None)
    assert all(code.isalnum() for code in codes)
    assert [code for code in codes if code in json.dumps(view)] == []


async def test_a_public_room_is_listed_only_while_a_stranger_could_join_someone_in_it(world):
    ada, bob = await world.players("ada", "bob")
    code = await world.room(ada, seats=2, public=True)
    (room,) = (await lobby(world))["rooms"]
    assert (room["code"], room["host"]["name"], room["taken"], room["seats"]) == (code, "ada", 1, 2)
    for player, request, fields, listed in [
        (ada, "lock_room", {}, False),
        (ada, "lock_room", {"locked": False}, True),
        (bob, "join_room", {"code": code}, False),
        (bob, "leave", {}, True),
        (ada, "change_room", {"public": False}, False),
        (ada, "change_room", {"public": True}, True),
    ]:
        await player.ask(request, **fields)
        assert bool((await lobby(world))["rooms"]) == listed, (request, fields)
    await world.drop(ada)
    assert (await lobby(world))["rooms"] == []


async def test_only_its_maker_lists_a_challenge_and_only_one_at_a_time(world):
    ada, bob = await world.players("ada", "bob")
    codes = []
    for _ in range(2):
        codes.append((await ada.ask("create_challenge", game="easthaven"))["code"])
        await ada.resign()
        await ada.ask("list_challenge", code=codes[-1].lower())
    await world.wait(1)
    await bob.ask("join_challenge", code=codes[0])
    assert await refusal(bob, "list_challenge", code=codes[0]) == "not_host.challenge"
    assert await refusal(bob, "list_challenge", code=codes[1], listed=False) == "not_host.challenge"
    assert await bob.refused("list_challenge", code="NOPE") == "unknown_contest"
    (listed,) = (await lobby(world))["challenges"]
    assert (listed["code"], listed["maker"]["name"], listed["players"]) == (codes[1], "ada", 1)
    await ada.ask("list_challenge", code=codes[1], listed=False)
    assert (await lobby(world))["challenges"] == []


@pytest.mark.parametrize("ending", ["closed", "banned", "deleted"])
async def test_a_listed_challenge_goes_with_its_time_or_its_maker(world, ending):
    ada = await world.player("ada")
    code = (await ada.ask("create_challenge", game="easthaven"))["code"]
    await ada.ask("list_challenge", code=code)
    assert (await lobby(world))["challenges"]
    if ending == "closed":
        await world.wait(48 * 3600)
        assert await ada.refused("list_challenge", code=code) == "entry_closed"
    elif ending == "banned":
        await operator(world).do(Order("ban", player="ada", reason="Because."))
    else:
        await ada.ask("delete_account", confirm="ada")
    assert (await lobby(world))["challenges"] == []


async def test_the_next_tournament_is_the_listed_one_that_starts_soonest(world):
    ada = await world.player("ada")
    for name, hours, listed in [("Later", 5, True), ("Unlisted", 1, False), ("Sooner", 2, True)]:
        starts = world.clock.wall + hours * 3_600_000
        made = await ada.ask(
            "create_tournament", name=name, format="arena", game="easthaven", starts=starts, listed=listed
        )
        assert made["type"] == "tournament", made
    assert (await lobby(world))["tournament"]["name"] == "Sooner"


@pytest.mark.settings(no_rate_limits=True)
async def test_a_crowd_shares_one_read_however_it_asks(world, monkeypatch):
    reads, read = [], shared_view.lobby_of
    monkeypatch.setattr(shared_view, "lobby_of", lambda *given: reads.append(1) or read(*given))
    crowd = await world.players(*"abcdef")
    await asyncio.gather(*(world.get("/api/lobby") for _ in range(20)), *(it.ask("follow_lobby") for it in crowd))
    await asyncio.gather(*(it.ask("lobby") for it in crowd))
    assert len(reads) == 1
    await world.wait(2)
    assert len(reads) == 2
    for player in crowd:
        await player.ask("follow_lobby", follow=False)
    await world.wait(2)
    assert len(reads) == 2


async def test_followers_hear_only_of_changes_and_a_crowd_takes_turns(world, monkeypatch):
    monkeypatch.setattr(shared_view, "SENT_EACH_ROUND", 2)
    crowd = await world.players("ada", "bob", "cy")
    for player in crowd:
        await player.ask("follow_lobby", named=False)

    async def told():
        await world.wait(2)
        return [[it["online"] for it in await player.all("lobby")] for player in crowd]

    assert await told() == [[], [], []]
    await world.player("di")
    assert await told() == [[4], [4], []]
    await world.player("ed")
    assert await told() == [[5], [], [5]]
    assert await told() == [[], [5], []]
