"""Connections to PostgreSQL: opening them, pooling them, and telling an outage from a fault in a query."""

import asyncio
from collections.abc import AsyncIterator, Iterator
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager, suppress
from typing import Any, Final

import asyncpg

from kabal_engine import Refusal
from kabal_server.core.database import StoreUnavailable

TIMEOUT_SECONDS: Final = 10
CONNECT_SECONDS: Final = 2
FROZEN_SECONDS: Final = 2
"""A transaction that is idle for this long belongs to a frozen node, and must let go of its locks."""
_SESSION: Final = {"synchronous_commit": "on", "default_transaction_isolation": "read committed", "jit": "off"}
_LINK_FAILURES: Final = (OSError, asyncpg.InterfaceError, asyncpg.InternalClientError)
FAILURES: Final = (*_LINK_FAILURES, asyncpg.PostgresError)
_OUTAGE_STATES: Final = (
    "08",  # The connection has failed.
    "25",  # The database is read-only.
    "28",  # The login is refused.
    "3D",  # The database is gone,
    "3F",  # or its schema,
    "42P01",  # or a table, as during a restore.
    "42501",  # A privilege has been revoked.
    "53",  # The disk, the memory or the connections have run out.
    "55",  # The database takes no connections, or a lock was not given within lock_timeout.
    "57",  # The server is stopping or starting, or has cancelled the statement.
    "58",  # Its I/O has failed.
    "XX",  # Its data is corrupt.
)
"""SQLSTATEs and their classes, from appendix A of PostgreSQL's manual."""


class SessionEnded(StoreUnavailable):
    """PostgreSQL ended the session between two statements, so the transaction is known to be rolled back."""

    def __init__(self) -> None:
        super().__init__(
            "PostgreSQL ended the session. It does so when it stops, "
            f"and when a node is held up and leaves a transaction idle for {FROZEN_SECONDS} s"
        )


class Pool:
    def __init__(self, url: str, size: int, **session: str) -> None:
        # Set by statements, because a pooler refuses or silently drops what is sent with the login.
        settings = "".join(f"SET {name} = '{value}';" for name, value in (_SESSION | session).items())

        async def set_up(connection: asyncpg.Connection) -> None:
            await connection.execute(settings)

        async def keep_as_it_is(connection: asyncpg.Connection) -> None:
            """Nothing outlasts a transaction, so a connection needs no reset."""

        self._pool = asyncpg.create_pool(
            url,
            min_size=0,
            max_size=size,
            init=set_up,
            reset=keep_as_it_is,
            timeout=CONNECT_SECONDS,
            command_timeout=TIMEOUT_SECONDS,
            statement_cache_size=512,
            server_settings={"application_name": "kabal"},
        )
        self._refused = False

    async def open(self) -> None:
        await self._pool

    def close(self) -> None:
        self._pool.terminate()

    async def check(self) -> None:
        """Raises StoreUnavailable for as long as it has no connection, and is refused one."""
        if self._refused and not self._pool.get_size():
            async with self.connection():
                pass

    @asynccontextmanager
    async def connection(self) -> AsyncIterator[asyncpg.Connection]:
        try:
            connection = await self._pool.acquire()
        except FAILURES as error:
            self._refused = True
            raise _outage(error) from error
        self._refused = False
        with _outages():
            try:
                yield connection
            except (TimeoutError, asyncio.CancelledError):
                # Waiting for the statement to be cancelled is no use if the server has vanished, and then the
                # idle connections are dead too.
                _drop(connection)
                await self._pool.expire_connections()
                raise
            finally:
                await self._pool.release(connection)

    @asynccontextmanager
    async def transaction(self, **options: Any) -> AsyncIterator[asyncpg.Connection]:
        async with self.connection() as connection:
            with _dropped_in_outage(connection):
                transaction = connection.transaction(**options)
                await transaction.start()
                try:
                    yield connection
                except Exception as error:
                    # A rollback on a link that has failed would wait as long again, and then hide the cause.
                    if not _is_outage(error):
                        await transaction.rollback()
                    raise
                await transaction.commit()


@contextmanager
def _dropped_in_outage(connection: asyncpg.Connection) -> Iterator[None]:
    try:
        yield
    except Exception as error:
        if not _is_outage(error):
            raise
        ended = _ended_before_statement(connection, error)
        _drop(connection)
        if ended:
            raise SessionEnded from error
        raise


def _ended_before_statement(connection: asyncpg.Connection, error: Exception) -> bool:
    """False if the statement that failed may have run, because that statement may be the commit."""
    if isinstance(error, asyncpg.InterfaceError):  # The driver has sent nothing.
        return _is_closed(connection)
    if isinstance(error, asyncpg.InternalClientError):  # It has read PostgreSQL's last error, but not yet the close.
        return "another operation (2) is in progress" in str(error)
    return isinstance(error.__cause__, asyncpg.IdleInTransactionSessionTimeoutError)


def _is_closed(connection: asyncpg.Connection) -> bool:
    try:
        return bool(connection.is_closed())
    except asyncpg.InterfaceError:  # The pool has taken it back.
        return True


@contextmanager
def _outages() -> Iterator[None]:
    try:
        yield
    except Exception as error:
        if _is_outage(error):
            raise _outage(error) from error
        raise


def _is_outage(error: Exception) -> bool:
    if isinstance(error, asyncpg.PostgresError):
        return (error.sqlstate or "").startswith(_OUTAGE_STATES)
    return isinstance(error, _LINK_FAILURES)


def _outage(error: Exception) -> StoreUnavailable:
    return StoreUnavailable(f"PostgreSQL: {str(error) or 'no answer'}")


def _drop(connection: asyncpg.Connection) -> None:
    with suppress(asyncpg.InterfaceError):  # It has closed already, and the pool has taken it back.
        connection.terminate()


async def connect(url: str, **options: Any) -> asyncpg.Connection:
    """Raises Refusal, without the address, which may hold a password."""
    try:
        return await asyncpg.connect(url, timeout=TIMEOUT_SECONDS, **options)
    except (*FAILURES, ValueError) as error:
        if isinstance(error, ValueError):
            raise Refusal.of("bad_database.address") from None
        if str(error):
            raise Refusal.of("bad_database.connect", cause=str(error)) from None
        raise Refusal.of("bad_database.no_answer") from None


async def require_own_sessions(url: str) -> None:
    """A pooler that shares sessions between its clients would lose our settings, statements and locks."""
    async with AsyncExitStack() as stack:
        backends = []
        for _ in range(2):
            connection = await connect(url, statement_cache_size=0, command_timeout=TIMEOUT_SECONDS)
            stack.push_async_callback(connection.close)
            backends.append({await connection.fetchval("SELECT pg_backend_pid()") for _ in range(3)})
            if backends[-1] == {connection.get_server_pid()}:
                return  # There is no pooler.
        if [len(seen) for seen in backends] != [1, 1] or backends[0] == backends[1]:
            raise Refusal.of("bad_database.pooled")
