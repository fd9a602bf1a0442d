"""Moves that no server has answered yet, and results already seen, kept on disk for the next command."""

from kabal_client.memory import Memory

from .user_files import UserFile


class Memories(UserFile):
    filename = "memories.json"

    players: dict[str, Memory] = {}  # noqa: RUF012 - Pydantic copies defaults
    """By id, which stays the same when a server changes its address."""


class DiskMemory:
    def __init__(self) -> None:
        Memories.load()  # A damaged file must stop us now, and not as a race begins.

    def load(self, player_id: str) -> Memory:
        return Memories.load().players.get(player_id, Memory())

    def save(self, player_id: str, memory: Memory) -> None:
        with Memories.edit() as kept:
            kept.players[player_id] = memory
