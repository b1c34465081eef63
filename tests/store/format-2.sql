-- A log as format 2 writes it. Every later companion must open it; never edit it.
PRAGMA application_id = 1131375984;
PRAGMA user_version = 2;
BEGIN TRANSACTION;
CREATE TABLE decisions (
            id INTEGER PRIMARY KEY,
            tournament_id INTEGER NOT NULL REFERENCES tournaments,
            number INTEGER NOT NULL,
            body TEXT NOT NULL,
            checksum INTEGER NOT NULL,
            UNIQUE (tournament_id, number)
        );
INSERT INTO "decisions" VALUES(1,1,1,'{"at":"2026-12-25T15:54:55.630+00:00","label":"","changes":[{"title":"Cup","game":"speed","settings":{"laps":1,"lap_length":7,"finish":"reach","order":"leader","tie":"first","bots":0},"format":"double","lanes":2,"runs":1,"races":null,"final":0,"picked":[],"minutes":null,"kind":"rules"},{"racers":[["Zoë","",""],["Bob","",""],["Cy","",""]],"kind":"entered"},{"heats":[[1,[1,2],"main",1.0,[],0],[2,[0,[1,0]],"main",3.0,[],0],[3,[[2,1],[1,1]],"losers",4.0,[],0],[4,[[2,0],[3,0]],"grand",5.0,[],0],[5,[[4,0],[4,1]],"grand",6.0,[],4]],"removed":[],"byes":[],"kind":"planned"}],"undoes":0}',2052595340);
INSERT INTO "decisions" VALUES(2,1,2,'{"at":"2026-12-25T15:54:56.471+00:00","label":"putting heat 1 off","changes":[{"heat":1,"kind":"postponed"}],"undoes":0}',3052269678);
INSERT INTO "decisions" VALUES(3,1,3,'{"at":"2026-12-25T15:54:57.387+00:00","label":"heat 1","changes":[{"heat":1,"lanes":[1,2],"places":[],"game":"5ed11d72-b2bd-4c22-9c84-a922df20195e","kind":"raced"}],"undoes":0}',3506511147);
INSERT INTO "decisions" VALUES(4,1,4,'{"at":"2026-12-25T15:54:57.411+00:00","label":"heat 1","changes":[{"heat":1,"lanes":[1,2],"places":[[1],[2]],"game":"5ed11d72-b2bd-4c22-9c84-a922df20195e","kind":"raced"}],"undoes":0}',3460678329);
INSERT INTO "decisions" VALUES(5,1,5,'{"at":"2026-12-25T15:54:58.060+00:00","label":"the rerun of heat 1","changes":[{"heat":1,"kind":"voided"}],"undoes":0}',1694899737);
INSERT INTO "decisions" VALUES(6,1,6,'{"at":"2026-12-25T15:54:58.814+00:00","label":"heat 1: Cy, then Bob","changes":[{"heat":1,"lanes":[1,2],"places":[[2],[1]],"game":"","kind":"raced"}],"undoes":0}',3524108479);
INSERT INTO "decisions" VALUES(7,1,7,'{"at":"2026-12-25T15:54:59.750+00:00","label":"adding Dan","changes":[{"racers":[["Dan","",""]],"kind":"entered"},{"heats":[[6,[0,3],"main",2.9990234375,[],0],[2,[[6,0],[1,0]],"main",3.0,[],0],[7,[[1,1],[6,1]],"losers",3.9990234375,[],0],[3,[[2,1],[7,0]],"losers",4.0,[],0]],"removed":[],"byes":[],"kind":"planned"}],"undoes":0}',2757203591);
INSERT INTO "decisions" VALUES(8,1,8,'{"at":"2026-12-25T15:55:00.588+00:00","label":"renaming Cy","changes":[{"racer":2,"name":"Cyd","kind":"renamed"}],"undoes":0}',3898827776);
INSERT INTO "decisions" VALUES(9,1,9,'{"at":"2026-12-25T15:55:01.395+00:00","label":"withdrawing Bob","changes":[{"racer":1,"is_back":false,"kind":"withdrawn"}],"undoes":0}',197121900);
INSERT INTO "decisions" VALUES(10,1,10,'{"at":"2026-12-25T15:55:02.985+00:00","label":"heat 6: Zoë, then Dan","changes":[{"heat":6,"lanes":[0,3],"places":[[0],[3]],"game":"","kind":"raced"}],"undoes":0}',779703130);
INSERT INTO "decisions" VALUES(11,1,11,'{"at":"2026-12-25T15:55:03.793+00:00","label":"heat 2: Zoë, then Cyd","changes":[{"heat":2,"lanes":[0,2],"places":[[0],[2]],"game":"","kind":"raced"}],"undoes":0}',3584863442);
INSERT INTO "decisions" VALUES(12,1,12,'{"at":"2026-12-25T15:55:06.843+00:00","label":"heat 3: Cyd, then Dan","changes":[{"heat":3,"lanes":[2,3],"places":[[2],[3]],"game":"","kind":"raced"}],"undoes":0}',2417424967);
INSERT INTO "decisions" VALUES(13,1,13,'{"at":"2026-12-25T15:55:07.641+00:00","label":"heat 4: Zoë, then Cyd","changes":[{"heat":4,"lanes":[0,2],"places":[[0],[2]],"game":"","kind":"raced"}],"undoes":0}',810960722);
INSERT INTO "decisions" VALUES(14,1,14,'{"at":"2026-12-25T15:55:10.049+00:00","label":"","changes":[],"undoes":13}',1786711628);
INSERT INTO "decisions" VALUES(15,1,15,'{"at":"2026-12-25T15:55:10.869+00:00","label":"heat 4: Zoë, then Cyd","changes":[{"heat":4,"lanes":[0,2],"places":[[0],[2]],"game":"","kind":"raced"}],"undoes":0}',3583980517);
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
INSERT INTO "entries" VALUES(1,1,1,'start','2026-12-25T15:54:57.386+00:00','typed',NULL,NULL,0,'{"kind":"start","moves":[],"keep":0,"label":""}',3815336252);
INSERT INTO "entries" VALUES(2,1,2,'move','2026-12-25T15:54:57.405+00:00','typed',NULL,NULL,1,'{"kind":"move","moves":[{"move":{"who":"Bob","topic":"turn 1","value":[5,5],"insisted":false},"source":"typed","at":"2026-12-25T15:54:57.404+00:00","prompt":{"who":"Bob","kind":"dice","count":2,"max":3,"sides":6,"text":"Bob, throw 2 dice"},"events":[{"event":"moved","data":{"car":"Bob","faces":[5,5],"moved":10}},{"event":"stopped","data":{"car":"Bob","steps":10,"spot":{"from_line":3,"nearest":"Cy","lead":10,"lap_length":7}}},{"event":"crossed","data":{"car":"Bob","still_to_throw":["Cy"]}}]}],"keep":0,"label":""}',2705751603);
INSERT INTO "entries" VALUES(3,1,3,'move','2026-12-25T15:54:57.408+00:00','typed',NULL,NULL,2,'{"kind":"move","moves":[{"move":{"who":"Cy","topic":"turn 1","value":[1,1],"insisted":false},"source":"typed","at":"2026-12-25T15:54:57.408+00:00","prompt":{"who":"Cy","kind":"dice","count":2,"max":3,"sides":6,"text":"Cy, throw 2 dice"},"events":[{"event":"moved","data":{"car":"Cy","faces":[1,1],"moved":2}},{"event":"stopped","data":{"car":"Cy","steps":2,"spot":{"from_line":2,"nearest":"Bob","lead":-8,"lap_length":7}}},{"event":"won","data":{"car":"Bob"}}]}],"keep":1,"label":""}',1820452870);
CREATE TABLE games (
            id INTEGER PRIMARY KEY,
            uuid TEXT NOT NULL UNIQUE,
            game TEXT NOT NULL,
            rules_version INTEGER NOT NULL,
            settings TEXT NOT NULL,
            seed TEXT NOT NULL,
            started_at TEXT NOT NULL
        );
INSERT INTO "games" VALUES(1,'5ed11d72-b2bd-4c22-9c84-a922df20195e','speed',1,'{"laps": 1, "lap_length": 7, "finish": "reach", "order": "leader", "tie": "first", "bots": 0}','189820818223950223990741067785516656683','2026-12-25T15:54:57.386+00:00');
CREATE TABLE players (
            uuid TEXT PRIMARY KEY,
            folded_name TEXT NOT NULL
        );
INSERT INTO "players" VALUES('e92b5170-e197-4e79-a63f-e6ce6ba711e8','bob');
INSERT INTO "players" VALUES('d43b0a41-ff70-45bb-8ead-b74b96d98ddd','cy');
CREATE TABLE results (
            entry_id INTEGER PRIMARY KEY REFERENCES entries,
            body TEXT NOT NULL,
            checksum INTEGER NOT NULL
        );
INSERT INTO "results" VALUES(3,'{"outcome":{"places":[["Bob"],["Cy"]],"ending":"first_over","summary":"Bob wins in turn 1, ahead of Cy.","figures":{"Bob":{"lane":1,"steps":10,"turns":1,"engine_blown":0,"nitro_used":0},"Cy":{"lane":2,"steps":2,"turns":1,"engine_blown":0,"nitro_used":0}}},"board":{"course":"1 lap of 7 steps","progress":"turn 1","rows":[{"name":"Bob","facts":{"steps":10,"lap":1,"damaged":false,"nitro":true},"badges":[{"text":"finished","tone":"good","short":""},{"text":"nitro ready","tone":"good","short":""},{"text":"engine ok","tone":"faint","short":""}],"track":{"length":7,"at":10,"lap":1},"where":"3 past the line, 1 lap and 1 ahead of Cy","position":"10","retired":false,"chart":null},{"name":"Cy","facts":{"steps":2,"lap":1,"damaged":false,"nitro":true},"badges":[{"text":"lap 1/1","tone":"plain","short":""},{"text":"nitro ready","tone":"good","short":""},{"text":"engine ok","tone":"faint","short":""}],"track":{"length":7,"at":2,"lap":1},"where":"2 past the line, 1 lap and 1 behind Bob","position":"2","retired":false,"chart":null}],"notes":[],"facts":{},"road":null}}',507654119);
CREATE TABLE seats (
            game_id INTEGER NOT NULL REFERENCES games,
            seat INTEGER NOT NULL,
            player TEXT NOT NULL REFERENCES players,
            name TEXT NOT NULL,
            PRIMARY KEY (game_id, seat)
        );
INSERT INTO "seats" VALUES(1,1,'e92b5170-e197-4e79-a63f-e6ce6ba711e8','Bob');
INSERT INTO "seats" VALUES(1,2,'d43b0a41-ff70-45bb-8ead-b74b96d98ddd','Cy');
CREATE TABLE tournaments (
            id INTEGER PRIMARY KEY,
            uuid TEXT NOT NULL UNIQUE
        );
INSERT INTO "tournaments" VALUES(1,'a9d2b4c5-c3d0-4b0c-8822-d72937a555e0');
CREATE INDEX players_by_name ON players (folded_name);
CREATE INDEX entries_by_receipt ON entries (receipt) WHERE receipt IS NOT NULL;
COMMIT;
