"""The commands that read what a server publishes. None of them disturbs a game in another terminal."""

from functools import partial
from typing import Annotated, Literal

import typer

from kabal_engine import GAMES

from ..text.language import t
from ..text.parsing import read_month
from .options import DateOption, GameOption, Json, Name, OptionalGame, Server, code_and_server, described, usage

Who = Annotated[str | None, typer.Argument(help=t("A name. Default: you."))]
Page = Annotated[str | None, typer.Option(metavar="PLACE", help=t("As another page gave it."))]
Limit = Annotated[int, typer.Option(min=1, max=1000, help=t("Lines in the page."))]


@described(t("Show a leaderboard, for one game or for all. Default: the fastest wins."))
def leaderboard(
    game: OptionalGame = None,
    game_option: GameOption = None,
    board: Literal["fastest", "week", "daily", "rating", "streak"] | None = None,
    date: DateOption = None,
    me: Annotated[bool, typer.Option("--me", help=t("The page around you."))] = False,
    around: Annotated[str | None, typer.Option(metavar="NAME", help=t("The page around a player."))] = None,
    after: Page = None,
    before: Page = None,
    limit: Limit = 20,
    server: Server = None,
    name: Name = None,
    as_json: Json = False,
) -> None:
    from kabal_client import Api

    from ..line.published import show
    from ..play.sign_in import required_name
    from ..text.listings import describe_board

    chosen, kind = game or game_option, board or ("daily" if date else "fastest")
    around = required_name(server, name) if me else around
    for each in [chosen] if chosen else GAMES.values():
        page = partial(
            Api.leaderboard, game=each.id, board=kind, date=date, around=around, after=after, before=before, limit=limit
        )
        show(server, page, describe_board, as_json=as_json)


@described(t("Show the bots' ladder, for one game or for all."))
def ladder(
    game: OptionalGame = None,
    game_option: GameOption = None,
    after: Page = None,
    limit: Limit = 20,
    server: Server = None,
    as_json: Json = False,
) -> None:
    from kabal_client import Api

    from ..line.published import show
    from ..text.listings import describe_ladder

    chosen = game or game_option
    for each in [chosen] if chosen else GAMES.values():
        page = partial(Api.leaderboard, game=each.id, board="rating", bots=True, after=after, limit=limit)
        show(server, page, describe_ladder, as_json=as_json)


@described(t("Show who is online and waiting, and what is open to join or watch."))
def lobby(server: Server = None, as_json: Json = False) -> None:
    from ..line.published import show
    from ..text.lobby import describe_lobby

    show(server, lambda api: api.lobby(), describe_lobby, as_json=as_json)


@described(t("Show a player's win rates, personal bests, rating graph and calendar of dailies."))
def stats(
    player: Who = None,
    game: GameOption = None,
    month: Annotated[
        str | None,
        typer.Option(parser=usage(read_month), metavar="YYYY-MM", help=t("Of the calendar. Default: this month.")),
    ] = None,
    server: Server = None,
    name: Name = None,
    as_json: Json = False,
) -> None:
    import asyncio

    from ..line.stats import show_stats
    from ..play.sign_in import required_name

    who = required_name(server, player or name)
    asyncio.run(show_stats(server, who, game.id if game else None, month, as_json=as_json))


@described(t("Show a player's ratings, wins, losses, streaks and tournaments."))
def profile(
    player: Who = None,
    versus: Annotated[str | None, typer.Option("--vs", metavar="NAME", help=t("Their record against a rival."))] = None,
    server: Server = None,
    name: Name = None,
    as_json: Json = False,
) -> None:
    from ..line.published import show, show_progress_of, show_tournaments_of
    from ..play.sign_in import required_name
    from ..text.listings import describe_profile, describe_versus

    who = required_name(server, player or name)
    if versus:
        show(server, lambda api: api.versus(who, versus), describe_versus, as_json=as_json, name=name or who)
    else:
        show(server, lambda api: api.profile(who), describe_profile, as_json=as_json)
        if not as_json:
            show_progress_of(server, who)
            show_tournaments_of(server, who)


@described(t("List a player's runs, newest first."))
def history(
    player: Who = None,
    after: Page = None,
    before: Page = None,
    limit: Limit = 20,
    server: Server = None,
    name: Name = None,
    as_json: Json = False,
) -> None:
    from ..line.published import show
    from ..play.sign_in import required_name
    from ..text.listings import describe_history

    who = required_name(server, player or name)
    show(
        server,
        lambda api: api.history(who, after=after, before=before, limit=limit),
        describe_history,
        as_json=as_json,
        name=name or who,
    )


@described(t("List the public races, or follow a room or a challenge until it closes."))
def watch(
    code: Annotated[str | None, typer.Argument(help=t("A room's or challenge's code."))] = None,
    follow: Annotated[
        bool | None,
        typer.Option(
            "--follow/--once", help=t("Stay for a room's later races. That is the default, except with --json.")
        ),
    ] = None,
    server: Server = None,
    as_json: Json = False,
) -> None:
    import asyncio

    from ..line.published import show
    from ..line.watch import watch_in_lines
    from ..text.listings import describe_races

    code, server = code_and_server(code, server)
    if code:
        return asyncio.run(
            watch_in_lines(server, code, follow=not as_json if follow is None else follow, as_json=as_json)
        )
    return show(server, lambda api: api.races(), describe_races, as_json=as_json)
