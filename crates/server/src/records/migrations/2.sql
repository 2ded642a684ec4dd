-- Format 2: a class outlives the server, and the server has a key.

ALTER TABLE register ADD COLUMN tls_key BLOB; -- Ed25519, as PKCS #8

ALTER TABLE games ADD COLUMN host INTEGER; -- of a class

-- Everyone who has joined a class. Those of format 1 are known only by their picks.
CREATE TABLE class_members (
    game     INTEGER NOT NULL,
    player   INTEGER NOT NULL,
    nickname TEXT,
    bot      INTEGER NOT NULL,
    status   TEXT NOT NULL, -- in, left or removed
    answer   TEXT,          -- to the host's question
    address  TEXT,          -- only while the class runs
    PRIMARY KEY (game, player)
) STRICT, WITHOUT ROWID;

-- The picks of open rounds. When a round closes, they move to class_rounds.
CREATE TABLE open_picks (
    game   INTEGER NOT NULL,
    round  INTEGER NOT NULL,
    player INTEGER NOT NULL,
    guess  INTEGER NOT NULL,
    PRIMARY KEY (game, round, player)
) STRICT, WITHOUT ROWID;

-- A class's `play` gains its settings, and a rule for each round. The last rule holds from there on.
UPDATE games
SET host = play ->> '$.class.host.id',
    play = json_object('class', json_object(
        'host', play -> '$.class.host',
        'rules', json_array(json_object('fraction', play -> '$.class.fraction', 'statistic', 'mean')),
        'rounds', NULL, 'ask', NULL, 'open', NULL,
        'locked', json('false'), 'chat', json('true'), 'names', json('true')))
WHERE kind = 'class' AND json_valid(play);

CREATE INDEX hosts ON games (host) WHERE host IS NOT NULL;

-- Format 1 kept too little of a running class for it to go on.
UPDATE games
SET outcome = 'crash', finished = unfinished.place
FROM (SELECT id, (SELECT coalesce(max(finished), 0) FROM games) + row_number() OVER (ORDER BY id) AS place
      FROM games WHERE finished IS NULL) AS unfinished
WHERE games.id = unfinished.id;
