-- A format 2 database with a finished game of each kind, as left by a crash in round 3 of a class.
PRAGMA application_id = 1349676146;
PRAGMA user_version = 2;
PRAGMA foreign_keys=OFF;
BEGIN TRANSACTION;
CREATE TABLE register (
    server_id   TEXT NOT NULL,
    last_player INTEGER NOT NULL, -- the highest ID on record, a guest's too
    last_game   INTEGER NOT NULL,
    logged      INTEGER NOT NULL  -- games.log has been given at least this many games
, tls_key BLOB) STRICT;
INSERT INTO register VALUES('a05615da26de39d472ebf57a96e156cd',12,4,3,X'3051020101300506032b65700422042079d017d6882d7e1ea8841e7ff65d689452434ed341d72f9070f416350e4fc9838121004a97614d86b618e524041c45087ba39f7f350b9ce96ff4199cacbf400d98cc3a');
CREATE TABLE players (
    id          INTEGER PRIMARY KEY,
    nickname    TEXT NOT NULL,
    secret_hash BLOB NOT NULL -- SHA-256 of the ticket's secret
) STRICT;
INSERT INTO players VALUES(1,'alice',X'c7aebd09274091857f37830633a8e339d737ff3393ed98dad61d1ad8b5bb6c29');
INSERT INTO players VALUES(3,'bob',X'3fcee5274f07d16b2d2fd885a19026b557839475dbe05f1cc5c5eaf463568da2');
INSERT INTO players VALUES(4,'Zoë',X'4193a479ade79ac2449f9b5046b3e340d18f1f87e6ac1e177fe0b768bd68cea5');
INSERT INTO players VALUES(5,'teacher',X'a03d1bb37e1a541846c3280bd6bf80a99732e7107de2ad3e44f9e1469b18ee18');
INSERT INTO players VALUES(6,'ann',X'9e6017a2b6bd67950ad0d9199411b3ad730c9ff7b335974721fb5f109a23a800');
INSERT INTO players VALUES(7,'ben',X'4a2b9b60d1b6787995d39d24485279e79d5d9e774c0357ae94adeee6aad73e7a');
INSERT INTO players VALUES(8,'李',X'bed8ce52f1326b9eb9eb5c0cae6d193f01b7c3f87f2b9708aba26062008a9c11');
INSERT INTO players VALUES(9,'rude',X'ecadea2b6366eae3880dadd204fa3a08dc42e7f1919f32ade1d7fa3c8b5fca37');
INSERT INTO players VALUES(10,'dee',X'f756dace3bdc1a9735b935dbe6aa62e6191dc6432b6ce7badb46eec24a8a6590');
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
, host INTEGER) STRICT;
INSERT INTO games VALUES(1,1,'tictactoe',NULL,1799084263642,0,'win',1,'[{"id":1,"nickname":"alice"},{"id":2,"nickname":null}]','{"tictactoe":{"opener":"O","moves":[[1,1],[2,1],[1,2],[2,2],[1,3]]}}',NULL);
INSERT INTO games VALUES(2,2,'twothirds','Friday "night"',1799084263646,0,'zero_rule',4,'[{"id":3,"nickname":"bob"},{"id":4,"nickname":"Zoë"}]','{"twothirds":{"rounds":[{"picks":[{"player":{"id":3,"nickname":"bob"},"guess":10},{"player":{"id":4,"nickname":"Zoë"},"guess":20}],"left":[],"closed":true},{"picks":[{"player":{"id":3,"nickname":"bob"},"guess":0},{"player":{"id":4,"nickname":"Zoë"},"guess":7}],"left":[],"closed":true}]}}',NULL);
INSERT INTO games VALUES(3,3,'class','Monday',1799084263652,4,'finished',NULL,'[]','{"class":{"host":{"id":5,"nickname":"teacher"},"rules":[{"fraction":[2,3],"statistic":"mean"},{"fraction":[2,3],"statistic":"mean"},{"fraction":[2,3],"statistic":"mean"}],"rounds":2,"ask":"Student number","locked":false,"chat":false,"names":true,"open":null}}',5);
INSERT INTO games VALUES(4,NULL,'class','Econ',1799084263658,1410,'running',NULL,'[]','{"class":{"host":{"id":5,"nickname":"teacher"},"rules":[{"fraction":[2,3],"statistic":"mean"},{"fraction":[1,2],"statistic":"median"},{"fraction":[4,3],"statistic":"maximum"}],"rounds":4,"ask":"Student number","locked":true,"chat":false,"names":true,"open":{"waits_for_host":false}}}',5);
CREATE TABLE class_rounds (
    game  INTEGER NOT NULL,
    round INTEGER NOT NULL,
    picks TEXT NOT NULL, -- JSON
    PRIMARY KEY (game, round)
) STRICT;
INSERT INTO class_rounds VALUES(3,1,'[{"player":{"id":6,"nickname":"ann"},"guess":33},{"player":{"id":7,"nickname":"ben"},"guess":50}]');
INSERT INTO class_rounds VALUES(3,2,'[{"player":{"id":6,"nickname":"ann"},"guess":2},{"player":{"id":7,"nickname":"ben"},"guess":4}]');
INSERT INTO class_rounds VALUES(4,1,'[{"player":{"id":6,"nickname":"ann"},"guess":20},{"player":{"id":7,"nickname":"ben"},"guess":40},{"player":{"id":8,"nickname":"李"},"guess":60},{"player":{"id":9,"nickname":"rude"},"guess":22},{"player":{"id":10,"nickname":"dee"},"guess":70},{"player":{"id":11,"nickname":"bot1","bot":true},"guess":33},{"player":{"id":12,"nickname":"bot2","bot":true},"guess":33}]');
INSERT INTO class_rounds VALUES(4,2,'[{"player":{"id":6,"nickname":"ann"},"guess":10},{"player":{"id":7,"nickname":"ben"},"guess":15},{"player":{"id":8,"nickname":"李"},"guess":30},{"player":{"id":11,"nickname":"bot1","bot":true},"guess":25},{"player":{"id":12,"nickname":"bot2","bot":true},"guess":25}]');
CREATE TABLE wins (
    kind    TEXT NOT NULL,
    player  INTEGER NOT NULL,
    wins    INTEGER NOT NULL,
    reached INTEGER NOT NULL, -- games.finished of the latest win, which breaks ties
    PRIMARY KEY (kind, player)
) STRICT, WITHOUT ROWID;
INSERT INTO wins VALUES('tictactoe',1,1,1);
INSERT INTO wins VALUES('twothirds',4,1,2);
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
INSERT INTO class_members VALUES(3,6,'ann',0,'in','00123',NULL);
INSERT INTO class_members VALUES(3,7,'ben',0,'in','=1+1',NULL);
INSERT INTO class_members VALUES(4,6,'ann',0,'in','00123','127.0.0.1');
INSERT INTO class_members VALUES(4,7,'ben',0,'in','456','127.0.0.1');
INSERT INTO class_members VALUES(4,8,'李',0,'in','789','127.0.0.1');
INSERT INTO class_members VALUES(4,9,'rude',0,'removed','666','127.0.0.1');
INSERT INTO class_members VALUES(4,10,'dee',0,'left','321','127.0.0.1');
INSERT INTO class_members VALUES(4,11,'bot1',1,'in','computer player 11',NULL);
INSERT INTO class_members VALUES(4,12,'bot2',1,'in','computer player 12',NULL);
CREATE TABLE open_picks (
    game   INTEGER NOT NULL,
    round  INTEGER NOT NULL,
    player INTEGER NOT NULL,
    guess  INTEGER NOT NULL,
    PRIMARY KEY (game, round, player)
) STRICT, WITHOUT ROWID;
INSERT INTO open_picks VALUES(4,3,6,77);
INSERT INTO open_picks VALUES(4,3,7,5);
INSERT INTO open_picks VALUES(4,3,11,67);
INSERT INTO open_picks VALUES(4,3,12,67);
CREATE INDEX leaders ON wins (kind, wins DESC, reached);
CREATE INDEX hosts ON games (host) WHERE host IS NOT NULL;
COMMIT;
