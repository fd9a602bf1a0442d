"""Gives each run what statistics need of its contest, so that they are counted from an index alone."""

from alembic import op

from kabal_server.store.migrations.columns import flag, index, optional

revision = "v022"
down_revision = "v021"

COPY_CONTESTS = """UPDATE runs SET contest_game = game, contest_kind = kind, contest_grade = coalesce(grade, ''),
    secret_deal = seed IS NOT NULL AND NOT EXISTS (SELECT 1 FROM contests daily WHERE daily.seed = contests.seed
        AND daily.day IS NOT NULL AND daily.closed_wall <= contests.created_wall AND contests.kind = 'practice')
    FROM contests WHERE contests.id = runs.contest_id"""


def upgrade() -> None:
    # No grade is '', so that it can be joined on.
    copied = "contest_game", "contest_kind", "contest_grade"
    for column in (*map(optional, copied), flag("secret_deal")):
        op.add_column("runs", column)
    op.execute(COPY_CONTESTS)
    counted = "outcome", "status", "secret_deal", "ms", "moves", "foundation", "rank", "score", "id"
    index("counted_runs", "runs", "player_id", *copied, *counted, where="outcome <> 'stopped'")
    index("rated_runs", "runs", "player_id", "contest_game", "id", "rating_after", where="rating_after IS NOT NULL")
