"""Opens the store that the settings name."""

from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from pathlib import Path
from typing import Final

from filelock import FileLock, Timeout

from kabal_engine import Refusal
from kabal_server.core.database import Store, StoreUnavailable
from kabal_server.core.settings import ServerSettings

from .sqlite import SqliteStore

DATABASE: Final = "kabal.sqlite3"


@asynccontextmanager
async def open_store(settings: ServerSettings, *, create: bool = True) -> AsyncIterator[Store]:
    """An outage that ends the work, as at a server's start or in an admin command, is refused with its cause."""
    try:
        store = await _open(settings, create=create)
        try:
            yield store
        finally:
            await store.close()
    except StoreUnavailable as outage:
        raise Refusal.of("unavailable.cause", cause=outage.cause) from None


async def _open(settings: ServerSettings, *, create: bool) -> Store:
    if settings.database:
        from .postgres import PostgresStore

        return await PostgresStore.open(settings.database.get_secret_value())
    return await SqliteStore.open(settings.data / DATABASE if create else existing_database(settings.data))


@contextmanager
def claim_folder(folder: Path) -> Iterator[None]:
    """The system lets go of the lock when its process dies, however it dies."""
    lock = FileLock(folder / "server.lock", thread_local=False)
    try:
        # It holds the seeds of deals still being played.
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        lock.acquire(blocking=False)
    except Timeout:
        raise Refusal.of("data_in_use", folder=str(folder)) from None
    except OSError as error:
        raise Refusal.of("bad_data_folder.unusable", folder=str(folder), cause=error.strerror) from None
    try:
        yield
    finally:
        lock.release()


def existing_database(folder: Path) -> Path:
    if not (folder / DATABASE).is_file():
        raise Refusal.of("bad_data_folder.empty", folder=str(folder))
    return folder / DATABASE
