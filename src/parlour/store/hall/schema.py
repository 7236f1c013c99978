"""The tables of hall.db. Times are Unix times."""

TABLES = (
    # One row. The id keeps this hall's cookie apart from those of others on its host name.
    "CREATE TABLE hall (id TEXT NOT NULL)",
    # A person with no device has been released: the next device to take the name gets all that is theirs.
    # A guest's `name` is only the label guest-N, and `merged_into` is set while their files are being moved.
    """CREATE TABLE members (
    id INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT NOT NULL UNIQUE, kind TEXT NOT NULL,
    last_seen INTEGER NOT NULL, former_name TEXT, notice TEXT NOT NULL DEFAULT '', recovery_hash TEXT,
    needs_recovery_code INTEGER NOT NULL DEFAULT 0,
    merged_into INTEGER REFERENCES members ON DELETE CASCADE)""",
    "CREATE INDEX members_by_visit ON members (kind, last_seen)",
    "CREATE INDEX members_by_former_name ON members (former_name) WHERE former_name IS NOT NULL",
    "CREATE INDEX members_merging ON members (merged_into) WHERE merged_into IS NOT NULL",
    """CREATE TABLE devices (
    member INTEGER NOT NULL REFERENCES members ON DELETE CASCADE, key TEXT NOT NULL, label TEXT NOT NULL,
    last_used INTEGER, UNIQUE (member, key))""",
    "CREATE INDEX devices_by_key ON devices (key)",
    """CREATE TABLE codes (
    member INTEGER PRIMARY KEY REFERENCES members ON DELETE CASCADE, code TEXT NOT NULL,
    expires REAL NOT NULL, tries INTEGER NOT NULL)""",
    # A ban is all the rows with one `name`, which is what the operator typed. `kind` is name, key or address.
    """CREATE TABLE bans (
    name TEXT NOT NULL, kind TEXT NOT NULL, value TEXT NOT NULL, UNIQUE (kind, value, name))""",
    # `blocked` is NULL for all guests.
    """CREATE TABLE blocks (
    member INTEGER NOT NULL REFERENCES members ON DELETE CASCADE,
    blocked INTEGER REFERENCES members ON DELETE CASCADE)""",
    "CREATE UNIQUE INDEX blocks_by_member ON blocks (member, coalesce(blocked, 0))",
    "CREATE INDEX blocks_by_blocked ON blocks (blocked)",
    # Where the last day's new guests came from, for the limit on each address.
    "CREATE TABLE new_guests (network TEXT NOT NULL, at INTEGER NOT NULL)",
    "CREATE INDEX new_guests_by_network ON new_guests (network, at)",
)
