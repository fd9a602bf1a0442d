"""Fetches something that a server publishes, and prints it as words or as JSON."""

import asyncio
from collections.abc import Callable, Coroutine
from typing import Any, TypeVar

from pydantic import BaseModel

from kabal_client import Api

from ..play.reading import api_of
from ..text.formatting import columns
from ..text.language import t
from ..text.output import emit, say
from ..text.tournament_rows import tournaments_rows

M = TypeVar("M", bound=BaseModel)


def show(
    server: str | None,
    fetch: Callable[[Api], Coroutine[Any, Any, M]],
    describe: Callable[[M], str],
    *,
    as_json: bool,
    name: str | None = None,
) -> None:
    """It reads as the player of that `name`, if they play on this device."""
    found = asyncio.run(fetch(api_of(server, name)))
    emit(found.model_dump(mode="json")) if as_json else say(describe(found))


def show_progress_of(server: str | None, player: str) -> None:
    from .stats import show_stats

    asyncio.run(show_stats(server, player, None, None, as_json=False))


def show_tournaments_of(server: str | None, player: str) -> None:
    if latest := asyncio.run(api_of(server, player).tournaments(player=player, limit=10)).tournaments:
        say("\n".join(["", t("Latest tournaments"), columns(tournaments_rows(latest))]))
