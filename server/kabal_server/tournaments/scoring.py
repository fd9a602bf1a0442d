"""Writing a tournament's log, working its table out from that, and finishing it."""

from kabal_protocol.scoring import RULES
from kabal_protocol.signatures import SigningKey
from kabal_protocol.tournaments.formats.knockout import Match
from kabal_protocol.tournaments.log import Entry, signed_entry
from kabal_protocol.tournaments.parts import Round
from kabal_protocol.tournaments.scoresheet import Race, Scoresheet, Table
from kabal_server.core.events import TournamentChanged
from kabal_server.core.transaction import Transaction
from kabal_server.modes.rooms.matches import return_from_match

from . import listings_repo, log_repo, races_repo, repo
from .tournament import RESULT_MS, RULING_PATIENCE_MS, Pairing, Tournament


class Scorer:
    def __init__(self, key: SigningKey) -> None:
        self._key = key

    async def log(self, tx: Transaction, tournament: Tournament, entry: Entry) -> None:
        last = await log_repo.last_entry(tx.db, tournament.code) or {"number": 0, "signature": ""}
        entry.tournament, entry.number, entry.time = tournament.code, last["number"] + 1, tx.wall
        entry.version = tournament.progress.rules
        await log_repo.add_entry(tx.db, entry, signed_entry(self._key, entry, last["signature"]))

    async def rescore(self, tx: Transaction, tournament: Tournament) -> Table:
        """From the whole log, so doing it again changes nothing."""
        sheet = Scoresheet(await log_repo.log_of(tx.db, tournament.code))
        everyone = await repo.members_of(tx.db, tournament.code)
        members = {it.player_id: it for it in everyone if it.in_table}
        table = sheet.table(list(members), await races_repo.results_in(tx.db, sheet.contests))
        await repo.save_lines(tx.db, tournament.code, [it for it in table.lines if it != members[it.player].line])
        progress = tournament.progress
        progress.next_round = sheet.next_round
        progress.rounds = [_round(race, tournament) for _, race in sorted(sheet.rounds.items())]
        progress.seeds = None if sheet.seeded is None else table.seeds
        waits = {match.held_duel: match.held_until for match in progress.bracket}
        progress.bracket = [_pairing(match, tournament.settings.series_rounds) for match in table.matches]
        progress.unwon = table.unwon
        for match in progress.bracket:
            if match.held:
                # Nobody rules on their own run.
                can_rule = any(it.organiser and it.player_id != match.held for it in everyone)
                match.held_until = waits.get(match.held_duel) or tx.now + RULING_PATIENCE_MS * can_rule
        if progress.held_until and (
            progress.next_round or tournament.seeded or not await self.hold_decides(tx, tournament)
        ):
            progress.held_until = None
        return table

    async def rescore_duellists(self, tx: Transaction, tournament: Tournament, players: list[str]) -> None:
        """In an arena a player's line depends on their own duels alone, so the others' need not be read."""
        contests = await races_repo.contests_of(tx.db, tournament.code, players)
        sheet = Scoresheet(await log_repo.log_of(tx.db, tournament.code, contests))
        await repo.save_lines(
            tx.db, tournament.code, sheet.table(players, await races_repo.results_in(tx.db, contests)).lines
        )

    async def hold_decides(self, tx: Transaction, tournament: Tournament) -> bool:
        """Whether the held runs would change who wins, or how a cup's knockout is drawn, if they counted."""
        if not Scoresheet(await log_repo.log_of(tx.db, tournament.code, [])).held:
            return False
        sheet = Scoresheet(await log_repo.log_of(tx.db, tournament.code))
        members, results = (
            await repo.members_of(tx.db, tournament.code),
            await races_repo.results_in(tx.db, sheet.contests),
        )
        sheet.seeded = [it.player_id for it in members if it.entered] if tournament.has_bracket else None
        players = [it.player_id for it in members if it.in_table]
        without = sheet.table(players, results)
        for run in sheet.held:
            del sheet.struck[run]
        counted = sheet.table(players, results)
        return (without.seeds, without.leaders) != (counted.seeds, counted.leaders)

    async def take_up_rules(self, tx: Transaction, tournament: Tournament) -> bool:
        """One that was made under older rules is played under today's, unless it has had a race."""
        if tournament.progress.rules == RULES or any(it.raced for it in await repo.members_of(tx.db, tournament.code)):
            return False
        tournament.progress.rules = RULES
        await self.log(tx, tournament, Entry(action="rules"))
        return True

    async def finish(self, tx: Transaction, tournament: Tournament) -> None:
        """Also when a ruling has changed the table of one that had finished."""
        await self.take_up_rules(tx, tournament)
        if tournament.is_arena:
            await self.rescore(tx, tournament)  # Its duels score only their own players, and cannot tell who has won.
        members = [it for it in await repo.members_of(tx.db, tournament.code) if it.in_table]
        await self.log(tx, tournament, Entry(action="finished", players=[it.player_id for it in members]))
        tournament.state, tournament.finished_wall = "finished", tournament.finished_wall or tx.wall
        tournament.next_at = tournament.paused_at = tournament.progress.held_until = None
        for match in tournament.progress.bracket:
            match.held_until = None
        await return_from_match(tx, tournament.code)
        raced = any(it.raced for it in members)
        ranks = {player: rank for player, rank in tournament.places(members).items() if rank and raced}
        winner = next((player for player, rank in ranks.items() if rank == 1), None)
        tournament.progress.winning_run = await _best_run(tx, tournament, winner) if winner else None
        await repo.save_ranks(tx.db, tournament.code, ranks)
        if ranks or (tournament.progress.round and await listings_repo.was_in_feed(tx.db, tournament.code)):
            await listings_repo.add_to_feed(tx.db, tournament.code)

    async def reopen(self, tx: Transaction, tournament: Tournament) -> None:
        tournament.state, tournament.finished_wall, tournament.progress.winning_run = "running", None, None
        await repo.save_ranks(tx.db, tournament.code, {})


async def save(tx: Transaction, tournament: Tournament, *, urgent: bool = False, also: str | None = None) -> None:
    """Store a change, and have it sent out. `also` is a player to tell who is no longer involved."""
    tournament.version += 1
    tournament.touched_wall = tx.wall
    watched = tournament.progress.live or (tournament.runs_itself and tournament.state == "running")
    waiting = (tournament.progress.held_until or tournament.next_at) if tournament.state == "running" else None
    tournament.due_at = 0 if watched or tournament.stale else waiting
    await repo.save_tournament(tx.db, tournament)
    tx.events.append(TournamentChanged(tournament.code, urgent, also))


async def rest(tx: Transaction, tournament: Tournament, players: list[str], ms: int = 0) -> None:
    """Start none of their duels for so long, nor before a person can have read what has just happened."""
    await repo.rest_members(tx.db, tournament.code, players, tx.now + max(ms, RESULT_MS), tx.now + ms)


def _round(race: Race, tournament: Tournament) -> Round:
    number, contest = race.entry.round or 0, race.entry.contest or ""
    played = "live" if contest in tournament.progress.live else "closed"
    status = "to_replay" if race.to_replay else "void" if race.void else played
    return Round(round=number, game=race.entry.game or "", contest=contest, status=status)


def _pairing(match: Match, rounds_before: int) -> Pairing:
    return Pairing(
        round=rounds_before + match.round,
        slot=match.slot,
        players=list(match.players),
        wins=match.wins,
        winner=match.winner,
        bye=match.bye,
        walkover=any(duel.walkover for duel in match.duels),
        live=next((duel.id for duel in match.duels if not duel.closed), None),
        ties=match.ties,
        by_seed=match.by_seed,
        again=match.again,
        held=match.held.held if match.held else None,
        held_duel=match.held.id if match.held else None,
    )


async def _best_run(tx: Transaction, tournament: Tournament, player_id: str) -> str | None:
    contests = await races_repo.contests_of(tx.db, tournament.code, [player_id])
    sheet = Scoresheet(await log_repo.log_of(tx.db, tournament.code, contests))
    runs = await races_repo.ended_runs(tx.db, sheet.contests, player_id, len(contests))
    best = min(
        (run for run in runs if run.moves and run.run not in sheet.struck), key=lambda it: it.score.order, default=None
    )
    return best.run if best else None
