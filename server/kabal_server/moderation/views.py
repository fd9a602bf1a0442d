"""What moderators, organisers and players are shown of moderation. None of it holds a card."""

from typing import Final

from kabal_engine import Refusal
from kabal_engine.refusal import quoted
from kabal_protocol.codes import bare_code, read_code
from kabal_protocol.moderation import messages, requests
from kabal_protocol.moderation.parts import Case, DisputedRun, LiveRoom, LogLine, OwnModeration
from kabal_protocol.parts import Player
from kabal_protocol.tournaments.scoresheet import Scoresheet
from kabal_server.accounts import restrictions_repo as restrictions
from kabal_server.accounts.names import clean_line
from kabal_server.accounts.players import find_player
from kabal_server.contests.kind import Kinds
from kabal_server.contests.repo import contest_by_id, logs_of
from kabal_server.core.database import Db
from kabal_server.core.transaction import Snapshot
from kabal_server.fairplay.repo import evidence_of
from kabal_server.modes.rooms import repo as rooms_repo
from kabal_server.tournaments import log_repo
from kabal_server.tournaments import repo as tournaments_repo

from . import groups_repo, holds_repo, repo, search_repo
from .actions import OPERATORS_SUBJECTS, Order, foresee, is_moderator, why_not
from .cases import appeal_that_stands, is_moderated
from .notices import all_notices
from .queue import queue
from .wording import summary_of

PAGE: Final = 50
ROOMS_SHOWN: Final = 20
_BY_TIME: Final = ("ban_ended", "hold_ended")


async def own_moderation(db: Db, kinds: Kinds, player_id: str) -> OwnModeration:
    sent = await repo.cases_from(db, player_id)
    # A dismissed report would tell the player that they had been reported.
    decisions = [line for line in await repo.lines_about(db, player_id, PAGE) if line.subject != "case"]
    disputed = await search_repo.disputed_runs_of(db, kinds, player_id, PAGE)
    evidence = await evidence_of(db, [run.run for run in disputed])
    signs = {run: [sign for sign in found.signs if sign.strength == "strong"] for run, found in evidence.items()}
    return OwnModeration(
        moderator=await is_moderator(db, player_id),
        moderated=await is_moderated(db, player_id),
        name_locked=await restrictions.name_is_locked(db, player_id),
        runs=[
            DisputedRun(
                **dict(run),
                may_appeal=not appeal_that_stands(sent, run.run),
                signs=signs.get(run.run, []),
                hold_ends=await holds_repo.end_of(db, run.run),
            )
            for run in disputed
        ],
        cases=sent,
        blocked=await restrictions.blocked_by(db, player_id),
        notices=await all_notices(db, player_id),
        decisions=await shown_lines(db, [line._replace(by_id=None) for line in decisions], player_id),
    )


async def tournament_queue(at: Snapshot, kinds: Kinds, viewer: str, typed_code: str) -> messages.ModerationQueue:
    code = await tournaments_repo.public_code(at.db, read_code(typed_code))
    moderates = await is_moderator(at.db, viewer)
    if not (moderates or await _organises(at.db, code, viewer)):
        raise Refusal.of("not_moderator.or_organiser")
    if not code:
        raise Refusal.of("unknown_tournament", code=quoted(typed_code))
    if moderates:
        return await queue(at, kinds, viewer, code)
    ruled_on = {entry.run for entry in await log_repo.on_runs(at.db, code) if entry.run and entry.by}
    shown = await queue(at, kinds, viewer, code, ruled_on)
    for item in shown.items:
        item.cases = _without_reporters(item.cases)
    return shown


async def run_review(db: Db, kinds: Kinds, viewer: str | None, typed_run: str) -> messages.RunReview:
    """`viewer` is None for the operator. Someone who may not see a run is not told whether it exists."""
    moderates = viewer is None or await is_moderator(db, viewer)
    found = await search_repo.ended_runs(db, kinds, [bare_code(typed_run).lower()])
    if not found and moderates:
        raise Refusal.of("unknown_run.ended", run=quoted(typed_run))
    if not found:
        raise Refusal.of("not_moderator.or_organiser")
    run = found[0]
    contest = await contest_by_id(db, run.contest)
    tournament = kinds.of(contest).tournament_of(contest)
    organises, own = await _organises(db, tournament, viewer), run.player == viewer
    if not (moderates or organises):
        raise Refusal.of("not_moderator.or_organiser")
    cases = [] if own else await repo.cases_about(db, run.player, PAGE, run.run)
    struck = Scoresheet(await log_repo.about(db, tournament, [run.run])).struck if tournament else {}
    return messages.RunReview(
        run=run,
        closed=contest.closed,
        move_ms=[move.ms for move in (await logs_of(db, [run.run])).get(run.run, [])],
        evidence=(await evidence_of(db, [run.run])).get(run.run),
        cases=cases if moderates else _without_reporters(cases),
        log=await shown_lines(db, await repo.lines_about(db, run.player, PAGE, run.run) if moderates else [], viewer),
        tournament=tournament,
        counts_in_tournament=run.run not in struck if tournament else None,
        may_moderate=moderates and not own,
        may_direct=organises and not own,
        hold_ends=await holds_repo.end_of(db, run.run),
    )


async def ruling_effect(at: Snapshot, viewer: str, request: requests.GetRulingEffect) -> messages.RulingEffect:
    if request.as_organiser:
        code = await tournaments_repo.tournament_of_run(at.db, bare_code(request.run or "").lower())
        may_rule = request.action != "reverse" and await _organises(at.db, code, viewer)
    else:
        may_rule = await is_moderator(at.db, viewer)
    if not may_rule:
        raise Refusal.of("not_moderator.or_organiser")
    order = Order(request.action, run=request.run, number=request.number)
    return messages.RulingEffect(table=await foresee(at, order, viewer if request.as_organiser else None))


async def player_review(db: Db, kinds: Kinds, viewer: str, named: str) -> messages.PlayerReview:
    # The reports about a deleted account stay, and are decided on its page.
    player = (await search_repo.players_by_id(db, [named])).get(named) or await find_player(db, named)
    room = await rooms_repo.room_of(db, player.id)
    return messages.PlayerReview(
        account=await search_repo.account_of(db, player.id),
        room=room.code if room else None,
        runs=list(await search_repo.public_runs_of(db, kinds, player.id, PAGE)),
        cases=[] if player.id == viewer else await repo.cases_about(db, player.id, PAGE),
        log=await shown_lines(db, await repo.lines_about(db, player.id, PAGE), viewer),
        may_moderate=not await why_not(db, viewer, "ban", player.id),
    )


async def found_players(db: Db, text: str, *, only_banned: bool) -> messages.FoundPlayers:
    found = await search_repo.accounts_named(db, text, PAGE + 1, only_banned=only_banned)
    return messages.FoundPlayers(players=found[:PAGE], more=len(found) > PAGE)


async def found_rooms(db: Db, text: str) -> messages.FoundRooms:
    found = await search_repo.rooms_named(db, read_code(text), text, ROOMS_SHOWN + 1)
    rooms = [
        LiveRoom(**room, players=[Player(**dict(it)) for it in await rooms_repo.seated_in(db, room["code"])])
        for room in found[:ROOMS_SHOWN]
    ]
    return messages.FoundRooms(rooms=rooms, more=len(found) > ROOMS_SHOWN)


async def found_groups(db: Db, request: requests.FindGroups) -> messages.FoundGroups:
    found = await groups_repo.groups_named(
        db, request.kind, clean_line(request.text), PAGE + 1, only_closed=request.closed
    )
    return messages.FoundGroups(groups=found[:PAGE], more=len(found) > PAGE)


async def log_page(db: Db, before: int | None, viewer: str | None = None) -> messages.ModerationLog:
    lines = await repo.lines_before(db, before or 2**31 - 1, PAGE + 1)
    next_page = lines[PAGE - 1].number if len(lines) > PAGE else None
    return messages.ModerationLog(lines=await shown_lines(db, lines[:PAGE], viewer), before=next_page)


async def outcome_of(db: Db, line: repo.Line | None) -> messages.Moderated:
    if line is None:
        return messages.Moderated(line=None)
    made = await restrictions.invitation_by_code(db, line.subject_key) if line.action == "invite" else None
    return messages.Moderated(line=(await shown_lines(db, [line]))[0], invitation=made, table=line.table)


async def shown_lines(db: Db, lines: list[repo.Line], viewer: str | None = None) -> list[LogLine]:
    """`viewer` is None for the operator."""
    if not lines:
        return []
    players = await search_repo.players_by_id(db, [it for line in lines for it in (line.by_id, line.player_id) if it])
    fixed = set(await repo.overtaken_among(db, [line.number for line in lines]))
    if viewer:
        fixed |= {line.number for line in lines if line.subject in OPERATORS_SUBJECTS or line.player_id == viewer}
    return [
        LogLine(
            **line._asdict(),
            time=line.created_wall,
            by=players.get(line.by_id or ""),
            player=players.get(line.player_id or ""),
            run=line.run_id,
            summary=summary,
            key=summary.key,
            params=dict(summary.params),
            reversible=bool(line.state_before) and line.number not in fixed and line.action not in _BY_TIME,
        )
        for line, summary in zip(lines, map(summary_of, lines), strict=True)
    ]


async def _organises(db: Db, tournament: str | None, player_id: str | None) -> bool:
    member = await tournaments_repo.member(db, tournament, player_id) if tournament and player_id else None
    return bool(member and member.organiser)


def _without_reporters(cases: list[Case]) -> list[Case]:
    """Anyone can be an organiser."""
    return [case.model_copy(update={"by": None}) if case.kind == "report" else case for case in cases]
