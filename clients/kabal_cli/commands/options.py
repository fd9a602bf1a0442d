"""The arguments and options that several commands share."""

import os
import sys
from collections.abc import Callable, Coroutine, Iterator
from typing import TYPE_CHECKING, Annotated, Any, TypeVar

import typer

from kabal_engine import GAMES, Game, Refusal, find_game
from kabal_engine.deal import read_number
from kabal_engine.game import EASTHAVEN

from ..text.language import t
from ..text.parsing import read_date, read_deal_range
from ..text.server_words import refusal_text

if TYPE_CHECKING:
    from kabal_server.core.settings import ServerSettings

T = TypeVar("T")
F = TypeVar("F", bound=Callable[..., object])


def usage(parse: Callable[[str], T]) -> Callable[[str], T]:
    """Make a refusal of what was typed a usage error."""

    def parser(text: str) -> T:
        try:
            return parse(text)
        except Refusal as refusal:
            raise typer.BadParameter(f"{refusal_text(refusal)} [{refusal.code}]") from None

    parser.__name__ = "text"
    return parser


def pasted(context: typer.Context, typed: str | None) -> str | None:
    """The code or id in what was pasted. A link also chooses the server, unless the user has named one."""
    if typed is None:
        return None
    from kabal_protocol.codes import bare_code, server_in

    if not typed:
        raise typer.BadParameter(t("Give its code."))
    context.default_map = {"server": server_in(typed)}
    return bare_code(typed) or typed


def code_argument(summary: str) -> Any:
    return typer.Argument(callback=pasted, help=summary)


def code_option(summary: str) -> Any:
    return typer.Option(callback=pasted, metavar="CODE", help=summary)


def run_async(work: Coroutine[Any, Any, T]) -> T:
    import asyncio

    return asyncio.run(work)


def _game_ids(incomplete: str) -> list[str]:
    return [game for game in GAMES if game.startswith(incomplete)]


def each_number(texts: list[str]) -> Iterator[int]:
    ranges = [usage(read_deal_range)(text) for text in texts]
    return (number for numbers in ranges for number in numbers)


def count_numbers(texts: list[str]) -> int:
    return sum(len(usage(read_deal_range)(text)) for text in texts)


def server_settings(**flags: object) -> "ServerSettings":
    from ..host.server import read_settings

    try:
        return read_settings(**flags)
    except Refusal as refusal:
        raise typer.BadParameter(refusal_text(refusal)) from None


def at_a_terminal() -> bool:
    return sys.stdin.isatty() and sys.stdout.isatty() and os.environ.get("TERM") != "dumb"


def described(text: str) -> Callable[[F], F]:
    """Give a command its help. Typer would take the docstring, which cannot be translated."""

    def describe(command: F) -> F:
        command.__doc__ = text
        return command

    return describe


def out_option(summary: str, *other_names: str) -> Any:
    piped = t("Give - for standard output.")
    return typer.Option("--out", "-o", *other_names, metavar="FILE", help=f"{summary} {piped}")


def game_id(argument: Game | None, option: Game | None) -> str:
    """A game may be named either way."""
    return (argument or option or EASTHAVEN).id


_GAME_HELP = t("One of {games}.", games=", ".join(GAMES))
_game_argument = typer.Argument(parser=usage(find_game), metavar="GAME", help=_GAME_HELP, autocompletion=_game_ids)
GameArgument = Annotated[Game, _game_argument]
OptionalGame = Annotated[Game | None, _game_argument]
GameOption = Annotated[
    Game | None,
    typer.Option("--game", parser=usage(find_game), metavar="GAME", help=_GAME_HELP, autocompletion=_game_ids),
]
DealNumbers = Annotated[list[str], typer.Argument(metavar="N...", help=t("Deal numbers, or ranges such as 1-100."))]
DealOption = Annotated[
    int | None, typer.Option("--deal", parser=usage(read_number), metavar="N", help=t("A numbered deal."))
]
DateOption = Annotated[
    str | None, typer.Option("--date", parser=usage(read_date), metavar="YYYY-MM-DD", help=t("In UTC."))
]
Json = Annotated[bool, typer.Option("--json", help=t("Print one JSON object a line, and nothing else."))]
Yes = Annotated[bool, typer.Option("--yes", "-y", help=t("Do not ask first."))]
Plain = Annotated[bool, typer.Option("--plain", help=t("Line mode, for scripts and screen readers."))]
Server = Annotated[
    str | None,
    typer.Option("--server", envvar="KABAL_SERVER", metavar="URL", help=t("Default: http://127.0.0.1:8765.")),
]
Name = Annotated[
    str | None,
    typer.Option("--name", envvar="KABAL_NAME", help=t("Who to play as. Default: who you last were on that server.")),
]
