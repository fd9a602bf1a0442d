"""Opens a server's store for its host, whether or not the server is running."""

import asyncio
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import TypeVar

from kabal_server.core.settings import ServerSettings
from kabal_server.ops.admin import Admin
from kabal_server.store.opening import open_store
from kabal_server.store.transfer import move_to_postgres

from ..text.progress_bar import progress_bar

T = TypeVar("T")


def with_admin(settings: ServerSettings, work: Callable[[Admin], Awaitable[T]]) -> T:
    async def with_store() -> T:
        async with open_store(settings, create=False) as store:
            with progress_bar("Working") as on_progress:
                return await work(Admin(store, on_progress))

    return asyncio.run(with_store())


def copy_to_postgres(data: Path, database: str) -> dict[str, int]:
    """How many rows of each table were copied."""
    with progress_bar("Copying rows") as on_progress:
        return asyncio.run(move_to_postgres(data, database, on_progress))
