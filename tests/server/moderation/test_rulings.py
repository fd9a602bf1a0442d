"""Appeals and reports, what is done about them, and taking that back."""

import json
import re

import pytest

from kabal_server.fairplay.repo import save_evidence
from kabal_server.moderation import cases
from kabal_server.moderation.actions import Order
from kabal_server.moderation.notices import NOTICES_KEPT
from tests.support.events import Event
from tests.support.moderation import beat, contents, held_win, moderate, moderator, operator, refusal, told

HOLDS = pytest.mark.settings(hold_ms_per_decision=300)


async def ratings(world):
    return {it["name"]: it["rating"] for it in (await world.board("rating"))["entries"]}


async def kinds_told(world, player):
    return [notice["kind"] for notice in await told(world, player)]


async def queued(player):
    return [(it["player"]["name"], it["waiting"]) for it in (await player.ask("moderation_queue"))["items"]]


@HOLDS
async def test_an_appeal_is_upheld_and_no_card_is_shown_while_the_contest_is_open(world):
    ada, bob = await world.players("ada", "bob")
    run = await held_win(world, ada, bob)
    assert await refusal(bob, "appeal", run=run) == "unknown_run.yours"
    assert not (await ada.ask("appeal", run=run, text="I am\x1b quick."))["moderated"]
    assert await refusal(ada, "appeal", run=run) == "bad_moderation.appeal_waits"

    mia = await moderator(world)
    assert (await ada.ask("own_moderation"))["moderated"]
    review = await mia.ask("run_review", run=run)
    assert (review["closed"], review["cases"][0]["text"]) == (False, "I am quick.")
    assert len(review["move_ms"]) == review["run"]["moves"]
    assert await queued(mia) == [("ada", 1)]
    await mia.ask("player_review", player="ada")
    assert not re.search(r"\b[A2-9TJQK][CDHS]\b|seed", json.dumps(mia.heard))
    assert (await world.get(f"/api/replays/{run}"))[1]["code"] == "still_open"

    await bob.resign()
    await moderate(mia, "release", run=run, reason="Watched it.")
    (notice,) = await told(world, ada)
    assert notice["message"].endswith("has been released, and now counts. The reason given: Watched it.")
    assert await kinds_told(world, bob) == ["duel_counts"]
    assert (list(await ratings(world)), await queued(mia)) == (["ada", "bob"], [])
    assert await refusal(ada, "appeal", run=run) == "bad_moderation.counts"
    assert await moderate(mia, "release", run=run) is None


@HOLDS
async def test_a_rejected_appeal_is_final_unless_the_ruling_is_reversed(world):
    ada, bob, mia = *await world.players("ada", "bob"), await moderator(world)
    run = await held_win(world, ada, bob)
    held = (await mia.ask("run_review", run=run))["run"]
    await ada.ask("appeal", run=run)
    line = await moderate(mia, "strike", run=run)
    assert await kinds_told(world, ada) == ["appeal_rejected"]
    assert await refusal(ada, "appeal", run=run) == "bad_moderation.appeal_rejected"

    await moderate(mia, "reverse", number=line["number"])
    assert (await mia.ask("run_review", run=run))["run"] == held
    assert (await queued(mia), await kinds_told(world, ada)) == ([("ada", 1)], ["held"])
    assert await refusal(mia, "moderate", action="reverse", number=line["number"], reason="Again.") == (
        "bad_moderation.overtaken"
    )


async def test_a_strike_gives_the_victim_their_rating_back_and_the_news_waits_for_them(world):
    ada, bob, cy, mia = *await world.players("ada", "bob", "cy"), await moderator(world)
    await beat(world, bob, cy)
    honest = await ratings(world)
    run = await beat(world, ada, bob)
    cheated = await ratings(world)
    await cy.ask("report", player="ada", topic="cheating", run=run)
    await world.drop(bob)

    line = await moderate(mia, "strike", run=run, reason="A solver.")
    assert (await kinds_told(world, ada), await kinds_told(world, cy)) == (["struck"], ["report_upheld"])
    assert await ratings(world) == honest
    await world.restart()
    for _ in range(2):
        (notice,) = (await (await world.back(bob)).get("notices"))["notices"]
        assert (notice["kind"], notice["params"]["points"]) == ("rating_returned", honest["bob"] - cheated["bob"])
    bob, mia = await world.back(bob), await world.back(mia)
    await bob.ask("read_notices", numbers=[notice["number"]])
    assert await (await world.back(bob)).all("notices") == []

    await moderate(mia, "reverse", number=line["number"])
    await world.idle()
    assert (await ratings(world), await queued(mia)) == (cheated, [("ada", 1)])
    assert await operator(world).rebuild() == {"ratings": 0, "entries": 0}


async def test_a_ban_for_a_time_says_why_and_runs_out(world):
    ada, bob, mia = *await world.players("ada", "bob"), await moderator(world)
    await beat(world, ada, bob)
    looker = await (await world.wire()).hello(token=ada.token, control="none")
    await moderate(mia, "ban", player="ada", duration_ms=3_600_000, reason="Cool off.")
    await world.wait(2)
    again = await (await world.wire()).ask("hello", protocol=1, token=ada.token)
    for error in (await ada.get("error"), await looker.get("error"), again):
        assert re.search(r"until 2030-.* UTC\. The reason given is 'Cool off'", error["message"])
    assert [it["name"] for it in (await mia.ask("find_players", banned=True))["players"]] == ["ada"]
    assert await world.names_on("fastest") == []

    await world.wait(3600)
    await world.back(ada)
    assert await world.names_on("fastest") == ["ada"]
    ended, ban, _ = (await mia.ask("moderation_log"))["lines"]
    assert (ended["action"], ended["by"], ban["by"]["name"], ban["reason"]) == ("ban_ended", None, "mia", "Cool off.")


async def test_a_ban_ends_the_run_of_a_player_who_is_away_and_frees_their_seat(world):
    ada, bob, cy, mia = *await world.players("ada", "bob", "cy"), await moderator(world)
    await world.duel(ada, bob)
    await bob.resign()
    room = await cy.ask("create_room", game="eight-off")
    for player in (ada, cy):
        await world.drop(player)
    for name in ("ada", "cy"):
        await moderate(mia, "ban", player=name, reason="Enough.")
    await world.wait(2)
    assert (await bob.get("finished", run=ada.run["run"]))["outcome"] == "abandoned"
    assert await bob.refused("join_room", code=room["code"]) == "unknown_room"


async def test_a_ban_takes_a_player_who_is_away_out_of_their_tournaments(world):
    ada, bob, cy, mia = *await world.players("ada", "bob", "cy"), await moderator(world)
    event = await Event.create(world, ada, bob, cy)
    for player in (ada, event.organiser):
        await world.drop(player)
    for name in ("ada", "olga"):
        await moderate(mia, "ban", player=name, reason="Enough.")
    await world.wait(2)
    assert sorted(await event.points()) == [("bob", 0), ("cy", 0)]
    assert (await event.state())["organisers"] == []


async def test_a_forced_rename_lasts_until_it_is_unlocked_or_reversed(world):
    rude, bob, mia = *await world.players("rude", "bob"), await moderator(world)
    looker = await (await world.wire()).hello(token=rude.token, control="none")
    await bob.ask("report", player="rude", topic="name")
    line = await moderate(mia, "rename", player="rude", name="Calm Owl")
    assert (await kinds_told(world, looker), await kinds_told(world, bob)) == (["renamed"], ["report_upheld"])
    assert {await rude.refused("rename", name=name) for name in ("rude", "rude2")} == {"name_locked"}
    await moderate(mia, "reverse", number=line["number"])
    assert (await rude.ask("profile"))["player"]["name"] == "rude"

    await operator(world).rename("rude", "Calm Owl")
    assert await rude.refused("rename", name="rude") == "name_locked"
    await moderate(mia, "unlock_name", player="calm owl")
    assert (await rude.ask("rename", name="kind"))["player"]["name"] == "kind"


async def test_every_action_is_logged_and_its_reversal_restores_what_was_there(world):
    ada, bob = await world.players("ada", "bob")
    run, admin = await beat(world, ada, bob), operator(world)
    case = (await bob.ask("report", player="ada", text="Rude."))["case"]["case"]
    (invited,) = await admin.do(Order("invite"))

    async def state():
        tables = "runs ratings entries players barred_words cases"
        return [await admin.invitations(), *await contents(world, tables)]

    target = {
        "run": run,
        "player": ada.id,
        "name": "eve",
        "case": case,
        "word": "frog",
        "code": invited.invitation.code,
    }
    pairs = [("strike", "release"), ("ban", "unban"), ("rename", "unlock_name"), ("grant", "ungrant"), ("bar", "unbar")]
    for action in ["dismiss", *(action for pair in pairs for action in pair), "uninvite", "invite"]:
        before = await state()
        (done,) = await admin.do(Order(action, "Why.", **target))
        after = await state()
        (undone,) = await admin.do(Order("reverse", number=done.line.number))
        assert await state() == before != after, action
        await admin.do(Order("reverse", number=undone.line.number))
        assert (await state())[:-1] == after[:-1], action
        assert [(it.action, it.reason) for it in (await admin.log()).lines[:3]] == [
            *[("reverse", None)] * 2,
            (action, "Why."),
        ]


@HOLDS
async def test_the_queue_puts_appeals_first_and_weak_signs_last(world):
    ada, bob, cy, di, ed, mia = *await world.players("ada", "bob", "cy", "di", "ed"), await moderator(world)
    runs = {}
    for player in (ada, cy, di, ed):
        runs[player] = await held_win(world, player, bob)
        await bob.resign()
    await world.wait(5)

    async def weaken(db):
        for player, suspicion in ((di, 50), (ed, 70)):
            await db.run("UPDATE runs SET status = 'ok', reason = NULL WHERE id = :id", id=runs[player])
            await save_evidence(db, runs[player], player.id, suspicion, [], 0)

    await world.node.store.write(weaken)
    await cy.ask("appeal", run=runs[cy])
    case = (await ada.ask("report", player="bob", text="Rude."))["case"]["case"]
    assert await queued(mia) == [("cy", 1), ("ada", 0), ("bob", 1), ("ed", 0), ("di", 0)]
    await moderate(mia, "release", run=runs[ed])
    await moderate(mia, "dismiss", case=case)
    assert await queued(mia) == [("cy", 1), ("ada", 0), ("di", 0)]
    assert (await kinds_told(world, ada), await kinds_told(world, ed)) == (["report_rejected"], [])


async def test_players_and_rooms_are_found_by_any_part_of_a_name(world):
    ada, bob, _, mia = *await world.players("Ada Lovelace", "bob_1", "bobby"), await moderator(world)
    code = await world.race(ada, bob)
    for text, names in (("LOVE", ["Ada Lovelace"]), ("bob", ["bobby", "bob_1"]), ("b_", ["bob_1"]), ("%", [])):
        assert sorted(it["name"] for it in (await mia.ask("find_players", text=text))["players"]) == sorted(names)
    for text in ("", "love", code.lower(), bob.id):
        (room,) = (await mia.ask("find_rooms", text=text))["rooms"]
        assert (room["code"], room["racing"], len(room["players"])) == (code, True, 2)
    assert (await mia.ask("find_rooms", text="bobby"))["rooms"] == []


async def test_reports_and_notices_have_limits(world):
    ada, *others = await world.players("ada", *(f"p{letter}" for letter in "abcdefghkmn"))
    for fields, key in (
        ({"player": "ada", "topic": "name"}, "bad_moderation.yourself"),
        ({"player": "pa"}, "bad_moderation.say_what"),
        ({"player": "pa", "topic": "cheating", "run": "none"}, "bad_moderation.not_their_run"),
        ({"player": "pa", "text": "x" * 501}, "malformed_message.in_request"),
    ):
        assert await refusal(ada, "report", **fields) == key
    for topic, key in (("name", "server_full.cases_today"), ("cheating", "server_full.cases")):
        for other in others[: cases.MOST_A_DAY]:
            assert (await ada.ask("report", player=other.id, topic=topic))["type"] == "case_filed"
        assert await refusal(ada, "report", player="pa", topic=topic) == "bad_moderation.reported"
        assert await refusal(ada, "report", player="pn", topic=topic) == key
        await world.wait(86400)

    await operator(world).do(*(Order(it, player="ada") for it in ["grant", "ungrant"] * NOTICES_KEPT))
    assert len(await told(world, ada)) == NOTICES_KEPT


@HOLDS
async def test_it_all_goes_with_an_export_and_a_deletion_but_others_reports(world):
    ada, bob, mia = *await world.players("adalovelace", "bob"), await moderator(world)
    run = await held_win(world, ada, bob)
    await ada.ask("appeal", run=run, text="Honest.")
    for one, other in ((ada, bob), (bob, ada)):
        await one.ask("report", player=other.id, text=f"From {one.id}")
        await one.ask("block", player=other.id)
    line = await moderate(mia, "rename", player=ada.id, name="countess", reason="adalovelace is taken")

    own = (await ada.ask("export"))["moderation"]
    assert sorted(it["text"] for it in own["cases"]) == [f"From {ada.id}", "Honest."]
    assert [len(own[part]) for part in ("blocked", "notices", "decisions", "runs")] == [1, 1, 1, 1]
    assert mia.id not in json.dumps(own)

    await ada.ask("delete_account", confirm="countess")
    (item,) = (it for it in (await mia.ask("moderation_queue"))["items"] if it["cases"])
    assert (item["player"]["id"], item["player"]["name"]) == (ada.id, "Anonymous")
    review = await mia.ask("player_review", player=ada.id)
    assert (review["account"]["former_name"], [it["text"] for it in review["cases"]]) == (
        "countess",
        [f"From {bob.id}"],
    )
    await moderate(mia, "dismiss", case=review["cases"][0]["case"])
    assert [it["kind"] for it in await told(world, bob)] == ["report_rejected"]
    assert await world.query("SELECT by_id FROM cases") == [{"by_id": bob.id}]
    for left in ("blocks", "players WHERE name_locked"):
        assert await world.query(f"SELECT * FROM {left}") == []
    assert not re.search("adalovelace|countess", json.dumps(await world.query("SELECT * FROM moderation_log")))
    assert (
        await refusal(mia, "moderate", action="reverse", number=line["number"], reason="No.") == "bad_moderation.gone"
    )
    await moderate(mia, "strike", run=run)
    assert await world.query("SELECT * FROM notices WHERE player_id = :id", id=ada.id) == []
