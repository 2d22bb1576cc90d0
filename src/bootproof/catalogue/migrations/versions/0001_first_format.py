"""The first format."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    _games()
    _references()
    _achievements()
    _recognition()
    _repairs()
    _server()
    _jobs()
    _imports()


def _games() -> None:
    bytewise = sa.Text().with_variant(sa.Text(collation="C"), "postgresql")
    op.create_table(
        "entries",
        sa.Column("path", sa.LargeBinary, primary_key=True),
        sa.Column("stamp", sa.Text, nullable=False),
        sa.Column("parts", sa.Text, nullable=False),
        sa.Column("read_with", sa.Text, nullable=False),
        sa.Column("seen_at", sa.Float, nullable=False),
        sa.Column("landmarks", sa.Text, nullable=False),
    )
    op.create_table(
        "games",
        sa.Column("number", sa.Integer, primary_key=True),
        sa.Column("id", sa.Text, nullable=False, unique=True),
        sa.Column("entry", sa.LargeBinary, nullable=False, index=True),
        sa.Column("path", sa.LargeBinary, nullable=False, index=True),
        sa.Column("content_key", sa.Text, index=True),
        sa.Column("file_key", sa.Text, nullable=False),
        sa.Column("present", sa.Boolean, nullable=False),
        sa.Column("listed", sa.Boolean, nullable=False),
        sa.Column("described_with", sa.Text, nullable=False),
        sa.Column("system", bytewise),
        sa.Column("title", bytewise, nullable=False),
        sa.Column("search", sa.Text, nullable=False),
        sa.Column("release", sa.Text),
        sa.Column("status", sa.Text, nullable=False),
        sa.Column("verdict", sa.Text),
        sa.Column("codes", sa.Text, nullable=False),
        sa.Column("game", sa.Text, nullable=False),
    )
    op.create_index("ix_games_order", "games", ["system", "title", "number"])
    op.create_index("ix_games_file_key", "games", ["file_key"], postgresql_using="hash")
    op.create_index("ix_games_release", "games", ["release"], postgresql_using="hash")
    op.create_index("ix_games_verdict", "games", ["system", "verdict"])
    filtered = ["verdict", "status", "codes", "present", "listed"]
    op.create_index("ix_games_totals", "games", ["system", *filtered])
    if op.get_bind().dialect.name == "sqlite":
        op.create_index("ix_games_wall", "games", ["system", "title", "number", *filtered, "search"])
    op.create_table(
        "boots",
        sa.Column("number", sa.Integer, primary_key=True),
        sa.Column("game_id", sa.Text, nullable=False, index=True),
        sa.Column("conditions", sa.Text, index=True),
        sa.Column("result", sa.Text, nullable=False),
    )
    op.create_table(
        "counters",
        sa.Column("name", sa.Text, primary_key=True),
        sa.Column("value", sa.Integer, nullable=False),
    )


def _references() -> None:
    op.create_table(
        "reference_lists",
        sa.Column("number", sa.Integer, primary_key=True),
        sa.Column("name_key", sa.BigInteger, nullable=False),
        sa.Column("value", sa.Text, nullable=False),
    )
    op.create_table(
        "releases",
        sa.Column("number", sa.Integer, primary_key=True),
        sa.Column("list", sa.Integer, nullable=False, index=True),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("title_key", sa.BigInteger, nullable=False, index=True),
        sa.Column("family_key", sa.BigInteger, nullable=False, index=True),
        sa.Column("handle", sa.Text),
        sa.Column("parent", sa.Text),
        sa.Column("serials", sa.Text),
        sa.Column("regions", sa.Text),
        sa.Column("languages", sa.Text),
        sa.Column("section", sa.Text),
        sa.Column("firmware", sa.Boolean, nullable=False),
    )
    has_handle = sa.text("handle IS NOT NULL")
    op.create_index(
        "ix_releases_handle",
        "releases",
        ["list", "handle"],
        sqlite_where=has_handle,
        postgresql_where=has_handle,
    )
    op.create_table(
        "dumps",
        sa.Column("release", sa.Integer, primary_key=True),
        sa.Column("position", sa.Integer, primary_key=True),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("size", sa.BigInteger),
        sa.Column("crc32", sa.Integer, index=True),
        sa.Column("hash_key", sa.Integer, index=True),
        sa.Column("md5", sa.LargeBinary),
        sa.Column("sha1", sa.LargeBinary),
        sa.Column("bad", sa.Boolean, nullable=False),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "serials",
        sa.Column("serial", sa.Text, primary_key=True),
        sa.Column("release", sa.Integer, primary_key=True),
        sqlite_with_rowid=False,
    )


def _achievements() -> None:
    op.create_table(
        "achievement_lists",
        sa.Column("console", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("stored_at", sa.Float, nullable=False),
    )
    op.create_table(
        "achievement_sets",
        sa.Column("id", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("console", sa.Integer, nullable=False, index=True),
        sa.Column("title", sa.Text, nullable=False),
        sa.Column("modified", sa.Text, nullable=False),
    )
    op.create_table(
        "achievement_titles",
        sa.Column("key", sa.Text, primary_key=True),
        sa.Column("set_id", sa.Integer, primary_key=True, index=True),
    )
    op.create_table(
        "achievement_dumps",
        sa.Column("md5", sa.Text, primary_key=True),
        sa.Column("set_id", sa.Integer, nullable=False, index=True),
        sa.Column("acceptance", sa.Text, nullable=False),
        sa.Column("name", sa.Text),
        sa.Column("patch_url", sa.Text),
    )
    op.create_table(
        "achievement_questions",
        sa.Column("question", sa.Text, primary_key=True),
        sa.Column("answered_at", sa.Float, nullable=False),
    )


def _recognition() -> None:
    op.create_table(
        "fingerprints",
        sa.Column("number", sa.Integer, primary_key=True),
        sa.Column("content_key", sa.Text, nullable=False, unique=True),
        sa.Column("fingerprint", sa.Text, nullable=False),
        sa.Column("chunks", sa.LargeBinary, nullable=False),
    )
    op.create_table(
        "fingerprint_keys",
        sa.Column("key", sa.BigInteger, primary_key=True),
        sa.Column("vouched", sa.Boolean, primary_key=True),
        sa.Column("fingerprint", sa.Integer, primary_key=True),
        sa.Column("weight", sa.Integer, nullable=False),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "known_media",
        sa.Column("fingerprint", sa.Integer, primary_key=True),
        sa.Column("source", sa.Text, primary_key=True),
        sa.Column("title", sa.Text, nullable=False),
        sa.Column("sha1", sa.Text, nullable=False),
    )
    op.create_table(
        "answers",
        sa.Column("content_key", sa.Text, primary_key=True),
        sa.Column("answer", sa.Text, nullable=False),
    )


def _repairs() -> None:
    op.create_table(
        "repair_links",
        sa.Column("folder", sa.LargeBinary, primary_key=True),
        sa.Column("name", sa.LargeBinary, primary_key=True),
        sa.Column("source", sa.LargeBinary, nullable=False),
        sa.Column("game_id", sa.Text, nullable=False, index=True),
    )
    op.create_table(
        "steps",
        sa.Column("number", sa.Integer, primary_key=True),
        sa.Column("game_id", sa.Text, nullable=False, index=True),
        sa.Column("at", sa.Float, nullable=False),
        sa.Column("step", sa.Text, nullable=False),
        sa.Column("sentence", sa.Text, nullable=False),
    )


def _server() -> None:
    op.create_table(
        "tokens",
        sa.Column("name", sa.Text, primary_key=True),
        sa.Column("digest", sa.Text, nullable=False, unique=True),
        sa.Column("token", sa.Text, nullable=False),
    )
    op.create_table(
        "sessions",
        sa.Column("digest", sa.Text, primary_key=True),
        sa.Column("token_digest", sa.Text, nullable=False),
        sa.Column("ends_at", sa.Float, nullable=False),
    )
    op.create_table(
        "machines",
        sa.Column("name", sa.Text, primary_key=True),
        sa.Column("machine", sa.Text, nullable=False),
    )
    op.create_table(
        "standings",
        sa.Column("machine", sa.Text, primary_key=True),
        sa.Column("system", sa.Text, primary_key=True),
        sa.Column("standing", sa.Text, nullable=False),
    )
    op.create_table(
        "findings",
        sa.Column("number", sa.Integer, primary_key=True),
        sa.Column("attempt", sa.Text, unique=True),
        sa.Column("machine", sa.Text, nullable=False),
        sa.Column("system", sa.Text, nullable=False),
        sa.Column("game_id", sa.Text, nullable=False, index=True),
        sa.Column("content", sa.Text, nullable=False),
        sa.Column("booted", sa.Boolean, nullable=False),
        sa.Column("held", sa.Boolean, nullable=False),
        sa.Column("mark", sa.Text),
        sa.Column("result", sa.Text, nullable=False),
    )
    op.create_index("ix_findings_marks", "findings", ["machine", "system", "mark", "number"])
    op.create_table(
        "activity",
        sa.Column("number", sa.Integer, primary_key=True),
        sa.Column("at", sa.Float, nullable=False),
        sa.Column("kind", sa.Text, nullable=False),
        sa.Column("sentence", sa.Text, nullable=False),
        sa.Column("machine", sa.Text, index=True),
        sa.Column("game_id", sa.Text),
    )


def _jobs() -> None:
    op.create_table(
        "jobs",
        sa.Column("number", sa.Integer, primary_key=True),
        sa.Column("id", sa.Text, nullable=False, unique=True),
        sa.Column("game_id", sa.Text, nullable=False, index=True),
        sa.Column("state", sa.Text, nullable=False),
        sa.Column("tier", sa.Integer, nullable=False),
        sa.Column("queue", sa.Text, nullable=False),
        sa.Column("attempt", sa.Integer, nullable=False),
        sa.Column("unposted", sa.Boolean, nullable=False),
        sa.Column("changed_at", sa.Float, nullable=False),
        sa.Column("job", sa.Text, nullable=False),
    )
    op.create_index("ix_jobs_queue", "jobs", ["state", "queue"])
    op.create_index("ix_jobs_unposted", "jobs", ["unposted", "tier", "number"])
    op.create_table(
        "benches",
        sa.Column("host", sa.Text, primary_key=True),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("systems", sa.Text, nullable=False),
        sa.Column("beat", sa.Integer, nullable=False),
    )
    op.create_table(
        "deliveries",
        sa.Column("job_id", sa.Text, primary_key=True),
        sa.Column("tested", sa.Text, nullable=False),
    )
    op.create_table(
        "delivered_files",
        sa.Column("job_id", sa.Text, primary_key=True),
        sa.Column("name", sa.Text, primary_key=True),
        sa.Column("content", sa.LargeBinary, nullable=False),
    )


def _imports() -> None:
    op.create_table(
        "imports",
        sa.Column("number", sa.Integer, primary_key=True),
        sa.Column("id", sa.Text, nullable=False, unique=True),
        sa.Column("source", sa.LargeBinary, nullable=False, index=True),
        sa.Column("place", sa.LargeBinary, nullable=False, index=True),
        sa.Column("content", sa.Text, index=True),
        sa.Column("archive", sa.Text, index=True),
        sa.Column("state", sa.Text, nullable=False),
        sa.Column("needs_person", sa.Boolean, nullable=False),
        sa.Column("value", sa.Text, nullable=False),
    )
    op.create_index("ix_imports_state", "imports", ["state", "number"])
    op.create_index("ix_imports_person", "imports", ["needs_person", "number"])
    op.create_table(
        "wanted",
        sa.Column("number", sa.Integer, primary_key=True),
        sa.Column("id", sa.Text, nullable=False, unique=True),
        sa.Column("system", sa.Text, nullable=False),
        sa.Column("state", sa.Text, nullable=False),
        sa.Column("value", sa.Text, nullable=False),
    )
    op.create_index("ix_wanted_state", "wanted", ["state", "system"])
