"""The commands that read what a server publishes."""

from kabal_engine import GAMES

from ..options import GameOption, Json, Name, OptionalGame, Server
from ..output import columns, emit, say


def leaderboard(
    game: OptionalGame = None,
    game_option: GameOption = None,
    server: Server = None,
    name: Name = None,
    as_json: Json = False,
) -> None:
    """Show the fastest wins, for one game or for all."""
    import asyncio

    from kabal_client import Api

    from ..identity import chosen_server
    from ..words import board_rows

    chosen = game or game_option
    for each in [chosen] if chosen else GAMES.values():
        board = asyncio.run(Api(chosen_server(server)).leaderboard(each.id))
        if as_json:
            emit(board.model_dump(mode="json"))
        else:
            say(f"{each.title}: fastest wins\n{columns(board_rows(board)) if board.entries else 'Nobody yet.'}\n")
