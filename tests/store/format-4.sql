-- A log as format 4 writes it. Every later companion must open it; never edit it.
PRAGMA application_id = 1131375984;
PRAGMA user_version = 4;
BEGIN TRANSACTION;
CREATE TABLE decisions (
            id INTEGER PRIMARY KEY,
            tournament_id INTEGER NOT NULL REFERENCES tournaments,
            number INTEGER NOT NULL,
            body TEXT NOT NULL,
            checksum INTEGER NOT NULL, row_checksum INTEGER,
            UNIQUE (tournament_id, number)
        );
INSERT INTO "decisions" VALUES(1,1,1,'{"at":"2027-01-02T12:37:51.410+00:00","label":"","changes":[{"title":"Derby","game":"speed","settings":{"laps":1,"lap_length":7,"finish":"reach","order":"leader","tie":"first","bots":0},"format":"lanes","lanes":2,"runs":1,"races":null,"final":2,"picked":[],"minutes":null,"version":2,"by_group":true,"third_place":false,"best_of":1,"ties":"race if level","lots":[],"kind":"rules"},{"racers":[["Ada","11","Wolf",""],["Cleo","12","Wolf",""],["David","13","Bear",""]],"kind":"entered"},{"racers":[["Eli","14","Bear",""],["Flo","15","Bear",""]],"kind":"expected"},{"heats":[[1,[1,0],"main",0.0,[],0,"Wolf",false,1,[],[]],[2,[0,1],"main",0.0,[],0,"Wolf",false,1,[],[]]],"removed":[],"byes":[],"cancelled":[],"group":"","race_offs":null,"kind":"planned"}],"undoes":0}',2736293799,4193337407);
INSERT INTO "decisions" VALUES(2,1,2,'{"at":"2027-01-02T12:37:51.954+00:00","label":"adding Eli","changes":[{"racers":[["Eli","14","Bear",""]],"kind":"entered"},{"heats":[[3,[3,2],"main",0.0,[],0,"Bear",false,1,[],[]],[4,[2,3],"main",0.0,[],0,"Bear",false,1,[],[]]],"removed":[],"byes":[],"cancelled":[],"group":"Bear","race_offs":null,"kind":"planned"}],"undoes":0}',2610665444,1293058681);
INSERT INTO "decisions" VALUES(3,1,3,'{"at":"2027-01-02T12:37:58.410+00:00","label":"heat 1","changes":[{"heat":1,"lanes":[1,0],"places":[],"game":"cb41ae1a-ec1e-4af8-ae52-36652c4436de","kind":"raced"}],"undoes":0}',1930433044,123102402);
INSERT INTO "decisions" VALUES(4,1,4,'{"at":"2027-01-02T12:37:58.425+00:00","label":"heat 1","changes":[{"heat":1,"lanes":[1,0],"places":[[0],[1]],"game":"cb41ae1a-ec1e-4af8-ae52-36652c4436de","kind":"raced"}],"undoes":0}',3560816032,1158803675);
INSERT INTO "decisions" VALUES(5,1,5,'{"at":"2027-01-02T12:37:58.971+00:00","label":"heat 2: Ada, then Cleo","changes":[{"heat":2,"lanes":[0,1],"places":[[0],[1]],"game":"","kind":"raced"}],"undoes":0}',3137752054,982670499);
INSERT INTO "decisions" VALUES(6,1,6,'{"at":"2027-01-02T12:37:59.518+00:00","label":"heat 3: David, then Eli","changes":[{"heat":3,"lanes":[3,2],"places":[[2],[3]],"game":"","kind":"raced"}],"undoes":0}',3261816922,2113274615);
INSERT INTO "decisions" VALUES(7,1,7,'{"at":"2027-01-02T12:38:00.106+00:00","label":"heat 4: David, then Eli","changes":[{"heat":4,"lanes":[2,3],"places":[[2],[3]],"game":"","kind":"raced"},{"heats":[[5,[0,2],"final",1.0,[],0,"",false,1,[],[]]],"removed":[],"byes":[],"cancelled":[],"group":"","race_offs":null,"kind":"planned"}],"undoes":0}',2199580529,3506326327);
INSERT INTO "decisions" VALUES(8,1,8,'{"at":"2027-01-02T12:38:00.634+00:00","label":"heat 5: Ada, then David","changes":[{"heat":5,"lanes":[0,2],"places":[[0],[2]],"game":"","kind":"raced"},{"heats":[[6,[1,3],"race-off",0.0,[],0,"",false,1,[],[1]]],"removed":[],"byes":[],"cancelled":[],"group":"","race_offs":[["medal",[1,3],[1],[6],[[[6,0]],[[6,1]]]]],"kind":"planned"}],"undoes":0}',1594840323,3897570554);
INSERT INTO "decisions" VALUES(9,1,9,'{"at":"2027-01-02T12:38:01.999+00:00","label":"heat 6: Cleo, then Eli","changes":[{"heat":6,"lanes":[1,3],"places":[[1],[3]],"game":"","kind":"raced"}],"undoes":0}',2503790441,4143399032);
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
INSERT INTO "entries" VALUES(1,1,1,'start','2027-01-02T12:37:47.231+00:00','typed',NULL,NULL,0,'{"kind":"start","moves":[],"keep":0,"label":""}',3815336252,3679942965);
INSERT INTO "entries" VALUES(2,1,2,'move','2027-01-02T12:37:47.249+00:00','typed',NULL,NULL,1,'{"kind":"move","moves":[{"move":{"who":"Mustang","topic":"turn 1","value":[5,5],"insisted":false},"source":"typed","at":"2027-01-02T12:37:47.249+00:00","prompt":{"who":"Mustang","kind":"dice","count":2,"max":3,"sides":6,"text":"Mustang, throw 2 dice"},"events":[{"event":"moved","data":{"car":"Mustang","faces":[5,5],"moved":10}},{"event":"stopped","data":{"car":"Mustang","steps":10,"spot":{"from_line":3,"nearest":"Dad","lead":10,"lap_length":7}}},{"event":"crossed","data":{"car":"Mustang","still_to_throw":["Dad"]}}]}],"keep":0,"label":""}',691752574,3711317478);
INSERT INTO "entries" VALUES(3,1,3,'move','2027-01-02T12:37:47.253+00:00','typed',NULL,NULL,2,'{"kind":"move","moves":[{"move":{"who":"Dad","topic":"turn 1","value":[1,1],"insisted":false},"source":"typed","at":"2027-01-02T12:37:47.252+00:00","prompt":{"who":"Dad","kind":"dice","count":2,"max":3,"sides":6,"text":"Dad, throw 2 dice"},"events":[{"event":"moved","data":{"car":"Dad","faces":[1,1],"moved":2}},{"event":"stopped","data":{"car":"Dad","steps":2,"spot":{"from_line":2,"nearest":"Mustang","lead":-8,"lap_length":7}}},{"event":"won","data":{"car":"Mustang"}}]}],"keep":1,"label":""}',3393094122,3269157954);
INSERT INTO "entries" VALUES(4,2,1,'start','2027-01-02T12:37:47.257+00:00','typed',NULL,NULL,0,'{"kind":"start","moves":[],"keep":0,"label":""}',3815336252,1978131589);
INSERT INTO "entries" VALUES(5,2,2,'move','2027-01-02T12:37:47.261+00:00','typed',NULL,NULL,1,'{"kind":"move","moves":[{"move":{"who":"Dad","topic":"turn 1","value":[1,1],"insisted":false},"source":"typed","at":"2027-01-02T12:37:47.260+00:00","prompt":{"who":"Dad","kind":"dice","count":2,"max":3,"sides":6,"text":"Dad, throw 2 dice"},"events":[{"event":"moved","data":{"car":"Dad","faces":[1,1],"moved":2}},{"event":"stopped","data":{"car":"Dad","steps":2,"spot":{"from_line":2,"nearest":"Mustang","lead":2,"lap_length":7}}}]}],"keep":0,"label":""}',540851475,340518033);
INSERT INTO "entries" VALUES(6,2,3,'move','2027-01-02T12:37:47.264+00:00','typed',NULL,NULL,2,'{"kind":"move","moves":[{"move":{"who":"Mustang","topic":"turn 1","value":[5,5],"insisted":false},"source":"typed","at":"2027-01-02T12:37:47.263+00:00","prompt":{"who":"Mustang","kind":"dice","count":2,"max":3,"sides":6,"text":"Mustang, throw 2 dice"},"events":[{"event":"moved","data":{"car":"Mustang","faces":[5,5],"moved":10}},{"event":"stopped","data":{"car":"Mustang","steps":10,"spot":{"from_line":3,"nearest":"Dad","lead":8,"lap_length":7}}},{"event":"crossed","data":{"car":"Mustang","still_to_throw":[]}},{"event":"won","data":{"car":"Mustang"}}]}],"keep":1,"label":""}',1854551482,3954647344);
INSERT INTO "entries" VALUES(7,3,1,'start','2027-01-02T12:37:47.921+00:00','typed',NULL,NULL,0,'{"kind":"start","moves":[],"keep":0,"label":""}',3815336252,3535791504);
INSERT INTO "entries" VALUES(8,3,2,'move','2027-01-02T12:37:47.949+00:00','typed',NULL,NULL,1,'{"kind":"move","moves":[{"move":{"who":"Test","topic":"turn 1","value":[5,5],"insisted":false},"source":"typed","at":"2027-01-02T12:37:47.948+00:00","prompt":{"who":"Test","kind":"dice","count":2,"max":3,"sides":6,"text":"Test, throw 2 dice"},"events":[{"event":"moved","data":{"car":"Test","faces":[5,5],"moved":10}},{"event":"stopped","data":{"car":"Test","steps":10,"spot":{"from_line":3,"nearest":"Dummy","lead":10,"lap_length":7}}},{"event":"crossed","data":{"car":"Test","still_to_throw":["Dummy"]}}]}],"keep":0,"label":""}',560922271,2843878887);
INSERT INTO "entries" VALUES(9,3,3,'move','2027-01-02T12:37:47.952+00:00','typed',NULL,NULL,2,'{"kind":"move","moves":[{"move":{"who":"Dummy","topic":"turn 1","value":[1,1],"insisted":false},"source":"typed","at":"2027-01-02T12:37:47.951+00:00","prompt":{"who":"Dummy","kind":"dice","count":2,"max":3,"sides":6,"text":"Dummy, throw 2 dice"},"events":[{"event":"moved","data":{"car":"Dummy","faces":[1,1],"moved":2}},{"event":"stopped","data":{"car":"Dummy","steps":2,"spot":{"from_line":2,"nearest":"Test","lead":-8,"lap_length":7}}},{"event":"won","data":{"car":"Test"}}]}],"keep":1,"label":""}',4179259095,188164878);
INSERT INTO "entries" VALUES(10,4,1,'result','2026-03-14T12:00:00.000+00:00','typed',NULL,NULL,0,'{"kind":"result","moves":[],"keep":0,"label":""}',1403642391,1920194615);
INSERT INTO "entries" VALUES(11,5,1,'start','2027-01-02T12:37:58.409+00:00','typed',NULL,NULL,0,'{"kind":"start","moves":[],"keep":0,"label":""}',3815336252,1374764537);
INSERT INTO "entries" VALUES(12,5,2,'move','2027-01-02T12:37:58.422+00:00','typed',NULL,NULL,1,'{"kind":"move","moves":[{"move":{"who":"Cleo","topic":"turn 1","value":[1,1],"insisted":false},"source":"typed","at":"2027-01-02T12:37:58.422+00:00","prompt":{"who":"Cleo","kind":"dice","count":2,"max":3,"sides":6,"text":"Cleo, throw 2 dice"},"events":[{"event":"moved","data":{"car":"Cleo","faces":[1,1],"moved":2}},{"event":"stopped","data":{"car":"Cleo","steps":2,"spot":{"from_line":2,"nearest":"Ada","lead":2,"lap_length":7}}}]}],"keep":0,"label":""}',1817774472,2134831885);
INSERT INTO "entries" VALUES(13,5,3,'move','2027-01-02T12:37:58.424+00:00','typed',NULL,NULL,2,'{"kind":"move","moves":[{"move":{"who":"Ada","topic":"turn 1","value":[5,5],"insisted":false},"source":"typed","at":"2027-01-02T12:37:58.424+00:00","prompt":{"who":"Ada","kind":"dice","count":2,"max":3,"sides":6,"text":"Ada, throw 2 dice"},"events":[{"event":"moved","data":{"car":"Ada","faces":[5,5],"moved":10}},{"event":"stopped","data":{"car":"Ada","steps":10,"spot":{"from_line":3,"nearest":"Cleo","lead":8,"lap_length":7}}},{"event":"crossed","data":{"car":"Ada","still_to_throw":[]}},{"event":"won","data":{"car":"Ada"}}]}],"keep":1,"label":""}',1486557497,1877810069);
CREATE TABLE games (
            id INTEGER PRIMARY KEY,
            uuid TEXT NOT NULL UNIQUE,
            game TEXT NOT NULL,
            rules_version INTEGER NOT NULL,
            settings TEXT NOT NULL,
            seed TEXT NOT NULL,
            started_at TEXT NOT NULL
        , checksum INTEGER, is_upgraded INTEGER NOT NULL DEFAULT 1);
INSERT INTO "games" VALUES(1,'15198f0c-1292-495e-a566-7410a4a14957','speed',1,'{"laps": 1, "lap_length": 7, "finish": "reach", "order": "leader", "tie": "first", "bots": 0}','323815104865873685661813988375882458546','2027-01-02T12:37:47.229+00:00',140595899,0);
INSERT INTO "games" VALUES(2,'9deddcb8-01b8-43d0-af2e-de76c8f1e1b7','speed',1,'{"laps": 1, "lap_length": 7, "finish": "reach", "order": "leader", "tie": "first", "bots": 0}','1810867822592005','2027-01-02T12:37:47.257+00:00',2120810750,0);
INSERT INTO "games" VALUES(3,'e2d095f2-31b7-47a1-9401-257f7e185a85','speed',1,'{"laps": 1, "lap_length": 7, "finish": "reach", "order": "leader", "tie": "first", "bots": 0}','169756509389229111039588844551046473011','2027-01-02T12:37:47.918+00:00',2897052404,0);
INSERT INTO "games" VALUES(4,'ead90df0-8fdc-4033-b7a5-eb3ee3e03b3b','speed',1,'{}','','2026-03-14T12:00:00.000+00:00',1913354528,0);
INSERT INTO "games" VALUES(5,'cb41ae1a-ec1e-4af8-ae52-36652c4436de','speed',1,'{"laps": 1, "lap_length": 7, "finish": "reach", "order": "leader", "tie": "first", "bots": 0}','37010020831024389315260711364425243009','2027-01-02T12:37:58.409+00:00',630827261,0);
CREATE TABLE players (
            uuid TEXT PRIMARY KEY,
            folded_name TEXT NOT NULL
        );
INSERT INTO "players" VALUES('3745738b-ef28-459c-b95f-3c7a2ac82b0e','mustang');
INSERT INTO "players" VALUES('41f475ac-73e6-4ccf-b4f9-ad916143b9ea','dad');
INSERT INTO "players" VALUES('b557f3d6-dec8-4223-872f-cf588e32f228','test');
INSERT INTO "players" VALUES('ef3ce2f7-39ce-48e1-a95a-81f7b2691b08','dummy');
INSERT INTO "players" VALUES('00018b74-9a7a-4c63-aba2-46020f7b3ef3','davd');
INSERT INTO "players" VALUES('24f66784-ae13-4682-9aae-5115a8c00c10','cleo');
INSERT INTO "players" VALUES('0f859828-eda5-4ac6-8b9c-c77e0819d1cb','ada');
CREATE TABLE record_changes (
            id INTEGER PRIMARY KEY,
            uuid TEXT NOT NULL,
            at TEXT NOT NULL,
            body TEXT NOT NULL,
            checksum INTEGER NOT NULL
        );
INSERT INTO "record_changes" VALUES(1,'4ecc4c98-5e5f-4978-8708-694bb7f4f58d','2027-01-02T12:37:47.222+00:00','{"label":"giving Mustang to David","change":{"car":"Mustang","driver":"David","with_earlier_games":false,"kind":"car"}}',176513509);
INSERT INTO "record_changes" VALUES(2,'7345e777-c148-4418-b26b-97ed06ec69ad','2027-01-02T12:37:47.232+00:00','{"label":"","change":{"game":"15198f0c-1292-495e-a566-7410a4a14957","series":"15198f0c-1292-495e-a566-7410a4a14957","best_of":3,"kind":"series"}}',4222997619);
INSERT INTO "record_changes" VALUES(3,'c8441f8c-03fd-4aab-8025-ee7be9665169','2027-01-02T12:37:47.259+00:00','{"label":"","change":{"game":"9deddcb8-01b8-43d0-af2e-de76c8f1e1b7","series":"15198f0c-1292-495e-a566-7410a4a14957","best_of":3,"kind":"series"}}',3554558832);
INSERT INTO "record_changes" VALUES(4,'b496648f-e656-40cf-8363-f5d2a0190b0f','2027-01-02T12:37:48.473+00:00','{"label":"hiding game 3","change":{"game":"e2d095f2-31b7-47a1-9401-257f7e185a85","is_hidden":true,"kind":"hidden"}}',1502111461);
INSERT INTO "record_changes" VALUES(5,'f2634ba5-f5e1-4ce0-8c26-1b755faee27d','2027-01-02T12:37:48.834+00:00','{"label":"adding game 4","change":{"game":"ead90df0-8fdc-4033-b7a5-eb3ee3e03b3b","kind":"added"}}',207834177);
INSERT INTO "record_changes" VALUES(6,'bf7e4c89-9690-4d03-9303-e0acdcd32e0b','2027-01-02T12:37:49.224+00:00','{"label":"merging Davd into David","change":{"source":"Davd","target":"David","kind":"merged"}}',251128831);
INSERT INTO "record_changes" VALUES(7,'dd38ecf3-c062-4f5e-a9fd-257a7d315be0','2027-01-02T12:37:49.592+00:00','{"label":"renaming Dad to Papa","change":{"old":"Dad","new":"Papa","kind":"renamed"}}',3973198036);
INSERT INTO "record_changes" VALUES(8,'dbb4562c-9885-4a72-aa3a-2bf44665d35f','2027-01-02T12:37:50.028+00:00','{"label":"renaming David to Oops","change":{"old":"David","new":"Oops","kind":"renamed"}}',3785658522);
INSERT INTO "record_changes" VALUES(9,'df41c08b-6d42-469c-bdb7-eb3f76a31fda','2027-01-02T12:37:50.395+00:00','{"label":"","change":{"change":"dbb4562c-9885-4a72-aa3a-2bf44665d35f","kind":"undone"}}',3347527049);
INSERT INTO "record_changes" VALUES(10,'4e72dd5e-57c7-4145-9e00-3ea44796bfbd','2027-01-02T12:37:50.816+00:00','{"label":"beginning the season Winter","change":{"title":"Winter","points":[5,3,1],"best":2,"kind":"season"}}',3481242048);
INSERT INTO "record_changes" VALUES(11,'e3e6492b-415f-4b92-9e49-28932c28356d','2027-01-02T12:37:51.420+00:00','{"label":"adding Derby to Winter","change":{"tournament":"a27031dc-954c-44e2-96e5-dc0e976f8f8f","season":"Winter","kind":"night"}}',4006617283);
CREATE TABLE results (
            entry_id INTEGER PRIMARY KEY REFERENCES entries,
            body TEXT NOT NULL,
            checksum INTEGER NOT NULL
        );
INSERT INTO "results" VALUES(3,'{"outcome":{"places":[["Mustang"],["Dad"]],"ending":"first_over","summary":"Mustang wins in turn 1, ahead of Dad.","figures":{"Mustang":{"lane":1,"steps":10,"turns":1,"engine_blown":0,"nitro_used":0},"Dad":{"lane":2,"steps":2,"turns":1,"engine_blown":0,"nitro_used":0}}},"board":{"course":"1 lap of 7 steps","progress":"turn 1","rows":[{"name":"Mustang","facts":{"steps":10,"lap":1,"damaged":false,"nitro":true},"badges":[{"text":"finished","tone":"good","short":""},{"text":"nitro ready","tone":"good","short":""},{"text":"engine ok","tone":"faint","short":""}],"track":{"length":7,"at":10,"lap":1},"where":"3 past the line, 1 lap and 1 ahead of Dad","position":"10","retired":false,"chart":null,"player":""},{"name":"Dad","facts":{"steps":2,"lap":1,"damaged":false,"nitro":true},"badges":[{"text":"lap 1/1","tone":"plain","short":""},{"text":"nitro ready","tone":"good","short":""},{"text":"engine ok","tone":"faint","short":""}],"track":{"length":7,"at":2,"lap":1},"where":"2 past the line, 1 lap and 1 behind Mustang","position":"2","retired":false,"chart":null,"player":""}],"notes":[],"facts":{},"road":null}}',1963865081);
INSERT INTO "results" VALUES(6,'{"outcome":{"places":[["Mustang"],["Dad"]],"ending":"first_over","summary":"Mustang wins in turn 1, ahead of Dad.","figures":{"Dad":{"lane":1,"steps":2,"turns":1,"engine_blown":0,"nitro_used":0},"Mustang":{"lane":2,"steps":10,"turns":1,"engine_blown":0,"nitro_used":0}}},"board":{"course":"1 lap of 7 steps","progress":"turn 1","rows":[{"name":"Dad","facts":{"steps":2,"lap":1,"damaged":false,"nitro":true},"badges":[{"text":"lap 1/1","tone":"plain","short":""},{"text":"nitro ready","tone":"good","short":""},{"text":"engine ok","tone":"faint","short":""}],"track":{"length":7,"at":2,"lap":1},"where":"2 past the line, 1 lap and 1 behind Mustang","position":"2","retired":false,"chart":null,"player":""},{"name":"Mustang","facts":{"steps":10,"lap":1,"damaged":false,"nitro":true},"badges":[{"text":"finished","tone":"good","short":""},{"text":"nitro ready","tone":"good","short":""},{"text":"engine ok","tone":"faint","short":""}],"track":{"length":7,"at":10,"lap":1},"where":"3 past the line, 1 lap and 1 ahead of Dad","position":"10","retired":false,"chart":null,"player":""}],"notes":[],"facts":{},"road":null}}',620553279);
INSERT INTO "results" VALUES(9,'{"outcome":{"places":[["Test"],["Dummy"]],"ending":"first_over","summary":"Test wins in turn 1, ahead of Dummy.","figures":{"Test":{"lane":1,"steps":10,"turns":1,"engine_blown":0,"nitro_used":0},"Dummy":{"lane":2,"steps":2,"turns":1,"engine_blown":0,"nitro_used":0}}},"board":{"course":"1 lap of 7 steps","progress":"turn 1","rows":[{"name":"Test","facts":{"steps":10,"lap":1,"damaged":false,"nitro":true},"badges":[{"text":"finished","tone":"good","short":""},{"text":"nitro ready","tone":"good","short":""},{"text":"engine ok","tone":"faint","short":""}],"track":{"length":7,"at":10,"lap":1},"where":"3 past the line, 1 lap and 1 ahead of Dummy","position":"10","retired":false,"chart":null,"player":""},{"name":"Dummy","facts":{"steps":2,"lap":1,"damaged":false,"nitro":true},"badges":[{"text":"lap 1/1","tone":"plain","short":""},{"text":"nitro ready","tone":"good","short":""},{"text":"engine ok","tone":"faint","short":""}],"track":{"length":7,"at":2,"lap":1},"where":"2 past the line, 1 lap and 1 behind Test","position":"2","retired":false,"chart":null,"player":""}],"notes":[],"facts":{},"road":null}}',3820148801);
INSERT INTO "results" VALUES(10,'{"outcome":{"places":[["Dad"],["Davd"]],"ending":"added","summary":"Dad wins.","figures":{}},"board":{"course":"played without the companion","progress":"finished","rows":[],"notes":[],"facts":{},"road":null}}',4226908701);
INSERT INTO "results" VALUES(13,'{"outcome":{"places":[["Ada"],["Cleo"]],"ending":"first_over","summary":"Ada wins in turn 1, ahead of Cleo.","figures":{"Cleo":{"lane":1,"steps":2,"turns":1,"engine_blown":0,"nitro_used":0},"Ada":{"lane":2,"steps":10,"turns":1,"engine_blown":0,"nitro_used":0}}},"board":{"course":"1 lap of 7 steps","progress":"turn 1","rows":[{"name":"Cleo","facts":{"steps":2,"lap":1,"damaged":false,"nitro":true},"badges":[{"text":"lap 1/1","tone":"plain","short":""},{"text":"nitro ready","tone":"good","short":""},{"text":"engine ok","tone":"faint","short":""}],"track":{"length":7,"at":2,"lap":1},"where":"2 past the line, 1 lap and 1 behind Ada","position":"2","retired":false,"chart":null,"player":""},{"name":"Ada","facts":{"steps":10,"lap":1,"damaged":false,"nitro":true},"badges":[{"text":"finished","tone":"good","short":""},{"text":"nitro ready","tone":"good","short":""},{"text":"engine ok","tone":"faint","short":""}],"track":{"length":7,"at":10,"lap":1},"where":"3 past the line, 1 lap and 1 ahead of Cleo","position":"10","retired":false,"chart":null,"player":""}],"notes":[],"facts":{},"road":null}}',1745342836);
CREATE TABLE seats (
            game_id INTEGER NOT NULL REFERENCES games,
            seat INTEGER NOT NULL,
            player TEXT NOT NULL REFERENCES players,
            name TEXT NOT NULL,
            PRIMARY KEY (game_id, seat)
        );
INSERT INTO "seats" VALUES(1,1,'3745738b-ef28-459c-b95f-3c7a2ac82b0e','Mustang');
INSERT INTO "seats" VALUES(1,2,'41f475ac-73e6-4ccf-b4f9-ad916143b9ea','Dad');
INSERT INTO "seats" VALUES(2,1,'41f475ac-73e6-4ccf-b4f9-ad916143b9ea','Dad');
INSERT INTO "seats" VALUES(2,2,'3745738b-ef28-459c-b95f-3c7a2ac82b0e','Mustang');
INSERT INTO "seats" VALUES(3,1,'b557f3d6-dec8-4223-872f-cf588e32f228','Test');
INSERT INTO "seats" VALUES(3,2,'ef3ce2f7-39ce-48e1-a95a-81f7b2691b08','Dummy');
INSERT INTO "seats" VALUES(4,1,'41f475ac-73e6-4ccf-b4f9-ad916143b9ea','Dad');
INSERT INTO "seats" VALUES(4,2,'00018b74-9a7a-4c63-aba2-46020f7b3ef3','Davd');
INSERT INTO "seats" VALUES(5,1,'24f66784-ae13-4682-9aae-5115a8c00c10','Cleo');
INSERT INTO "seats" VALUES(5,2,'0f859828-eda5-4ac6-8b9c-c77e0819d1cb','Ada');
CREATE TABLE tournaments (
            id INTEGER PRIMARY KEY,
            uuid TEXT NOT NULL UNIQUE
        );
INSERT INTO "tournaments" VALUES(1,'a27031dc-954c-44e2-96e5-dc0e976f8f8f');
CREATE INDEX players_by_name ON players (folded_name);
CREATE INDEX entries_by_receipt ON entries (receipt) WHERE receipt IS NOT NULL;
COMMIT;
