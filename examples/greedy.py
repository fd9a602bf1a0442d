"""A small bot for `kabal compare`. It makes the move that looks best, and never returns to a table."""

from kabal_engine import Move, Position, Table, legal_moves


def worth(table: Table) -> int:
    return 3 * table.home - 5 * sum(table.hidden) + table.free_cells + len(table.stock)


class Bot:
    def __init__(self) -> None:
        self.seen: set[Table] = set()

    def choose(self, position: Position) -> Move | None:
        self.seen.add(position.table)
        tables = {move: position.after(move).table for move in legal_moves(position)}
        fresh = [move for move, table in tables.items() if table not in self.seen]
        if not fresh or len(self.seen) > 300:
            return None
        return max(fresh, key=lambda move: worth(tables[move]))
