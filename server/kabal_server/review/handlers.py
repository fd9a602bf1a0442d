"""The request for a review."""

from typing import NamedTuple

from kabal_engine import GAMES, Refusal, find_game, parse_move
from kabal_engine.refusal import quoted
from kabal_protocol.parts import Ghost
from kabal_protocol.review import GetReview, Review
from kabal_server.contests.kind import Kinds
from kabal_server.contests.repo import contest_by_id, log_of, run_by_id
from kabal_server.core.routing import Caller, DealGuess, Router
from kabal_server.core.tasks import Tasks
from kabal_server.core.transaction import Snapshot
from kabal_server.core.turns import current_bill
from kabal_server.core.workers import Workers

from .embargo import embargo_on
from .reviews import PlayedGame, Reviews


class _Asked(NamedTuple):
    played: PlayedGame
    ghosts: list[Ghost]
    embargo: Refusal | None


def register(router: Router, kinds: Kinds, tasks: Tasks, worker: Workers) -> None:
    reviews = Reviews(worker, tasks)

    async def find(at: Snapshot, caller: Caller, request: GetReview) -> _Asked:
        played, ghosts = (_sent(request), []) if request.run is None else await _stored(at, kinds, request.run)
        return _Asked(played, ghosts, await embargo_on(at, kinds, GAMES[played.game], played.deal))

    async def answer(asked: _Asked, may_ask_about: DealGuess) -> Review:
        # This comes first, or refusals would be a free way to search for the deals that an organiser has named.
        if isinstance(deal := asked.played.deal, int) and not await may_ask_about(deal):
            return Review(status="waiting", ghosts=asked.ghosts)
        if asked.embargo:
            raise asked.embargo
        return reviews.review(asked.played, current_bill().lane).model_copy(update={"ghosts": asked.ghosts})

    router.query_then(GetReview, find, answer)


def _sent(request: GetReview) -> PlayedGame:
    moves = [str(parse_move(move)) for move in (request.moves or "").split()]
    return PlayedGame(find_game(request.game or "").id, request.seed or request.deal or 0, moves)


async def _stored(at: Snapshot, kinds: Kinds, run_id: str) -> tuple[PlayedGame, list[Ghost]]:
    if (run := await run_by_id(at.db, run_id)) is None:
        raise Refusal.of("unknown_run", run=quoted(run_id))
    contest = await contest_by_id(at.db, run.contest_id)
    deal = contest.seed or contest.deal or 0
    if not contest.closed:
        raise await embargo_on(at, kinds, GAMES[contest.game], deal) or Refusal.of("still_open.review_unfinished")
    kind, moves = kinds.of(contest), [it.move for it in await log_of(at.db, run)]
    return PlayedGame(contest.game, deal, moves), [] if kind.public else await kind.ghosts(at.db, run)
