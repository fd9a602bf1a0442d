"""The lobby as everyone is shown it."""

from typing import Final

from kabal_protocol.listings import PublicRace
from kabal_protocol.lobby.messages import Lobby
from kabal_protocol.tournaments.parts import TournamentBrief
from kabal_server.accounts.names import ANONYMOUS
from kabal_server.contests.kind import Kinds
from kabal_server.core.transaction import Snapshot
from kabal_server.modes.challenges.challenge import MOST_PLAYERS
from kabal_server.modes.watching import public_races
from kabal_server.tournaments.listings import briefs_of
from kabal_server.tournaments.listings_repo import listed_tournaments

from . import repo

MOST_LISTED: Final = 8
MOST_RACERS: Final = 4


async def lobby_of(at: Snapshot, kinds: Kinds) -> Lobby:
    contests = kinds.names(lambda kind: not kind.gives_way)
    return Lobby(
        online=await repo.count_online(at.db),
        playing=await repo.count_playing(at.db, contests),
        waiting=await repo.count_waiting(at.db),
        players=await repo.free_people(at.db, contests, MOST_LISTED),
        rooms=await repo.open_rooms(at.db, MOST_LISTED),
        challenges=await repo.open_challenges(at.db, at.wall, MOST_PLAYERS, MOST_LISTED),
        tournament=await _next_tournament(at),
        race=await _race_to_watch(at),
    )


async def _next_tournament(at: Snapshot) -> TournamentBrief | None:
    briefs = await briefs_of(at.db, await listed_tournaments(at.db, at.wall, 1, coming_first=True))
    return briefs[0] if briefs else None


async def _race_to_watch(at: Snapshot) -> PublicRace | None:
    """Of the newest few, the one that most people are still playing."""
    races = await public_races(at, MOST_LISTED)
    race = max(races, key=lambda it: sum(not (one.bot or one.outcome) for one in it.players), default=None)
    if race:
        race.players = sorted(race.players, key=lambda it: -it.foundation)[:MOST_RACERS]
        listed = await repo.listed_among(at.db, [it.id for it in race.players])
        for racer in race.players:
            if not (racer.bot or racer.id in listed):
                racer.id, racer.name = "", ANONYMOUS
    return race
