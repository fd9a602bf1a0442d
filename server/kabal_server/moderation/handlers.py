"""The requests about moderation. None of them needs control, so none disturbs a game on another device."""

from collections.abc import Callable
from typing import Final

from kabal_engine import Refusal
from kabal_protocol.messages import Message, Ok
from kabal_protocol.moderation import messages, requests
from kabal_server.accounts import restrictions_repo as restrictions
from kabal_server.accounts.deletion import Deletion
from kabal_server.contests.kind import Kinds
from kabal_server.core.routing import Answer, Caller, QueryHandler, R, Router
from kabal_server.core.transaction import Snapshot, Transaction

from . import cases, repo, views
from .actions import Order, act, check_moderator
from .queue import queue

MOST_BLOCKED: Final = 100


def register(
    router: Router, kinds: Kinds, deletion: Deletion, follow_up: Callable[[], None], *, invitation_only: bool
) -> None:
    """`follow_up` has the ratings and notices that an action leaves behind seen to at once."""
    _register_players(router, kinds)
    _register_reviews(router, kinds, invitation_only=invitation_only)
    deletion.deleted.subscribe(lambda tx, player_id: repo.erase(tx.db, player_id))

    async def acted(caller: Caller) -> None:
        follow_up()

    @router.command(requests.Moderate, needs_control=False, after_commit=acted)
    async def moderate(tx: Transaction, caller: Caller, request: requests.Moderate) -> Answer:
        order = Order(**request.model_dump(exclude={"type", "id"}))
        return await views.outcome_of(tx.db, await act(tx, caller.player_id, order))


def _register_players(router: Router, kinds: Kinds) -> None:
    @router.command(requests.Appeal, needs_control=False)
    async def appeal(tx: Transaction, caller: Caller, request: requests.Appeal) -> Answer:
        return await cases.appeal(tx, caller.player_id, request)

    @router.command(requests.Report, needs_control=False)
    async def report(tx: Transaction, caller: Caller, request: requests.Report) -> Answer:
        return await cases.report(tx, caller.player_id, request)

    @router.command(requests.Block, needs_control=False)
    async def block(tx: Transaction, caller: Caller, request: requests.Block) -> Answer:
        other = await cases.other_player(tx.db, caller.player_id, request.player)
        await restrictions.set_blocked(tx.db, caller.player_id, other.id, blocked=request.blocked)
        if len(blocked := await restrictions.blocked_by(tx.db, caller.player_id)) > MOST_BLOCKED:
            raise Refusal.of("server_full.blocks", most=MOST_BLOCKED)
        return messages.Blocks(blocked=blocked)

    @router.command(requests.ReadNotices, needs_control=False, idempotency="none")
    async def read_notices(tx: Transaction, caller: Caller, request: requests.ReadNotices) -> Answer:
        await repo.mark_seen(tx.db, caller.player_id, request.numbers)
        return Ok()

    @router.query(requests.GetOwnModeration, private=True)
    async def own(at: Snapshot, caller: Caller, request: requests.GetOwnModeration) -> Message:
        return messages.OwnModerationState(**dict(await views.own_moderation(at.db, kinds, caller.player_id)))


def _register_reviews(router: Router, kinds: Kinds, *, invitation_only: bool) -> None:
    def for_moderators(request_type: type[R]) -> Callable[[QueryHandler[R]], None]:
        def add(handle: QueryHandler[R]) -> None:
            @router.query(request_type, private=True)
            async def checked(at: Snapshot, caller: Caller, request: R) -> Message:
                await check_moderator(at.db, caller.player_id)
                return await handle(at, caller, request)

        return add

    @router.query(requests.GetModerationQueue, private=True)
    async def waiting(at: Snapshot, caller: Caller, request: requests.GetModerationQueue) -> Message:
        if request.tournament:
            return await views.tournament_queue(at, kinds, caller.player_id, request.tournament)
        await check_moderator(at.db, caller.player_id)
        return await queue(at, kinds, caller.player_id)

    @router.query(requests.GetRunReview, private=True)
    async def run(at: Snapshot, caller: Caller, request: requests.GetRunReview) -> Message:
        return await views.run_review(at.db, kinds, caller.player_id, request.run)

    @router.query(requests.GetRulingEffect, private=True)
    async def effect(at: Snapshot, caller: Caller, request: requests.GetRulingEffect) -> Message:
        return await views.ruling_effect(at, caller.player_id, request)

    @for_moderators(requests.GetPlayerReview)
    async def player(at: Snapshot, caller: Caller, request: requests.GetPlayerReview) -> Message:
        return await views.player_review(at.db, kinds, caller.player_id, request.player)

    @for_moderators(requests.FindPlayers)
    async def players(at: Snapshot, caller: Caller, request: requests.FindPlayers) -> Message:
        return await views.found_players(at.db, request.text, only_banned=request.banned)

    @for_moderators(requests.FindRooms)
    async def rooms(at: Snapshot, caller: Caller, request: requests.FindRooms) -> Message:
        return await views.found_rooms(at.db, request.text)

    @for_moderators(requests.FindGroups)
    async def groups(at: Snapshot, caller: Caller, request: requests.FindGroups) -> Message:
        return await views.found_groups(at.db, request)

    @for_moderators(requests.GetModerationLog)
    async def log(at: Snapshot, caller: Caller, request: requests.GetModerationLog) -> Message:
        return await views.log_page(at.db, request.before, caller.player_id)

    @for_moderators(requests.GetInvitations)
    async def invitations(at: Snapshot, caller: Caller, request: requests.GetInvitations) -> Message:
        working = await restrictions.working_invitations(at.db, at.wall)
        return messages.Invitations(invitation_only=invitation_only, invitations=working)
