"""What the commands of `kabal admin` share."""

from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, TypeVar

import typer

from ..text.parsing import read_duration
from .options import server_settings, usage

if TYPE_CHECKING:
    from kabal_server.ops.admin import Admin

T = TypeVar("T")
Data = Annotated[Path | None, typer.Option(metavar="DIR", help="The server's data folder, as given to kabal serve.")]
Database = Annotated[str | None, typer.Option(metavar="URL", help="A cluster's PostgreSQL, in place of --data.")]
Player = Annotated[str, typer.Argument(help="A name or an id.")]
Reason = Annotated[str | None, typer.Option(help="Kept in the log, and told to the player.")]
Duration = Annotated[
    int | None,
    typer.Option("--for", parser=usage(read_duration), metavar="TIME", help="How long it lasts: 30m, 12h, 7d or 4w."),
]


def with_store(data: Path | None, database: str | None, work: Callable[["Admin"], Awaitable[T]]) -> T:
    from ..host.admin import with_admin

    return with_admin(server_settings(data=data, database=database), work)
