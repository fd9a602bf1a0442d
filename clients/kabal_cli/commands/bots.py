"""The commands that let bots play."""

from typing import Annotated, Literal

import typer

from kabal_engine.game import EIGHT_OFF

from ..text.language import t
from ..text.parsing import read_deal_range
from .caller import Reader
from .options import GameArgument, GameOption, Json, OptionalGame, code_option, described, game_id, run_async, usage


@described(t("Let a bot race on any server."))
def bot(
    caller: Reader,
    game: OptionalGame = None,
    game_option: GameOption = None,
    level: Literal["easy", "medium", "hard"] = "medium",
    join: Annotated[str | None, code_option(t("Join a room, in place of the queue."))] = None,
    tournament: Annotated[str | None, code_option(t("Play a whole tournament."))] = None,
    vs_bot: Annotated[
        Literal["easy", "medium", "hard"] | None,
        typer.Option(metavar="[LEVEL]", help=t("Race a house bot for the ladder: easy, medium (the default) or hard.")),
    ] = None,
    races: Annotated[int | None, typer.Option(min=1, help=t("Stop after so many races."))] = None,
    speed: Annotated[float, typer.Option(min=0.01, help=t("How many times faster than its level's pace."))] = 1,
    name: Annotated[str | None, typer.Option(help=t("Default: one made from its level."))] = None,
) -> None:
    from ..line.bots import Bot

    if vs_bot and (join or tournament):
        raise typer.BadParameter(t("Give only one of --join, --tournament and --vs-bot."))
    if tournament and (join or races):
        raise typer.BadParameter(t("--join and --races do not go with --tournament."))
    chosen = game_id(game, game_option)
    player = Bot(level, speed, races, caller.server, name, caller.as_json)
    if tournament:
        run_async(player.play_tournament(tournament))
    else:
        run_async(player.climb_ladder(chosen, vs_bot) if vs_bot else player.race(chosen, join))


@described(t("Play your own bots against the house bots on the same deals, with no server."))
def compare(
    game: GameArgument,
    bots: Annotated[
        list[str],
        typer.Argument(metavar="BOT...", help=t("FILE.py, FILE.py:NAME, or a house bot: easy, medium or hard.")),
    ],
    deals: Annotated[int | None, typer.Option(min=1, max=1_000_000, help=t("How many to play. Default: 100."))] = None,
    seed: Annotated[int | None, typer.Option(min=0, help=t("Play the same deals as an earlier run."))] = None,
    numbered: Annotated[
        str | None, typer.Option(metavar="RANGE", help=t("Play numbered deals, such as 1-100."))
    ] = None,
    seconds: Annotated[float, typer.Option(min=0.001, max=86400, help=t("A bot's time for each deal."))] = 10,
    max_moves: Annotated[int, typer.Option(min=1, max=10_000, help=t("A bot's moves for each deal."))] = 5000,
    undo: Annotated[Literal["off", "no-peek", "free"], typer.Option(help=t("What a bot may take back."))] = "off",
    no_house: Annotated[bool, typer.Option("--no-house", help=t("Play only the bots that you name."))] = False,
    as_json: Json = False,
) -> None:
    import math
    import secrets

    from ..analysis.compare.entrants import line_up, read_entrant
    from ..analysis.compare.referee import Terms
    from ..analysis.compare.run import compare_bots, secret_deals

    if math.isnan(seconds):
        raise typer.BadParameter(t("--seconds must be a number."))
    entrants = line_up(game, [usage(read_entrant)(text) for text in bots], house=not no_house)
    terms = Terms(game, undo, seconds, max_moves)
    if numbered is None:
        # 53 bits, which every reader of JSON keeps exactly.
        count, seed = deals or 100, secrets.randbits(53) if seed is None else seed
        compare_bots(entrants, terms, secret_deals(seed, count), count, seed, as_json=as_json)
    elif deals is None and seed is None:
        numbers = usage(read_deal_range)(numbered)
        compare_bots(entrants, terms, numbers, len(numbers), None, as_json=as_json)
    else:
        raise typer.BadParameter(t("--numbered names the deals itself, so it does not go with --deals or --seed."))


@described(t("Watch bots race on a throwaway server."))
def demo(
    game: GameOption = None,
    tournament: Annotated[bool, typer.Option("--tournament", help=t("Play a small cup, and audit it."))] = False,
    as_json: Json = False,
) -> None:
    from ..line.bots import run_demo
    from ..line.demo_cup import run_demo_cup

    if tournament:
        raise typer.Exit(0 if run_async(run_demo_cup((game or EIGHT_OFF).id, as_json=as_json)) else 1)
    run_async(run_demo((game or EIGHT_OFF).id, as_json=as_json))
