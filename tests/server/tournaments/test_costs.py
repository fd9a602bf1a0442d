"""The table is kept up race by race, at a cost that does not grow, and is always what all of the log gives."""

import random
from contextlib import suppress

import pytest

from kabal_client import Api
from kabal_client.tournament_audit import audit_tournament
from kabal_engine import Refusal
from kabal_server.contests.repo import set_status
from kabal_server.tournaments import lifecycle, log_repo, replays, scoring, starter, tables
from kabal_server.tournaments.referrals import effect_of, refer_ruling
from kabal_server.tournaments.repo import tournament_by_code
from tests.server.store.test_plans import indexes_gone_through, plan_of
from tests.support.events import Event
from tests.support.field import Field
from tests.support.tampering import tampering
from tests.support.witness import seeds

FORMATS = {
    "arena": {"duration_ms": 43_200_000},
    "knockout": {"best_of": 3},
    "cup": {"rounds": 2, "qualifiers": 5, "best_of": 3, "timed": True},
    "series": {"rounds": 12, "drop": 2, "timed": True},
}


async def started(world, size, format, **settings):
    field = await Field.create(world, size, format=format, **FORMATS[format] | settings)
    await field.direct("start_round")
    return field


async def anything(field, chance):
    live, ended = await field.runs(), await field.runs("outcome IS NOT NULL")
    player, run = chance.choice(field.players), chance.choice(ended[-chance.choice([4, 99]) :] or [""])
    match chance.choices(["end", "wait", "rule", "moderate", "come or go"], [6, 5, 4, 1, 1])[0]:
        case "end":
            field.elapsed += 4000
            for it in chance.sample(live, min(len(live), 5)):
                await field.end(it, chance.choice([0, 1, 20, 20, 30, 52, 52]), held=chance.random() < 0.1)
        case "wait":
            await field.advance(chance.choice([6, 6, 20, 301]))
        case "rule":
            actions = ["strike", "restore", "void_round", "replay_round", "abort_round", "remove", "admit"]
            await field.direct(chance.choices(actions, [6, 8, 2, 1, 1, 1, 3])[0], run=run, player=player)
        case "moderate" if run:
            status = chance.choice(["ok", "held", "struck"])
            await field.write(lambda tx: refer_ruling(tx.db, run, status, confirm=True))
            await field.write(lambda tx: set_status(tx.db, run, status, None))
            await field.advance(0)
        case "come or go":
            entries = field.parts.entries
            await field.write(chance.choice([entries.leave, entries.join, entries.join]), player, field.code)


@pytest.mark.parametrize("seed", seeds(2))
@pytest.mark.parametrize("format", FORMATS)
async def test_after_any_step_the_table_is_the_audits(world, monkeypatch, format, seed):
    monkeypatch.setattr(starter, "MOST_LISTED", 2)  # So an arena shares deals, and its duels close out of order.
    chance, field = random.Random(f"{format} {seed}"), await Field.create(world, 9, format=format, **FORMATS[format])
    await field.write(field.parts.entries.leave, field.players[0], field.code)
    await field.direct("start_round")
    for step in range(90):
        with suppress(Refusal):
            await (field.direct("finish") if step == 75 else anything(field, chance))
        shown, right = await field.tables()
        assert shown == right
    assert len(await field.runs("outcome IS NOT NULL")) > 8


async def test_what_a_strike_would_do_to_an_arena_is_what_it_does(world):
    chance, field = random.Random(1), await started(world, 6, "arena")
    for _ in range(3):
        await field.play(chance)
    await field.direct("finish")
    dethroned = []
    for run in await field.runs("outcome IS NOT NULL"):
        before = {row.name for row in (await field.view()).standings if row.rank == 1}
        effect = await field.write(lambda tx, run=run: effect_of(tx.db, run, "struck"))
        await field.direct("strike", run=run)
        assert set(effect.dethrones) == before - {row.name for row in (await field.view()).standings if row.rank == 1}
        dethroned += effect.dethrones
    assert dethroned


async def test_a_duel_that_closes_late_counts_in_the_order_in_which_it_began(world, monkeypatch):
    monkeypatch.setattr(starter, "MOST_LISTED", 2)
    field = await started(world, 4, "arena")
    await field.advance(1)
    slow = (await field.runs())[2:]
    for duel in range(3):
        await field.advance(21)
        one, other = (it for it in await field.runs() if it not in slow)
        field.elapsed += 4000
        await field.end(one, 30 if duel else 10)
        await field.end(other, 20)
    assert (await field.view()).standings[0].scores == [2, 2]
    for run in slow:
        await field.end(run, 0)
    await field.advance(0)
    assert (await field.view()).standings[0].scores == [0, 2, 2]
    assert (await field.view()).standings[0].streak == 2


def dearest(costs):
    return max(it.characters for it in costs)


async def test_an_arenas_result_costs_no_more_after_many(world):
    chance, field = random.Random(1), await started(world, 2, "arena")
    ends = [(await field.play(chance, held=0.3))[1] for _ in range(60)]
    assert dearest(it for costs in ends[50:] for it in costs) < 1.3 * dearest(it for costs in ends[:10] for it in costs)


async def test_a_knockouts_duel_costs_little_more_in_a_large_bracket(world):
    few, many = [(await (await started(world, size, "knockout")).play(random.Random(1)))[1] for size in (8, 64)]
    assert dearest(many) < 1.7 * dearest(few)  # Only the ids of the seeds and of the live duels are more.


async def test_a_series_reads_only_the_results_that_a_round_or_a_strike_changes(world, monkeypatch):
    field, read, results_in = await started(world, 4, "series"), [], tables.races_repo.results_in

    async def counted(*arguments):
        read.append(len(results := await results_in(*arguments)))
        return results

    monkeypatch.setattr(tables.races_repo, "results_in", counted)
    for _ in range(12):
        await field.play(random.Random(1))
    assert (read, (await field.view()).state) == ([4] * 12, "finished")
    await field.direct("strike", run=(await field.runs("TRUE"))[0])
    assert read[12:] == [4, 12]


async def test_no_request_reads_more_for_rulings_that_are_past(world):
    field = await started(world, 3, "series", timed=False)
    await field.play(random.Random(1))
    struck, clean, _ = await field.runs("outcome IS NOT NULL")

    async def costs_after(rounds):
        for _ in range(rounds):
            await field.direct("notice", text="Tea is served.")
            await field.direct("strike", run=struck)
            await field.direct("restore", run=struck)
        field.costs.clear()
        with pytest.raises(Refusal, match="counts already"):
            await field.direct("restore", run=clean)
        await field.direct("strike", run=struck)
        await field.write(field.parts.entries.leave, field.players[0], field.code)
        await field.write(field.parts.entries.join, field.players[0], field.code)
        await field.view()
        return [it.characters for it in field.costs]

    assert await costs_after(7) == pytest.approx(await costs_after(40), rel=0.05)


@pytest.mark.parametrize(
    ("query", "arguments"), [(log_repo.about, ["code", ["id"], 7]), (log_repo.starts_of, [["id"]])]
)
async def test_a_part_of_the_log_is_found_by_its_key(world, query, arguments):
    plan = await plan_of(world, query, *arguments)
    assert ("Filter" in plan, indexes_gone_through(plan) - {"filed"}) == (False, set()), plan


async def test_a_large_round_is_stopped_in_batches(world):
    field = await started(world, 2 * lifecycle.MOST_ENDED_AT_ONCE + 1, "series", timed=False)
    await field.direct("abort_round")
    assert len(await field.runs()) == lifecycle.MOST_ENDED_AT_ONCE + 1
    await field.advance(0)
    shown = await field.view()
    assert (await field.runs(), shown.racing, shown.rounds[0].status) == ([], False, "to_replay")


async def test_an_arena_is_finished_once_even_when_its_rulings_are_spent(world, monkeypatch):
    field = await started(world, 2, "arena")
    monkeypatch.setattr(log_repo, "MOST_RULINGS", 2)
    with pytest.raises(Refusal, match="2"):
        await field.direct("pause")
    await field.direct("finish")
    with pytest.raises(Refusal) as refused:
        await field.direct("finish")
    assert (refused.value.key, (await field.view()).log_length) == ("not_now.racing", 4)


async def test_the_servers_own_holds_use_up_no_rulings(world, monkeypatch):
    field = await started(world, 2, "arena")
    monkeypatch.setattr(log_repo, "MOST_RULINGS", 3)
    await field.play(random.Random(1))
    run, *_ = await field.runs("outcome IS NOT NULL")
    for status in ("held", "ok", "held", "ok"):
        await world.node.store.write(lambda db, it=status: set_status(db, run, it, None))
        await world.node.store.write(lambda db, it=status: refer_ruling(db, run, it))
        await field.advance(0)
    assert [it.action for it in (await field.view()).rulings[-2:]] == ["hold", "restore"]
    await field.direct("strike", run=run)
    with pytest.raises(Refusal, match="3"):
        await field.direct("pause")


async def test_a_tournament_ends_when_its_log_is_full(world, monkeypatch):
    monkeypatch.setattr(scoring, "MOST_ENTRIES", 5)
    field = await started(world, 2, "arena")
    for _ in range(5):
        await field.play(random.Random(1))
    shown = await field.view()
    assert (shown.state, shown.log_length, shown.standings[0].rank) == ("finished", 6, 1)


async def test_one_with_nobody_present_sleeps_until_a_player_returns(world):
    ada, bob = await world.players("ada", "bob")
    event = await Event.create(world, ada, bob, format="arena")
    for player in (ada, bob):
        await world.drop(player)
    await event.direct("start_round")
    await world.wait(1)
    stored = await world.node.store.read(lambda db: tournament_by_code(db, event.code))
    assert stored.due_at > world.node.play_clock.now() + 50_000
    await event.dealt(await world.back(ada), await world.back(bob))


async def test_an_audit_asks_for_many_replays_at_once_and_long_pages_are_cut(world, monkeypatch):
    players = await world.players("ada", "bob", "cy")
    event, other = await Event.create(world, *players, rounds=3), await Event.create(world, organiser="otto")
    for _ in range(2):
        await event.round(*players)
    ended = players[0].run["run"]
    await event.direct("start_round")
    await world.deal(*players)
    await players[0].resign()
    api, asked, batches = Api(world.url), [], []
    assert list(await api.tournament_replays(event.code, ["nothing", players[0].run["run"], ended])) == [ended]
    assert await api.tournament_replays(other.code, [ended]) == {}
    await event.finish(*players[1:])

    replays_in = replays.races_repo.finishes_among
    monkeypatch.setattr(
        replays.races_repo, "finishes_among", lambda db, ids: batches.append(ids) or replays_in(db, ids)
    )
    async with tampering(world.url, lambda path, _: asked.append(path)) as url:
        assert (await audit_tournament(Api(url), event.code)).faults == []
    assert (len(batches), sum(it.startswith("replays") for it in asked), asked.count("tournament_log")) == (1, 9, 1)

    monkeypatch.setattr(replays, "MOST_MOVES", 1)
    monkeypatch.setattr(log_repo, "MOST_IN_A_PAGE", 1)
    audit = await audit_tournament(api, event.code)
    assert (audit.faults, audit.runs, len(batches) > 6) == ([], 9, True)
    assert len((await world.get(f"/api/tournament_log?code={event.code}"))[1]["entries"]) == 1
