-- Format 1. Times are milliseconds; started_ms counts from 1970, UTC.

-- One row.
CREATE TABLE register (
    server_id   TEXT NOT NULL,
    last_player INTEGER NOT NULL, -- the highest ID on record, a guest's too
    last_game   INTEGER NOT NULL,
    logged      INTEGER NOT NULL  -- games.log has been given at least this many games
) STRICT;

CREATE TABLE players (
    id          INTEGER PRIMARY KEY,
    nickname    TEXT NOT NULL,
    secret_hash BLOB NOT NULL -- SHA-256 of the ticket's secret
) STRICT;

CREATE TABLE games (
    id          INTEGER PRIMARY KEY,
    finished    INTEGER UNIQUE, -- 1 for the first game to end, and so on; NULL for a running class
    kind        TEXT NOT NULL,
    name        TEXT,
    started_ms  INTEGER NOT NULL,
    duration_ms INTEGER NOT NULL,
    outcome     TEXT NOT NULL,
    winner      INTEGER,
    players     TEXT NOT NULL, -- JSON
    play        TEXT NOT NULL  -- JSON: the moves or picks, or a class's host and fraction
) STRICT;

CREATE TABLE class_rounds (
    game  INTEGER NOT NULL,
    round INTEGER NOT NULL,
    picks TEXT NOT NULL, -- JSON
    PRIMARY KEY (game, round)
) STRICT;

-- Follows from games, and is written in the same transaction.
CREATE TABLE wins (
    kind    TEXT NOT NULL,
    player  INTEGER NOT NULL,
    wins    INTEGER NOT NULL,
    reached INTEGER NOT NULL, -- games.finished of the latest win, which breaks ties
    PRIMARY KEY (kind, player)
) STRICT, WITHOUT ROWID;

CREATE INDEX leaders ON wins (kind, wins DESC, reached);
