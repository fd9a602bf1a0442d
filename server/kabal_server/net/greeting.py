"""How a session begins and ends: `hello` and its `welcome`, and the player's departure."""

import logging

from kabal_engine import Refusal
from kabal_protocol import PROTOCOL
from kabal_protocol.messages import Welcome
from kabal_protocol.moderation.messages import Notices
from kabal_protocol.requests import Hello
from kabal_server.accounts import tokens
from kabal_server.accounts.players import find_player
from kabal_server.core.clock import Clock
from kabal_server.core.routing import Caller
from kabal_server.core.tasks import Tasks
from kabal_server.core.transaction import Transaction, Transactions
from kabal_server.live.departures import Departures
from kabal_server.live.presence import Arrival, Departure, Presence
from kabal_server.moderation.notices import unread_notices

from .limits.addresses import AddressLimits
from .passive_sessions import PassiveSessions
from .session import Session
from .sessions import Sessions

log = logging.getLogger("kabal")


class Greeter:
    def __init__(
        self,
        sessions: Sessions,
        passive_sessions: PassiveSessions,
        presence: Presence,
        transactions: Transactions,
        limits: AddressLimits,
        tasks: Tasks,
        clock: Clock,
        *,
        invitation_only: bool,
    ) -> None:
        self._sessions, self._presence, self._transactions = sessions, presence, transactions
        self._passive, self._limits, self._clock = passive_sessions, limits, clock
        self._departures = Departures(presence, transactions, tasks)
        self._invitation_only = invitation_only

    async def greet(self, session: Session, hello: Hello) -> None:
        if session.caller.player_id:
            raise Refusal.of("already_greeted")
        if hello.protocol != PROTOCOL:
            raise Refusal.of("unsupported_protocol", protocol=PROTOCOL)
        if hello.control == "account" and hello.token is None:
            raise Refusal.of("bad_token")
        if hello.token is None and hello.code is None:
            await self._limits.new_account(session.address)
        arrival, token, unread = await self._transactions.write(self._sign_in, hello, session)
        session.caller = Caller(arrival.player.id, arrival.epoch, tokens.device_of(token), hello.installation)
        if hello.control == "account":
            session.caller = session.caller._replace(account_only=True)
            session.send(_welcome(arrival, token, self._clock.wall_ms()), hello)
            return
        if arrival.epoch and not self._sessions.add(session):
            session.dismiss(Refusal.of("replaced"))
            return
        if hello.token is None and hello.code is None and arrival.epoch <= 1:
            log.info("New player %r (%s)", arrival.player.name, arrival.player.id)
        session.send(_welcome(arrival, token, self._clock.wall_ms()), hello)
        if not arrival.epoch:
            self._passive.add(session)
        if arrival.room:
            session.send(arrival.room)
        if arrival.run_id:
            session.runs.started(arrival.run_id, new=False, stored=arrival.stored_run)
        if arrival.missed:
            session.send_missed(arrival.missed, arrival.heard_at)
        if unread.notices:
            session.send(unread)

    def depart(self, session: Session, heard_at: int) -> None:
        self._sessions.remove(session)
        self._passive.remove(session)
        if session.caller.epoch:
            self._departures.add(Departure(session.caller.player_id, session.caller.epoch, heard_at))

    async def _sign_in(self, tx: Transaction, hello: Hello, session: Session) -> tuple[Arrival, str, Notices]:
        node = self._presence.node_id if hello.control in ("take", "if_free") else None
        player_id, token, new = await tokens.identify(tx, hello, node, invitation_only=self._invitation_only)
        if hello.control == "account":
            arrival = Arrival(await find_player(tx.db, player_id), 0, tx.now)
        else:
            self._sessions.expect(player_id)
            if new:  # Nothing can be waiting for them.
                return Arrival(new, 1 if node else 0, tx.now), token, Notices(notices=[])
            arrival = await self._presence.arrive(tx, player_id, hello.control, hello.after_session)
            if arrival.run_id and arrival.small_race:
                await tx.db.lock(arrival.small_race)  # Or a rival could finish before this session is listening.
                arrival.stored_run = await session.runs.read_short(tx.db, player_id, arrival.run_id)
        # A recovery code has revoked every other token, and whoever has control may be using one of them.
        if hello.code and not arrival.epoch and len(await tokens.signed_in_devices(tx.db, [player_id])) == 1:
            await self._presence.recheck_tokens(tx, Caller(player_id))
        return arrival, token, await unread_notices(tx.db, player_id)


def _welcome(arrival: Arrival, token: str, now: int) -> Welcome:
    return Welcome(
        player=arrival.player,
        token=token,
        now=now,
        run=arrival.run_id,
        room=arrival.room.code if arrival.room else None,
        control=arrival.epoch > 0,
        session=arrival.epoch,
        last_run=arrival.last_run,
        removed_from=arrival.removed_from,
        tournaments=arrival.tournaments,
        challenges=arrival.challenges,
        duels=arrival.duels,
    )
