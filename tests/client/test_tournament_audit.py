import copy
import json

import pytest

from kabal_client import Api
from kabal_client.tournament_audit import audit_tournament
from kabal_protocol.replay import Replay, Signer
from kabal_protocol.tournaments.log import Entry, signed_entry
from tests.support.events import Event
from tests.support.tampering import tampering

pytestmark = pytest.mark.settings(no_rate_limits=True)
OTHER_KEY = Signer(bytes(32))


async def faults(event, url=None, **options):
    await event.world.idle()
    return (await audit_tournament(Api(url or event.world.url), event.code, **options)).faults


async def disputed_cup(world):
    """Two rounds, one of them played twice, and a final. Cy is struck in one, and Di is removed."""
    ada, bob, cy, di = players = await world.players("ada", "bob", "cy", "di")
    event = await Event.create(world, *players, format="cup", rounds=2, qualifiers=2)
    await event.round(*players)
    await event.direct("strike", run=cy.run["run"], reason="A second screen.")
    await event.direct("remove", player="di")
    await event.direct("start_round")
    await world.deal(ada, bob, cy)
    await event.direct("abort_round")
    await event.round(bob, ada, cy)
    await event.direct("start_round")
    await event.dealt(ada, bob)
    await event.finish(ada, bob)
    assert (await event.state())["state"] == "finished"
    return event, di


@pytest.mark.settings(no_rate_limits=True, hold_ms_per_decision=300)
async def test_a_series_follows_at_every_stage_and_after_every_kind_of_ruling(world):
    ada, bob, cy, late = await world.players("ada", "bob", "cy", "late")
    event = await Event.create(world, ada, bob, cy, rounds=3, drop=1)
    assert await faults(event) == []
    await event.direct("start_round")
    await event.direct("abort_round")  # During the countdown.
    for player in (ada, bob, cy):
        await player.get("countdown")
    await event.direct("start_round")
    await world.deal(ada, bob, cy)
    assert await faults(event) == []
    await world.win(ada, after=1)  # Too fast, so it is held.
    await event.finish(bob, cy)
    assert await faults(event) == []
    await event.direct("restore", run=ada.run["run"], reason="She is that fast.")
    await event.join(late)
    await event.direct("set", settings={"undo": "no-peek", "limit_ms": 300_000})
    await cy.ask("sit_out", code=event.code)
    await event.round(late, bob, ada)
    await bob.ask("delete_account", confirm="bob")
    await event.direct("hand_over", player="cy")
    event.organiser = cy
    await event.round(ada, late)
    assert await faults(event) == []
    await event.direct("void_round", round=2, reason="Noise.")
    await event.direct("notice", text="Thanks.")
    audit = await audit_tournament(Api(world.url), event.join_code)
    assert (audit.faults, audit.finished, audit.runs, audit.code) == ([], True, 11, event.code)


async def test_a_knockout_with_a_bye_a_walkover_and_an_undone_final_follows(world):
    ada, bob, cy = await world.players("ada", "bob", "cy")
    event = await Event.create(world, ada, bob, cy, format="knockout")
    await event.direct("start_round")
    await event.dealt(bob, cy)
    await event.finish(bob, cy)
    semi_final = bob.run["run"]
    await event.dealt(ada, bob)
    await event.finish(bob, ada)
    assert await faults(event) == []
    await world.drop(ada)
    await event.direct("strike", run=semi_final, reason="Help.", confirm=True)
    assert await faults(event) == []
    await world.wait(61)
    assert (await event.ranks())[0] == (1, "cy")
    assert await faults(event) == []


async def test_an_arena_with_a_streak_and_a_void_duel_follows(world):
    ada, bob = await world.players("ada", "bob")
    event = await Event.create(world, ada, bob, format="arena")
    await event.direct("start_round")
    for duel in range(4):
        await world.wait(20)
        await event.dealt(ada, bob)
        assert await faults(event) == []
        if duel == 3:
            await event.direct("finish")
        await event.finish(ada, bob)
    await event.direct("void_round", run=ada.run["run"])
    assert (await event.state())["standings"][0]["streak"] == 3
    assert await faults(event) == []


def at(route, change):
    def alter(path, fields):
        if path.startswith(route):
            change(fields)

    return alter


def both(*alterations):
    def alter(path, fields):
        for alteration in alterations:
            alteration(path, fields)

    return alter


def table(change):
    return lambda path, fields: at("", change)(path, fields) if path == "tournament" else None


def log(change):
    return at("tournament_log", lambda fields: change(fields["entries"]))


def strike_in(entries):
    return next(entry for entry in entries if entry["action"] == "strike")


def swap_names(fields):
    first, second = fields["standings"][:2]
    first["name"], second["name"] = second["name"], first["name"]


def drop_last_row(fields):
    fields["standings"].pop()
    fields["entrants"] -= 1


async def test_every_alteration_and_omission_is_found(world):
    event, di = await disputed_cup(world)
    assert await faults(event) == []
    run, other = di.run["run"], (await Api(world.url).tournament_runs(event.code)).runs[0].run
    _, another_replay = await world.get(f"/api/replays/{other}")
    replay = f"replays/{run}"

    def answer(status, fields):
        return lambda path, _: (status, fields) if path == replay else None

    def missing(code):
        return answer(404, {"type": "error", "code": code, "message": "No such replay."})

    shorter = table(lambda it: it.update(log_length=it["log_length"] - 1))
    stranger = {"rank": 4, "player": "nobody", "name": "eve", "points": 0}
    cases = [
        (at(replay, lambda it: it["moves"].pop()), "The replay of"),
        (at(replay, lambda it: it.update(foundation=52)), "The replay of"),
        (answer(200, another_replay), "another run"),
        (answer(200, json.loads(OTHER_KEY.sign(Replay.model_validate(another_replay)))), "another key"),
        (missing("unknown_run"), "No such replay"),
        (missing("still_open"), "No such replay"),
        (log(lambda it: strike_in(it).update(reason="None.")), "The log fails"),
        (both(log(lambda it: it.remove(strike_in(it))), shorter), "is missing, or out of its place"),
        (log(list.reverse), "out of its place"),
        (log(list.clear), "does not begin"),
        (log(list.pop), "should have"),
        (both(log(list.pop), shorter), "does not say it is over"),
        (table(lambda it: it.update(state="running")), "says it is over"),
        (table(lambda it: it["rulings"].pop(1)), "rulings that are shown"),
        (table(lambda it: it["rulings"].clear()), "rulings that are shown"),
        (table(lambda it: it["settings"].update(drop=1)), "settings"),
        (table(drop_last_row), "cy is missing"),
        (table(lambda it: it["standings"].append(stranger)), "eve is in the table, but not in the log"),
        (table(lambda it: it["standings"].append({**stranger, "player": di.id})), "a ruling removed them"),
        (table(lambda it: it["standings"].append(it["standings"][-1])), "a line each"),
        (table(lambda it: it["standings"][2].update(points=9)), "cy's points as 9"),
        (table(lambda it: it["standings"][1].update(rank=1)), "bob at rank 1"),
        (table(lambda it: it["standings"][0].update(scores=[0, 0])), "ada's scores"),
        (table(lambda it: it["standings"].reverse()), "order"),
        (table(swap_names), "gives bob the results of ada"),
        (table(lambda it: it["bracket"][0]["wins"].reverse()), "Match 1 of round 3"),
        (table(lambda it: it["bracket"].clear()), "Match 1 of round 3"),
    ]
    async with tampering(world.url, lambda *_: None) as url:
        assert await faults(event, url) == []
    for alter, words in cases:
        async with tampering(world.url, alter) as url:
            assert words in " ".join(await faults(event, url))
    assert "another key" in " ".join(await faults(event, key=OTHER_KEY.key))


async def test_what_is_signed_must_still_hang_together(world):
    """The proxy signs everything again with a key that the audit trusts, so only the contents can fail."""
    event, di = await disputed_cup(world)
    entries = (await Api(world.url).tournament_log(event.code)).entries

    def forged(change_log=lambda _: None, change_replay=lambda _: None):
        def alter(path, fields):
            if path.startswith("replays"):
                if fields["run"] == di.run["run"]:
                    change_replay(fields)
                return 200, json.loads(OTHER_KEY.sign(Replay.model_validate(fields)))
            if path == "tournament_log":
                change_log(changed := copy.deepcopy(entries))
                fields["entries"], previous = [], ""
                for entry in changed:
                    fields["entries"].append(signed_entry(OTHER_KEY, Entry.model_validate(entry), previous))
                    previous = fields["entries"][-1]["signature"]
            return None

        return alter

    cases = [
        (forged(lambda it: strike_in(it).update(by=di.id)), "strike, was not made by an organiser"),
        (forged(lambda it: it[-1]["players"].append("ghost")), "ghost is missing"),
        (forged(change_replay=lambda it: it.update(seed="0" * len(it["seed"]))), "not of the deal"),
        (forged(change_replay=lambda it: it["settings"].update(limit_ms=7_200_000)), "not played on the terms"),
        (forged(change_replay=lambda it: it.update(foundation=30)), "do not give the result"),
    ]
    async with tampering(world.url, forged()) as url:
        assert await faults(event, url, key=OTHER_KEY.key) == []
    for alter, words in cases:
        async with tampering(world.url, alter) as url:
            assert words in " ".join(await faults(event, url, key=OTHER_KEY.key))
