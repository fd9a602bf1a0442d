"""Profiles, statistics and exports: right after whatever changes a run, and read from the indexes alone."""

from functools import partial

import pytest

from kabal_server.deals.repo import save_grade
from kabal_server.moderation.actions import Order
from kabal_server.profiles import export, views
from kabal_server.store.migrations.versions.v022_run_counts import COPY_CONTESTS
from kabal_server.store.sqlite import _Reader
from tests.support.moderation import beat, contents, operator

pytestmark = pytest.mark.settings(no_rate_limits=True)


async def eight_off(player, request):
    return next(it for it in (await player.ask(request))["games"] if it["game"] == "eight-off")


async def summary(player):
    record, stats = await eight_off(player, "profile"), await eight_off(player, "stats")
    fastest, ratings = stats["contests"]["fastest"], [it["rating"] for it in stats["ratings"]]
    assert (stats["contests"]["won"], ratings[-1] if ratings else None) == (record["won"], record["rating"])
    return record["played"], record["won"], record["first_places"], fastest and fastest["run"], len(ratings)


async def test_they_follow_a_strike_and_a_release_for_both_players(world):
    ada, bob = await world.players("ada", "bob")
    await world.duel(ada, bob)
    runs = [(await world.win(it, after=10 + 20 * (it is ada)))["run"] for it in (ada, bob)]
    before = [await summary(it) for it in (ada, bob)]
    assert before == [(1, 1, 1, runs[0], 2), (1, 1, 0, runs[1], 2)]
    await operator(world).do(Order("strike", "A solver.", run=runs[0]))
    assert [await summary(it) for it in (ada, bob)] == [(1, 0, 0, None, 0), (1, 1, 1, runs[1], 0)]
    await operator(world).do(Order("release", run=runs[0]))
    assert [await summary(it) for it in (ada, bob)] == before


async def test_a_new_run_and_a_migrated_one_are_told_the_same_of_their_contest(world):
    ada, bob = await world.players("ada", "bob")
    await beat(world, ada, bob)
    date = (await ada.ask("daily", game="eight-off"))["date"]
    await world.win(ada)
    await world.wait(2 * 86400)
    for request, terms in (("daily", {"date": date}), ("practice", {"deal": 1}), ("practice", {"grade": "hard"})):
        await bob.ask(request, game="eight-off", **terms)
        await bob.play(["TC-c"] if "deal" in terms else world.winning_line(bob)[:1] * ("grade" in terms))
        await bob.resign()
    new = await contents(world, "runs")
    assert sorted(bool(run["secret_deal"]) for run in new[0]) == [False] * 2 + [True] * 4
    await world.node.store.write(lambda db: db.run(COPY_CONTESTS))
    assert await contents(world, "runs") == new


async def test_a_deal_that_is_graded_later_counts_at_its_grade(world):
    ada, bob = await world.players("ada", "bob")
    await beat(world, ada, bob)
    for forget in ("UPDATE contests SET grade = NULL", COPY_CONTESTS):
        await world.node.store.write(lambda db, forget=forget: db.run(forget))
    ((deal,),) = await contents(world, "contests")
    await world.node.store.write(partial(save_grade, game="eight-off", seed=deal["seed"], grade="hard"))
    assert [it["won"] for it in (await eight_off(ada, "stats"))["contests"]["grades"]] == [0, 0, 1]


async def test_an_export_counts_the_runs_once(world, monkeypatch):
    ada, bob = await world.players("ada", "bob")
    for _ in range(2):
        await beat(world, ada, bob)
    monkeypatch.setattr(export, "EXPORT_PAGE", 1)
    first = await ada.ask("export")
    monkeypatch.delattr(views, "counts_of")
    second = await ada.ask("export", after=first["after"])
    assert (sum(it["won"] for it in first["profile"]["games"]), len(second["runs"]), second["after"]) == (2, 1, None)


async def test_no_count_goes_through_the_rows_of_a_players_runs(world, monkeypatch):
    if world.settings.get("database"):
        pytest.skip("It reads SQLite's plans")
    ada, bob = await world.players("ada", "bob")
    run, fetch, steps = await beat(world, ada, bob), _Reader.fetch, []

    async def explained(reader, sql, values):
        steps.extend(row[3] for row in await fetch(reader, f"EXPLAIN QUERY PLAN {sql}", values))
        return await fetch(reader, sql, values)

    monkeypatch.setattr(_Reader, "fetch", explained)
    for request, fields in (("profile", {}), ("stats", {}), ("placing", {"run": run})):
        assert (await ada.ask(request, **fields))["type"] == request
    assert any("COVERING INDEX counted_runs" in step for step in steps)
    assert [it for it in steps if "runs_by_player" in it or "USING INDEX counted_runs" in it] == []
