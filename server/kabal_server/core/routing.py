"""Where each feature says which requests and HTTP paths it answers. `net/dispatch.py` calls them."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple, Protocol, TypeAlias, TypeVar

from starlette.requests import Request
from starlette.responses import Response

from kabal_protocol.messages import Message
from kabal_protocol.requests import BaseRequest

from .transaction import Snapshot, Transaction

R = TypeVar("R", bound=BaseRequest)
T = TypeVar("T")


class Caller(NamedTuple):
    """Who sent a request."""

    player_id: str = ""
    """Empty before `hello`, and over HTTP without a token."""
    epoch: int = 0
    """0 unless the session has been given control of the player."""
    device: str = ""
    """Names the token that they gave."""
    installation: str | None = None
    """What their client calls its device, whichever account is using it."""
    account_only: bool = False
    """Their `hello` asked only for their own data, so they may be banned."""
    onlooker: bool = False
    """Whether they follow something with no account, and so are not expected to say `hello`."""


class Show(NamedTuple):
    """An answer that is read after the commit: a run of the player's, or whatever the command's `show` gives."""

    key: str


class Follower(Protocol):
    """A session, as something that is sent news."""

    caller: Caller

    def send_frame(self, frame: bytes) -> None: ...


Answer: TypeAlias = Message | Show
Idempotency: TypeAlias = Literal["player", "session", "none"]
"""For whom a request's answer is kept, so that a repeat of the request gets it again and does nothing."""
CommandHandler: TypeAlias = Callable[[Transaction, Caller, R], Awaitable[Answer]]
Refresher: TypeAlias = Callable[[Transaction, Caller, Answer], Awaitable[Answer]]
QueryHandler: TypeAlias = Callable[[Snapshot, Caller, R], Awaitable[Message]]
PathHandler: TypeAlias = Callable[[Request], Awaitable[Response]]
DealGuess: TypeAlias = Callable[[int], Awaitable[bool]]
"""Whether the asker may now be told anything about a numbered deal."""
Shower: TypeAlias = Callable[[str, str], Awaitable[Message]]
"""Given a `Show`'s key and the player's id."""
SubscriptionHandler: TypeAlias = Callable[[Follower, R], Awaitable[Message]]


@dataclass(frozen=True)
class Command:
    """A request that changes something. It runs in one transaction."""

    handle: CommandHandler[Any]
    idempotency: Idempotency
    guesses_code: bool
    cancels_wait: bool
    ends_session: bool
    after_commit: Callable[[Caller], Awaitable[object]] | None
    needs_control: bool
    on_repeat: Refresher | None
    show: Shower | None


@dataclass(frozen=True)
class Query:
    """A request that only reads."""

    handle: Callable[[Snapshot, Caller, Any], Awaitable[Any]]
    private: bool = False
    guesses_code: bool = False
    then: Callable[[Any, DealGuess], Awaitable[Message]] | None = None


@dataclass(frozen=True)
class Subscription:
    """A request to be sent something's changes, named by its code, for as long as the session lasts."""

    handle: SubscriptionHandler[Any]


Route: TypeAlias = Command | Query | Subscription


@dataclass(frozen=True)
class Path:
    handle: PathHandler
    code_in: str | None


class Router:
    def __init__(self) -> None:
        self.requests: dict[type[BaseRequest], Route] = {}
        self.on_leave: list[Callable[[Follower], object]] = []
        self.paths: dict[str, dict[str, Path]] = {}
        """By path, and then by method."""

    def command(
        self,
        request: type[R],
        *,
        idempotency: Idempotency = "player",
        guesses_code: bool = False,
        cancels_wait: bool = False,
        ends_session: bool = False,
        after_commit: Callable[[Caller], Awaitable[object]] | None = None,
        needs_control: bool = True,
        on_repeat: Refresher | None = None,
        show: Shower | None = None,
    ) -> Callable[[CommandHandler[R]], None]:
        """`guesses_code` counts a wrong code against the address. The handler must then refuse every wrong one.

        `cancels_wait` ends any wait for a deal. A session that only looks may send it unless it `needs_control`.
        `on_repeat` is given the kept answer of a request that comes again, and brings it up to date.
        """
        return lambda handle: self._add(
            request,
            Command(
                handle,
                idempotency,
                guesses_code,
                cancels_wait,
                ends_session,
                after_commit,
                needs_control,
                on_repeat,
                show,
            ),
        )

    def query(
        self, request: type[R], *, private: bool = False, guesses_code: bool = False
    ) -> Callable[[QueryHandler[R]], None]:
        """It is also served as `GET /api/TYPE`. Unless it is `private`, it needs a rule in `net/access.py`.

        A private one is for players only, and sees to it itself that its answer is fit for the one who asks.
        """
        return lambda handle: self._add(request, Query(handle, private, guesses_code))

    def query_then(
        self,
        request: type[R],
        read: Callable[[Snapshot, Caller, R], Awaitable[T]],
        then: Callable[[T, DealGuess], Awaitable[Message]],
    ) -> None:
        """A public query that needs more than the store. `then` runs on the event loop, with what `read` found."""
        self._add(request, Query(read, then=then))

    def subscription(
        self, request: type[R], *, on_leave: Callable[[Follower], object]
    ) -> Callable[[SubscriptionHandler[R]], None]:
        self.on_leave.append(on_leave)
        return lambda handle: self._add(request, Subscription(handle))

    def path(
        self, path: str, *, code_in: str | None = None, method: Literal["GET", "POST"] = "GET"
    ) -> Callable[[PathHandler], None]:
        """It needs a rule in `net/access.py`. It is written as Starlette's are. Another site's POST is refused.

        `code_in` names the parameter, of the path or the query, that holds a code which must not be guessed.
        """
        return lambda handle: self.paths.setdefault(path, {}).update({method: Path(handle, code_in)})

    def _add(self, request: type[BaseRequest], route: Route) -> None:
        if self.requests.setdefault(request, route) is not route:
            raise ValueError(f"{request.__name__} has a handler already.")
