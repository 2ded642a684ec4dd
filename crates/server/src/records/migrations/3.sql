-- Format 3: a class is a record of members and picks, which can be erased.

ALTER TABLE register ADD COLUMN finished INTEGER NOT NULL DEFAULT 0; -- the highest games.finished ever
ALTER TABLE register ADD COLUMN only_classes INTEGER; -- NULL until a host has chosen
UPDATE register SET finished = (SELECT coalesce(max(finished), 0) FROM games);

-- An erased player's nickname is ''. Their ticket goes on working.
ALTER TABLE players ADD COLUMN rank TEXT NOT NULL DEFAULT 'player'; -- or host, or operator
UPDATE players SET rank = 'host' WHERE id IN (SELECT host FROM games);

CREATE TABLE invitations (
    key_hash   BLOB PRIMARY KEY, -- SHA-256
    game       INTEGER,          -- an assistant's class; NULL makes a host
    expires_ms INTEGER NOT NULL
) STRICT, WITHOUT ROWID;

-- Classes whose lines in the log are out of date.
CREATE TABLE repairs (
    game  INTEGER PRIMARY KEY,
    scrub INTEGER NOT NULL -- something was erased, and its bytes must go from the database's files too
) STRICT;

CREATE TABLE members (
    game     INTEGER NOT NULL,
    player   INTEGER NOT NULL,
    nickname TEXT,             -- NULL once erased
    bot      INTEGER NOT NULL,
    role     TEXT NOT NULL,    -- host or student
    status   TEXT NOT NULL,    -- in, left, replaced or removed
    answer   TEXT,             -- to the host's question
    in_group INTEGER,
    network  INTEGER,          -- equal for those who joined from one address; only while the class runs
    strategy TEXT,             -- of a computer student whose picks the server makes
    PRIMARY KEY (game, player)
) STRICT, WITHOUT ROWID;

CREATE TABLE picks (
    game       INTEGER NOT NULL,
    round      INTEGER NOT NULL,
    player     INTEGER NOT NULL,
    millionths INTEGER NOT NULL,
    PRIMARY KEY (game, round, player)
) STRICT, WITHOUT ROWID;

CREATE TABLE reasons (
    game   INTEGER NOT NULL,
    round  INTEGER NOT NULL,
    player INTEGER NOT NULL,
    text   TEXT NOT NULL,
    shown  INTEGER NOT NULL, -- it is on the wall
    PRIMARY KEY (game, round, player)
) STRICT, WITHOUT ROWID;

-- The answers that may join a class, in the form in which they are compared.
CREATE TABLE class_lists (
    game   INTEGER NOT NULL,
    answer TEXT NOT NULL,
    PRIMARY KEY (game, answer)
) STRICT, WITHOUT ROWID;

INSERT INTO members
SELECT game, player, nickname, bot, 'student', status, answer, NULL,
       iif(address IS NULL, NULL, dense_rank() OVER (PARTITION BY game ORDER BY address)),
       iif(bot AND address IS NULL AND game IN (SELECT id FROM games WHERE finished IS NULL), 'adaptive', NULL)
FROM class_members;

CREATE TEMP VIEW old_picks AS
SELECT game, round, value ->> '$.player.id' AS player, value ->> '$.guess' AS guess,
       value ->> '$.player.nickname' AS nickname, coalesce(value ->> '$.player.bot', 0) AS bot
FROM class_rounds, json_each(iif(json_valid(picks), picks, '[]')) WHERE type = 'object';

INSERT OR IGNORE INTO picks SELECT game, round, player, guess * 1000000 FROM old_picks;
INSERT OR IGNORE INTO picks SELECT game, round, player, guess * 1000000 FROM open_picks;

-- Format 1 knew its students only by their picks.
INSERT OR IGNORE INTO members (game, player, nickname, bot, role, status)
SELECT game, player, nickname, bot, 'student', 'in' FROM old_picks
WHERE game NOT IN (SELECT game FROM class_members);

INSERT OR IGNORE INTO members (game, player, nickname, bot, role, status)
SELECT id, host, play ->> '$.class.host.nickname', coalesce(play ->> '$.class.host.bot', 0), 'host', 'in'
FROM games WHERE host IS NOT NULL AND json_valid(play);

CREATE INDEX memberships ON members (player);

-- A class's `play` gains `played`, with an entry for each round, and `next`. One that has lost a pick
-- to damage gains neither, and so is still reported as damaged.
UPDATE games
SET play = json_remove(json_set(play,
    '$.class.next', play -> '$.class.rules[#-1]',
    '$.class.is_open', json(iif(play ->> '$.class.open' IS NULL, 'false', 'true')),
    '$.class.played', json((
        SELECT json_group_array(json_object(
            'rule', json(coalesce(play -> format('$.class.rules[%d]', round - 1), play -> '$.class.rules[#-1]')),
            'waits_for_host', json(waits)) ORDER BY round)
        FROM (SELECT round, 'false' AS waits FROM class_rounds WHERE game = id
              UNION ALL
              SELECT 1 + (SELECT count(*) FROM class_rounds WHERE game = id), play -> '$.class.open.waits_for_host'
              WHERE play ->> '$.class.open' IS NOT NULL)))),
    '$.class.rules', '$.class.open')
WHERE kind = 'class' AND json_valid(play)
  AND (SELECT count(*) FROM picks WHERE game = id AND round IN (SELECT round FROM class_rounds WHERE game = id))
    = (SELECT total(iif(json_valid(picks), json_array_length(picks), 1)) FROM class_rounds WHERE game = id);

DROP VIEW old_picks;
DROP TABLE class_members;
DROP TABLE class_rounds;
DROP TABLE open_picks;
