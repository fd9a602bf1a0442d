"""The commands that read what a server publishes. None of them disturbs a game in another terminal."""

from functools import partial
from typing import Annotated, Literal

import typer

from kabal_engine import GAMES

from ..text.language import t
from ..text.parsing import read_month
from .caller import Caller, Reader
from .options import DateOption, GameOption, OptionalGame, code_argument, described, usage

Who = Annotated[str | None, typer.Argument(help=t("A name. Default: you."))]
Page = Annotated[str | None, typer.Option(metavar="PLACE", help=t("As another page gave it."))]
Limit = Annotated[int, typer.Option(min=1, max=1000, help=t("Lines in the page."))]


@described(t("Show a leaderboard, for one game or for all. Default: the fastest wins."))
def leaderboard(
    caller: Caller,
    game: OptionalGame = None,
    game_option: GameOption = None,
    board: Literal["fastest", "week", "daily", "rating", "streak"] | None = None,
    date: DateOption = None,
    me: Annotated[bool, typer.Option("--me", help=t("The page around you."))] = False,
    around: Annotated[str | None, typer.Option(metavar="NAME", help=t("The page around a player."))] = None,
    after: Page = None,
    before: Page = None,
    limit: Limit = 20,
) -> None:
    from kabal_client import Api

    from ..text.listings import describe_board

    chosen, kind = game or game_option, board or ("daily" if date else "fastest")
    around = caller.who() if me else around
    for each in [chosen] if chosen else GAMES.values():
        page = partial(
            Api.leaderboard, game=each.id, board=kind, date=date, around=around, after=after, before=before, limit=limit
        )
        caller.show(page, describe_board)


@described(t("Show the bots' ladder, for one game or for all."))
def ladder(
    caller: Reader, game: OptionalGame = None, game_option: GameOption = None, after: Page = None, limit: Limit = 20
) -> None:
    from kabal_client import Api

    from ..text.listings import describe_ladder

    chosen = game or game_option
    for each in [chosen] if chosen else GAMES.values():
        page = partial(Api.leaderboard, game=each.id, board="rating", bots=True, after=after, limit=limit)
        caller.show(page, describe_ladder)


@described(t("Show who is online and waiting, and what is open to join or watch."))
def lobby(caller: Reader) -> None:
    from ..text.lobby import describe_lobby

    caller.show(lambda api: api.lobby(), describe_lobby)


@described(t("Show a player's win rates, personal bests, rating graph and calendar of dailies."))
def stats(
    caller: Caller,
    player: Who = None,
    game: GameOption = None,
    month: Annotated[
        str | None,
        typer.Option(parser=usage(read_month), metavar="YYYY-MM", help=t("Of the calendar. Default: this month.")),
    ] = None,
) -> None:
    from ..line.stats import show_stats

    who = caller.who(player)
    caller.read(lambda api: show_stats(api, who, game.id if game else None, month, as_json=caller.as_json), who)


@described(t("Show a player's ratings, wins, losses, streaks and tournaments."))
def profile(
    caller: Caller,
    player: Who = None,
    versus: Annotated[str | None, typer.Option("--vs", metavar="NAME", help=t("Their record against a rival."))] = None,
) -> None:
    from ..line.stats import show_progress
    from ..text.listings import describe_profile, describe_versus

    who = caller.who(player)
    if versus:
        caller.show(lambda api: api.versus(who, versus), describe_versus, name=caller.name or who)
    else:
        caller.show(lambda api: api.profile(who), describe_profile)
        if not caller.as_json:
            caller.read(lambda api: show_progress(api, who), who)


@described(t("List a player's runs, newest first."))
def history(caller: Caller, player: Who = None, after: Page = None, before: Page = None, limit: Limit = 20) -> None:
    from ..text.listings import describe_history

    who = caller.who(player)
    caller.show(
        lambda api: api.history(who, after=after, before=before, limit=limit), describe_history, name=caller.name or who
    )


@described(t("List the public races, or follow a room or a challenge until it closes."))
def watch(
    caller: Reader,
    code: Annotated[str | None, code_argument(t("A room's or challenge's code."))] = None,
    follow: Annotated[
        bool | None,
        typer.Option(
            "--follow/--once", help=t("Stay for a room's later races. That is the default, except with --json.")
        ),
    ] = None,
) -> None:
    from ..line.watch import watch_in_lines
    from ..text.listings import describe_races

    if code:
        stay = not caller.as_json if follow is None else follow
        caller.read(lambda api: watch_in_lines(api, code, follow=stay, as_json=caller.as_json))
    else:
        caller.show(lambda api: api.races(), describe_races)
