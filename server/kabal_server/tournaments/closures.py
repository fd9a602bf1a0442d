"""Carries out a moderator's closing of a tournament or a club, or its reversal.

The ruling itself only marks the store, because `kabal admin` can end no run and may have no server beside it.
"""

from kabal_engine import Refusal
from kabal_protocol.tournaments.log import Entry
from kabal_server.core.transaction import Hook, Transaction

from . import closures_repo, repo
from .bans import take_entries_again
from .closures_repo import Closure
from .lifecycle import Tournaments
from .rulings import Rulings
from .scoring import save
from .tournament import Tournament


class Closures:
    def __init__(self, tournaments: Tournaments, rulings: Rulings) -> None:
        self._tournaments, self._scorer = tournaments, tournaments.scorer
        self.of_club: Hook[[str, bool]] = Hook()
        """Given its code, and whether it is to be closed."""
        rulings.directing.subscribe(_refuse_closed)

    async def carry_out(self, tx: Transaction, code: str) -> None:
        """It may be called at any time, by any node, any number of times."""
        if not (closure := await closures_repo.pending(tx.db, code)):
            return
        if not await repo.public_code(tx.db, code):
            await self.of_club.run(tx, code, bool(closure.closed))
            await closures_repo.mark_done(tx.db, code)
        elif closure.closed:
            await self._close(tx, await repo.tournament_by_code(tx.db, code), closure)
        else:
            await self._reopen(tx, await repo.tournament_by_code(tx.db, code), closure)

    async def _close(self, tx: Transaction, tournament: Tournament, closure: Closure) -> None:
        """Races under way score nothing, and the table stands as it was before them."""
        if tournament.progress.live and tournament.state == "running":
            tournament.state, tournament.paused_at = "paused", tx.now
            await save(tx, tournament)
        if live := sorted(tournament.progress.live.keys() - tournament.progress.stopping):
            duels = live if tournament.runs_itself else []
            entry = Entry(action="abort_round", round=tournament.progress.round, contests=duels)
            await self._scorer.log(tx, tournament, entry)
            tournament = await self._tournaments.stop_races(tx, tournament, live)
        if tournament.progress.live:
            return  # The log may end only after the last run has, which may take a verdict.
        was_listed, was_open = tournament.settings.listed, tournament.state == "open"
        await closures_repo.mark_done(tx.db, tournament.code, was_listed=was_listed, was_open=was_open)
        tournament.settings = tournament.settings.model_copy(update={"listed": False})
        tournament.progress.closed |= tournament.state != "finished"
        entry = Entry(action="close", reason=closure.reason, settings=tournament.settings)
        await self._scorer.log(tx, tournament, entry)
        await self._scorer.finish(tx, tournament)
        await save(tx, tournament, urgent=True)

    async def _reopen(self, tx: Transaction, tournament: Tournament, closure: Closure) -> None:
        """One that had begun stays finished, for its players have gone home. Its organisers may rule on it again."""
        await closures_repo.mark_done(tx.db, tournament.code)
        tournament.settings = tournament.settings.model_copy(update={"listed": bool(closure.was_listed)})
        orphaned = tournament.club and await closures_repo.club_is_closed(tx.db, tournament.club)
        if orphaned or not (closure.was_open and await take_entries_again(tx, self._scorer, tournament)):
            await self._scorer.log(tx, tournament, Entry(action="unclose", settings=tournament.settings))
            await self._scorer.finish(tx, tournament)
        await save(tx, tournament, urgent=True)


async def _refuse_closed(tx: Transaction, tournament: Tournament) -> None:
    if await closures_repo.is_closed(tx.db, tournament.code):
        raise Refusal.of("not_now.closed")
