"""Players, finishes and boards in words, for line mode and the full-screen client alike."""

from kabal_protocol.messages import Hint, Leaderboard, Result
from kabal_protocol.parts import Finish, Player

from .output import clock, counted

_ENDINGS = {"resigned": "resigned", "timeout": "ran out of time", "abandoned": "left"}


def labelled(who: Player | Finish) -> str:
    return f"{who.name} [bot]" if who.bot else who.name


def how_it_ended(finish: Finish) -> str:
    if finish.outcome == "won":
        return f"won in {clock(finish.ms, exact=True)} with {counted(finish.moves, 'move')}"
    return f"{_ENDINGS[finish.outcome]} with {counted(finish.foundation, 'card')} home"


def standings_rows(result: Result) -> list[list[str]]:
    heading = ["#", "Player", "Outcome", "Home", "Time", "Moves"]
    return [heading] + [
        [str(it.rank), labelled(it), it.outcome, str(it.foundation), clock(it.foundation_ms, exact=True), str(it.moves)]
        for it in result.standings
    ]


def board_rows(board: Leaderboard) -> list[list[str]]:
    rows = [[str(it.rank), it.name, clock(it.ms, exact=True), str(it.moves)] for it in board.entries]
    return [["#", "Player", "Time", "Moves"], *rows]


def hint_in_words(hint: Hint) -> str:
    if hint.moves:
        return f"Try {', then '.join(hint.moves[:3])}.{' That leads to a win.' * (hint.verdict == 'won')}"
    if hint.verdict == "unwinnable":
        return "This position cannot be won. Take some moves back."
    return "No good move was found. Try taking some back."
