"""The unfinished offline games."""

from pydantic import BaseModel, ConfigDict

from .user_files import UserFile


class SavedGame(BaseModel):
    model_config = ConfigDict(extra="allow")

    game: str
    deal: int
    moves: str = ""
    elapsed_ms: int = 0


class SavedGames(UserFile):
    filename = "games.json"

    games: list[SavedGame] = []  # noqa: RUF012 - Pydantic copies defaults
    """Unfinished games, the latest first."""
