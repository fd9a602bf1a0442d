"""A kind of contest: the one object that says how its contests differ from others."""

from collections.abc import Callable

from kabal_protocol.parts import Ghost, Standing
from kabal_protocol.parts import Kind as ShownKind
from kabal_server.core.database import Db
from kabal_server.core.transaction import Transaction

from . import repo
from .contest import Contest, Run
from .standings import in_order


class Kind:
    """A subclass changes what it needs. Left as they are, these answers give an open contest that anyone may enter."""

    name: str
    """As it is stored."""
    shown_as: ShownKind
    """What clients are told. To them a tournament's race is a race like any other."""

    # Who may start.
    simultaneous = False
    """Everyone starts after one countdown and sees the others play. A win cuts the others' time; staying away loses."""
    gives_way = False
    """Its run ends when its player starts another, and does not keep them from anything meanwhile."""
    keeps_seat = False
    """Starting it takes nobody out of their room or queue."""

    async def admit(self, tx: Transaction, contest: Contest, player_id: str) -> None:
        """Raise Refusal if the player may not start a run in it. The contest is locked."""

    # Whether it is ranked.
    public = True
    """Its runs are judged and count in a player's record, and anyone may see them in their history."""
    ranked_at_close = True
    """It may close as its last run ends, and each run is then given a stored rank."""

    # When it closes.
    def may_close(self, contest: Contest, wall: int) -> bool:
        """Asked once none of its runs is live."""
        return wall >= (contest.closes_wall or 0)

    # What may be shown.
    lists_entrants = True
    """Its entrants are few enough to be listed, and told of each other's finishes."""
    shares_progress = False
    """Rivals and spectators follow its runs as they are played."""
    shares_code = False
    """Its code is its own, and is given to its players to pass on."""
    has_ghosts = False
    """A player is shown how the earlier ones stood at each moment."""
    gives_hints = False

    @property
    def is_small_race(self) -> bool:
        return self.simultaneous and self.lists_entrants

    def tournament_of(self, contest: Contest) -> str | None:
        """The code of the tournament that it is part of."""
        return None

    async def ghosts(self, db: Db, run: Run) -> list[Ghost]:
        """Those whom the run's player is shown."""
        return await repo.ghosts_for(db, run) if self.has_ghosts else []

    async def standings(self, db: Db, contest: Contest) -> list[Standing]:
        """What everyone is shown: all of them, or the top."""
        return in_order(await repo.standings_in(db, contest.id))

    async def own_standings(self, db: Db, contest: Contest, players: list[str]) -> list[Standing]:
        """For players who are not in `standings`. Each is shown their own below the rest."""
        return []


class Kinds:
    """Every kind that a server has."""

    def __init__(self, *kinds: Kind) -> None:
        self._by_name = {kind.name: kind for kind in kinds}

    def add(self, kind: Kind) -> None:
        self._by_name[kind.name] = kind

    def of(self, contest: Contest) -> Kind:
        return self._by_name[contest.kind]

    def named(self, name: str) -> Kind:
        return self._by_name[name]

    def names(self, condition: Callable[[Kind], bool]) -> list[str]:
        """For a query that must pick contests by something that their kind says."""
        return [name for name, kind in self._by_name.items() if condition(kind)]
