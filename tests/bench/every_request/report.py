"""The lists by cost and by growth."""

import sqlite3
from contextlib import closing

from kabal_server.store.sqlite_file import DATABASE

COUNTED = "players runs entries tournaments tournament_members clubs club_members cases moderation_log notices"
WORK = {"sqlite": ("steps", 2000), "postgres": ("pages", 100)}
"""What each store's work is counted in, and the least that is told apart from nothing when growth is worked out."""
LEAST_STATEMENTS = 10
LEAST_CPU = 0.01
SMALL_AND_LARGE = f"{'small':>11}{'large':>11}"


def check_sizes(*folders):
    """A few rows, such as the large club's own, are not repeated."""
    with closing(sqlite3.connect(folders[0] / DATABASE)) as db:
        db.execute("ATTACH ? AS large", [str(folders[1] / DATABASE)])
        for table in COUNTED.split():
            small, large = (db.execute(f"SELECT count(*) FROM {it}.{table}").fetchone()[0] for it in ("main", "large"))
            print(f"{table:<40}{small:>11,}{large:>11,}")
            assert large > 8.5 * small > 0, f"The large server should have about ten times the {table}."


def _figures(cost):
    return cost.seconds * 1000, cost.cpu * 1000, cost.counts.statements.total(), cost.counts.work.total()


def show(store, small, large, top, statements):
    unit, least_work = WORK[store]

    def growth(name):
        """The most that a count grew, or the CPU time, which alone shows work in Python."""
        floors = LEAST_CPU * 1000, LEAST_STATEMENTS, least_work
        pairs = zip(_figures(small[name])[1:], _figures(large[name])[1:], floors, strict=True)
        return max(max(after, least) / max(before, least) for before, after, least in pairs)

    for title, key in (("cost", lambda name: large[name].seconds), ("growth", growth)):
        headings = "".join(f"{it:>22}" for it in ("ms", "CPU ms", "statements", unit))
        print(f"\n{f'On {store}, by {title}':<40}{headings}  growth\n{'':40}{SMALL_AND_LARGE * 4}")
        for name in sorted(small.keys() & large.keys(), key=key, reverse=True)[:top]:
            pairs = zip(_figures(small[name]), _figures(large[name]), (1, 1, 0, 0), strict=True)
            print(f"{name:<40}{''.join(f'{a:>11,.{n}f}{b:>11,.{n}f}' for a, b, n in pairs)}{growth(name):>8.1f}")
            counts = large[name].counts
            for sql, work in counts.work.most_common(statements):
                print(f"    {work:,} {unit} in {counts.statements[sql]:,} of: {' '.join(sql.split())[:400]}")
