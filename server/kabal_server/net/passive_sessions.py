"""This node's sessions that are not in control. Each is kept told of what its player has under way elsewhere."""

from collections.abc import Iterable
from functools import partial

from kabal_engine import Refusal
from kabal_protocol.lobby.messages import Duel
from kabal_protocol.messages import Message, Renamed, Whereabouts
from kabal_protocol.moderation.messages import Notices
from kabal_protocol.parts import is_practice
from kabal_server.accounts.bans import why_banned
from kabal_server.accounts.tokens import signed_in_devices
from kabal_server.cluster.hub import Hub
from kabal_server.contests.kind import Kinds
from kabal_server.core.database import Db
from kabal_server.core.events import Dismiss, RunEnded, RunStarted, Tell
from kabal_server.core.transaction import Transactions
from kabal_server.live.repo import Activity, activities_of

from .session import Session


class PassiveSessions:
    def __init__(self, hub: Hub, transactions: Transactions, kinds: Kinds) -> None:
        self._transactions, self._kinds = transactions, kinds
        self._told: dict[str, dict[Session, Whereabouts | None]] = {}
        """By player: their sessions, and what each was last told."""
        hub.subscribe(RunStarted, self._hear)
        hub.subscribe(RunEnded, self._hear)
        hub.subscribe(Dismiss, self._hear)
        hub.subscribe(Tell, self._pass_on_notices)

    @property
    def players(self) -> Iterable[str]:
        return self._told

    def add(self, session: Session) -> None:
        self._told.setdefault(session.caller.player_id, {})[session] = None
        self._refresh_soon(session)

    def remove(self, session: Session) -> None:
        sessions = self._told.get(session.caller.player_id, {})
        sessions.pop(session, None)
        if not sessions:
            self._told.pop(session.caller.player_id, None)

    def tell_everyone(self, message: Message) -> None:
        for sessions in self._told.values():
            for session in sessions:
                session.send(message)

    async def refresh_all(self) -> None:
        """No event tells of a drop, a seat or a place in a queue, so this is done every few seconds, in one read."""
        await self._refresh([session for sessions in self._told.values() for session in sessions])

    def _hear(self, event: RunStarted | RunEnded | Dismiss) -> None:
        for session in self._told.get(event.player, ()):
            self._refresh_soon(session)

    def _pass_on_notices(self, event: Tell) -> None:
        if isinstance(event.message, Notices | Renamed | Duel):
            for player_id in event.players:
                for session in self._told.get(player_id, ()):
                    session.send(event.message)

    def _refresh_soon(self, session: Session) -> None:
        session.enqueue(partial(self._refresh, [session]))

    async def _refresh(self, sessions: list[Session]) -> None:
        if not sessions:
            return
        players = list({it.caller.player_id for it in sessions})
        activities, devices, bans = await self._transactions.read(_facts, players)
        for session in sessions:
            player_id = session.caller.player_id
            if session not in (told := self._told.get(player_id, {})):
                continue
            activity = activities[player_id]
            if activity.banned or (player_id, session.caller.device) not in devices:
                self.remove(session)
                session.dismiss(bans.get(player_id) or Refusal.of("bad_token"))
            elif (whereabouts := self._shown(activity)) != told[session]:
                told[session] = whereabouts
                session.send(whereabouts)

    def _shown(self, activity: Activity) -> Whereabouts:
        playing = self._kinds.named(activity.kind).shown_as if activity.kind else None
        awaited = (activity.room_game or activity.queued) if not playing or is_practice(playing) else None
        return Whereabouts(
            connected=bool(activity.node),
            playing=playing,
            room=activity.room,
            queued=activity.queued,
            game=awaited or activity.game,
        )


async def _facts(db: Db, players: list[str]) -> tuple[dict[str, Activity], set[tuple[str, str]], dict[str, Refusal]]:
    activities = {it.player_id: it for it in await activities_of(db, players)}
    bans = {player: await why_banned(db, player) for player, it in activities.items() if it.banned}
    return activities, await signed_in_devices(db, players), bans
