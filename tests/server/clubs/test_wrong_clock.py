"""The machine's clock jumps. It starts on Thursday 14 March 2030, at noon UTC."""

import pytest

from kabal_server.core.clock import SteadyClock
from kabal_server.core.days import DAY_MS
from kabal_server.moderation.actions import Order
from tests.support.clock import FakeClock, wall
from tests.support.clubs import Club
from tests.support.moderation import contents, operator

YEAR_MS = 365 * DAY_MS
DATED = "tournaments occurrences club_weeklies contests players"


async def pass_seconds(world, seconds):
    for _ in range(seconds):
        await world.wait(1)


async def coming(world, club=None):
    events = (await (club.read("coming") if club else _on_server(world)))["events"]
    return [(it["starts"], it["state"]) for it in events if it["code"]]


async def _on_server(world):
    return (await world.get("/api/coming?limit=100"))[1]


@pytest.mark.settings(arena_hours=3)
@pytest.mark.parametrize("jump_ms", [YEAR_MS, DAY_MS, -YEAR_MS])
async def test_a_wrong_reading_for_14_seconds_changes_nothing(world, caplog, jump_ms):
    ada, bob, _ = await world.players("ada", "bob", "cy")
    club = await Club.found(world, ada, bob)
    await club.weekly()
    await ada.ask("join_tournament", code=(await club.read("coming"))["events"][0]["code"])
    await ada.ask("daily", game="eight-off")
    await ada.resign()
    await bob.ask("create_challenge", game="eight-off")
    await bob.resign()
    await operator(world).do(Order("ban", "Rude.", player="cy", duration_ms=DAY_MS // 2))
    await world.wait(5)
    before = await contents(world, DATED)

    world.clock.wall += jump_ms
    await pass_seconds(world, 14)
    assert (await ada.ask("dailies"))["date"] == "2030-03-14"
    world.clock.wall -= jump_ms
    await pass_seconds(world, 6)
    assert await contents(world, DATED) == before
    assert caplog.text.count("clock has jumped") == 1

    await world.wait_until("2030-03-16T07:00")
    assert await coming(world, club) == [(wall("2030-03-22T19:00"), "open")]
    assert (wall("2030-03-16T09:00"), "open") in await coming(world)


@pytest.mark.settings(arena_hours=3)
@pytest.mark.parametrize("jump_ms", [YEAR_MS, 3 * DAY_MS])
@pytest.mark.parametrize("seconds", [14, 40])  # The longer also calls this week's tournament off.
@pytest.mark.parametrize("restart", [False, True], ids=["running", "restarted"])
async def test_schedules_recover_from_a_server_that_was_started_on_a_wrong_date(world, jump_ms, restart, seconds):
    club = await Club.found(world)
    await club.weekly()
    await world.wait(5)
    await world.stop()
    world.clock.wall += jump_ms
    await world.start()
    await pass_seconds(world, seconds)
    assert max(await coming(world, club))[0] > wall("2030-03-16T00:00")

    world.clock.wall -= jump_ms
    if restart:
        await world.restart()
    await pass_seconds(world, 40)
    assert await coming(world, club) == [(wall("2030-03-15T19:00"), "open")]
    assert [it for it in await coming(world) if it[1] == "open"] == [(wall("2030-03-14T15:00"), "open")]
    await world.wait_until("2030-03-16T07:00")
    assert await coming(world, club) == [(wall("2030-03-22T19:00"), "open")]


async def test_a_start_on_a_date_that_is_past_costs_no_entry_and_no_link(world):
    ada = await world.player("ada")
    club = await Club.found(world, ada)
    await club.weekly()
    code = (await club.read("coming"))["events"][0]["code"]
    await ada.ask("join_tournament", code=code)
    for jump_ms in (-YEAR_MS, YEAR_MS):
        await world.stop()
        world.clock.wall += jump_ms
        await world.start()
        await pass_seconds(world, 14)
    assert [(it["code"], it["entrants"]) for it in (await club.read("coming"))["events"] if it["code"]] == [(code, 1)]


@pytest.mark.parametrize(
    ("jump_ms", "seconds"), [(2000, 0), (DAY_MS // 3, 30), (-YEAR_MS, 30), (YEAR_MS, 3154), (60 * YEAR_MS, 3600)]
)
def test_a_jump_that_lasts_is_followed_and_the_way_back_at_once(jump_ms, seconds):
    machine = FakeClock()
    clock = SteadyClock(machine)
    machine.wall += jump_ms
    for _ in range(seconds):
        assert clock.wall_ms() == machine.wall - jump_ms
        machine.advance(1000)
    assert clock.wall_ms() == machine.wall
    machine.wall -= jump_ms
    assert clock.wall_ms() == machine.wall


def test_two_wrong_readings_far_apart_do_not_add_up():
    machine = FakeClock()
    clock = SteadyClock(machine)
    for _ in range(2):
        machine.wall += YEAR_MS
        assert clock.wall_ms() == machine.wall - YEAR_MS
        machine.wall -= YEAR_MS
        assert clock.wall_ms() == machine.wall
        machine.advance(DAY_MS)
