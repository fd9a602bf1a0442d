"""Fills a new database with made-up players and ended races."""

import random
import sqlite3
from contextlib import closing

from kabal_engine import Score
from kabal_server.core.ids import first_id_at
from kabal_server.store.migrations.versions.v022_run_counts import COPY_CONTESTS
from kabal_server.store.schema import migrate_sqlite
from kabal_server.store.sqlite_file import DATABASE

LONG_AGO = 1_600_000_000_000


def player_id(number):
    return first_id_at(LONG_AGO + number)


def store_history(folder, players, runs):
    folder.mkdir()
    migrate_sqlite(folder / DATABASE)
    chance = random.Random(1)

    def run(number):
        score = Score(chance.randrange(80, 160), 52, chance.randrange(60_000, 900_000))
        contest = first_id_at(LONG_AGO + number // 2)
        return (
            first_id_at(LONG_AGO + number),
            contest,
            player_id(number % players),
            score.foundation_ms,
            score.moves,
            score.order,
        )

    with closing(sqlite3.connect(folder / DATABASE)) as db, db:
        db.executemany(
            """INSERT INTO players (id, name, name_key, name_look, created_wall, heard_at, epoch)
            VALUES (?1, ?2, ?2, ?2, 0, 0, 0)""",
            ((player_id(number), f"old{number}") for number in range(players)),
        )
        db.executemany(
            """INSERT INTO contests (id, kind, game, deal, undo, limit_ms, grace_ms, created_wall, closed_wall)
            VALUES (?, 'race', 'eight-off', 1, 'free', 900000, 60000, 0, 0)""",
            ((first_id_at(LONG_AGO + number),) for number in range(runs // 2)),
        )
        db.executemany(
            """INSERT INTO runs (id, contest_id, player_id, epoch, created_wall, starts_at, limit_at, due_at,
                outcome, ms, moves, foundation, foundation_ms, score)
            VALUES (?1, ?2, ?3, 0, 0, 0, 0, 0, 'won', ?4, ?5, 52, ?4, ?6)""",
            map(run, range(runs)),
        )
        db.execute(COPY_CONTESTS)
    return folder / DATABASE
