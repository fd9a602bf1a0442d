"""Opens the store that the settings name."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Final

from kabal_engine import Refusal

from ..settings import ServerSettings
from . import Store
from .sqlite import SqliteStore

DATABASE: Final = "kabal.sqlite3"


@asynccontextmanager
async def open_store(settings: ServerSettings, *, create: bool = True) -> AsyncIterator[Store]:
    path = settings.data / DATABASE
    if not create and not path.is_file():
        raise Refusal("bad_data_folder", f"There is no kabal database in {settings.data}. Name its folder with --data.")
    store = await SqliteStore.open(path)
    try:
        yield store
    finally:
        await store.close()
