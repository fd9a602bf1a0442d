"""Players arriving and dropping, and what that does to their runs."""

from dataclasses import dataclass, field
from typing import Final, NamedTuple

from kabal_engine import Refusal
from kabal_protocol.lobby.parts import DuelOffer
from kabal_protocol.messages import Room
from kabal_protocol.parts import Control, OpenChallenge, Player
from kabal_server.accounts.bans import why_banned
from kabal_server.contests.lifecycle import Contests
from kabal_server.contests.repo import live_run_of
from kabal_server.core.database import Db
from kabal_server.core.events import Dismiss
from kabal_server.core.routing import Caller
from kabal_server.core.settings import ServerSettings
from kabal_server.core.transaction import Hook, Transaction

from . import repo
from .run_loader import StoredRun

RESULT_KEPT_SECONDS: Final = 3600
"""How long after a run's end a new session is still pointed to it."""
RECONNECT_SECONDS: Final = 20
"""Those whom a node's end has cut off count as away only after this long, so their `away_at` lies ahead at first."""


@dataclass(slots=True)
class Arrival:
    """What a new session is to be told."""

    player: Player
    epoch: int
    """0 if the session only looks."""
    heard_at: int
    """When the player was last heard from."""
    seated_in: str | None = None
    """The code of their room."""
    run_id: str | None = None
    small_race: str | None = None
    """The id of that run's contest, if it is one."""
    stored_run: StoredRun | None = None
    room: Room | None = None
    missed: list[str] = field(default_factory=list)
    """The contests that have closed since."""
    last_run: str | None = None
    removed_from: str | None = None
    tournaments: list[str] = field(default_factory=list)
    challenges: list[OpenChallenge] = field(default_factory=list)
    duels: list[DuelOffer] = field(default_factory=list)


class Departure(NamedTuple):
    player_id: str
    epoch: int
    heard_at: int


class Presence:
    def __init__(self, node_id: str, contests: Contests, settings: ServerSettings) -> None:
        self.node_id, self._contests, self._settings = node_id, contests, settings
        self.arrived: Hook[[Arrival]] = Hook()
        """Subscribers add what they were keeping for the player."""
        self.looked: Hook[[Arrival]] = Hook()
        """Likewise, for a session that only looks. Subscribers change nothing."""
        self.departed: Hook[[set[str]]] = Hook()
        """Given the codes of the rooms in which players have gone away."""
        self.expelled: Hook[[str]] = Hook()

    async def arrive(
        self, tx: Transaction, player_id: str, control: Control = "take", after_session: int | None = None
    ) -> Arrival:
        """Give a new session control of the player and their run, unless it is only to look."""
        await tx.db.lock(player_id)
        takes = control == "take" or (control == "if_free" and await _is_free(tx.db, player_id, after_session or 0))
        player = await (repo.arrive(tx.db, player_id, self.node_id) if takes else repo.player_by_id(tx.db, player_id))
        if player.banned:
            raise await why_banned(tx.db, player_id)
        shown = Player(id=player.id, name=player.name, bot=player.bot)
        if not takes:
            arrival = Arrival(shown, 0, player.heard_at)
            await self.looked.run(tx, arrival)
            return arrival
        tx.events.append(Dismiss.because(Refusal.of("replaced"), player_id, player.epoch))
        arrival = Arrival(shown, player.epoch, player.heard_at, player.room)
        await self.arrived.run(tx, arrival)
        run = await repo.claim_run(tx.db, player_id, player.epoch, tx.now)
        # The arrival would be out of date after a verdict, so a run that needs one is judged as the session shows it.
        if run and not (run.due_at <= tx.now and await self._contests.end_run(tx, run.id, "timeout", waits=False)):
            arrival.run_id = run.id
            arrival.small_race = run.contest_id if self._contests.kinds.named(run.kind).is_small_race else None
        elif run:
            await self.arrived.run(tx, arrival)  # The run's end may have changed what they were keeping.
        if player.epoch > 1:
            arrival.missed = await repo.closed_since(tx.db, player_id, player.heard_at)
            arrival.last_run = None if arrival.run_id else await self._last_run(tx, player_id, player.heard_at)
        return arrival

    async def recheck_tokens(self, tx: Transaction, caller: Caller) -> None:
        """After tokens have been revoked, make every other session of the caller's player prove itself again."""
        epoch, control = 0, await repo.control_of(tx.db, caller.player_id)
        if not caller.epoch:
            if control.node:
                await self.depart(tx, [Departure(caller.player_id, control.epoch, tx.now)])
            epoch = await repo.take_control_away(tx.db, caller.player_id, tx.now)
        tx.events.append(Dismiss.because(Refusal.of("unavailable.sign_in_again"), caller.player_id, epoch))

    async def depart(self, tx: Transaction, departures: list[Departure]) -> None:
        await tx.db.lock(*(it.player_id for it in departures))
        gone = [player for it in departures if (player := await repo.depart(tx.db, *it, tx.now))]
        if playing := [it.id for it in gone if it.playing]:
            await self.start_absence(tx, playing)
        await self.departed.run(tx, {it.room for it in gone if it.room})

    async def expel(self, tx: Transaction, player_id: str) -> int:
        """Take a player out of everything, and take control from their session. Returns their new epoch."""
        await tx.db.lock(player_id)
        if run := await live_run_of(tx.db, player_id):
            await self._contests.end_run(tx, run.id, "abandoned")
        await self.expelled.run(tx, player_id)
        return await repo.take_control_away(tx.db, player_id, tx.now)

    async def expel_banned(self, tx: Transaction, player_id: str) -> None:
        epoch = await self.expel(tx, player_id)
        tx.events.append(Dismiss.because(await why_banned(tx.db, player_id), player_id, epoch))

    async def release_node(self, tx: Transaction, node_id: str, last_seen_at: int) -> None:
        """A node has stopped, or is taken to have. Its players may come back; it may never act for them again."""
        heard_at = last_seen_at - round(3000 * self._settings.ping_seconds)
        cut_off = await repo.depart_from_node(tx.db, node_id, tx.later(RECONNECT_SECONDS), heard_at)
        await self.start_absence(tx, cut_off)

    async def end_saved_wins(self, tx: Transaction) -> None:
        """A node may have saved a winning move, and died before it ended the run.

        Such runs are left to `deadlines.py`, because the heartbeat that calls this must not wait for their judging.
        """
        await repo.make_saved_wins_due(tx.db, tx.now)

    async def mark_interrupted(self, tx: Transaction, *, everyone: bool) -> None:
        """Their players had time to think with the clock stopped, so these runs set no record."""
        await repo.mark_interrupted(tx.db, self.node_id, everyone=everyone)

    async def _last_run(self, tx: Transaction, player_id: str, heard_at: int) -> str | None:
        run = await repo.latest_run(tx.db, player_id)
        if run is None or run.ms is None or tx.now < run.starts_at:
            return None
        recent = run.starts_at + run.ms >= tx.later(-RESULT_KEPT_SECONDS)
        lost_while_away = run.outcome in ("timeout", "abandoned") and run.due_at >= heard_at
        return run.id if recent or (lost_while_away and not self._contests.kinds.named(run.kind).gives_way) else None

    async def start_absence(self, tx: Transaction, players: list[str]) -> None:
        races = self._contests.kinds.names(lambda kind: kind.simultaneous)
        await repo.bring_due_forward(tx.db, players, races, tx.later(self._settings.away_seconds))


async def _is_free(db: Db, player_id: str, own_session: int) -> bool:
    """Whether nobody has control but, at most, the asker's own earlier session."""
    control = await repo.control_of(db, player_id)
    return control.node is None or control.epoch <= own_session


async def check_control(db: Db, player_id: str, epoch: int) -> None:
    await db.lock(player_id)
    control = await repo.control_of(db, player_id)
    if control.banned or control.epoch != epoch:
        raise why_not_in_control(control)


def why_not_in_control(player: repo.Control | repo.Whereabouts) -> Refusal:
    return Refusal.of("banned" if player.banned else "replaced" if player.node else "unavailable.cut_off")
