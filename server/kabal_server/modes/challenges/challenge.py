"""The challenge as a kind of contest."""

from typing import Final

from kabal_engine import Refusal
from kabal_server.contests.contest import Contest
from kabal_server.contests.kind import Kind
from kabal_server.contests.repo import entries_in
from kabal_server.core.transaction import Transaction

OPEN_MS: Final = 48 * 3_600_000
MOST_PLAYERS: Final = 64


class Challenge(Kind):
    name = shown_as = "challenge"
    shares_progress = shares_code = has_ghosts = True

    async def admit(self, tx: Transaction, contest: Contest, player_id: str) -> None:
        entries = await entries_in(tx.db, contest.id)
        if any(entry.player_id == player_id for entry in entries):
            raise Refusal.of("already_played.challenge")
        if not contest.takes_players(tx.wall):
            raise Refusal.of("entry_closed.old_challenge")
        if len(entries) >= MOST_PLAYERS:
            raise Refusal.of("entry_closed.full_challenge", most=MOST_PLAYERS)


CHALLENGE: Final = Challenge()
