"""Jobs move to DBOS. Any command may run this, so they are only set aside here, for the fleet to take."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    has_jobs = op.get_bind().scalar(sa.text("SELECT count(*) FROM jobs"))
    for table in ("jobs", "deliveries", "delivered_files"):
        if has_jobs:
            op.rename_table(table, f"old_{table}")
        else:
            op.drop_table(table)
