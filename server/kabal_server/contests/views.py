"""Contests as they are shown. The seed, and any run's moves, are shown only once the contest has closed."""

from typing import NamedTuple

from kabal_engine import Refusal
from kabal_engine.refusal import quoted
from kabal_protocol.messages import ContestState, Result
from kabal_protocol.parts import Finish, Player, Standing
from kabal_protocol.replay import Replay
from kabal_server.core.database import Db
from kabal_server.core.transaction import Snapshot

from . import repo
from .contest import Contest, Lineup, LoggedMove, Run
from .kind import Kind, Kinds
from .reasons import without_others_reasons


async def own_run(db: Db, player_id: str, run_id: str) -> Run:
    run = await repo.run_by_id(db, run_id)
    if run is None or run.player_id != player_id:
        raise Refusal.of("unknown_run.yours", run=quoted(run_id))
    return run


async def own_lineup(db: Db, kinds: Kinds, player_id: str, run_id: str) -> Lineup:
    lineup = await repo.lineup_of(db, run_id, kinds.names(lambda kind: kind.lists_entrants))
    if lineup is None or lineup.own.run.player_id != player_id:
        raise Refusal.of("unknown_run.yours", run=quoted(run_id))
    return lineup


class Results(NamedTuple):
    """A contest's result, for several players at once."""

    shared: Result
    own: dict[str, Standing]

    def shown_to(self, player_id: str) -> Result:
        shown = without_others_reasons(self.shared, player_id)
        if player_id not in self.own:
            return shown
        return shown.model_copy(update={"standings": [*shown.standings, self.own[player_id]]})


async def result_of(db: Db, kind: Kind, contest: Contest) -> Result:
    """Only for a contest that has closed, for this carries the seed."""
    return Result(
        contest=contest.id,
        game=contest.game,
        kind=kind.shown_as,
        deal=contest.deal,
        seed=contest.seed,
        date=contest.day,
        tournament=kind.tournament_of(contest),
        standings=await kind.standings(db, contest),
    )


async def results_of(db: Db, kinds: Kinds, contest_id: str, viewers: list[str]) -> Results | None:
    """None until the contest has closed."""
    contest = await repo.find_contest(db, contest_id)
    if contest is None or not contest.closed:
        return None
    kind = kinds.of(contest)
    shared = await result_of(db, kind, contest)
    unlisted = list(set(viewers) - {standing.player for standing in shared.standings})
    own = await kind.own_standings(db, contest, unlisted) if unlisted else []
    return Results(shared, {standing.player: standing for standing in own})


async def contest_state(
    at: Snapshot, kinds: Kinds, contest: Contest, code: str | None, viewer: str | None = None
) -> ContestState:
    """For spectators. A table would give the deal away, so they see progress and no more."""
    kind = kinds.of(contest)
    standings = await kind.standings(at.db, contest)
    if viewer and all(standing.player != viewer for standing in standings):
        standings += await kind.own_standings(at.db, contest, [viewer])
    return ContestState(
        contest=contest.id,
        code=code,
        game=contest.game,
        kind=kind.shown_as,
        settings=contest.settings,
        elapsed_ms=at.now - await repo.start_of(at.db, contest.id)
        if kind.simultaneous and not contest.closed
        else None,
        entry_ends=contest.entry_wall,
        players=await repo.entrants_of(at.db, contest.id) if kind.lists_entrants else [],
        standings=standings,
        closed=contest.closed,
    )


async def replay_of(db: Db, kinds: Kinds, run_id: str) -> Replay:
    run = await repo.run_by_id(db, run_id)
    if run is None:
        raise Refusal.of("unknown_run", run=quoted(run_id))
    contest = await repo.contest_by_id(db, run.contest_id)
    if not contest.closed:
        raise Refusal.of("still_open.replay", kind=kinds.of(contest).shown_as)
    finish, log = await repo.finish_of(db, run.id), await repo.log_of(db, run)
    return replay(kinds.of(contest), contest, finish, run.created_wall, log)


def replay(kind: Kind, contest: Contest, finish: Finish, started: int, log: list[LoggedMove]) -> Replay:
    return Replay(
        run=finish.run,
        contest=contest.id,
        kind=kind.shown_as,
        game=contest.game,
        deal=contest.deal,
        seed=contest.seed,
        commitment=contest.commitment,
        settings=contest.settings,
        player=Player(id=finish.player, name=finish.name, bot=finish.bot),
        started=started,
        outcome=finish.outcome,
        status=finish.status,
        ms=finish.ms,
        foundation=finish.foundation,
        foundation_ms=finish.foundation_ms,
        moves=[(move.move, move.ms) for move in log],
        rules=contest.rules,
    )
