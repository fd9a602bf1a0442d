"""Samples of the requests that change something. Whoever has the most data sends them."""

import json

from tests.support.clubs import SEASON, WEEKLY
from tests.support.world import http_send

from .catalogue import sample
from .community import ADA, BOB, CY, GAME, token_of


def _each(type, actions):
    return [f"{type} {action}" for action in actions.split()]


async def _win(visit, player, note, line):
    *moves, last = line
    await visit.world.wait(5)
    await player.play(moves)
    async with visit.timed(f"move ({note})"):
        await player.play([last])
        assert (await player.get("finished", run=player.run["run"]))["outcome"] == "won"


@sample("hello", "hello (new player)", "hello (link code)", "code", "code (recovery)", "revoke", "sign_out", "ping")
async def signing_in(visit):
    async def hello(note, **fields):
        await visit.ask(wire := await visit.world.wire(), "hello", note, protocol=1, **fields)
        return wire

    await visit.ask(await hello("new player", name="newcomer"), "code", "recovery", purpose="recovery")
    ada = await hello("", token=token_of(ADA))
    await visit.ask(ada, "ping")
    await visit.ask(ada, "revoke")
    await visit.ask(await hello("link code", code=(await visit.ask(ada, "code", purpose="link"))["code"]), "sign_out")


@sample("/api/sign-in")
async def keeping_a_token(visit):
    url, body = visit.world.url, json.dumps({"action": "keep", "token": token_of(ADA)})
    head = f"POST /api/sign-in HTTP/1.1\r\nHost: {url[7:]}\r\nOrigin: {url}\r\nContent-Length: {len(body)}"
    async with visit.timed("/api/sign-in"):
        assert (await http_send(url, f"{head}\r\n\r\n{body}".encode()))[0] == 200


@sample("practice", "sync", "hint", "move", "resign (practice)", "race_ghost", "daily", "move (wins the daily)")
async def playing_alone(visit):
    (ada,) = await visit.players("ada")
    run = (await visit.ask(ada, "practice", game=GAME))["run"]
    await visit.ask(ada, "sync", run=run)
    await visit.must(ada, "hint", run=run)  # This starts its process.
    await visit.ask(ada, "move", run=run, seq=1, move=visit.world.winning_line(ada)[0])
    await visit.ask(ada, "hint", run=run)
    await visit.ask(ada, "resign", "practice", run=run)
    await visit.ask(ada, "race_ghost", game=GAME)
    await visit.ask(ada, "daily", game=GAME)
    await _win(visit, ada, "wins the daily", visit.site.daily_line)


@sample("create_challenge", "list_challenge", "join_challenge", "resign (challenge)")
async def challenges(visit):
    (ada,) = await visit.players("ada")
    await visit.ask(ada, "list_challenge", code=(await visit.ask(ada, "create_challenge", game=GAME))["code"])
    await ada.resign()
    run = (await visit.ask(ada, "join_challenge", code=visit.site.challenge))["run"]
    await visit.ask(ada, "resign", "challenge", run=run)


@sample("queue", "queue (paired)", "move (wins a duel)", "resign", "rematch", "leave", "watch")
async def quick_match(visit):
    ada, bob, cy = await visit.players("ada", "bob", "cy")
    await visit.ask(bob, "queue", game=GAME)
    async with visit.timed("queue (paired)"):
        await visit.must(ada, "queue", game=GAME)
        await visit.world.idle()
        while ADA in visit.world.node.matchmaker.tickets:
            await visit.world.wait(10)
    await visit.world.deal(ada, bob)
    await visit.ask(cy, "watch", code=(await ada.get("room"))["code"])
    await _win(visit, ada, "wins a duel", visit.world.winning_line(ada))
    await visit.ask(bob, "resign", run=bob.run["run"])
    await visit.ask(ada, "rematch")
    await visit.ask(ada, "leave")
    await visit.must(bob, "leave")


@sample(
    *("create_room", "join_room", "ready", "start"),
    *("change_room", "lock_room", "remove_player", "readmit_player", "hand_over"),
)
async def rooms(visit):
    ada, bob, cy = await visit.players("ada", "bob", "cy")
    code = (await visit.ask(bob, "create_room", game=GAME, seats=3, public=True))["code"]
    await visit.ask(ada, "join_room", code=code)
    await visit.must(cy, "join_room", code=code)
    await visit.ask(bob, "change_room", seats=4)
    await visit.ask(bob, "lock_room")
    await visit.ask(bob, "remove_player", player=CY)
    await visit.ask(bob, "readmit_player", player=CY)
    await visit.ask(bob, "hand_over", player=ADA)
    await visit.ask(bob, "ready")
    await visit.ask(ada, "start")
    for player in (ada, bob):
        await visit.must(player, "leave")


@sample("be_listed", "offer_duel", "decline_duel", "accept_duel", "offer_match", "race_bot")
async def rivals(visit):
    ada, bob = await visit.players("ada", "bob")
    await visit.ask(bob, "be_listed")
    await visit.ask(bob, "decline_duel", offer=(await visit.ask(ada, "offer_duel", player=BOB, game=GAME))["offer"])
    await visit.ask(ada, "accept_duel", offer=(await visit.must(bob, "offer_duel", player=ADA, game=GAME))["offer"])
    await visit.world.deal(ada, bob)
    for player in (ada, bob):
        await player.resign()
    await visit.must(bob, "leave_tournament", code=(await visit.ask(ada, "offer_match"))["code"])
    for player in (bob, ada):
        await visit.must(player, "leave")
    for _ in range(2):  # The first starts the bots' process.
        await visit.ask(ada, "race_bot", game=GAME)
        await visit.must(ada, "leave")


@sample("create_tournament", "join_tournament", "sit_out", "leave_tournament")
async def entering(visit):
    olga, ada = await visit.players("olga", "ada")
    made = await visit.ask(olga, "create_tournament", name="Next", game=GAME, club=visit.site.club.code)
    await visit.must(olga, "direct", code=made["code"], action="finish")
    await visit.ask(ada, "sit_out", code=visit.site.event.code)
    await visit.ask(ada, "leave_tournament", code=visit.site.event.code)
    await visit.ask(ada, "join_tournament", code=visit.site.event.code)


@sample("direct strike (knockout)", "direct resume (knockout)")
async def directing_a_knockout(visit):
    (olga,), event = await visit.players("olga"), visit.site.knockout
    strike = {"action": "strike", "run": event.run, "reason": "Why.", "confirm": True}
    await visit.ask(olga, "direct", "knockout", code=event.code, **strike)
    await visit.ask(olga, "direct", "knockout", code=event.code, action="resume")
    await visit.must(olga, "direct", code=event.code, action="pause")
    await olga.ask("direct", code=event.code, action="abort_round")  # If any duel has started.
    await visit.races_end(event)


@sample(
    *_each("direct", "notice set new_join_code strike restore remove admit pause resume start_round abort_round"),
    *_each("direct", "void_round replay_round add_organiser drop_organiser hand_over finish"),
    "resign (tournament)",
)
async def directing(visit):
    (olga, ada), event = await visit.players("olga", "ada"), visit.site.event

    async def direct(action, **fields):
        await visit.ask(olga, "direct", code=event.code, action=action, **fields)

    await direct("notice", text="Welcome.")
    await direct("set", name="Saturday")
    await direct("new_join_code")
    for action in ("strike", "restore"):
        await direct(action, run=event.runs[ADA], reason="Why.")
    for action in ("remove", "admit", "add_organiser", "drop_organiser"):
        await direct(action, player=BOB)
    for action in ("pause", "resume", "start_round"):
        await direct(action)
    await visit.world.wait(5)
    await visit.ask(ada, "resign", "tournament", run=(await ada.get("run"))["run"])
    async with visit.timed("direct abort_round"):
        await visit.must(olga, "direct", code=event.code, action="abort_round")
        await visit.races_end(event)
    await direct("void_round", round=1)
    await direct("replay_round", round=2)
    await visit.must(olga, "direct", code=event.code, action="abort_round")
    await visit.races_end(event)
    await direct("finish")
    await direct("hand_over", player=CY)


@sample(
    *("report", "block", "appeal", "read_notices"),
    *_each("moderate", "release strike reverse dismiss rename unlock_name invite uninvite ban unban"),
)
async def moderating(visit):
    mia, ada, bob = await visit.players("mia", "ada", "bob")

    async def moderate(action, **fields):
        return await visit.ask(mia, "moderate", action=action, reason="Why.", **fields)

    await visit.ask(ada, "block", player=CY)
    await moderate("dismiss", case=(await visit.ask(ada, "report", player=BOB, topic="name"))["case"]["case"])
    await visit.ask(bob, "appeal", run=visit.site.held)
    await moderate("release", run=visit.site.held)
    await visit.ask(bob, "read_notices", numbers=[1])
    await moderate("reverse", number=(await moderate("strike", run=visit.site.wins[ADA][-1].run))["line"]["number"])
    await moderate("invite")
    await moderate("uninvite", code=(await visit.must(mia, "invitations"))["invitations"][0]["code"])
    await moderate("rename", player=BOB, name="robert")
    for action in ("unlock_name", "ban", "unban"):
        await moderate(action, player=BOB)


@sample("moderate strike (old run)")
async def striking_an_old_run(visit):
    (mia,) = await visit.players("mia")
    await visit.ask(mia, "moderate", "old run", action="strike", reason="Why.", run=visit.site.wins[ADA][0].run)


@sample("moderate close", "moderate reopen", "moderate close (club)", "moderate reopen (club)")
async def closing(visit):
    (mia,) = await visit.players("mia")
    for note, group in (("", visit.site.knockout), ("club", visit.site.club)):
        for action in ("close", "reopen"):
            await visit.ask(mia, "moderate", note, action=action, reason="Why.", code=group.code)


@sample(
    *("create_club", "leave_club", "join_club", "add_weekly", "set_season"),
    *_each("manage_club", "set add_organiser drop_organiser remove readmit pause_weekly resume_weekly drop_weekly"),
    *_each("manage_club", "drop_season new_invitation end_invitation close"),
)
async def clubs(visit):
    (olga, ada), club = await visit.players("olga", "ada"), visit.site.club

    async def manage(*actions, **fields):
        for action in actions:
            await visit.ask(olga, "manage_club", code=club.code, action=action, **fields)

    await visit.ask(ada, "create_club", name="Another")
    await visit.ask(ada, "leave_club", code=club.code)
    invited = await visit.must(olga, "manage_club", code=club.code, action="new_invitation")
    await visit.ask(ada, "join_club", code=invited["invitation"])
    weekly = (await visit.ask(olga, "add_weekly", club=club.code, **WEEKLY | {"time": "21:00"}))["weeklies"][-1]["id"]
    summer = SEASON | {"name": "Summer", "first": "2030-06-01", "last": "2030-08-31"}
    await manage(
        "drop_season", season=(await visit.ask(olga, "set_season", club=club.code, **summer))["seasons"][0]["id"]
    )
    await manage("set", about="Words.")
    await manage("add_organiser", "drop_organiser", "remove", "readmit", player=ADA)
    await manage("pause_weekly", "resume_weekly", "drop_weekly", weekly=weekly)
    await manage("new_invitation", "end_invitation")
    await manage("close", name="Kabalen")


@sample("rename", "delete_account")
async def leaving(visit):
    (ada,) = await visit.players("ada")
    await visit.ask(ada, "rename", name="adelaide")
    await visit.ask(ada, "delete_account", confirm="adelaide")
