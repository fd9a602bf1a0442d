"""Evidence about deals, kept on disk: a daily's seed is revealed long after the command has exited."""

from kabal_client.fairness import Evidence, MemoryLocker

from .user_files import UserFile, filed_under


class Commitments(UserFile):
    filename = "commitments.json"

    servers: dict[str, dict[str, Evidence]] = {}  # noqa: RUF012 - Pydantic copies defaults


class DiskLocker:
    def __init__(self, server: str) -> None:
        self._server = filed_under(server)
        Commitments.load()  # A damaged file must stop us now, and not as a race begins.

    def add(self, contest: str, evidence: Evidence) -> None:
        with Commitments.edit() as kept:
            MemoryLocker(kept.servers.setdefault(self._server, {})).add(contest, evidence)

    def take(self, contest: str) -> Evidence | None:
        with Commitments.edit() as kept:
            return kept.servers.get(self._server, {}).pop(contest, None)
