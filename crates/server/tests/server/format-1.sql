-- A format 1 database with a game of each kind, as left by a crash during the class.
PRAGMA application_id = 1349676146;
PRAGMA user_version = 1;
PRAGMA foreign_keys=OFF;
BEGIN TRANSACTION;
CREATE TABLE register (
    server_id   TEXT NOT NULL,
    last_player INTEGER NOT NULL, -- the highest ID on record, a guest's too
    last_game   INTEGER NOT NULL,
    logged      INTEGER NOT NULL  -- games.log has been given at least this many games
) STRICT;
INSERT INTO register VALUES('d934f6862bba88b555474093f0caa6ca',8,3,0);
CREATE TABLE players (
    id          INTEGER PRIMARY KEY,
    nickname    TEXT NOT NULL,
    secret_hash BLOB NOT NULL -- SHA-256 of the ticket's secret
) STRICT;
INSERT INTO players VALUES(1,'alice',X'76fcd96351d28d2e7c85e415e809169e97dc87975554e18310a6af705f00cf58');
INSERT INTO players VALUES(3,'bob',X'89b3b048b61b83e9e7eb849a5330a4f93cb6ac7134740f9a916b5d0ca44ef27c');
INSERT INTO players VALUES(4,'Zoë',X'2be8918a20e0e1e45c1094ef2feaee4385b246db27083bd66a301b6450664d51');
INSERT INTO players VALUES(5,'李',X'97879355a8328e829fb3728be996ba3cd725ee4ad8dda53c0a4d8d8ca448a4e4');
INSERT INTO players VALUES(6,'teacher',X'f67b856a45ece0337c2a28596eb1645e2f868cb877cd898d3936321f1cd49306');
INSERT INTO players VALUES(7,'s1',X'963d08e396d0784ebeb6d9b90d5019775046d134b81a660c54c68050ee8b7ebe');
INSERT INTO players VALUES(8,'s2',X'1eadf7f4d74a2be73e0cc3fdcf618d18433e95cb60c88d9dbb1267ec33056906');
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
INSERT INTO games VALUES(1,1,'tictactoe',NULL,1798878604652,0,'win',1,'[{"id":1,"nickname":"alice"},{"id":2,"nickname":null}]','{"tictactoe":{"opener":"O","moves":[[1,1],[2,1],[1,2],[2,2],[1,3]]}}');
INSERT INTO games VALUES(2,2,'twothirds','Friday "night"',1798878604655,0,'zero_rule',4,'[{"id":3,"nickname":"bob"},{"id":4,"nickname":"Zoë"},{"id":5,"nickname":"李"}]','{"twothirds":{"rounds":[{"picks":[{"player":{"id":3,"nickname":"bob"},"guess":10},{"player":{"id":4,"nickname":"Zoë"},"guess":20},{"player":{"id":5,"nickname":"李"},"guess":90}],"left":[],"closed":true},{"picks":[{"player":{"id":3,"nickname":"bob"},"guess":5},{"player":{"id":4,"nickname":"Zoë"},"guess":7}],"left":[5],"closed":true},{"picks":[{"player":{"id":3,"nickname":"bob"},"guess":0},{"player":{"id":4,"nickname":"Zoë"},"guess":7}],"left":[],"closed":true}]}}');
INSERT INTO games VALUES(3,NULL,'class','Econ',1798878604657,1,'running',NULL,'[]','{"class":{"host":{"id":6,"nickname":"teacher"},"fraction":[1,2]}}');
CREATE TABLE class_rounds (
    game  INTEGER NOT NULL,
    round INTEGER NOT NULL,
    picks TEXT NOT NULL, -- JSON
    PRIMARY KEY (game, round)
) STRICT;
INSERT INTO class_rounds VALUES(3,1,'[{"player":{"id":7,"nickname":"s1"},"guess":20},{"player":{"id":8,"nickname":"s2"},"guess":60}]');
CREATE TABLE wins (
    kind    TEXT NOT NULL,
    player  INTEGER NOT NULL,
    wins    INTEGER NOT NULL,
    reached INTEGER NOT NULL, -- games.finished of the latest win, which breaks ties
    PRIMARY KEY (kind, player)
) STRICT, WITHOUT ROWID;
INSERT INTO wins VALUES('tictactoe',1,1,1);
INSERT INTO wins VALUES('twothirds',4,1,2);
CREATE INDEX leaders ON wins (kind, wins DESC, reached);
COMMIT;
