"""Starting a tournament's races: a round of a series, the duels of a bracket, and the duels of an arena."""

from itertools import islice
from typing import Final

from kabal_engine import GAMES
from kabal_protocol.parts import Settings
from kabal_protocol.tournaments.formats import arena
from kabal_protocol.tournaments.formats.table import in_order
from kabal_protocol.tournaments.log import Entry
from kabal_server.accounts.restrictions_repo import blocked_pairs
from kabal_server.contests.lifecycle import Contests
from kabal_server.contests.repo import contest_by_id, entries_in
from kabal_server.core.transaction import Transaction
from kabal_server.deals.dealer import Dealer, NoDeal, Secret
from kabal_server.deals.repo import stock_sizes
from kabal_server.deals.stock import Stock
from kabal_server.live.presence import Presence
from kabal_server.rankings.rating import Rating
from kabal_server.rankings.repo import ratings_among

from . import bracket_repo, races_repo, repo, tables
from .kinds import LARGE_ROUND, MOST_LISTED, TOURNAMENT_RACE
from .scoring import Scorer, rest
from .tournament import Member, Pairing, Tournament, walkover_at

MOST_AT_ONCE: Final = 20
"""Duels started in one transaction, behind which moves wait. The rest start a moment later."""
_SPARE_DEALS: Final = 25
_GATHER_MS: Final = 1000
"""When deals are scarce, a large arena's pairs gather for this long and then all play one deal, so that none waits."""
_NOT_YET: Final = 2**62


class Starter:
    """Each method starts what can be started now, and returns whether it changed anything."""

    def __init__(
        self, contests: Contests, presence: Presence, dealer: Dealer, scorer: Scorer, walkover_seconds: float
    ) -> None:
        self._contests, self._presence, self._dealer, self._scorer = contests, presence, dealer, scorer
        self._walkover_ms = round(walkover_seconds * 1000)

    async def start_round(self, tx: Transaction, tournament: Tournament, number: int) -> bool:
        """Those who are away are dealt in too, and can play if they are back before the others have finished."""
        entrants = [it for it in await repo.members_of(tx.db, tournament.code) if it.entered]
        willing = [it for it in entrants if not it.sitting_out]
        if any(tx.now < it.expected_until for it in entrants):
            return False
        # With nobody there, the round waits rather than be lost to everyone.
        if len(entrants) < 2 or not await self._free(tx, [it for it in willing if it.connected], claim=False):
            return False
        players = await self._free(tx, willing)
        fresh = all(it.round != number for it in tournament.progress.rounds)
        named = tournament.deals[number - 1] if fresh and number <= len(tournament.deals) else None
        if not (deal := named or await self._deal(tx, tournament, number, players)):
            return False
        entry = Entry(action="round_started", round=number, players=[it.player_id for it in entrants])
        await self._race(tx, tournament, entry, deal, players)
        await self._presence.start_absence(tx, await races_repo.away_among(tx.db, players))
        tournament.next_at = None
        await tables.count_round(tx, tournament)
        return True

    async def seed(self, tx: Transaction, tournament: Tournament) -> bool:
        players = [it.player_id for it in await repo.members_of(tx.db, tournament.code) if it.entered]
        lot = None
        if tournament.progress.rounds:
            last = await contest_by_id(tx.db, tournament.progress.rounds[-1].contest)
            lot = str(last.seed or last.deal)
        else:
            stored = await ratings_among(tx.db, players, tournament.settings.games[0])
            players.sort(key=lambda player: -(stored[player].rating if player in stored else Rating()).shown)
        await self._scorer.log(tx, tournament, Entry(action="seeded", players=players, lot=lot))
        await repo.update_members(tx.db, tournament.code, players, raced=True, ready_at=tx.now)
        if lot:  # The cut is a result too.
            await rest(tx, tournament, players)
        tournament.next_at = tournament.progress.held_until = None
        await tables.rescore(tx, tournament)
        return True

    async def start_matches(self, tx: Transaction, tournament: Tournament) -> bool:
        changed: list[str] = []
        for match, pair in await bracket_repo.waiting_matches(tx.db, tournament.code):
            if len(changed) < 2 * MOST_AT_ONCE and await self._start_match(tx, tournament, match, pair):
                changed += [it.player_id for it in pair]
        await tables.count_duels(tx, tournament, changed)
        return bool(changed)

    async def pair_arena(self, tx: Transaction, tournament: Tournament) -> bool:
        members = [it for it in await repo.members_of(tx.db, tournament.code) if it.entered]
        present = {it.player_id: it for it in members if it.present}
        if len(free := await self._free(tx, [it for it in present.values() if it.ready_at <= tx.now], claim=False)) < 2:
            return False
        places = {line.player: place for place, (_, line) in enumerate(in_order(it.totals for it in members))}
        waiting = [arena.Waiting(it, places[it], present[it].ready_at, present[it].last_rival) for it in free]
        others_playing, blocked = len(present) > len(free), await blocked_pairs(tx.db, free)
        pairs = list(islice(arena.pairs(waiting, tx.now, others_playing=others_playing, blocked=blocked), MOST_AT_ONCE))
        claimed = set(await self._free(tx, [present[it.player] for pair in pairs for it in pair]))
        duels = [players for pair in pairs if claimed.issuperset(players := [it.player for it in pair])]
        shared = None
        if duels and len(members) > MOST_LISTED and await _deals_are_scarce(tx, tournament, len(duels)):
            gathered = tx.now - min(it.since for pair in pairs for it in pair) >= _GATHER_MS
            if not (gathered and (shared := await self._deal(tx, tournament, 1, list(claimed)))):
                return False
        changed = False
        for players in duels:
            if deal := shared or await self._deal(tx, tournament, 1, players):
                entry = Entry(action="duel_started", round=1, players=players)
                await self._race(tx, tournament, entry, deal, players, shared=shared is not None and len(duels) > 1)
                for player, rival in (players, players[::-1]):
                    await repo.update_members(tx.db, tournament.code, [player], last_rival=rival)
                changed = True
        return changed

    async def _start_match(self, tx: Transaction, tournament: Tournament, match: Pairing, pair: list[Member]) -> bool:
        players, ready_at = [it.player_id for it in pair], max(it.ready_at for it in pair)
        entry = Entry(action="duel_started", round=match.round, slot=match.slot, players=players)
        if len(present := [it.player_id for it in pair if it.entered]) == 2:
            if match.held or tx.now < ready_at:
                return False
            present = await self._free(tx, [it for it in pair if it.present])
            if len(present) == 2:
                deal = await self._deal(tx, tournament, match.round, players)
                if deal:
                    await self._race(tx, tournament, entry, deal, players)
                return deal is not None
            if tx.now < walkover_at(pair, self._walkover_ms):
                return False
        deserving = present or [it.player_id for it in pair if it.played] or players
        entry.action, entry.player = "walkover", min(deserving, key=(tournament.progress.seeds or []).index)
        await self._scorer.log(tx, tournament, entry)
        await rest(tx, tournament, players)
        return True

    async def _free(self, tx: Transaction, members: list[Member], *, claim: bool = True) -> list[str]:
        """Those who are in no contest but practice. `claim` keeps them so until the transaction ends."""
        players = [it.player_id for it in members]
        if claim:
            await tx.db.lock(*players)
        busy = await races_repo.busy_among(tx.db, players, self._contests.kinds.names(lambda kind: not kind.gives_way))
        return [player for player in players if player not in busy]

    async def _deal(self, tx: Transaction, tournament: Tournament, number: int, players: list[str]) -> Secret | None:
        game, grade = GAMES[tournament.settings.game_of(number)], tournament.settings.known_grade
        try:
            return await self._dealer.deal(tx, game, "tournament", players, grade)
        except NoDeal:
            tournament.short_of_deals = True
            return None

    async def _race(
        self,
        tx: Transaction,
        tournament: Tournament,
        entry: Entry,
        deal: int | Secret,
        players: list[str],
        *,
        shared: bool = False,
    ) -> None:
        """A race whose deal is `shared` stays open until all on that deal have ended, for closing shows its seed."""
        settings, number = tournament.settings.race, entry.round or 0
        contest = await self._contests.start_race(
            tx,
            GAMES[tournament.settings.game_of(number)],
            deal,
            settings,
            players,
            TOURNAMENT_RACE if len(players) <= MOST_LISTED else LARGE_ROUND,
            code=tournament.code,
            rules=tournament.progress.rules,
            closes_wall=_NOT_YET if shared else 0,
            sets_records=not isinstance(deal, int) and settings == Settings() and not tournament.settings.grade,
        )
        entry.contest, entry.game = contest.id, contest.game
        entry.runs = {it.player_id: it.id for it in await entries_in(tx.db, contest.id)}
        await self._scorer.log(tx, tournament, entry)
        await repo.update_members(tx.db, tournament.code, entry.players, raced=True)
        await repo.update_members(tx.db, tournament.code, players, last_contest=contest.id)
        tournament.progress.live[contest.id], tournament.progress.held_until = number, None
        tournament.progress.round = max(tournament.progress.round, number) if tournament.runs_itself else number


async def _deals_are_scarce(tx: Transaction, tournament: Tournament, needed: int) -> bool:
    sizes, stock = await stock_sizes(tx.db), Stock(tournament.settings.games[0], tournament.settings.known_grade)
    # Half of the pool is left for everyone else.
    return sizes[stock._replace(aside=True)] + sizes[stock] // 2 < needed + _SPARE_DEALS
