"""Every way in which kabal says no: a stable code, and a sentence that a player can act on."""


class Refusal(Exception):
    """The root of the family. Whatever was refused has changed nothing."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(code, message)
        self.code = code
        self.message = message

    def __str__(self) -> str:
        return self.message


class MalformedMove(Refusal):
    """The text is not a move at all."""

    def __init__(self, message: str) -> None:
        super().__init__("malformed_move", message)


class IllegalMove(Refusal):
    """A well-formed move that the rules forbid on this table."""

    def __init__(self, message: str) -> None:
        super().__init__("illegal_move", message)


class UnknownGame(Refusal):
    """No game has that name."""

    def __init__(self, message: str) -> None:
        super().__init__("unknown_game", message)


class BadDeal(Refusal):
    """Neither a deal number nor a seed."""

    def __init__(self, message: str) -> None:
        super().__init__("bad_deal", message)


class BadFile(Refusal):
    """A game record or a replay that cannot be read."""

    def __init__(self, message: str) -> None:
        super().__init__("bad_file", message)


def quoted(text: str, limit: int = 40) -> str:
    """A user's text made safe to repeat in a sentence: short, and with no control characters."""
    return repr(text if len(text) <= limit else text[:limit] + "…")
