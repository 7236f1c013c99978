"""The tables of hall.db. Times are Unix times."""

import sqlite3

VERSION = 1
# A store is checked against this very text, so even a change of spacing needs a migration.
STATEMENTS = (
    # One row. The id keeps this hall's cookie apart from those of others on its host name.
    # `alive_at` is when the hall last knew that moves could be made.
    "CREATE TABLE hall (id TEXT NOT NULL, alive_at REAL NOT NULL DEFAULT 0)",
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
    # `match_rows.HallMatch` says what most columns mean. A seat is NULL while an offer is open to anyone, and
    # once its guest is forgotten. `result0` and `result1` are the match's numbers in scores.db.
    """CREATE TABLE matches (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    game TEXT NOT NULL, board TEXT NOT NULL, seconds_per_move INTEGER NOT NULL, rated INTEGER NOT NULL,
    seat0 INTEGER REFERENCES members ON DELETE SET NULL, seat1 INTEGER REFERENCES members ON DELETE SET NULL,
    host INTEGER NOT NULL DEFAULT 0, host_choices TEXT NOT NULL DEFAULT '{}', code TEXT UNIQUE,
    rematch_of INTEGER REFERENCES matches ON DELETE SET NULL, tournament INTEGER REFERENCES tournaments,
    state TEXT NOT NULL, seed TEXT NOT NULL, rules INTEGER, options TEXT, started REAL,
    turn INTEGER, deadline REAL, takeback INTEGER,
    winner INTEGER, reason TEXT NOT NULL DEFAULT '', finished REAL, unseen INTEGER NOT NULL DEFAULT 0,
    is_filed INTEGER NOT NULL DEFAULT 0, result0 INTEGER, result1 INTEGER)""",
    "CREATE INDEX matches_by_seat0 ON matches (seat0, state)",
    "CREATE INDEX matches_by_seat1 ON matches (seat1, state)",
    # `Matches.current` is read after every move, and must not walk through a member's whole history.
    "CREATE INDEX current_by_seat0 ON matches (seat0) WHERE deadline NOT NULL OR unseen & 1",
    "CREATE INDEX current_by_seat1 ON matches (seat1) WHERE deadline NOT NULL OR unseen & 2",
    "CREATE INDEX matches_by_state ON matches (state, deadline)",
    "CREATE INDEX matches_by_tournament ON matches (tournament) WHERE tournament IS NOT NULL",
    "CREATE INDEX matches_by_rematch ON matches (rematch_of) WHERE rematch_of IS NOT NULL",
    "CREATE INDEX matches_to_file ON matches (state) WHERE state = 'over' AND NOT is_filed",
    # Otherwise an offer to a forgotten guest would become one to anyone.
    """CREATE TRIGGER offers_go_with_their_members BEFORE DELETE ON members BEGIN
    DELETE FROM matches WHERE state = 'offered' AND (seat0 = old.id OR seat1 = old.id); END""",
    """CREATE TABLE moves (
    match INTEGER NOT NULL REFERENCES matches ON DELETE CASCADE, ply INTEGER NOT NULL,
    seat INTEGER NOT NULL, text TEXT NOT NULL, at REAL NOT NULL, PRIMARY KEY (match, ply)) WITHOUT ROWID""",
    """CREATE TABLE talk (
    id INTEGER PRIMARY KEY, match INTEGER NOT NULL REFERENCES matches ON DELETE CASCADE,
    seat INTEGER NOT NULL, text TEXT NOT NULL)""",
    "CREATE INDEX talk_by_match ON talk (match)",
    # A player's rating after each rated match, in the order of `id`. `games` counts those so far.
    """CREATE TABLE ratings (
    id INTEGER PRIMARY KEY, match INTEGER NOT NULL REFERENCES matches ON DELETE CASCADE,
    member INTEGER NOT NULL REFERENCES members ON DELETE CASCADE, game TEXT NOT NULL,
    mu REAL NOT NULL, sigma REAL NOT NULL, games INTEGER NOT NULL, UNIQUE (match, member))""",
    "CREATE INDEX ratings_by_member ON ratings (member, game)",
    # `needs_pairing` is set when one of its games ends. Pairing a large one takes too long to do for nothing.
    """CREATE TABLE tournaments (
    id INTEGER PRIMARY KEY AUTOINCREMENT, title TEXT NOT NULL,
    owner INTEGER REFERENCES members ON DELETE SET NULL,
    game TEXT NOT NULL, board TEXT NOT NULL, seconds_per_move INTEGER NOT NULL, rated INTEGER NOT NULL,
    allows_bots INTEGER NOT NULL, starts REAL NOT NULL, state TEXT NOT NULL,
    needs_pairing INTEGER NOT NULL DEFAULT 0)""",
    "CREATE INDEX tournaments_by_owner ON tournaments (owner)",
    """CREATE TABLE entrants (
    tournament INTEGER NOT NULL REFERENCES tournaments,
    member INTEGER NOT NULL REFERENCES members ON DELETE CASCADE,
    has_withdrawn INTEGER NOT NULL DEFAULT 0, UNIQUE (member, tournament))""",
    "CREATE INDEX entrants_by_tournament ON entrants (tournament)",
    # `clues` is JSON, by word. `source` is the text that gave them, and `reading` is JSON for how it is read.
    # A word for a friend outlasts a guest who is forgotten. The long columns are last, to be skipped.
    """CREATE TABLE word_lists (
    id INTEGER PRIMARY KEY AUTOINCREMENT, owner INTEGER REFERENCES members ON DELETE SET NULL,
    kind TEXT NOT NULL, code TEXT NOT NULL UNIQUE, is_open INTEGER NOT NULL DEFAULT 1, expires REAL,
    title TEXT, size INTEGER, language TEXT, is_gentle INTEGER, reading TEXT, clues TEXT, source TEXT)""",
    "CREATE INDEX word_lists_by_owner ON word_lists (owner, kind)",
    "CREATE INDEX word_lists_by_expiry ON word_lists (expires) WHERE expires IS NOT NULL",
    """CREATE TABLE pupils (
    id INTEGER PRIMARY KEY AUTOINCREMENT, list INTEGER NOT NULL REFERENCES word_lists ON DELETE CASCADE,
    name TEXT NOT NULL, code TEXT NOT NULL UNIQUE, last_played REAL NOT NULL)""",
    "CREATE INDEX pupils_by_list ON pupils (list)",
    "CREATE INDEX pupils_by_last_play ON pupils (last_played)",
    # `pupils.Attempt` says what the columns mean.
    """CREATE TABLE attempts (
    pupil INTEGER NOT NULL REFERENCES pupils ON DELETE CASCADE, word TEXT NOT NULL,
    letters TEXT NOT NULL DEFAULT '', first_misses INTEGER, first_solved INTEGER,
    is_known INTEGER NOT NULL DEFAULT 0, PRIMARY KEY (pupil, word)) WITHOUT ROWID""",
    # Where the latest codes came from that were no list's and no pupil's, for the limit on each address.
    "CREATE TABLE wrong_codes (network TEXT NOT NULL, at REAL NOT NULL)",
    "CREATE INDEX wrong_codes_by_network ON wrong_codes (network, at)",
)


def create_tables(db: sqlite3.Connection) -> None:
    for statement in STATEMENTS:
        db.execute(statement)
    db.execute(f"PRAGMA user_version = {VERSION}")
