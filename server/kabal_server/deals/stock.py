"""The pool is several stocks of deals, so that those who want one kind cannot use up another."""

from typing import NamedTuple

from kabal_engine.grade import Grade


class Stock(NamedTuple):
    game: str
    grade: Grade | None = None
    """Without one it holds deals as they come, of every grade."""
    aside: bool = False
    """Whether it is laid aside for tournaments."""
