-- A log as format 3 writes it. Every later companion must open it; never edit it.
PRAGMA application_id = 1131375984;
PRAGMA user_version = 3;
BEGIN TRANSACTION;
CREATE TABLE decisions (
            id INTEGER PRIMARY KEY,
            tournament_id INTEGER NOT NULL REFERENCES tournaments,
            number INTEGER NOT NULL,
            body TEXT NOT NULL,
            checksum INTEGER NOT NULL, row_checksum INTEGER,
            UNIQUE (tournament_id, number)
        );
INSERT INTO "decisions" VALUES(1,1,1,'{"at":"2026-12-29T06:05:11.637+00:00","label":"","changes":[{"title":"Derby","game":"speed","settings":{"laps":1,"lap_length":7,"finish":"reach","order":"leader","tie":"first","bots":0},"format":"lanes","lanes":2,"runs":1,"races":null,"final":0,"picked":[],"minutes":null,"kind":"rules"},{"racers":[["Ada Moss","11","","Blue Comet"],["Ben Pike","12","","Red Arrow"],["Cleo Ruiz","13","","Night Owl"]],"kind":"entered"},{"heats":[[1,[1,2],"main",0.0,[],0],[2,[0,1],"main",0.0,[],0],[3,[2,0],"main",0.0,[],0]],"removed":[],"byes":[],"kind":"planned"}],"undoes":0}',276990546,1365045642);
INSERT INTO "decisions" VALUES(2,1,2,'{"at":"2026-12-29T06:05:12.017+00:00","label":"heat 1","changes":[{"heat":1,"lanes":[1,2],"places":[],"game":"c01ab986-6de0-47bd-9601-d20dfdc9c607","kind":"raced"}],"undoes":0}',3582528953,492102786);
INSERT INTO "decisions" VALUES(3,1,3,'{"at":"2026-12-29T06:05:12.034+00:00","label":"heat 1","changes":[{"heat":1,"lanes":[1,2],"places":[[1],[2]],"game":"c01ab986-6de0-47bd-9601-d20dfdc9c607","kind":"raced"}],"undoes":0}',586283,4043307993);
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
            checksum INTEGER NOT NULL, row_checksum INTEGER,
            UNIQUE (game_id, number)
        );
INSERT INTO "entries" VALUES(1,1,1,'start','2026-12-29T06:05:11.143+00:00','typed',NULL,NULL,0,'{"kind":"start","moves":[],"keep":0,"label":""}',3815336252,3363532658);
INSERT INTO "entries" VALUES(2,1,2,'move','2026-12-29T06:05:11.166+00:00','typed',NULL,NULL,1,'{"kind":"move","moves":[{"move":{"who":"Zo\u00eb","topic":"turn 1","value":[3,4],"insisted":false},"source":"typed","at":"2026-12-29T06:05:11.166+00:00","prompt":{"who":"Zo\u00eb","kind":"dice","count":2,"max":3,"sides":6,"text":"Zo\u00eb, throw 2 dice"},"events":[{"event":"moved","data":{"car":"Zo\u00eb","faces":[3,4],"moved":7}},{"event":"stopped","data":{"car":"Zo\u00eb","steps":7,"spot":{"from_line":-3,"nearest":"Bob","lead":7,"lap_length":10}}}]}],"keep":0,"label":""}',3534928928,1479590033);
INSERT INTO "entries" VALUES(3,1,3,'move','2026-12-29T06:05:11.168+00:00','typed',NULL,NULL,2,'{"kind":"move","moves":[{"move":{"who":"Bob","topic":"turn 1","value":[5,5],"insisted":false},"source":"typed","at":"2026-12-29T06:05:11.168+00:00","prompt":{"who":"Bob","kind":"dice","count":2,"max":3,"sides":6,"text":"Bob, throw 2 dice"},"events":[{"event":"moved","data":{"car":"Bob","faces":[5,5],"moved":10}},{"event":"stopped","data":{"car":"Bob","steps":10,"spot":{"from_line":0,"nearest":"Zo\u00eb","lead":3,"lap_length":10}}},{"event":"crossed","data":{"car":"Bob","still_to_throw":[]}},{"event":"won","data":{"car":"Bob"}}]}],"keep":1,"label":""}',565674196,2594384438);
INSERT INTO "entries" VALUES(4,1,4,'undo','2026-12-29T06:05:11.170+00:00','typed',NULL,NULL,1,'{"kind":"undo","moves":[],"keep":0,"label":""}',2862228951,4073317599);
INSERT INTO "entries" VALUES(5,1,5,'move','2026-12-29T06:05:11.172+00:00','typed',NULL,NULL,2,'{"kind":"move","moves":[{"move":{"who":"Bob","topic":"turn 1","value":[6,5],"insisted":false},"source":"typed","at":"2026-12-29T06:05:11.171+00:00","prompt":{"who":"Bob","kind":"dice","count":2,"max":3,"sides":6,"text":"Bob, throw 2 dice"},"events":[{"event":"moved","data":{"car":"Bob","faces":[6,5],"moved":11}},{"event":"stopped","data":{"car":"Bob","steps":11,"spot":{"from_line":1,"nearest":"Zo\u00eb","lead":4,"lap_length":10}}},{"event":"crossed","data":{"car":"Bob","still_to_throw":[]}},{"event":"won","data":{"car":"Bob"}}]}],"keep":1,"label":""}',2586703567,556485707);
INSERT INTO "entries" VALUES(6,2,1,'start','2026-12-29T06:05:12.017+00:00','typed',NULL,NULL,0,'{"kind":"start","moves":[],"keep":0,"label":""}',3815336252,762762972);
INSERT INTO "entries" VALUES(7,2,2,'move','2026-12-29T06:05:12.031+00:00','typed',NULL,NULL,1,'{"kind":"move","moves":[{"move":{"who":"Ben Pike","topic":"turn 1","value":[5,5],"insisted":false},"source":"typed","at":"2026-12-29T06:05:12.031+00:00","prompt":{"who":"Ben Pike","kind":"dice","count":2,"max":3,"sides":6,"text":"Ben Pike, throw 2 dice"},"events":[{"event":"moved","data":{"car":"Ben Pike","faces":[5,5],"moved":10}},{"event":"stopped","data":{"car":"Ben Pike","steps":10,"spot":{"from_line":3,"nearest":"Cleo Ruiz","lead":10,"lap_length":7}}},{"event":"crossed","data":{"car":"Ben Pike","still_to_throw":["Cleo Ruiz"]}}]}],"keep":0,"label":""}',2932957716,3942878305);
INSERT INTO "entries" VALUES(8,2,3,'move','2026-12-29T06:05:12.033+00:00','typed',NULL,NULL,2,'{"kind":"move","moves":[{"move":{"who":"Cleo Ruiz","topic":"turn 1","value":[1,1],"insisted":false},"source":"typed","at":"2026-12-29T06:05:12.033+00:00","prompt":{"who":"Cleo Ruiz","kind":"dice","count":2,"max":3,"sides":6,"text":"Cleo Ruiz, throw 2 dice"},"events":[{"event":"moved","data":{"car":"Cleo Ruiz","faces":[1,1],"moved":2}},{"event":"stopped","data":{"car":"Cleo Ruiz","steps":2,"spot":{"from_line":2,"nearest":"Ben Pike","lead":-8,"lap_length":7}}},{"event":"won","data":{"car":"Ben Pike"}}]}],"keep":1,"label":""}',4083282106,3777573360);
CREATE TABLE games (
            id INTEGER PRIMARY KEY,
            uuid TEXT NOT NULL UNIQUE,
            game TEXT NOT NULL,
            rules_version INTEGER NOT NULL,
            settings TEXT NOT NULL,
            seed TEXT NOT NULL,
            started_at TEXT NOT NULL
        , checksum INTEGER, is_upgraded INTEGER NOT NULL DEFAULT 1);
INSERT INTO "games" VALUES(1,'0eaf8e22-4228-4577-80a4-7073c8fde40f','speed',1,'{"laps": 1, "lap_length": 10, "finish": "reach", "order": "leader", "tie": "first", "bots": 0}','1','2026-12-29T06:05:11.143+00:00',3384096782,0);
INSERT INTO "games" VALUES(2,'c01ab986-6de0-47bd-9601-d20dfdc9c607','speed',1,'{"laps": 1, "lap_length": 7, "finish": "reach", "order": "leader", "tie": "first", "bots": 0}','1000004','2026-12-29T06:05:12.017+00:00',2915928583,0);
CREATE TABLE players (
            uuid TEXT PRIMARY KEY,
            folded_name TEXT NOT NULL
        );
INSERT INTO "players" VALUES('4e203ed3-aaa5-469d-af3b-e5b9494e076f','zoë');
INSERT INTO "players" VALUES('39a2a74d-3738-499a-a794-0a4ce4043e1d','bob');
INSERT INTO "players" VALUES('7b1793ab-cfbb-41db-b300-7c705afe332d','ben pike');
INSERT INTO "players" VALUES('790d8cd5-41fa-4009-a77a-33067d368b0a','cleo ruiz');
CREATE TABLE results (
            entry_id INTEGER PRIMARY KEY REFERENCES entries,
            body TEXT NOT NULL,
            checksum INTEGER NOT NULL
        );
INSERT INTO "results" VALUES(3,'{"outcome":{"places":[["Bob"],["Zo\u00eb"]],"ending":"first_over","summary":"Bob wins in turn 1, ahead of Zo\u00eb.","figures":{"Zo\u00eb":{"lane":1,"steps":7,"turns":1,"engine_blown":0,"nitro_used":0},"Bob":{"lane":2,"steps":10,"turns":1,"engine_blown":0,"nitro_used":0}}},"board":{"course":"1 lap of 10 steps","progress":"turn 1","rows":[{"name":"Zo\u00eb","facts":{"steps":7,"lap":1,"damaged":false,"nitro":true},"badges":[{"text":"lap 1/1","tone":"plain","short":""},{"text":"nitro ready","tone":"good","short":""},{"text":"engine ok","tone":"faint","short":""}],"track":{"length":10,"at":7,"lap":1},"where":"3 before the line, 3 behind Bob","position":"7","retired":false,"chart":null},{"name":"Bob","facts":{"steps":10,"lap":1,"damaged":false,"nitro":true},"badges":[{"text":"finished","tone":"good","short":""},{"text":"nitro ready","tone":"good","short":""},{"text":"engine ok","tone":"faint","short":""}],"track":{"length":10,"at":10,"lap":1},"where":"on the line, 3 ahead of Zo\u00eb","position":"10","retired":false,"chart":null}],"notes":[],"facts":{},"road":null}}',489910680);
INSERT INTO "results" VALUES(5,'{"outcome":{"places":[["Bob"],["Zo\u00eb"]],"ending":"first_over","summary":"Bob wins in turn 1, ahead of Zo\u00eb.","figures":{"Zo\u00eb":{"lane":1,"steps":7,"turns":1,"engine_blown":0,"nitro_used":0},"Bob":{"lane":2,"steps":11,"turns":1,"engine_blown":0,"nitro_used":0}}},"board":{"course":"1 lap of 10 steps","progress":"turn 1","rows":[{"name":"Zo\u00eb","facts":{"steps":7,"lap":1,"damaged":false,"nitro":true},"badges":[{"text":"lap 1/1","tone":"plain","short":""},{"text":"nitro ready","tone":"good","short":""},{"text":"engine ok","tone":"faint","short":""}],"track":{"length":10,"at":7,"lap":1},"where":"3 before the line, 4 behind Bob","position":"7","retired":false,"chart":null},{"name":"Bob","facts":{"steps":11,"lap":1,"damaged":false,"nitro":true},"badges":[{"text":"finished","tone":"good","short":""},{"text":"nitro ready","tone":"good","short":""},{"text":"engine ok","tone":"faint","short":""}],"track":{"length":10,"at":11,"lap":1},"where":"1 past the line, 4 ahead of Zo\u00eb","position":"11","retired":false,"chart":null}],"notes":[],"facts":{},"road":null}}',3764714821);
INSERT INTO "results" VALUES(8,'{"outcome":{"places":[["Ben Pike"],["Cleo Ruiz"]],"ending":"first_over","summary":"Ben Pike wins in turn 1, ahead of Cleo Ruiz.","figures":{"Ben Pike":{"lane":1,"steps":10,"turns":1,"engine_blown":0,"nitro_used":0},"Cleo Ruiz":{"lane":2,"steps":2,"turns":1,"engine_blown":0,"nitro_used":0}}},"board":{"course":"1 lap of 7 steps","progress":"turn 1","rows":[{"name":"Ben Pike","facts":{"steps":10,"lap":1,"damaged":false,"nitro":true},"badges":[{"text":"finished","tone":"good","short":""},{"text":"nitro ready","tone":"good","short":""},{"text":"engine ok","tone":"faint","short":""}],"track":{"length":7,"at":10,"lap":1},"where":"3 past the line, 1 lap and 1 ahead of Cleo Ruiz","position":"10","retired":false,"chart":null},{"name":"Cleo Ruiz","facts":{"steps":2,"lap":1,"damaged":false,"nitro":true},"badges":[{"text":"lap 1/1","tone":"plain","short":""},{"text":"nitro ready","tone":"good","short":""},{"text":"engine ok","tone":"faint","short":""}],"track":{"length":7,"at":2,"lap":1},"where":"2 past the line, 1 lap and 1 behind Ben Pike","position":"2","retired":false,"chart":null}],"notes":[],"facts":{},"road":null}}',709500961);
CREATE TABLE seats (
            game_id INTEGER NOT NULL REFERENCES games,
            seat INTEGER NOT NULL,
            player TEXT NOT NULL REFERENCES players,
            name TEXT NOT NULL,
            PRIMARY KEY (game_id, seat)
        );
INSERT INTO "seats" VALUES(1,1,'4e203ed3-aaa5-469d-af3b-e5b9494e076f','Zoë');
INSERT INTO "seats" VALUES(1,2,'39a2a74d-3738-499a-a794-0a4ce4043e1d','Bob');
INSERT INTO "seats" VALUES(2,1,'7b1793ab-cfbb-41db-b300-7c705afe332d','Ben Pike');
INSERT INTO "seats" VALUES(2,2,'790d8cd5-41fa-4009-a77a-33067d368b0a','Cleo Ruiz');
CREATE TABLE tournaments (
            id INTEGER PRIMARY KEY,
            uuid TEXT NOT NULL UNIQUE
        );
INSERT INTO "tournaments" VALUES(1,'80ec08ac-fdb7-4d67-9df5-826800a7c486');
CREATE INDEX players_by_name ON players (folded_name);
CREATE INDEX entries_by_receipt ON entries (receipt) WHERE receipt IS NOT NULL;
COMMIT;
