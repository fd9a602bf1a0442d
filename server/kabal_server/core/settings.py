"""Everything that a host can set. Each field is also a KABAL_… variable."""

from pathlib import Path
from typing import Annotated, Final, Self

from platformdirs import user_data_path
from pydantic import AfterValidator, BeforeValidator, Field, IPvAnyNetwork, SecretStr, model_validator
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

from .origin import Origin

_LISTED: Final = BeforeValidator(lambda value: value.replace(",", " ").split() if isinstance(value, str) else value)


def _as_browsers_send(origins: list[str]) -> list[str]:
    for origin in origins:
        if origin != "null" and not Origin.read(origin):
            raise ValueError(f"{origin!r} is not a site's address, such as https://club.example")
    return [str(Origin.read(origin) or origin) for origin in origins]


class ServerSettings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix="KABAL_", env_ignore_empty=True, use_attribute_docstrings=True, frozen=True
    )

    host: str = "127.0.0.1"
    """The address to listen on. `0.0.0.0` is every IPv4 address, and `::` is every IPv4 and IPv6 address."""
    port: int = Field(8765, ge=0, le=65535)
    """0 picks a free port."""
    data: Path = Field(default_factory=lambda: user_data_path("kabal", appauthor=False) / "server")
    """The folder that holds the database."""
    database: SecretStr | None = None
    """A `postgresql://` address. With `redis`, it makes this one node of a [cluster](cluster.md)."""
    redis: SecretStr | None = None
    """A `redis://` or `rediss://` address."""
    countdown: float = Field(3, ge=0, le=60)
    """Seconds between the last `ready` and the cards."""
    no_rate_limits: bool = False
    """Lift the limits on rates, and on connections from one address. For tests and benchmarks."""
    log_json: bool = False
    """Write the log as one JSON object a line."""
    origins: Annotated[list[str], NoDecode, _LISTED, AfterValidator(_as_browsers_send)] = Field(default_factory=list)
    """Other sites whose pages may open a socket, with commas between: `https://club.example`."""
    proxies: Annotated[list[IPvAnyNetwork], NoDecode, _LISTED] = Field(default_factory=list)
    """The addresses or networks of your own proxies, with commas between. Only their `X-Forwarded-For` is believed."""
    metrics_from: Annotated[list[IPvAnyNetwork], NoDecode, _LISTED] = Field("127.0.0.0/8,::1", validate_default=True)
    """The addresses or networks that may read `/metrics`, with commas between. Nobody may through a proxy."""
    away_seconds: float = Field(60, gt=0)
    """How long a player may be away from a race before their run is abandoned."""
    seat_seconds: float = Field(600, gt=0)
    """How long a room keeps the seat of a player who is away."""
    room_idle_seconds: float = Field(3600, gt=0)
    """How long a room lasts with nothing happening in it."""
    pool_size: int = Field(100, ge=2)
    """How many certified deals to keep ready for each game. Each [grade](grades.md) has a third as many again."""
    pool_reserve: int = Field(5, ge=1)
    """How many of those are kept for quick matches and dailies. The last is for a daily alone."""
    deal_burst: int = Field(20, ge=1)
    """How many certified deals a player may take in a row before having to wait."""
    deal_seconds: float = Field(5, gt=0)
    """How long it takes a player to earn one more."""
    max_house_bots: int = Field(100, ge=0)
    """How many of the server's own bots may be racing at once. When all are, addresses share them equally."""
    hold_ms_per_decision: int = Field(300, ge=0)
    """The least time that a person needs for a decision. 0 turns every [automatic hold](fair-play.md) off."""
    rated_duels_per_day: int = Field(3, ge=0)
    """How many rated duels the same two players may have in a UTC day."""
    rated_wins_over_fresh: int = Field(3, ge=1)
    """How far ahead in rated duels a player may get of one [fresh account](moderating.md#farming)."""
    invitation_only: bool = False
    """New players need an [invitation](moderating.md#an-invitation-only-server), and reading needs an account."""
    max_page: int = Field(100, ge=1)
    """The most lines in one page of a leaderboard, history or list."""
    max_message_bytes: int = Field(4096, ge=512)
    """The largest message, or body of an HTTP request, that a client may send."""
    max_moves: int = Field(5000, ge=1, lt=2**24)
    """The most moves in one run."""
    hello_seconds: float = Field(10, gt=0)
    """A new connection's time to say `hello`, or to send its HTTP request, whose answer may take five times as long."""
    ping_seconds: float = Field(15, gt=0)
    """A connection silent for this long is pinged, and dropped if it is silent for as long again."""
    max_unsent_bytes: int = Field(1 << 18, ge=1024)
    """A client is dropped when twice this waits for it to read, or this much of its own waits to be handled."""
    message_burst: int = Field(300, ge=1)
    """How many messages a connection may send at once."""
    messages_per_second: float = Field(50, gt=0)
    """The pace to which it is slowed after that."""
    flood_messages: int = Field(1000, ge=1)
    """How many of its messages may be waiting before it is closed."""
    max_connections: int = Field(20_000, ge=1)
    """The most connections to one node."""
    connections_per_address: int = Field(5000, ge=1)
    """The most connections to one node from one address or IPv6 /64, which also never takes more than it leaves."""
    account_burst: int = Field(3000, ge=1)
    """How many new players may come from one address at once. A name that is refused counts too."""
    accounts_per_hour: float = Field(120, gt=0)
    """And after that."""
    guess_burst: int = Field(120, ge=1)
    """How many different wrong codes may come from one address at once."""
    guesses_per_hour: float = Field(360, gt=0)
    """And after that."""
    work_burst_seconds: float = Field(2, gt=0)
    """How much of a node's time one player's requests may take at once."""
    work_share: float = Field(0.25, gt=0, le=1)
    """The part of its time to which they are slowed after that."""
    max_entrants: int = Field(2000, ge=2)
    """The most entrants in one tournament. A knockout takes at most 512."""
    arena_hours: int | None = Field(None, ge=0, le=168)
    """Hours between the server's own open arenas. 0 holds none. Unset, it is 3 if `proxies` is set, and else 0."""
    arena_minutes: int = Field(30, ge=1, le=720)
    """How long each of them lasts."""

    @model_validator(mode="after")
    def _pool_exceeds_reserve(self) -> Self:
        if self.pool_size <= self.pool_reserve:
            raise ValueError("pool_size must be larger than pool_reserve")
        return self
