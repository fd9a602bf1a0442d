"""Keeps a tournament's stored table equal to what an audit works out from its log and its runs.

The scoring is the scoresheet's. This only chooses how much of the log to give it, so that a race costs no more
because of those before it.
"""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import takewhile

from kabal_protocol.tournaments.formats.knockout import Match
from kabal_protocol.tournaments.formats.table import Line
from kabal_protocol.tournaments.log import Entry
from kabal_protocol.tournaments.parts import Round
from kabal_protocol.tournaments.scoresheet import Race, Scoresheet, Table
from kabal_server.core.database import Db
from kabal_server.core.transaction import Transaction

from . import bracket_repo, log_repo, races_repo, repo
from .tournament import RULING_PATIENCE_MS, Member, Pairing, Tournament


async def rescore(tx: Transaction, tournament: Tournament) -> list[Match]:
    """From all of the log that is in force. Returns the bracket."""
    db, code, progress = tx.db, tournament.code, tournament.progress
    sheet = Scoresheet(await log_repo.in_force(db, code))
    members = {it.player_id: it for it in await repo.members_of(db, code) if it.in_table}
    table = sheet.table(list(members), await races_repo.results_in(db, sheet.contests))
    await repo.save_lines(db, code, [it for it in table.lines if it != members[it.player].line])
    _note_rounds(tournament, sheet)
    progress.seeds, progress.unwon = None if sheet.seeded is None else table.seeds, table.unwon
    progress.undecided = not all(match.winner for match in table.matches[-1:])
    if tournament.seeded:
        if len(old := await bracket_repo.bracket_of(db, code)) != len(table.matches):
            await bracket_repo.clear_bracket(db, code)
            old = []
        await _save_matches(tx, tournament, old, table.matches)
    return table.matches


async def follow(tx: Transaction, tournament: Tournament, rulings: Sequence[Entry]) -> list[Match]:
    """Once these are in the log. Returns the bracket."""
    matches = []
    if tournament.is_arena:
        players = await _concerned(tx.db, rulings)
        await repo.update_members(tx.db, tournament.code, players, settled=0)
        await count_duels(tx, tournament, players)
    elif not tournament.seeded and all(it.run for it in rulings):
        await _count_rounds_again(tx.db, tournament, rulings)
    else:
        matches = await rescore(tx, tournament)
    progress = tournament.progress
    if progress.held_until and (progress.next_round or tournament.seeded or not await hold_decides(tx.db, tournament)):
        progress.held_until = None
    return matches


async def count_round(tx: Transaction, tournament: Tournament, closed: str | None = None) -> None:
    """A round of a series has begun, or has `closed`."""
    lines = [it.line for it in await repo.members_of(tx.db, tournament.code) if it.in_table]
    await _count_series(tx.db, tournament, lines, closed)


async def count_newcomer(tx: Transaction, tournament: Tournament, member: Member) -> None:
    """For one who was not in the table of a series that has begun, and now is."""
    if member.raced:
        await rescore(tx, tournament)
    else:
        missed: list[int | None] = [0 if it.status == "closed" else None for it in tournament.progress.rounds]
        await _count_series(tx.db, tournament, [Line(member.player_id, scores=missed, played=False)])


async def count_duels(tx: Transaction, tournament: Tournament, players: list[str]) -> None:
    """Duels of these players have begun or closed, or have been settled without them."""
    if tournament.is_arena:
        await repo.save_lines(tx.db, tournament.code, [await _arena_line(tx.db, tournament, it) for it in players])
    while players and tournament.seeded:
        players = await _count_matches(tx, tournament, players)


async def with_and_without(
    db: Db, tournament: Tournament, rulings: Sequence[Entry], unlogged: Sequence[Entry] = ()
) -> tuple[Table, Table]:
    """The table as these rulings would leave it, and as it stands. Both take it that `unlogged` were in the log."""
    code, members = tournament.code, [it for it in await repo.members_of(db, tournament.code) if it.in_table]
    concerned = set(await _concerned(db, [*rulings, *unlogged])) if tournament.is_arena else None
    others = [it.line for it in members if concerned is not None and it.player_id not in concerned]
    # Points show that some run counts. Without any, only all of the log can tell whether anyone wins.
    if any(line.points for line in others):
        log = await log_repo.with_rulings(db, code, await log_repo.about(db, code, concerned or []))
    else:
        log, others = await log_repo.in_force(db, code), []
    without, with_them = Scoresheet([*log, *unlogged]), Scoresheet([*log, *unlogged, *rulings])
    players = [it.player_id for it in members if not others or it.player_id in (concerned or [])]
    results = await races_repo.results_in(db, without.contests)

    def table(sheet: Scoresheet) -> Table:
        part = sheet.table(players, results)
        return part._replace(lines=part.lines + others, unwon=part.unwon and not others)

    return table(with_them), table(without)


async def hold_decides(db: Db, tournament: Tournament) -> bool:
    """Whether the held runs would change who wins, or how a cup's knockout is drawn, if they counted."""
    if not (held := Scoresheet(await log_repo.on_runs(db, tournament.code)).held):
        return False
    entered = [it.player_id for it in await repo.members_of(db, tournament.code) if it.entered]
    draw = [Entry(action="seeded", players=entered)] if tournament.has_bracket else []
    counted, without = await with_and_without(db, tournament, [Entry(action="restore", run=it) for it in held], draw)
    return (without.seeds, without.leaders) != (counted.seeds, counted.leaders)


async def _concerned(db: Db, rulings: Sequence[Entry]) -> list[str]:
    """The players whom these name, and those of the duels that they are about."""
    contests = await races_repo.contests_of(db, [it.run for it in rulings if it.run])
    starts = await log_repo.starts_of(db, contests + [contest for it in rulings for contest in it.contests])
    return list({player for it in starts for player in it.players} | {it.player for it in rulings if it.player})


async def _count_series(db: Db, tournament: Tournament, lines: list[Line], closed: str | None = None) -> None:
    results = await races_repo.results_in(db, [closed]) if closed else {}
    sheet = Scoresheet(await log_repo.about(db, tournament.code, [log_repo.ALL, log_repo.ROUNDS, *results]))
    sheet.count_series(by_player := {line.player: line for line in lines}, results)
    sheet.count_wins(by_player, results)
    await repo.save_lines(db, tournament.code, lines)
    _note_rounds(tournament, sheet)


async def _count_rounds_again(db: Db, tournament: Tournament, rulings: Sequence[Entry]) -> None:
    """A ruling on a run changes the points of its own round, and the wins of its own player."""
    members = [it for it in await repo.members_of(db, tournament.code) if it.in_table]
    lines, ruled = {it.player_id: it.line for it in members}, {it.player for it in rulings}
    own = {player: replace(line, wins=0, win_ms=0) for player, line in lines.items() if player in ruled}
    results = await races_repo.results_in(db, await races_repo.contests_of(db, [it.run or "" for it in rulings]))
    theirs = await races_repo.results_in(db, [it.contest for it in tournament.progress.rounds], list(own))
    sheet = Scoresheet(await log_repo.about(db, tournament.code, [log_repo.ALL, log_repo.ROUNDS, *results, *theirs]))
    sheet.count_series(lines := lines | own, results)
    sheet.count_wins(own, theirs)
    await repo.save_lines(db, tournament.code, lines.values())


async def _arena_line(db: Db, tournament: Tournament, player_id: str) -> Line:
    """A duel on a shared deal can close after later ones, whose streak it changes. So those are counted again."""
    code, live = tournament.code, tournament.progress.live
    after, line = await repo.settled_line(db, code, player_id)
    sheet = Scoresheet(await log_repo.with_rulings(db, code, await log_repo.about(db, code, [player_id], after)))
    results = await races_repo.results_in(db, sheet.contests)
    settled = list(takewhile(lambda race: race.entry.contest not in live, sheet.duels))
    if settled:
        sheet.count_arena({player_id: line}, settled, results)
        await repo.save_settled_line(db, code, settled[-1].entry.number, line)
    sheet.count_arena({player_id: line}, sheet.duels[len(settled) :], results)
    return line


async def _count_matches(tx: Transaction, tournament: Tournament, players: list[str]) -> list[str]:
    """Returns the players of the matches that winners have gone on to, where a ruling may have left older duels."""
    db, code, series_rounds = tx.db, tournament.code, tournament.settings.series_rounds
    old = await bracket_repo.matches_of(db, code, players)
    sheet = Scoresheet(await log_repo.with_rulings(db, code, await log_repo.about(db, code, players)))
    # A cup's points are from its series, and a knockout's are counted afresh.
    members = await repo.members_among(db, code, players) if series_rounds else {}
    lines = {it: members[it].line if members else Line(it, played=False) for it in players}
    own = [Match(it.round - series_rounds, it.slot, (it.players[0], it.players[1])) for it in old]
    results = await races_repo.results_in(db, sheet.contests)
    matches = sheet.count_bracket(lines, tournament.progress.seeds or [], results, own)
    await repo.save_lines(db, code, lines.values())
    onward: set[str] = set()
    for match in await _save_matches(tx, tournament, old, matches):
        if match.winner and (following := await bracket_repo.match_after(db, code, match)):
            following.players[match.slot % 2] = match.winner
            await bracket_repo.save_matches(db, code, [following])
            onward.update(filter(None, following.players))
        elif match.winner:
            tournament.progress.undecided = False
    return list(onward)


async def _save_matches(
    tx: Transaction, tournament: Tournament, old: list[Pairing], matches: Iterable[Match]
) -> list[Pairing]:
    """Returns those that have changed."""
    stored, waits = {(it.round, it.slot): it for it in old}, {it.held_duel: it.held_until for it in old}
    pairings = [_pairing(match, tournament.settings.series_rounds) for match in matches]
    held = [it for it in pairings if it.held]
    organisers = set(await repo.organisers_of(tx.db, tournament.code) if held else [])
    for match in held:
        # Nobody rules on their own run.
        match.held_until = waits.get(match.held_duel) or tx.now + RULING_PATIENCE_MS * bool(organisers - {match.held})
    changed = [it for it in pairings if it != stored.get((it.round, it.slot))]
    await bracket_repo.save_matches(tx.db, tournament.code, changed)
    return changed


def _note_rounds(tournament: Tournament, sheet: Scoresheet) -> None:
    tournament.progress.next_round = sheet.next_round
    tournament.progress.rounds = [_round(race, tournament) for _, race in sorted(sheet.rounds.items())]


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
