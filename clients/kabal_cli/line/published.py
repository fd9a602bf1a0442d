"""Fetches something that a server publishes, and prints it as words or as JSON."""

import asyncio
from collections.abc import Callable, Coroutine
from typing import Any, TypeVar

from pydantic import BaseModel

from kabal_client import Api

from ..play.sign_in import chosen_server
from ..text.output import emit, say

M = TypeVar("M", bound=BaseModel)


def show(
    server: str | None, fetch: Callable[[Api], Coroutine[Any, Any, M]], describe: Callable[[M], str], *, as_json: bool
) -> None:
    found = asyncio.run(fetch(Api(chosen_server(server))))
    emit(found.model_dump(mode="json")) if as_json else say(describe(found))
