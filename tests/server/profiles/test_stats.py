import pytest

from kabal_server.profiles import stats
from tests.support import wins
from tests.support.moderation import beat

pytestmark = pytest.mark.settings(no_rate_limits=True)


async def placing(player):
    found = await player.ask("placing", run=player.run["run"])
    found["bests"] = {it["measure"]: it["previous"] for it in found["bests"]}
    found["places"] = {it["among"]: (it["rank"], it["of"]) for it in found["places"]}
    return found


async def practise(world, player, seconds, **terms):
    await player.ask("practice", game="eight-off", **terms)
    await world.win(player, seconds)
    return await placing(player)


async def stats_of(asker, **fields):
    return next(it for it in (await asker.ask("stats", **fields))["games"] if it["game"] == "eight-off")


async def test_a_result_says_which_personal_bests_it_set(world):
    ada = await world.player("ada")
    first = await practise(world, ada, 200, grade="hard")
    assert (first["first_win"], first["bests"], first["places"]) == (True, {}, {})
    second = await practise(world, ada, 100, grade="easy")
    assert (second["first_win"], second["bests"]["time"], second["places"]) == (False, 200_000, {"own": (1, 2)})
    third = await practise(world, ada, 150, grade="hard")
    assert (third["bests"]["time_at_grade"], third["fastest_ms"]) == (200_000, 100_000)
    assert ("time" in third["bests"], third["places"]) == (False, {"own": (2, 3)})
    assert (await ada.ask("placing", run=first["run"]))["first_win"]

    lengths = [len(record.moves) for record in wins.secret("eight-off")]
    assert [it["bests"].get("moves") for it in (second, third)] == [
        min(lengths[:index]) if lengths[index] < min(lengths[:index]) else None for index in (1, 2)
    ]
    practice = (await stats_of(ada))["practice"]
    assert (practice["fastest"]["run"], practice["fewest_moves"]["moves"]) == (second["run"], min(lengths))
    by_grade = [(it["grade"], it["won"], it["fastest"] and it["fastest"]["ms"]) for it in practice["grades"]]
    assert by_grade == [("easy", 1, 100_000), ("medium", 0, None), ("hard", 2, 150_000)]


async def test_a_numbered_deal_counts_in_the_win_rate_but_is_no_best(world):
    ada, record = await world.player("ada"), wins.numbered("eight-off")
    await ada.ask("practice", game="eight-off", deal=record.deal)
    await ada.play(wins.line(record))
    await ada.get("finished")
    assert not (await placing(ada))["first_win"]
    for moves in ([], wins.line(record)[:3]):
        await ada.ask("practice", game="eight-off", deal=record.deal)
        await ada.play(moves)
        await ada.resign()
    practice = (await stats_of(ada))["practice"]
    assert (practice["played"], practice["won"], practice["fastest"]) == (2, 1, None)


async def test_a_win_against_a_ghost_is_no_best(world):
    ada, bob, cy = await world.players("ada", "bob", "cy")
    await beat(world, ada, bob)
    await cy.ask("race_ghost", game="eight-off")
    await world.win(cy)
    assert (await placing(cy))["first_win"] is False
    practice = (await stats_of(cy))["practice"]
    assert (practice["won"], practice["fastest"]) == (1, None)


async def test_practice_is_private_and_kept_apart_from_contests(world):
    ada, bob = await world.players("ada", "bob")
    await practise(world, ada, 10)
    assert await bob.refused("placing", run=ada.run["run"]) == "unknown_run"
    await world.race(ada, bob)
    assert await ada.refused("placing", run=ada.run["run"]) == "not_now"
    await world.win(ada, 100)
    assert (await placing(ada))["first_win"]
    seen = await stats_of(bob, player="ada")
    assert (seen["practice"], seen["contests"]["played"], seen["contests"]["fastest"]["ms"]) == (None, 1, 100_000)
    assert all(it["practice"] is None for it in (await world.get("/api/stats?player=ada"))[1]["games"])


async def test_a_race_gives_a_place_once_it_is_certain_and_the_boards_that_a_win_is_on(world):
    ada, bob, cy = await world.players("ada", "bob", "cy")
    await world.race(ada, bob, cy)
    await cy.resign()
    assert (await placing(cy))["places"] == {}
    await world.win(ada, 100)
    assert (await placing(ada))["places"] == {"contest": (1, 3), "week": (1, 1), "fastest": (1, 1)}
    await world.win(bob, 10)
    assert (await placing(bob))["places"] == {"contest": (2, 3), "week": (2, 2), "fastest": (2, 2)}
    assert (await placing(cy))["places"] == {"contest": (3, 3)}


async def test_a_past_daily_is_unranked_and_says_where_it_would_have_stood(world):
    ada, bob, cy = await world.players("ada", "bob", "cy")
    for player, seconds in ((ada, 100), (bob, 300)):
        date = (await player.ask("daily", game="eight-off"))["date"]
        await world.win(player, seconds)
    assert (await placing(bob))["places"] == {"daily": (2, 2)}
    await world.wait(2 * 86400)
    await cy.ask("daily", game="eight-off", date=date)
    await world.win(cy, 200)
    late = await placing(cy)
    assert (late["date"], late["first_win"], late["places"]) == (date, False, {"past_daily": (2, 3)})
    assert await world.names_on("daily", date=date) == ["ada", "bob"]

    async def day(asker, **fields):
        (only,) = (await asker.ask("calendar", game="eight-off", month=date[:7], **fields))["days"]
        assert (only["date"], only["closed"], only["players"]) == (date, True, 2)
        return only["finish"] and only["finish"]["ms"], only["rank"], only["unranked"]

    assert await day(cy) == (None, None, "won")
    assert await day(ada, player="cy") == (None, None, None)
    assert await day(cy, player="bob") == (300_000, 2, None)


async def test_a_calendar_takes_only_a_real_month(world):
    ada = await world.player("ada")
    for month in ("2026-13", "0000-01", "soon"):
        assert await ada.refused("calendar", game="eight-off", month=month) == "malformed_message"
    status, calendar = await world.get("/api/calendar?game=easthaven&month=0001-01")
    assert (status, calendar["days"], calendar["first_month"]) == (200, [], calendar["today"][:7])


@pytest.mark.settings(no_rate_limits=True, rated_duels_per_day=20, rated_wins_over_fresh=20)
async def test_a_long_run_of_ratings_is_thinned_but_keeps_its_ends_and_its_peak(world, monkeypatch):
    ada, bob = await world.players("ada", "bob")
    for winner, loser in [(ada, bob)] * 2 + [(bob, ada)] * 4:
        await world.duel(ada, bob)
        await world.win(winner, 10)
        await loser.resign()
    ratings = [it["rating"] for it in (await stats_of(ada))["ratings"]]
    changes = [run["rating"] for run in reversed((await ada.ask("history"))["runs"])]
    assert ratings == [changes[0]["before"], *(it["after"] for it in changes)]
    monkeypatch.setattr(stats, "MOST_DUELS", 1)
    assert [it["rating"] for it in (await stats_of(ada))["ratings"]] == [*ratings[:2], max(ratings), ratings[-1]]
