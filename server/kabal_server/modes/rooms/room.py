"""A room as a plain value."""

from dataclasses import dataclass, field

from kabal_engine import Undo
from kabal_engine.grade import Grade
from kabal_protocol import messages
from kabal_protocol.parts import Player, RoomKind, Seat, Settings


@dataclass(frozen=True, slots=True)
class Controls:
    """What the host has decided since the room was opened."""

    locked: bool = False
    revision: int = 0
    deal_named: bool = False
    """Whether the room's `deal` is for its next race, although it has raced before."""
    removed: tuple[Player, ...] = ()


@dataclass(frozen=True, slots=True)
class Room:
    code: str
    kind: RoomKind
    game: str
    seats: int
    deal: int | None
    undo: Undo
    limit_ms: int
    grace_ms: int
    touched_at: int
    winnable: bool
    public: bool
    waiting: bool = False
    """Everyone is ready, but no deal is."""
    contest_id: str | None = None
    controls: Controls = Controls()
    grade: Grade | None = None
    seated: list[Seat] = field(default_factory=list)
    """In the order in which they came, but for a host who has changed seats. It is changed along with the store."""
    in_a_match: frozenset[str] = frozenset()

    @property
    def players(self) -> list[str]:
        return [seat.id for seat in self.seated]

    @property
    def host(self) -> Seat:
        """One who is away could start nothing, so the part passes on until they are back."""
        return next((seat for seat in self.seated if not seat.away), self.seated[0])

    @property
    def racing(self) -> bool:
        return any(seat.racing for seat in self.seated)

    @property
    def settings(self) -> Settings:
        return Settings(undo=self.undo, limit_ms=self.limit_ms, grace_ms=self.grace_ms)

    @property
    def private(self) -> bool:
        """Whether a player opened it. Nobody can join one that the server opened."""
        return self.kind == "private"

    @property
    def sets_records(self) -> bool:
        """Not with a chosen grade, or the boards of fastest wins would belong to those who ask for easy deals."""
        return self.winnable and not self.grade and self.settings == Settings()

    @property
    def just_matched(self) -> bool:
        """A quick match that has yet to race."""
        return self.kind == "quick" and self.contest_id is None

    @property
    def can_start(self) -> bool:
        """The first race waits for every seat; a rematch needs only those who stayed."""
        needed = 2 if self.contest_id else self.seats
        return len(self.seated) >= needed and not self.racing and all(it.ready and not it.away for it in self.seated)

    def shown(self) -> messages.Room:
        return messages.Room(
            code=self.code,
            kind=self.kind,
            game=self.game,
            seats=self.seats,
            deal=self.deal,
            winnable=self.winnable,
            settings=self.settings,
            host=self.host.id if self.seated else None,
            contest=self.contest_id,
            players=self.seated,
            racing=self.racing,
            public=self.public,
            locked=self.controls.locked,
            deal_named=self.controls.deal_named,
            revision=self.controls.revision,
            removed=list(self.controls.removed),
            grade=self.grade,
        )
