"""Every way in which kabal says no: a stable code, and a sentence that a player can act on."""

from typing import Any, Self

from .wording import Sentence


class Refusal(Exception):
    """The root of the family. Whatever was refused has changed nothing."""

    key: str | None
    """Its entry in the catalogue of sentences, or None if it was made from a ready sentence."""
    params: dict[str, Any]
    """The JSON values that were filled into that entry."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(code, message)
        self.code = code
        self.message = message
        self.key = None
        self.params = {}

    @classmethod
    def of(cls, key: str, /, **params: Any) -> Self:
        """The refusal that has this key in the catalogue of sentences. A subclass's `__init__` is not run."""
        sentence = Sentence.of(key, **params)
        code, message = key.partition(".")[0], str(sentence)
        refusal = cls.__new__(cls, code, message)
        refusal.code, refusal.message, refusal.key, refusal.params = code, message, key, dict(sentence.params)
        return refusal

    @property
    def nested(self) -> dict[str, Any]:
        """This refusal as a parameter of another, with what a translation needs of it."""
        return {"key": self.key, "params": self.params, "message": self.message}

    def __str__(self) -> str:
        return self.message

    def __reduce__(self) -> tuple[Any, ...]:
        # By default the class would be called with `args`, which the subclasses' constructors do not take.
        return _unpickled, (type(self), self.args), vars(self)


def _unpickled(cls: type[Refusal], args: tuple[Any, ...]) -> Refusal:
    return cls.__new__(cls, *args)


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


class BadGame(Refusal):
    """A description of a game that could not be dealt or played."""

    def __init__(self, message: str) -> None:
        super().__init__("bad_game", message)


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
