"""Lets a part of a tournament's log, or of its bracket, be read without the rest."""

import json
from collections.abc import Iterator
from typing import Any

from alembic import op
from sqlalchemy import BigInteger, Column, Integer, Table, Text, text

from kabal_server.store.migrations.columns import flag, index, key, optional, required

revision = "v024"
down_revision = "v023"

_NOT_FILED = "'notice', 'pause', 'resume', 'start_round', 'finished'"


def upgrade() -> None:
    owner = "tournaments.code"
    subjects = op.create_table(
        "tournament_subjects",
        # It begins with the tournament's code. Given that apart, PostgreSQL may go through all of its rows.
        key("subject"),
        key("number", Integer),
        required("tournament", refers_to=owner),
        optional("topic"),
    )
    index("subjects_by_tournament", "tournament_subjects", "tournament")
    index("tournament_starts", "tournament_log", "contest", where="contest IS NOT NULL")
    matches = op.create_table(
        "tournament_matches",
        key("tournament", refers_to=owner),
        key("round", Integer),
        key("slot", Integer),
        # JSON, from which the other columns are copied, to be searched by.
        required("pairing", Text),
        optional("one"),
        optional("other"),
        flag("waiting"),
        optional("held_until", BigInteger),
    )
    # Set for the start of a race.
    op.add_column("tournament_log", optional("round", Integer))
    # An arena player's line as JSON, as far as the duel that began with that entry of the log.
    op.add_column("tournament_members", optional("settled_line", Text))
    op.add_column("tournament_members", Column("settled", Integer, nullable=False, server_default="0"))
    for code in op.get_bind().scalars(text("SELECT code FROM tournaments")).all():
        _file_log(subjects, code)
        _move_bracket(matches, code)


def _file_log(subjects: Table, code: str) -> None:
    log = f"SELECT entry FROM tournament_log WHERE tournament = :code AND action NOT IN ({_NOT_FILED}) ORDER BY number"
    latest, starts = {}, []
    for entry in map(json.loads, op.get_bind().scalars(text(log), {"code": code})):
        key = {"tournament": code, "number": entry["number"]}
        for subject, topic in _filings(entry):
            latest[subject, topic or entry["number"]] = {**key, "subject": f"{code} {subject}", "topic": topic}
        if "contest" in entry:
            starts.append({**key, "round": entry["round"]})
    op.bulk_insert(subjects, list(latest.values()))
    if starts:
        numbering = "UPDATE tournament_log SET round = :round WHERE tournament = :tournament AND number = :number"
        op.get_bind().execute(text(numbering), starts)


def _filings(entry: dict[str, Any]) -> Iterator[tuple[str, str | None]]:
    action = entry["action"]
    if action in ("created", "set", "rules", "seeded", "finish"):
        yield "all", "set" if action == "created" else action
    elif action == "round_started":
        yield "rounds", str(entry["round"])
    elif action in ("duel_started", "walkover"):
        yield from ((player, None) for player in entry["players"])
    elif action in ("abort_round", "void_round", "replay_round", "replay_held"):
        yield from [(it, "void") for it in entry.get("contests", [])] or [("all", f"void {entry.get('round')}")]
    elif "run" in entry:
        yield entry["run"], "forfeit" if action == "forfeit_held" else "organiser" if "by" in entry else "server"
    if action == "replay_held":
        yield "replays", None
    if "run" in entry and "player" in entry:
        yield "news", entry["player"]


def _move_bracket(matches: Table, code: str) -> None:
    store = op.get_bind()
    progress = json.loads(store.scalar(text("SELECT progress FROM tournaments WHERE code = :code"), {"code": code}))
    if bracket := progress.pop("bracket", None):
        rows = [
            {"tournament": code, "round": it["round"], "slot": it["slot"], "pairing": json.dumps(it)}
            | {"one": it["players"][0], "other": it["players"][1], "held_until": it.get("held_until")}
            | {"waiting": all(it["players"]) and not (it["winner"] or it["live"])}
            for it in bracket
        ]
        op.bulk_insert(matches, rows)
        moved = json.dumps({**progress, "undecided": not bracket[-1]["winner"]})
        store.execute(text("UPDATE tournaments SET progress = :it WHERE code = :code"), {"it": moved, "code": code})
