"""Whoever runs a command: which server they mean, who they are there, and how they want the answer."""

from collections.abc import Awaitable, Callable, Coroutine
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import typer

from kabal_engine import Game

from ..storage.exports import STANDARD_OUTPUT
from ..text.output import Fields, report
from .options import Json, Name, Plain, Server, at_a_terminal, run_async
from .shared_options import SharedOptions

if TYPE_CHECKING:
    from pydantic import BaseModel

    from kabal_client import Api, Client
    from kabal_protocol.parts import Control

    from ..play.intent import Intent, JoinTournament

T = TypeVar("T")
M = TypeVar("M", bound="BaseModel")


@dataclass
class Caller(SharedOptions):
    server: Server = None
    name: Name = None
    as_json: Json = False

    @property
    def url(self) -> str:
        from ..play.sign_in import chosen_server

        return chosen_server(self.server)

    def who(self, player: str | None = None) -> str:
        """That player, or else the caller."""
        from ..play.sign_in import required_name

        return required_name(self.server, player or self.name)

    def ask(self, work: Callable[["Client"], Awaitable[T]], *, control: "Control" = "none", create: bool = False) -> T:
        from ..play.account import with_account

        return with_account(self.server, self.name, work, control=control, create=create)

    def read(self, fetch: Callable[["Api"], Coroutine[Any, Any, T]], name: str | None = None) -> T:
        """Over HTTP, as the player of that `name` if they play on this device."""
        from ..play.reading import api_of

        return run_async(fetch(api_of(self.server, name)))

    def show(
        self, fetch: Callable[["Api"], Coroutine[Any, Any, M]], describe: Callable[[M], str], name: str | None = None
    ) -> None:
        found = self.read(fetch, name)
        self.report(found.model_dump(mode="json"), describe(found))

    def report(self, fields: Fields, text: str) -> None:
        report(fields, text, as_json=self.as_json)

    def report_saved(self, path: Path, text: str, **fields: object) -> None:
        """On standard output, the file must be all that there is."""
        if path != STANDARD_OUTPUT:
            self.report({"file": str(path), **fields}, text)


class Reader(Caller):
    """For a command that is the same whoever runs it."""

    def __init__(self, server: Server = None, as_json: Json = False) -> None:
        super().__init__(server, None, as_json)


@dataclass
class Player(Caller):
    plain: Plain = False

    @property
    def full_screen(self) -> bool:
        return at_a_terminal() and not (self.plain or self.as_json)

    def play(self, intent: "Intent | JoinTournament", named: Game | None = None) -> None:
        if self.full_screen:
            from ..tui.launch import launch

            raise typer.Exit(launch(self.server, self.name, intent))
        from ..line.contest import play_in_lines

        run_async(play_in_lines(intent, self.server, self.name, game_named=bool(named), as_json=self.as_json))
