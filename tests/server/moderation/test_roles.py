"""Every moderator's and organiser's request, as each lesser role."""

from typing import get_args
from urllib.parse import urlencode

import pytest

from kabal_protocol.moderation.parts import ModeratorAction, OperatorAction
from kabal_protocol.moderation.requests import ModeratorRequest
from kabal_protocol.tournaments.parts import Action
from kabal_server.moderation.actions import Order
from tests.support.events import Event
from tests.support.moderation import contents, moderate, moderator, operator, refusal

pytestmark = pytest.mark.settings(no_rate_limits=True)
TABLES = "players runs moderation_log cases invitations tournament_log tournament_members"


async def played_round(world, *players):
    event = await Event.create(world, *players, format="series", rounds=2)
    await event.round(*players)
    return event


async def test_no_lesser_role_gets_an_answer_or_changes_anything(world):
    ada, bob, other_organiser, former = await world.players("ada", "bob", "oscar", "former")
    mia, robot, stranger = await moderator(world), await world.player("robot", bot=True), await world.wire()
    looker = await (await world.wire()).hello(token=bob.token, control="none")
    event = await played_round(world, ada, bob)
    await other_organiser.ask("create_tournament", name="Other", game="eight-off", format="series")
    await operator(world).do(Order("grant", player="former"), Order("ungrant", player="former"))
    run = ada.run["run"]
    case = (await bob.ask("report", player="ada", topic="cheating", run=run))["case"]["case"]
    invited = await mia.ask("moderate", action="invite", reason="A class.")
    target = {"run": run, "player": "ada", "reason": "Because."}
    fields = {"name": "eve", "case": case, "code": invited["invitation"]["code"], "number": invited["line"]["number"]}

    for_moderators = [
        *(("moderate", {"action": action, **target, **fields}) for action in get_args(ModeratorAction)),
        *((name, {}) for name in ("moderation_queue", "find_players", "find_rooms", "moderation_log", "invitations")),
        ("find_groups", {"kind": "club"}),
        ("player_review", {"player": "ada"}),
        ("ruling_effect", {"action": "strike", "run": run}),
    ]
    for_both = [("moderation_queue", {"tournament": event.code}), ("run_review", {"run": run})]
    for_both.append(("ruling_effect", {"action": "strike", "run": run, "as_organiser": True}))
    for_organisers = [("direct", {"code": event.code, "action": it, "round": 1, **target}) for it in get_args(Action)]
    assert {name for name, _ in for_moderators + for_both} == {
        request.model_fields["type"].default for request in get_args(ModeratorRequest)
    }

    await world.wait(1)
    before = await contents(world, TABLES)
    lesser = [ada, bob, looker, robot, former, other_organiser]
    for requests, players, code in (
        (for_moderators, [*lesser, event.organiser], "not_moderator"),
        (for_both, lesser, "not_moderator"),
        (for_organisers, [*lesser, mia], "not_organiser"),
        (for_moderators + for_both + for_organisers, [stranger], "hello_required"),
    ):
        for name, given in requests:
            assert [await player.refused(name, **given) for player in players] == [code] * len(players), (name, given)
    for name, given in for_moderators + for_both:
        assert (await world.get(f"/api/{name}?{urlencode(given)}"))[0] == (404 if name == "moderate" else 401), name
    for action in get_args(OperatorAction):
        assert await mia.refused("moderate", action=action, **target) == "malformed_message"
    assert await contents(world, TABLES) == before

    for name, given in for_both:
        assert (await event.organiser.ask(name, **given))["type"] == name
    for name, given in for_both[:-1] + for_moderators:
        assert (await mia.ask(name, **given)).get("code") != "not_moderator"


async def test_a_moderator_cannot_touch_themselves_another_moderator_or_the_operators_things(world):
    mia, max_, bob = await moderator(world), await moderator(world, "max"), await world.player("bob")
    await world.duel(mia, bob)
    run = (await mia.resign())["run"]
    case = (await bob.ask("report", player="mia", topic="cheating", run=run))["case"]["case"]
    struck = await moderate(max_, "strike", run=run)
    own = {"run": run, "player": "mia", "name": "eve", "case": case, "number": struck["number"], "reason": "Mine."}
    for action in ("release", "strike", "ban", "unban", "rename", "unlock_name", "dismiss", "reverse"):
        assert await refusal(mia, "moderate", action=action, **own) == "own_case"
    review = await mia.ask("run_review", run=run)
    assert (review["may_moderate"], review["cases"]) == (False, [])
    assert (await mia.ask("player_review", player="mia"))["cases"] == []

    (barred,) = await operator(world).do(Order("bar", word="frog"))
    for action, given in (
        ("ban", {"player": "max"}),
        ("rename", {"player": "max", "name": "eve"}),
        ("reverse", {"number": 2}),
        ("reverse", {"number": barred.line.number}),
    ):
        assert await refusal(mia, "moderate", action=action, reason="No.", **given) == "not_moderator.operator_only"
    assert await refusal(mia, "moderate", action="ban", player="bob", reason=" \n") == "bad_moderation.no_reason"

    assert [it["reversible"] for it in (await mia.ask("moderation_log"))["lines"]] == [False] * 4

    await operator(world).ban("mia")
    assert await mia.refused("moderation_log") == "not_moderator"


async def test_an_organiser_sees_only_their_own_tournament_and_cannot_rule_on_their_own_run(world):
    ada, bob, olga = await world.players("ada", "bob", "organiser")
    created = await olga.ask("create_tournament", name="Friday", game="eight-off", format="series", rounds=2)
    event = Event(world, olga, created)
    await event.join(ada, olga)
    await event.round(ada, olga)
    inside, own = ada.run["run"], olga.run["run"]
    await world.duel(ada, bob)
    outside = (await ada.resign())["run"]
    for run in (inside, outside):
        await bob.ask("report", player="ada", topic="cheating", run=run, text="Too good.")

    (item,) = (await olga.ask("moderation_queue", tournament=event.code))["items"]
    assert (item["run"]["run"], item["cases"][0]["by"], item["cases"][0]["text"]) == (inside, None, "Too good.")
    review = await olga.ask("run_review", run=inside)
    assert (review["may_direct"], review["may_moderate"], review["cases"][0]["by"]) == (True, False, None)
    assert {await refusal(olga, "run_review", run=run) for run in (outside, "none")} == {"not_moderator.or_organiser"}
    assert {await event.refused(it, run=own, reason="Mine.") for it in ("strike", "restore")} == {"own_case"}

    await event.direct("strike", run=inside, reason="Had help.")
    review = await olga.ask("run_review", run=inside)
    assert (review["counts_in_tournament"], review["run"]["status"]) == (False, "ok")
    assert (await olga.ask("moderation_queue", tournament=event.code))["items"] == []
