"""What moderators have closed, and to whom each house bot is lent."""

from alembic import op
from sqlalchemy import Text

from kabal_server.store.migrations.columns import flag, index, key, optional

revision = "v023"
down_revision = "v022"


def upgrade() -> None:
    # A tournament's code or a club's. A row is pending until a server has carried it out.
    op.create_table(
        "closures",
        key("code"),
        flag("closed"),
        optional("reason", Text),
        flag("pending"),
        flag("was_listed"),
        flag("was_open"),
    )
    index("pending_closures", "closures", "code", where="pending")
    op.add_column("club_members", optional("before_closing"))
    op.add_column("seats", optional("borrower"))
