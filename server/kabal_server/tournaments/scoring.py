"""Writing a tournament's log, working its table out from that, and finishing it."""

from kabal_engine.formats.knockout import Match
from kabal_engine.formats.table import in_order
from kabal_protocol.signatures import SigningKey
from kabal_protocol.tournaments.log import Entry, signed_entry
from kabal_protocol.tournaments.parts import Round
from kabal_protocol.tournaments.scoresheet import STRIKES, Race, Scoresheet, Table
from kabal_server.core.events import TournamentChanged
from kabal_server.core.transaction import Transaction
from kabal_server.modes.rooms.matches import return_from_match

from . import repo
from .tournament import Pairing, Tournament


class Scorer:
    def __init__(self, key: SigningKey) -> None:
        self._key = key

    async def log(self, tx: Transaction, tournament: Tournament, entry: Entry) -> None:
        last = await repo.last_entry(tx.db, tournament.code) or {"number": 0, "signature": ""}
        entry.tournament, entry.number, entry.time = tournament.code, last["number"] + 1, tx.wall
        await repo.add_entry(tx.db, entry, signed_entry(self._key, entry, last["signature"]))

    async def rescore(self, tx: Transaction, tournament: Tournament) -> Table:
        """From the whole log, so doing it again changes nothing."""
        sheet = Scoresheet(await repo.log_of(tx.db, tournament.code))
        members = {it.player_id: it for it in await repo.members_of(tx.db, tournament.code) if it.in_table}
        table = sheet.table(list(members), await repo.results_in(tx.db, _contests(sheet)))
        await repo.save_lines(tx.db, tournament.code, [it for it in table.lines if it != members[it.player].line])
        progress = tournament.progress
        progress.next_round = sheet.next_round
        progress.rounds = [_round(race, tournament) for _, race in sorted(sheet.rounds.items())]
        progress.seeds = None if sheet.seeded is None else table.seeds
        progress.bracket = [_pairing(match, tournament.settings.series_rounds) for match in table.matches]
        return table

    async def rescore_duellists(self, tx: Transaction, tournament: Tournament, players: list[str]) -> None:
        """In an arena a player's line depends on their own duels alone, so the others' need not be read."""
        contests = await repo.contests_of(tx.db, tournament.code, players)
        sheet = Scoresheet(await repo.log_of(tx.db, tournament.code, contests))
        await repo.save_lines(
            tx.db, tournament.code, sheet.table(players, await repo.results_in(tx.db, contests)).lines
        )

    async def follow_operator(self, tx: Transaction, tournament: Tournament) -> None:
        """Log what the operator has since decided about its runs. An organiser's own strike stands."""
        log = await repo.log_of(tx.db, tournament.code, [])
        struck = Scoresheet(log).struck
        followed = {it.run: it.action for it in log if it.run and it.by is None and it.action in (*STRIKES, "restore")}
        for run in await repo.run_statuses(tx.db, tournament.code):
            action = {"held": "hold", "struck": "strike"}.get(run.status, "restore")
            by_organiser = run.id in struck and struck[run.id].by is not None
            if action != followed.get(run.id, "restore") and not by_organiser:
                await self.log(
                    tx, tournament, Entry(action=action, run=run.id, player=run.player_id, reason=run.reason)
                )

    async def finish(self, tx: Transaction, tournament: Tournament) -> None:
        """Also when a ruling has changed the table of one that had finished."""
        members = [it for it in await repo.members_of(tx.db, tournament.code) if it.in_table]
        await self.log(tx, tournament, Entry(action="finished", players=[it.player_id for it in members]))
        tournament.state, tournament.finished_wall = "finished", tournament.finished_wall or tx.wall
        tournament.next_at = tournament.paused_at = None
        await return_from_match(tx, tournament.code)
        if any(it.raced for it in members):
            ranked = in_order(it.totals for it in members)
            await repo.save_ranks(tx.db, tournament.code, {line.player: rank for rank, line in ranked})
            tournament.progress.winning_run = await _best_run(tx, tournament, ranked[0][1].player)
            await repo.add_to_feed(tx.db, tournament.code)

    async def reopen(self, tx: Transaction, tournament: Tournament) -> None:
        tournament.state, tournament.finished_wall, tournament.progress.winning_run = "running", None, None
        await repo.save_ranks(tx.db, tournament.code, {})


async def save(tx: Transaction, tournament: Tournament, *, urgent: bool = False, also: str | None = None) -> None:
    """Store a change, and have it sent out. `also` is a player to tell who is no longer involved."""
    tournament.version += 1
    tournament.touched_wall = tx.wall
    watched = tournament.progress.live or (tournament.runs_itself and tournament.state == "running")
    waiting = tournament.next_at if tournament.state == "running" else None
    tournament.due_at = 0 if watched or tournament.stale else waiting
    await repo.save_tournament(tx.db, tournament)
    tx.events.append(TournamentChanged(tournament.code, urgent, also))


def _contests(sheet: Scoresheet) -> list[str]:
    return [race.entry.contest for race in sheet.races if race.entry.contest]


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
    )


async def _best_run(tx: Transaction, tournament: Tournament, player_id: str) -> str | None:
    contests = await repo.contests_of(tx.db, tournament.code, [player_id])
    sheet = Scoresheet(await repo.log_of(tx.db, tournament.code, contests))
    runs = await repo.ended_runs(tx.db, _contests(sheet), player_id, len(contests))
    best = min(
        (run for run in runs if run.moves and run.run not in sheet.struck), key=lambda it: it.score.order, default=None
    )
    return best.run if best else None
