"""A tournament's races as kinds of contest. To clients they are ordinary races."""

from typing import Final

from kabal_protocol.parts import Standing
from kabal_server.contests import repo
from kabal_server.contests.contest import Contest
from kabal_server.contests.race import Race
from kabal_server.contests.standings import in_order
from kabal_server.core.database import Db

MOST_LISTED: Final = 64
TOP_SHOWN: Final = 20


class TournamentRace(Race):
    name = "tournament race"
    keeps_seat = False

    def tournament_of(self, contest: Contest) -> str | None:
        return contest.code


class LargeRound(TournamentRace):
    """Its players are not told of each other one by one, which would take the square of their number in messages."""

    name = "large round"
    lists_entrants = shares_progress = False

    async def standings(self, db: Db, contest: Contest) -> list[Standing]:
        return in_order(await repo.best_standings_in(db, contest.id, TOP_SHOWN))

    async def own_standings(self, db: Db, contest: Contest, players: list[str]) -> list[Standing]:
        return await repo.standings_of_players(db, contest.id, players) if contest.closed else []


TOURNAMENT_RACE: Final = TournamentRace()
LARGE_ROUND: Final = LargeRound()
