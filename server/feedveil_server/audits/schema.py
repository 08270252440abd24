"""An audit's file. Times are milliseconds since 1970, in UTC.

To change the layout, raise VERSION and upgrade older files where they are opened.
"""

VERSION = 1

TABLES = f"""
PRAGMA user_version = {VERSION};

CREATE TABLE audit (
    name TEXT NOT NULL,
    source TEXT NOT NULL,      -- 'live': posts have the time they were seen; 'file': the time they were written
    keep_text INTEGER NOT NULL,
    keep_authors INTEGER NOT NULL,
    salt BLOB NOT NULL,        -- for pseudonyms; never exported
    started_at INTEGER NOT NULL,
    stopped_at INTEGER
);

CREATE TABLE posts (
    number INTEGER PRIMARY KEY,
    key BLOB NOT NULL,         -- a hash of the post's identity, so also a random order to review in
    site TEXT,
    id TEXT,
    url TEXT,
    author TEXT,
    position INTEGER,
    quote INTEGER NOT NULL,
    time INTEGER,
    label TEXT NOT NULL,       -- hate, offensive, neither, unchecked or failed
    review TEXT,               -- the researcher's label: hate, offensive, neither or unsure
    hate REAL,
    offensive REAL,
    neither REAL,
    hate_step INTEGER,         -- the highest hate threshold, in hundredths, that flags the post
    offensive_step INTEGER,    -- the same for the offensive threshold
    targets TEXT,              -- comma-separated; NULL if the engine names none
    engine TEXT,
    model TEXT,
    hate_threshold REAL,
    offensive_threshold REAL,
    opening INTEGER NOT NULL,  -- with length, tells a post's expanded text from another of its texts
    length INTEGER NOT NULL,
    text TEXT,
    details TEXT NOT NULL      -- JSON: the rest of the result
);

CREATE TABLE gaps (
    start INTEGER NOT NULL,
    end INTEGER NOT NULL,
    reason TEXT NOT NULL,
    site TEXT NOT NULL,
    UNIQUE (start, reason, site)
);
"""

# Each of the dashboard's counts reads one of these alone, in order, and never the table.
INDEXES = """
CREATE UNIQUE INDEX by_key ON posts (key);
CREATE INDEX by_label ON posts (label, key, review);
CREATE INDEX by_review ON posts (label, key, review) WHERE review IS NOT NULL;
CREATE INDEX by_site ON posts (site, label, targets);
CREATE INDEX by_time ON posts (label, time);
CREATE INDEX by_score ON posts (hate_step, offensive_step, hate, label);
CREATE INDEX by_model ON posts (model, hate_threshold, offensive_threshold, engine);
"""
