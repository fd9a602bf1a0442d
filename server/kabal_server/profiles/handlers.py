"""The requests that ask about one player."""

from kabal_engine import Refusal
from kabal_protocol import messages, requests, stats
from kabal_protocol.parts import Player
from kabal_server.accounts.players import find_player
from kabal_server.contests.kind import Kinds
from kabal_server.contests.views import own_run
from kabal_server.core.routing import Caller, Router
from kabal_server.core.transaction import Snapshot

from . import repo, views
from .export import ClubsOf, ModerationOf, export
from .placing import placing_of
from .stats import stats_of


def register(router: Router, kinds: Kinds, max_page: int, clubs_of: ClubsOf, own_moderation: ModerationOf) -> None:
    @router.query(requests.GetProfile)
    async def profile(at: Snapshot, caller: Caller, request: requests.GetProfile) -> messages.Profile:
        return await views.profile_of(at, kinds, await _named_or_self(at, caller, request.player))

    @router.query(requests.GetHistory)
    async def history(at: Snapshot, caller: Caller, request: requests.GetHistory) -> messages.History:
        player, limit = await _named_or_self(at, caller, request.player), min(request.limit, max_page)
        return await views.history_of(at.db, kinds, player, caller.player_id, request, limit)

    @router.query(requests.GetVersus)
    async def versus(at: Snapshot, caller: Caller, request: requests.GetVersus) -> messages.Versus:
        player, rival = await _named_or_self(at, caller, request.player), await find_player(at.db, request.rival)
        games = await repo.tallies(at.db, player.id, rival.id, caller.player_id)
        return messages.Versus(player=player, rival=rival, games=games)

    @router.query(stats.GetStats)
    async def statistics(at: Snapshot, caller: Caller, request: stats.GetStats) -> stats.Stats:
        player = await _named_or_self(at, caller, request.player)
        return await stats_of(at.db, kinds, player, own=player.id == caller.player_id)

    @router.query(stats.GetPlacing, private=True)
    async def placing(at: Snapshot, caller: Caller, request: stats.GetPlacing) -> stats.Placing:
        return await placing_of(at.db, kinds, await own_run(at.db, caller.player_id, request.run))

    @router.query(requests.GetExport, private=True)
    async def own_data(at: Snapshot, caller: Caller, request: requests.GetExport) -> messages.Export:
        return await export(at, kinds, caller, request.after, clubs_of, own_moderation)


async def _named_or_self(at: Snapshot, caller: Caller, named: str | None) -> Player:
    if not (who := named or caller.player_id):
        raise Refusal.of("malformed_message.no_player")
    return await find_player(at.db, who)
