"""Samples of everything that only reads, on a socket and over HTTP. Those of `test_access.py` are all used."""

from types import SimpleNamespace
from unittest.mock import MagicMock
from urllib.parse import urlencode

from tests.server.net.test_access import FOR_MODERATORS, samples

from .catalogue import plain, sample
from .community import ADA, GAME

TRIES = 3
QUICK_SECONDS = 0.05
"""What takes longer is timed only once."""


def _asked(site):
    win = site.wins[ADA][-1]
    known = SimpleNamespace(
        event=site.event, club=site.club, held=site.held, race=win, eve=SimpleNamespace(run={"contest": win.contest})
    )
    boards = {f"leaderboard ({it})": {"game": GAME, "board": it} for it in ("week", "daily", "rating", "streak")}
    return {
        **samples(known),
        **boards,
        "/": "",
        "review": {"run": site.reviewed},
        "leaderboard (around)": {"game": GAME, "board": "rating", "around": "ada"},
        "history (no practice)": {"practice": False},
        "contest (daily)": {"contest": site.daily, "player": site.others[0]},
        "contest (challenge)": {"contest": site.challenge},
        "tournament (knockout)": {"code": site.knockout.code},
        "tournament (arena)": {"code": site.arena.code},
        "tournaments (listed)": {},
        "tournaments (finished)": {"finished": True},
        "tournaments (club)": {"club": site.club.code},
        "results (club)": {"club": site.club.code},
        "coming (club)": {"club": site.club.code},
        "find_players (by name)": {"text": "ada"},
        "find_rooms (by name)": {"text": "old"},
        "find_groups (clubs)": {"kind": "club", "text": "olga"},
        "player_review (accused)": {"player": "bob"},
        "moderation_queue (tournament)": {"tournament": site.event.code},
        "ruling_effect (log)": {"action": "reverse", "number": site.strike},
        "ruling_effect (knockout)": {"action": "strike", "run": site.knockout.run},
    }


def _add(name, given):
    type, note = plain(name), name.removeprefix(plain(name))
    on_socket = None if type.startswith("/") else f"{type} {given['action']}{note}" if "action" in given else name
    route = None if note or type.startswith("follow_") else type if type.startswith("/") else f"/api/{type}"

    @sample(*filter(None, (on_socket, route)))
    async def read(visit):
        (reader,) = await visit.players("mia" if type in FOR_MODERATORS.split() else "ada")
        given = _asked(visit.site)[name]
        if type == "review":  # The search is a child process's, and is done once for each run.
            await visit.must(reader, type, **given)
        for _ in range(TRIES):
            if type.endswith("lobby"):  # Otherwise the last one is sent again.
                await visit.world.wait(3)
            if on_socket:
                await visit.ask(reader, type, note.strip(" ()"), **given)
            if route:
                query = "" if isinstance(given, str) else f"?{urlencode(given)}"
                body = await visit.get(route, route + query if query else route.partition("{")[0] + given, reader)
                # A link that is refused gets the plain page, with status 200.
                assert not route.endswith("{code}") or b"<title>kabal</title>" not in body, route
            if visit.costs[on_socket or route].seconds > QUICK_SECONDS:
                break


for _name, _given in _asked(MagicMock()).items():
    _add(_name, _given)
