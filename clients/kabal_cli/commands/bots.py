"""The commands that let bots play."""

from typing import Annotated, Literal

import typer

from kabal_engine.game import EIGHT_OFF

from .options import GameOption, Json, OptionalGame, Server, code_and_server, game_id


def bot(
    game: OptionalGame = None,
    game_option: GameOption = None,
    level: Literal["easy", "medium", "hard"] = "medium",
    join: Annotated[str | None, typer.Option(metavar="CODE", help="Join a room, in place of the queue.")] = None,
    races: Annotated[int | None, typer.Option(min=1, help="Stop after so many quick matches.")] = None,
    speed: Annotated[float, typer.Option(min=0.01, help="How many times faster than its level's pace.")] = 1,
    server: Server = None,
    name: Annotated[str | None, typer.Option(help="Default: one made from its level.")] = None,
    as_json: Json = False,
) -> None:
    """Let a bot race on any server."""
    import asyncio

    from ..line.bots import run_bot

    join, server = code_and_server(join, server)
    asyncio.run(run_bot(game_id(game, game_option), level, join, races, speed, server, name, as_json=as_json))


def demo(game: GameOption = None, as_json: Json = False) -> None:
    """Watch bots race on a throwaway server."""
    import asyncio

    from ..line.bots import run_demo

    asyncio.run(run_demo((game or EIGHT_OFF).id, as_json=as_json))
