"""The commands that need no server."""

import typer

from ..text.language import t
from .options import (
    DealNumbers,
    DealOption,
    GameArgument,
    Json,
    Plain,
    at_a_terminal,
    described,
    each_number,
    run_async,
)


@described(t("Play with no server. An unfinished game is kept, and resumed."))
def play(game: GameArgument, deal: DealOption = None, plain: Plain = False) -> None:
    from ..play.offline_game import OfflineGame

    if at_a_terminal() and not plain:
        from ..tui.launch import launch

        raise typer.Exit(launch(None, None, OfflineGame.open(game, deal)))
    from ..line.offline import play_offline_in_lines

    run_async(play_offline_in_lines(game, deal))


@described(t("Explain a game, with advice."))
def rules(game: GameArgument, as_json: Json = False) -> None:
    from ..line.reference import show_rules

    show_rules(game, as_json=as_json)


@described(t("Show numbered deals, with every card face up."))
def deal(game: GameArgument, numbers: DealNumbers, as_json: Json = False) -> None:
    from ..line.reference import show_deal

    for number in each_number(numbers):
        show_deal(game, number, as_json=as_json)
