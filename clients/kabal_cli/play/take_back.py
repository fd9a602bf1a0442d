"""Tells the player's own moves from automatic ones. It reads only the position, so a restart changes nothing."""

from kabal_engine import RESTART, UNDO, Move, Position, safe_move


def undos_needed(position: Position) -> int:
    """How many undos take back the player's last move with the automatic ones after it. 1 if the rules forbid that."""
    count = 1
    while position.allows(UNDO):
        before = position.after(UNDO)
        automatic = safe_move(before)
        if not automatic or before.after(automatic).table.foundations != position.table.foundations:
            return count
        position, count = before, count + 1
    return 1


def just_took_back(position: Position, last_move: Move | None) -> bool:
    """After a take-back autoplay waits, or it would undo the undoing."""
    free = position._replace(undo="free")
    return last_move in (UNDO, RESTART) or (free.allows(UNDO) and free.after(UNDO).table.home > position.table.home)
