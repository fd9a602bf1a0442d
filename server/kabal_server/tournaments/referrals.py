"""What a ruling on a run does to its tournament, and handing a moderator's ruling on to the table.

Only the store is needed, so `kabal admin` can do this from its own process. A server then signs it into the log.
"""

from collections.abc import Iterable, Sequence
from typing import Final

from kabal_engine.wording import Sentence
from kabal_protocol.parts import Status
from kabal_protocol.tournaments.formats.knockout import Match
from kabal_protocol.tournaments.log import Entry
from kabal_protocol.tournaments.parts import Effect, TableEffect
from kabal_protocol.tournaments.scoresheet import STRIKES, Scoresheet, Table
from kabal_server.core.database import Db

from . import log_repo, races_repo, repo, tables
from .races_repo import RunStatus
from .tournament import Tournament
from .undoing import check_nothing_undone, undone

_ACTIONS: Final = {"ok": "restore", "held": "hold", "struck": "strike"}


async def effect_of(
    db: Db, run_id: str, status: Status, *, by: str | None = None, unattended: bool = False
) -> TableEffect | None:
    """What giving an ended run this status would do. None if it is in no tournament.

    `by` is for an organiser's ruling. An `unattended` one has nobody to confirm it, and so may undo no match.
    """
    if not (code := await repo.tournament_of_run(db, run_id)):
        return None
    tournament = await repo.tournament_by_code(db, code)
    referred = await referred_entries(db, tournament)
    log = await log_repo.about(db, code, [run_id]) + referred
    ruling = (
        [Entry(action=_ACTIONS[status], run=run_id, by=by)] if by else _entries(log, [RunStatus(run_id, "", status)])
    )
    old, new = Scoresheet(log), Scoresheet([*log, *ruling])
    (start,) = await log_repo.starts_of(db, await races_repo.contests_of(db, [run_id]))
    before = after = Table([], [], [])
    names, finished = {}, tournament.state == "finished"
    if finished or tournament.seeded:
        after, before = await tables.with_and_without(db, tournament, ruling, referred)
        names = {it.player_id: it.name for it in await repo.members_of(db, code)}
    undoes = undone(tournament, before.matches, after.matches, names)
    # Its players have gone home, so only an organiser may call them back.
    reopens = finished and not by and not all(match.winner for match in after.matches[-1:])

    effect: Effect = "follows"
    if not await counts(db, tournament, start, before.matches):
        effect = "void"
    elif _action_on(old, run_id) == _action_on(new, run_id):
        effect = "already" if _action_on(old, run_id) == _ACTIONS[status] else "organiser"
    elif undoes and (unattended or reopens):
        effect = "stands"
    text = Sentence.of(f"table.{effect}", name=tournament.name)
    shown = TableEffect(
        tournament=code, name=tournament.name, effect=effect, text=text, key=text.key, params=dict(text.params)
    )
    if effect == "follows":
        shown.undoes = undoes
        shown.dethrones = sorted(names[it] for it in before.leaders - after.leaders) if finished else []
    return shown


async def counts(db: Db, tournament: Tournament, start: Entry, matches: Sequence[Match]) -> bool:
    """Whether the race that began so is in the table, given its bracket."""
    rounds = await log_repo.about(db, tournament.code, [log_repo.ROUNDS])
    sheet = Scoresheet(await log_repo.with_rulings(db, tournament.code, [start, *rounds], runs=[]))
    return any(race.entry.contest == start.contest for race in sheet.counting(matches))


async def refer_ruling(
    db: Db, run_id: str, status: Status, *, confirm: bool = False, unattended: bool = False
) -> TableEffect | None:
    """Have the table follow a run's new status, if it may. Raises Refusal if that would undo matches unconfirmed."""
    effect = await effect_of(db, run_id, status, unattended=unattended)
    if effect and effect.effect != "stands":
        if not confirm:
            check_nothing_undone(effect.undoes)
        tournament = await repo.tournament_by_code(db, effect.tournament)
        tournament.progress.referred.append(run_id)
        tournament.stale, tournament.due_at = True, 0
        await repo.save_tournament(db, tournament)
    return effect


async def referred_entries(db: Db, tournament: Tournament) -> list[Entry]:
    """What the log lacks of moderators' rulings."""
    if not tournament.stale:
        return []
    code, referred = tournament.code, tournament.progress.referred
    # Release 1.1 did not note which run it was, and left a finished bracket alone.
    if not referred and tournament.seeded and tournament.state == "finished":
        return []
    log = await log_repo.about(db, code, referred) if referred else await log_repo.on_runs(db, code)
    return _entries(log, await races_repo.run_statuses(db, code, referred))


def _entries(log: Sequence[Entry], runs: Iterable[RunStatus]) -> list[Entry]:
    """An organiser's own strike stands."""
    standing = {run for run, entry in Scoresheet(log).struck.items() if entry.by}
    followed = {it.run: it.action for it in log if it.run and it.by is None and it.action in (*STRIKES, "restore")}
    return [
        Entry(action=_ACTIONS[run.status], run=run.id, player=run.player_id, reason=run.reason)
        for run in runs
        if _ACTIONS[run.status] != followed.get(run.id, "restore") and run.id not in standing
    ]


def _action_on(sheet: Scoresheet, run_id: str) -> str:
    return sheet.struck[run_id].action if run_id in sheet.struck else "restore"
