"""What the commands of `kabal admin` share."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, TypeVar

import typer

from ..text.output import Fields, report
from ..text.parsing import read_duration
from .options import Json, server_settings, usage
from .shared_options import SharedOptions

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


@dataclass
class Operator(SharedOptions):
    data: Data = None
    database: Database = None
    as_json: Json = False

    def ask(self, work: Callable[["Admin"], Awaitable[T]]) -> T:
        from ..host.admin import with_admin

        return with_admin(server_settings(data=self.data, database=self.database), work)

    def report(self, fields: Fields, text: str) -> None:
        report(fields, text, as_json=self.as_json)
