"""Walks every query, subscription and HTTP path as each kind of reader, so that a new one cannot be forgotten."""

import json
import re
from types import SimpleNamespace
from typing import get_args
from urllib.parse import quote, urlencode

import pytest
from starlette.responses import Response

from kabal_client import Api
from kabal_client.tournament_audit import audit_tournament
from kabal_protocol.requests import Request
from kabal_server.core.routing import Command, Query
from kabal_server.moderation.actions import Order
from kabal_server.net.access import RULES
from tests.support.clubs import Club
from tests.support.moderation import held_win, moderator, operator
from tests.support.paths import add_path
from tests.support.world import http_get, http_send

pytestmark = pytest.mark.settings(no_rate_limits=True, hold_ms_per_decision=300)
NO_ACCOUNT_NEEDED = """games /api/key /api/qr.svg /healthz /readyz /metrics /t/{code} /j/{code} tournament
    tournament_live tournament_runs tournament_log follow_tournament /api/tournament.csv /api/tournament.xlsx
    /api/tournament_replays"""
EVEN_IF_BANNED = "export account"
FOR_PLAYERS = "devices placing stand_ins clubs club_daily own_moderation"
FOR_MODERATORS = """moderation_queue run_review ruling_effect player_review find_players
    find_rooms find_groups moderation_log invitations"""


async def fill(world):
    """A club whose unlisted tournament has a record and a strike in it, its listed one, and a held quick match."""
    ada, bob, zed, eve, out, ban = await world.players("ada", "bob", "zed", "eve", "out", "ban")
    club = await Club.found(world, ada, bob, zed, name="Hidden club", about="Hidden words")
    await club.season(name="Hidden season")
    event = await club.event(ada, bob, zed, name="Hidden cup")
    await event.direct("start_round")
    await world.deal(ada, bob, zed)
    await world.win_honestly(ada)
    await event.finish(bob, zed)
    await event.direct("strike", run=bob.run["run"], reason="Hidden accusation")
    race = SimpleNamespace(contest=ada.run["contest"], run=ada.run["run"])
    listed = await club.event(ada, name="Open cup", listed=True)
    held = await held_win(world, eve, out)
    await out.resign()
    await world.idle()
    await operator(world).do(Order("ban", player="ban"))
    (hold,) = await world.query("SELECT reason FROM runs WHERE id = :id", id=held)
    secrets = [club.code, club.invitation, event.code, event.join_code, "Hidden", hold["reason"], zed.id]
    return SimpleNamespace(**locals())


def samples(site):
    """What to ask each route. The races are no tournament's, whose audience would be let in."""
    game, player = {"game": "eight-off"}, {"player": "ada"}
    asked = {
        "games races dailies lobby follow_lobby results coming devices export account clubs own_moderation": {},
        "moderation_queue find_players find_rooms find_groups moderation_log invitations": {},
        "/api/key /api/lobby /healthz /readyz /metrics": {},
        "profile history stats tournaments player_review": player,
        "leaderboard calendar stand_ins": game,
        "tournament tournament_live tournament_runs tournament_log follow_tournament": {"code": site.event.code},
        "/api/tournament.csv /api/tournament.xlsx /api/tournament_replays": {"code": site.event.code},
        "season /api/season.csv /api/season.xlsx /api/calendar.ics": {"club": site.club.code},
        "review run_review": {"run": site.held},
        "ruling_effect": {"action": "release", "run": site.held},
        "placing": {"run": site.race.run},
        "contest": {"contest": site.eve.run["contest"]},
        "versus": {**player, "rival": "bob"},
        "daily_runs": {**game, "date": "2030-03-01"},
        "club": {"code": site.club.code},
        "club_daily": {**game, "code": site.club.code},
        "/api/qr.svg": {"link": "http://kabal.test"},
        "/api/replays/{run}": site.held,
        "/t/{code}": site.event.code,
        "/j/{code}": site.event.join_code,
        "/c/{code}": site.club.code,
        "/i/{code}": site.club.invitation,
    }
    return {name: given for names, given in asked.items() for name in names.split()}


def routes_of(world):
    """Everything that reads, by its name."""
    router = world.node.router
    reads = {
        it.model_fields["type"].default: route
        for it, route in router.requests.items()
        if not isinstance(route, Command)
    }
    return reads | {path: None for path, methods in router.paths.items() if "GET" in methods}


async def over_http(world, name, given, reader=None):
    """The code with which it was refused, or None; and its text."""
    path = name if name.startswith("/") else f"/api/{name}"
    path = path.partition("{")[0] + given if isinstance(given, str) else f"{path}?{urlencode(given)}"
    status, headers, body = await http_get(
        world.url, path, **({"Authorization": f"Bearer {reader.token}"} if reader else {})
    )
    assert status < 500, (path, body)
    text = body.decode(errors="replace")
    if "text/html" in headers["content-type"]:
        return "invitation_needed" if "<title>kabal</title>" in text else None, text
    return None if status == 200 else json.loads(body)["code"], text


async def on_socket(wire, name, given):
    answer = await wire.ask(name, **given)
    return answer["code"] if answer["type"] == "error" else None, json.dumps(answer, ensure_ascii=False)


@pytest.mark.sqlite_only
async def test_every_route_that_is_not_private_has_a_rule_and_one_without_is_closed(world, monkeypatch):
    router = world.node.router
    open_ones = [
        it for it, route in router.requests.items() if not (isinstance(route, Command) or getattr(route, "private", 0))
    ]
    assert [it for it in (*open_ones, *router.paths) if it not in RULES] == []

    async def forgotten(request):
        return Response(request.state.player_id, media_type="text/plain")

    await add_path(world, monkeypatch, "/api/forgotten", forgotten)
    ada = await world.player("ada")
    assert (await over_http(world, "forgotten", {}))[0] == "hello_required"
    assert await over_http(world, "forgotten", {}, ada) == (None, ada.id)


@pytest.mark.parametrize("invitation_only", [False, True], ids=["open", "by-invitation"])
async def test_each_route_lets_in_those_whom_it_should(world, invitation_only):
    site = await fill(world)
    await world.restart(invitation_only=invitation_only)
    routes, asked = routes_of(world), samples(site)
    assert sorted(routes.keys() - asked.keys()) == [], "Add these to `samples`."
    member, stranger = await world.back(site.ada), await world.wire()
    banned = await (await world.wire()).hello(token=site.ban.token, control="account")
    for name, route in routes.items():
        if name in NO_ACCOUNT_NEEDED.split():
            to_stranger = None
        elif name in f"{EVEN_IF_BANNED} {FOR_PLAYERS} {FOR_MODERATORS}".split():
            to_stranger = "hello_required"
        else:
            to_stranger = "invitation_needed" if invitation_only else None
        to_banned = None if name in EVEN_IF_BANNED.split() else to_stranger and "banned"
        to_member = "not_moderator" if name in FOR_MODERATORS.split() else None
        got, wanted = [], []
        if route is None or isinstance(route, Query):
            got += [await over_http(world, name, asked[name], it) for it in (None, member, site.ban)]
            wanted += [to_stranger, to_member, to_stranger if name in ("/c/{code}", "/i/{code}") else to_banned]
        if route:
            got += [await on_socket(it, name, asked[name]) for it in (stranger, member, banned)]
            wanted += [to_stranger, to_member, None if name in EVEN_IF_BANNED.split() else "not_in_control"]
        # There was no daily on that date.
        assert [None if (name, it) == ("daily_runs", "unknown_contest") else it for it, _ in got] == wanted, name
    assert [it for it, route in world.node.router.requests.items() if isinstance(route, Command) and it in RULES] == []
    assert await stranger.refused("watch", code="ABCDE") == "hello_required"


async def crawl(world, site, reader, known):
    """All that can be read by giving each route every id, name and code that is known or that any answer holds."""
    routes, asked = routes_of(world), samples(site)
    wire = await (world.back(reader) if reader not in (None, site.ban) else world.wire())
    texts, tried = [], set()
    while untried := known - tried:
        tried |= untried
        for name, route in routes.items():
            if isinstance(asked[name], str):
                tries = list(untried)
            else:
                plain = {it: asked[name][it] for it in asked[name] if it in ("game", "date", "rival", "action")}
                fields = {"player", "code", "club", "run", "contest"} & asked[name].keys()
                tries = [plain, *({**plain, it: word} for it in fields for word in untried)]
            for given in tries if name != "review" else []:  # It names no player, and is slow.
                if route is None or isinstance(route, Query):
                    texts.append((await over_http(world, name, given, reader))[1])
                if route:
                    texts.append((await on_socket(wire, name, given))[1])
        known = known | set(
            re.findall(
                r'"(?:player|id|code|club|run|contest|\w*join_code)": ?"([0-9a-z]{18}|[0-9A-Z]{5,11})"', "".join(texts)
            )
        )
    return "\n".join(texts)


@pytest.mark.parametrize("reader", [None, "out", "ban"], ids=["stranger", "player", "banned"])
async def test_nothing_private_can_be_reached_without_its_code(world, reader):
    site = await fill(world)
    read = await crawl(world, site, reader and getattr(site, reader), {"ada", "bob", "eve"})
    assert [it for it in (site.race.run, site.race.contest, site.listed.code, site.held) if it not in read] == []
    assert [it for it in site.secrets if it in read] == []


@pytest.mark.parametrize("invitation_only", [False, True], ids=["open", "by-invitation"])
async def test_an_audience_link_shows_its_tournament_alone(world, invitation_only):
    site = await fill(world)
    await world.restart(invitation_only=invitation_only)
    players = await world.query("SELECT id FROM players")
    read = await crawl(world, site, None, {site.event.code})
    assert all(it in read for it in ("Hidden cup", site.zed.id, '"kabal-replay"'))
    kept = [site.club.code, site.club.invitation, site.event.join_code, "Hidden club", "Hidden accusation"]
    assert [it for it in kept + [site.listed.code] * invitation_only if it in read] == []
    assert (await audit_tournament(Api(world.url), site.event.code)).faults == []
    assert await world.query("SELECT id FROM players") == players


async def test_its_people_and_those_with_its_code_find_an_unlisted_tournament(world):
    site = await fill(world)
    (idle,) = await world.players("idle")
    await site.club.join(idle)
    contest, code = site.race.contest, site.event.code
    for reader, knows in [(site.zed, True), (idle, True), (site.out, False)]:
        api = Api(world.url, reader.token)
        found = [
            code in [it.code for it in (await api.tournaments(player="ada")).tournaments],
            [(it.code, it.club) for it in (await api.results()).results][:1] == [(code, site.club.code)],
            (await api.tournaments()).tournaments[0].club == site.club.code,
            (await api.tournament(code)).club == site.club.code,
            contest in [it.contest for it in (await api.history("bob")).runs],
            bool((await api.versus("ada", "zed")).games),
            len((await api.contest(contest)).standings) == 3,
        ]
        assert found == [knows] * len(found)
    api = Api(world.url)
    assert [it.name for it in (await api.contest(contest)).standings] == ["ada"]
    assert len((await api.contest(contest, tournament=code)).standings) == 3
    assert (await api.results(club=site.club.code)).results[0].code == code


async def test_a_reason_is_for_its_player_and_those_who_rule(world):
    site = await fill(world)
    mia, code, reason = await moderator(world), {"code": site.event.code}, site.hold["reason"]
    for reader in (site.bob, site.club.organiser, mia, site.ada, None):
        for name in ("tournament", "tournament_runs", "tournament_log"):
            entitled = reader in (site.bob, site.club.organiser) or (reader is mia and name != "tournament")
            assert ("Hidden accusation" in (await over_http(world, name, code, reader))[1]) == entitled, name
    for reader in (site.eve, mia, site.out, None):
        for name, given in [("history", {"player": "eve"}), ("contest", {"contest": site.eve.run["contest"]})]:
            text = (await over_http(world, name, given, reader))[1]
            assert ('"status":"held"' in text, reason in text) == (True, reader in (site.eve, mia)), name

    async def pushed(wire):
        await wire.ask("ping")
        return json.dumps([it for it in wire.heard if "id" not in it], ensure_ascii=False)

    assert [reason in await pushed(it) for it in (site.eve, site.out)] == [True, False]
    everyone = (site.bob, site.club.organiser, site.ada)
    assert ["Hidden accusation" in await pushed(it) for it in everyone] == [True, True, False]


async def test_a_spectator_of_a_room_is_not_told_why_a_run_is_held(world):
    ada, bob, fan = await world.players("ada", "bob", "fan")
    await fan.ask("watch", code=await world.race(ada, bob))
    assert (await world.win(ada, after=2))["reason"]
    await bob.resign()
    (held,) = (it for it in (await fan.get("contest", closed=True))["standings"] if it["name"] == "ada")
    assert (held["status"], held["reason"]) == ("held", None)


async def test_a_log_whose_reasons_were_signed_still_audits_without_them(world, monkeypatch):
    def as_release_1_1(signer, entry, previous):
        fields = {name: it for name, it in entry.model_dump(mode="json").items() if it not in (None, [], {})}
        return signer.signed(b"kabal/1/tournament/", {**fields, "previous": previous})

    monkeypatch.setattr("kabal_server.tournaments.scoring.signed_entry", as_release_1_1)
    site = await fill(world)
    audits = []
    for reader in (None, site.bob):
        api = Api(world.url, reader and reader.token)
        assert ("Hidden accusation" in (await api.tournament_log(site.event.code)).model_dump_json()) == bool(reader)
        audits.append(await audit_tournament(api, site.event.code))
    assert (audits[0].faults, audits[0]) == ([], audits[1])


@pytest.mark.settings(no_rate_limits=True, hold_ms_per_decision=300, hello_seconds=0.2)
async def test_an_onlooker_need_never_say_hello(world):
    ada = await world.player("ada")
    event = await (await Club.found(world)).event()
    onlooker = await world.wire()
    await onlooker.ask("follow_tournament", code=event.code)
    await (await world.wire()).get("error", code="hello_required")
    await event.join(ada)
    await world.wait(1)
    assert (await onlooker.get("tournament", entrants=1))["club"] is None


async def test_a_calendar_program_reads_an_invitation_only_server_with_a_players_key(world):
    ada = await world.player("ada")
    club = await Club.found(world, ada)
    await club.weekly()
    assert (await ada.ask("coming"))["calendar_key"] is None
    await world.restart(invitation_only=True)
    key = (await Api(world.url, ada.token).coming(club.code)).calendar_key

    async def read(key, name="/api/calendar.ics"):
        return await over_http(world, name, {"club": club.code, "key": key})

    assert "SUMMARY:Evening" in (await read(key))[1]
    others = [await read(it) for it in ("", ada.id, key.replace(ada.id, club.organiser.id), "å")]
    assert {it for it, _ in [*others, await read(key, "season")]} == {"invitation_needed"}
    await operator(world).do(Order("ban", player="ada"))
    assert (await read(key))[0] == "invitation_needed"


async def test_a_token_that_is_not_known_is_refused_and_no_answer_to_one_is_cached(world):
    ada = await world.player("ada")
    status, headers, body = await http_get(world.url, "/api/profile", Authorization="Bearer wrong")
    assert (status, headers["www-authenticate"], json.loads(body)["code"]) == (401, "Bearer", "bad_token")
    for given in ({"Authorization": f"bearer  {ada.token}"}, {"Authorization": "Basic YTpi", "Kabal_Token": ada.token}):
        _, headers, body = await http_get(world.url, "/api/profile", **given)
        assert (json.loads(body)["player"]["name"], headers["cache-control"]) == ("ada", "private, no-store")


@pytest.mark.sqlite_only
async def test_the_metrics_answer_this_machine_and_no_proxy(world):
    async def status(**headers):
        return (await http_get(world.url, "/metrics", **headers))[0]

    assert await status() == 200
    for header in ("X_Forwarded_For", "X_Real_IP", "Forwarded", "Via", "X_Forwarded_Proto"):
        assert await status(**{header: "127.0.0.1"}) == 404
    for host, wanted in [("localhost:1", 200), ("[::1]", 200), ("club.example", 404), ("192.0.2.1", 404)]:
        assert (await http_send(world.url, f"GET /metrics HTTP/1.1\r\nHost: {host}\r\n\r\n".encode()))[0] == wanted
    await world.restart(metrics_from="192.0.2.0/24")
    assert await status() == 404


async def test_a_nul_in_any_field_is_refused_or_left_out(world):
    site = await fill(world)
    routes, asked = routes_of(world), samples(site)
    mia = await moderator(world)
    values = {"game": "eight-off", "name": "x", "player": "bob", "topic": "name", "action": "invite", "purpose": "link"}
    for nul in ("\0", "a\0b", "%00", "a%00b"):
        for name in (it for it, route in routes.items() if route is None):
            given = asked[name]
            for spoilt in (
                [quote(nul)] if isinstance(given, str) else ({**given, it: nul} for it in (*given, "season", "key"))
            ):
                await over_http(world, name, spoilt, mia)
        for model in get_args(Request):
            name, fields = model.model_fields["type"].default, model.model_fields
            plain = {it: values.get(it, "x") for it in fields if fields[it].is_required()} | dict(asked.get(name, {}))
            for field in fields.keys() - {"type"}:
                if name not in ("delete_account", "sign_out") and "str" in str(fields[field].annotation):
                    assert (await on_socket(mia, name, {**plain, field: nul}))[0] != "internal_error", (name, field)
                    if isinstance(routes.get(name), Query):
                        await over_http(world, name, {**plain, field: nul}, mia)
        for field in ("name", "token", "code", "key", "invitation", "installation"):
            hello = {"protocol": 1, "name": f"new {len(nul)} {field}", field: nul}
            assert (await on_socket(await world.wire(), "hello", hello))[0] != "internal_error", field
    assert (await world.get("/api/tournament.csv?code=%00"))[0] == 400
