"""The options that set a tournament's terms."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated, Any, Final, Literal

import typer

from kabal_engine import Undo, find_game

from ..text.language import t
from ..text.parsing import read_deal_list, read_start
from .options import usage
from .shared_options import SharedOptions

Format = Literal["series", "knockout", "cup", "arena"]
_MILLISECONDS: Final = {"duration": 60_000, "limit": 60_000, "break_": 1000, "grace": 1000}
_READERS: Final[dict[str, Callable[[Any], object]]] = {
    "games": lambda names: [find_game(it).id for it in names],
    "deals": read_deal_list,
    "starts": read_start,
}


@dataclass
class Terms(SharedOptions):
    """Those that a weekly tournament has too."""

    games: Annotated[
        list[str] | None,
        typer.Option("--game", metavar="GAME", help=t("Give it more than once to take the games in turn.")),
    ] = None
    rounds: Annotated[int | None, typer.Option(min=1, max=50, help=t("In a series or a cup. At first 3."))] = None
    drop: Annotated[
        int | None, typer.Option(min=0, max=49, help=t("Leave out so many of each player's worst rounds."))
    ] = None
    grade: Annotated[
        Literal["easy", "medium", "hard", "any"] | None, typer.Option(help=t("How hard the deals are. At first any."))
    ] = None
    best_of: Annotated[int | None, typer.Option(min=1, max=15, help=t("Duels in a knockout's match. At first 1."))] = (
        None
    )
    qualifiers: Annotated[int | None, typer.Option(min=2, max=512, help=t("How many go on in a cup. At first 4."))] = (
        None
    )
    duration: Annotated[
        float | None, typer.Option(min=0.1, max=720, metavar="MINUTES", help=t("Of an arena. At first 30."))
    ] = None
    break_: Annotated[
        float | None,
        typer.Option(
            "--break", min=0, max=86400, metavar="SECONDS", help=t("Start each round by itself after this break.")
        ),
    ] = None
    timed: Annotated[bool | None, typer.Option("--timed/--by-hand", help=t("How each round of a series starts."))] = (
        None
    )
    undo: Annotated[Undo | None, typer.Option(help=t("At first free."))] = None
    limit: Annotated[
        float | None, typer.Option(min=0.1, max=120, metavar="MINUTES", help=t("For a deal. At first 15."))
    ] = None
    grace: Annotated[
        float | None, typer.Option(min=0, max=7200, metavar="SECONDS", help=t("Time after the first win. At first 60."))
    ] = None
    door: Annotated[
        Literal["open", "approval", "locked"] | None, typer.Option(help=t("Who gets in. At first open."))
    ] = None
    listed: Annotated[
        bool | None, typer.Option("--listed/--unlisted", help=t("Whether anyone can find it and join."))
    ] = None
    bots: Annotated[bool | None, typer.Option("--bots/--no-bots", help=t("Whether bots may join."))] = None

    def choices(self) -> dict[str, Any]:
        """Those that were given, as the protocol names them."""
        given = {name: value for name, value in vars(self).items() if value not in (None, [])}
        for name in given.keys() & _MILLISECONDS:
            given[f"{name.rstrip('_')}_ms"] = round(given.pop(name) * _MILLISECONDS[name])
        return given | {name: usage(read)(given[name]) for name, read in _READERS.items() if name in given}


@dataclass
class TournamentTerms(Terms):
    deals: Annotated[
        str | None, typer.Option(metavar="N,N...|secret", help=t("Numbered deals for the first rounds."))
    ] = None
    starts: Annotated[
        str | None,
        typer.Option(metavar="WHEN", help=t("19:30, 7pm, '2030-03-14 19:30', +10 for in ten minutes, or manual.")),
    ] = None
    show_join_code: Annotated[
        bool | None,
        typer.Option("--show-join-code/--hide-join-code", help=t("Whether the audience sees the join code.")),
    ] = None
