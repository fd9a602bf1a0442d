"""Answers the requests that change nothing, for the socket and for HTTP alike."""

from contextlib import nullcontext
from functools import cache
from typing import assert_never

from kabal_engine import GAMES, Refusal, find_game
from kabal_protocol import requests
from kabal_protocol.listings import GameInfo
from kabal_protocol.messages import Games, Message
from kabal_server.accounts.players import find_player
from kabal_server.core.days import day_of
from kabal_server.modes.dailies.daily import dailies_for, daily_runs
from kabal_server.modes.watching import contest_state, public_races
from kabal_server.profiles import views as profiles
from kabal_server.rankings import boards
from kabal_server.store import Db

from .sessions import Node


async def answer(node: Node, query: requests.Query, address: str, asker: str | None = None) -> Message:
    guarded = node.gate.guess(address) if isinstance(query, requests.GetContest) else nullcontext()
    async with guarded, node.gate.query(address):
        return await node.read(_answer, node, query, asker)


async def _answer(db: Db, node: Node, query: requests.Query, asker: str | None) -> Message:
    wall, now, max_page = node.clock.wall_ms(), node.play_clock.now(), node.settings.max_page
    match query:
        case requests.GetLeaderboard():
            return await boards.leaderboard(db, query, day_of(wall), max_page)
        case requests.GetContest():
            return await contest_state(db, query.contest, now)
        case requests.GetGames():
            return _games()
        case requests.GetRaces():
            return await public_races(db, now, min(max_page, 30))
        case requests.GetDailyRuns():
            return await daily_runs(db, find_game(query.game), query.date, query.after, max_page)
        case requests.GetDailies():
            return await dailies_for(db, (await find_player(db, query.player)).id if query.player else asker, wall)
    if not (who := query.player or asker):
        raise Refusal("malformed_message", "'player' is missing.")
    player = await find_player(db, who)
    match query:
        case requests.GetProfile():
            return await profiles.profile_of(db, player, wall)
        case requests.GetHistory():
            return await profiles.history_of(
                db, player, query.after, min(query.limit, max_page), own=player.id == asker
            )
        case requests.GetVersus():
            return await profiles.versus(db, player, await find_player(db, query.rival))
        case _:
            assert_never(query)


@cache
def _games() -> Games:
    return Games(games=[GameInfo.of(game) for game in GAMES.values()])
