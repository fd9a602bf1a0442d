"""Opens the store that the settings name."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from kabal_engine import Refusal
from kabal_server.core.database import Store, StoreUnavailable
from kabal_server.core.settings import ServerSettings

from .schema import check_sqlite, is_current, migrate_sqlite
from .sqlite import SqliteStore
from .sqlite_file import DATABASE, claim_folder, existing_database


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
    if create:
        return await SqliteStore.open(settings.data / DATABASE)
    path = existing_database(settings.data)
    if not is_current(check_sqlite(path), path):
        # A server that runs on it is of an older release, and would break on the new schema.
        with claim_folder(settings.data, Refusal.of("data_in_use.older_server", folder=str(settings.data))):
            migrate_sqlite(path)
    return await SqliteStore.open(path)
