-- A log as format 1 writes it. Every later companion must open it; never edit it.
PRAGMA application_id = 1131375984;
PRAGMA user_version = 1;
BEGIN TRANSACTION;
CREATE TABLE devices (
            id INTEGER PRIMARY KEY,
            address TEXT NOT NULL,
            at TEXT NOT NULL
        );
CREATE TABLE entries (
            id INTEGER PRIMARY KEY,
            game_id INTEGER NOT NULL REFERENCES games,
            number INTEGER NOT NULL,
            kind TEXT NOT NULL,
            at TEXT NOT NULL,
            source TEXT NOT NULL,
            prompt_id TEXT,
            receipt TEXT,
            moves INTEGER NOT NULL,
            body TEXT NOT NULL,
            checksum INTEGER NOT NULL,
            UNIQUE (game_id, number)
        );
INSERT INTO "entries" VALUES(1,1,1,'start','2026-12-25T09:36:17.541+00:00','typed',NULL,NULL,0,'{"kind":"start","moves":[],"keep":0,"label":""}',3815336252);
INSERT INTO "entries" VALUES(2,1,2,'move','2026-12-25T09:36:17.544+00:00','typed',NULL,NULL,1,'{"kind":"move","moves":[{"move":{"who":"Mustang","topic":"turn 1","value":[3,4]},"source":"typed","at":"2026-12-25T09:36:17.544+00:00","prompt":{"who":"Mustang","kind":"dice","count":2,"max":3,"sides":6,"text":"Mustang, throw 2 dice"},"events":[{"event":"moved","data":{"car":"Mustang","faces":[3,4],"moved":7}},{"event":"stopped","data":{"car":"Mustang","steps":7,"spot":{"from_line":-3,"nearest":"Zo\u00eb","lead":7,"lap_length":10}}}]}],"keep":0,"label":""}',1931624380);
INSERT INTO "entries" VALUES(3,1,3,'undo','2026-12-25T09:36:17.545+00:00','typed',NULL,NULL,0,'{"kind":"undo","moves":[],"keep":0,"label":""}',2862228951);
INSERT INTO "entries" VALUES(4,1,4,'redo','2026-12-25T09:36:17.546+00:00','typed',NULL,NULL,1,'{"kind":"redo","moves":[],"keep":0,"label":""}',2330494680);
INSERT INTO "entries" VALUES(5,1,5,'move','2026-12-25T09:36:17.547+00:00','typed',NULL,NULL,2,'{"kind":"move","moves":[{"move":{"name":"nitro","args":{"car":"Zo\u00eb"}},"source":"typed","at":"2026-12-25T09:36:17.547+00:00","prompt":null,"events":[{"event":"nitro_fired","data":{"car":"Zo\u00eb"}}]}],"keep":1,"label":""}',1031384429);
INSERT INTO "entries" VALUES(6,1,6,'move','2026-12-25T09:36:17.548+00:00','typed',NULL,NULL,3,'{"kind":"move","moves":[{"move":{"who":"Zo\u00eb","topic":"turn 1","value":[1,1,1]},"source":"typed","at":"2026-12-25T09:36:17.548+00:00","prompt":{"who":"Zo\u00eb","kind":"dice","count":3,"max":3,"sides":6,"text":"Zo\u00eb, throw 3 dice with nitro"},"events":[{"event":"moved","data":{"car":"Zo\u00eb","faces":[1,1,1],"moved":3}},{"event":"stopped","data":{"car":"Zo\u00eb","steps":3,"spot":{"from_line":3,"nearest":"Mustang","lead":-4,"lap_length":10}}}]}],"keep":2,"label":""}',752101312);
INSERT INTO "entries" VALUES(7,1,7,'correction','2026-12-25T09:36:17.550+00:00','typed',NULL,NULL,3,'{"kind":"correction","moves":[{"move":{"who":"Mustang","topic":"turn 1","value":[2,2]},"source":"typed","at":"2026-12-25T09:36:17.549+00:00","prompt":{"who":"Mustang","kind":"dice","count":2,"max":3,"sides":6,"text":"Mustang, throw 2 dice"},"events":[{"event":"moved","data":{"car":"Mustang","faces":[2,2],"moved":4}},{"event":"stopped","data":{"car":"Mustang","steps":4,"spot":{"from_line":4,"nearest":"Zo\u00eb","lead":4,"lap_length":10}}}]},{"move":{"name":"nitro","args":{"car":"Zo\u00eb"}},"source":"typed","at":"2026-12-25T09:36:17.547+00:00","prompt":null,"events":[{"event":"nitro_fired","data":{"car":"Zo\u00eb"}}]},{"move":{"who":"Zo\u00eb","topic":"turn 1","value":[1,1,1]},"source":"typed","at":"2026-12-25T09:36:17.548+00:00","prompt":{"who":"Zo\u00eb","kind":"dice","count":3,"max":3,"sides":6,"text":"Zo\u00eb, throw 3 dice with nitro"},"events":[{"event":"moved","data":{"car":"Zo\u00eb","faces":[1,1,1],"moved":3}},{"event":"stopped","data":{"car":"Zo\u00eb","steps":3,"spot":{"from_line":3,"nearest":"Mustang","lead":-1,"lap_length":10}}}]}],"keep":0,"label":"move 1 is Mustang''s 2 2, not 3 4"}',301374813);
INSERT INTO "entries" VALUES(8,1,8,'move','2026-12-25T09:36:17.551+00:00','typed',NULL,NULL,4,'{"kind":"move","moves":[{"move":{"name":"place","args":{"car":"Mustang","by":1}},"source":"typed","at":"2026-12-25T09:36:17.551+00:00","prompt":null,"events":[{"event":"placed","data":{"car":"Mustang","steps":5,"lap":1,"spot":{"from_line":5,"nearest":"Zo\u00eb","lead":2,"lap_length":10}}}]}],"keep":3,"label":""}',4060102410);
INSERT INTO "entries" VALUES(9,1,9,'move','2026-12-25T09:36:17.552+00:00','typed',NULL,NULL,5,'{"kind":"move","moves":[{"move":{"who":"Mustang","topic":"turn 2","value":[2,3]},"source":"typed","at":"2026-12-25T09:36:17.552+00:00","prompt":{"who":"Mustang","kind":"dice","count":2,"max":3,"sides":6,"text":"Mustang, throw 2 dice"},"events":[{"event":"moved","data":{"car":"Mustang","faces":[2,3],"moved":5}},{"event":"stopped","data":{"car":"Mustang","steps":10,"spot":{"from_line":0,"nearest":"Zo\u00eb","lead":7,"lap_length":10}}},{"event":"crossed","data":{"car":"Mustang","still_to_throw":["Zo\u00eb"]}}]}],"keep":4,"label":""}',1072772768);
INSERT INTO "entries" VALUES(10,1,10,'move','2026-12-25T09:36:17.553+00:00','typed',NULL,NULL,6,'{"kind":"move","moves":[{"move":{"who":"Zo\u00eb","topic":"turn 2","value":[4,5]},"source":"typed","at":"2026-12-25T09:36:17.553+00:00","prompt":{"who":"Zo\u00eb","kind":"dice","count":2,"max":2,"sides":6,"text":"Zo\u00eb, throw 2 dice"},"events":[{"event":"moved","data":{"car":"Zo\u00eb","faces":[4,5],"moved":9}},{"event":"stopped","data":{"car":"Zo\u00eb","steps":12,"spot":{"from_line":2,"nearest":"Mustang","lead":2,"lap_length":10}}},{"event":"crossed","data":{"car":"Zo\u00eb","still_to_throw":[]}},{"event":"won","data":{"car":"Zo\u00eb"}}]}],"keep":5,"label":""}',2710703064);
CREATE TABLE games (
            id INTEGER PRIMARY KEY,
            uuid TEXT NOT NULL UNIQUE,
            game TEXT NOT NULL,
            rules_version INTEGER NOT NULL,
            settings TEXT NOT NULL,
            seed TEXT NOT NULL,
            started_at TEXT NOT NULL
        );
INSERT INTO "games" VALUES(1,'3da4fec5-f77d-4288-9f84-2a4e382e3579','speed',1,'{"laps": 1, "lap_length": 10, "finish": "reach", "order": "leader", "tie": "first"}','1','2026-12-25T09:36:17.541+00:00');
CREATE TABLE players (
            uuid TEXT PRIMARY KEY,
            folded_name TEXT NOT NULL
        );
INSERT INTO "players" VALUES('82ff8bfd-260a-46a9-8ee5-76737b457abd','mustang');
INSERT INTO "players" VALUES('a47681ee-b732-4dba-8bff-67427a5cdeca','zoë');
CREATE TABLE results (
            entry_id INTEGER PRIMARY KEY REFERENCES entries,
            body TEXT NOT NULL,
            checksum INTEGER NOT NULL
        );
INSERT INTO "results" VALUES(10,'{"outcome":{"places":[["Zo\u00eb"],["Mustang"]],"ending":"longest_move","summary":"Zo\u00eb wins in turn 2 with the longest move, ahead of Mustang.","figures":{"Mustang":{"lane":1,"steps":10,"turns":2,"engine_blown":0,"nitro_used":0},"Zo\u00eb":{"lane":2,"steps":12,"turns":2,"engine_blown":0,"nitro_used":1}}},"board":{"course":"1 lap of 10 steps","progress":"turn 2","rows":[{"name":"Mustang","facts":{"steps":10,"lap":1,"damaged":false,"nitro":true},"badges":[{"text":"finished","tone":"good"},{"text":"nitro ready","tone":"good"},{"text":"engine ok","tone":"faint"}],"track":{"length":10,"at":10,"lap":1},"where":"on the line, 2 behind Zo\u00eb"},{"name":"Zo\u00eb","facts":{"steps":12,"lap":1,"damaged":false,"nitro":false},"badges":[{"text":"finished","tone":"good"},{"text":"nitro used","tone":"faint"},{"text":"engine ok","tone":"faint"}],"track":{"length":10,"at":12,"lap":1},"where":"2 past the line, 2 ahead of Mustang"}]}}',4104694342);
CREATE TABLE seats (
            game_id INTEGER NOT NULL REFERENCES games,
            seat INTEGER NOT NULL,
            player TEXT NOT NULL REFERENCES players,
            name TEXT NOT NULL,
            PRIMARY KEY (game_id, seat)
        );
INSERT INTO "seats" VALUES(1,1,'82ff8bfd-260a-46a9-8ee5-76737b457abd','Mustang');
INSERT INTO "seats" VALUES(1,2,'a47681ee-b732-4dba-8bff-67427a5cdeca','Zoë');
CREATE INDEX players_by_name ON players (folded_name);
CREATE INDEX entries_by_receipt ON entries (receipt) WHERE receipt IS NOT NULL;
COMMIT;
