CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
CREATE TABLE entries (
	path BLOB NOT NULL, 
	stamp TEXT NOT NULL, 
	parts TEXT NOT NULL, 
	read_with TEXT NOT NULL, 
	seen_at FLOAT NOT NULL, 
	landmarks TEXT NOT NULL, 
	PRIMARY KEY (path)
);
CREATE TABLE games (
	number INTEGER NOT NULL, 
	id TEXT NOT NULL, 
	entry BLOB NOT NULL, 
	path BLOB NOT NULL, 
	content_key TEXT, 
	file_key TEXT NOT NULL, 
	present BOOLEAN NOT NULL, 
	listed BOOLEAN NOT NULL, 
	described_with TEXT NOT NULL, 
	system TEXT, 
	title TEXT NOT NULL, 
	search TEXT NOT NULL, 
	release TEXT, 
	status TEXT NOT NULL, 
	verdict TEXT, 
	codes TEXT NOT NULL, 
	game TEXT NOT NULL, 
	PRIMARY KEY (number), 
	UNIQUE (id)
);
CREATE INDEX ix_games_path ON games (path);
CREATE INDEX ix_games_content_key ON games (content_key);
CREATE INDEX ix_games_entry ON games (entry);
CREATE INDEX ix_games_order ON games (system, title, number);
CREATE INDEX ix_games_file_key ON games (file_key);
CREATE INDEX ix_games_release ON games (release);
CREATE INDEX ix_games_verdict ON games (system, verdict);
CREATE INDEX ix_games_totals ON games (system, verdict, status, codes, present, listed);
CREATE INDEX ix_games_wall ON games (system, title, number, verdict, status, codes, present, listed, search);
CREATE TABLE boots (
	number INTEGER NOT NULL, 
	game_id TEXT NOT NULL, 
	conditions TEXT, 
	result TEXT NOT NULL, 
	PRIMARY KEY (number)
);
CREATE INDEX ix_boots_game_id ON boots (game_id);
CREATE INDEX ix_boots_conditions ON boots (conditions);
CREATE TABLE counters (
	name TEXT NOT NULL, 
	value INTEGER NOT NULL, 
	PRIMARY KEY (name)
);
CREATE TABLE reference_lists (
	number INTEGER NOT NULL, 
	name_key BIGINT NOT NULL, 
	value TEXT NOT NULL, 
	PRIMARY KEY (number)
);
CREATE TABLE releases (
	number INTEGER NOT NULL, 
	list INTEGER NOT NULL, 
	name TEXT NOT NULL, 
	title_key BIGINT NOT NULL, 
	family_key BIGINT NOT NULL, 
	handle TEXT, 
	parent TEXT, 
	serials TEXT, 
	regions TEXT, 
	languages TEXT, 
	section TEXT, 
	firmware BOOLEAN NOT NULL, 
	PRIMARY KEY (number)
);
CREATE INDEX ix_releases_list ON releases (list);
CREATE INDEX ix_releases_title_key ON releases (title_key);
CREATE INDEX ix_releases_family_key ON releases (family_key);
CREATE INDEX ix_releases_handle ON releases (list, handle) WHERE handle IS NOT NULL;
CREATE TABLE dumps (
	release INTEGER NOT NULL, 
	position INTEGER NOT NULL, 
	name TEXT NOT NULL, 
	size BIGINT, 
	crc32 INTEGER, 
	hash_key INTEGER, 
	md5 BLOB, 
	sha1 BLOB, 
	bad BOOLEAN NOT NULL, 
	PRIMARY KEY (release, position)
)
 WITHOUT ROWID

;
CREATE INDEX ix_dumps_crc32 ON dumps (crc32);
CREATE INDEX ix_dumps_hash_key ON dumps (hash_key);
CREATE TABLE serials (
	serial TEXT NOT NULL, 
	release INTEGER NOT NULL, 
	PRIMARY KEY (serial, release)
)
 WITHOUT ROWID

;
CREATE TABLE achievement_lists (
	console INTEGER NOT NULL, 
	stored_at FLOAT NOT NULL, 
	PRIMARY KEY (console)
);
CREATE TABLE achievement_sets (
	id INTEGER NOT NULL, 
	console INTEGER NOT NULL, 
	title TEXT NOT NULL, 
	modified TEXT NOT NULL, 
	PRIMARY KEY (id)
);
CREATE INDEX ix_achievement_sets_console ON achievement_sets (console);
CREATE TABLE achievement_titles (
	"key" TEXT NOT NULL, 
	set_id INTEGER NOT NULL, 
	PRIMARY KEY ("key", set_id)
);
CREATE INDEX ix_achievement_titles_set_id ON achievement_titles (set_id);
CREATE TABLE achievement_dumps (
	md5 TEXT NOT NULL, 
	set_id INTEGER NOT NULL, 
	acceptance TEXT NOT NULL, 
	name TEXT, 
	patch_url TEXT, 
	PRIMARY KEY (md5)
);
CREATE INDEX ix_achievement_dumps_set_id ON achievement_dumps (set_id);
CREATE TABLE achievement_questions (
	question TEXT NOT NULL, 
	answered_at FLOAT NOT NULL, 
	PRIMARY KEY (question)
);
CREATE TABLE fingerprints (
	number INTEGER NOT NULL, 
	content_key TEXT NOT NULL, 
	fingerprint TEXT NOT NULL, 
	chunks BLOB NOT NULL, 
	PRIMARY KEY (number), 
	UNIQUE (content_key)
);
CREATE TABLE fingerprint_keys (
	"key" BIGINT NOT NULL, 
	vouched BOOLEAN NOT NULL, 
	fingerprint INTEGER NOT NULL, 
	weight INTEGER NOT NULL, 
	PRIMARY KEY ("key", vouched, fingerprint)
)
 WITHOUT ROWID

;
CREATE TABLE known_media (
	fingerprint INTEGER NOT NULL, 
	source TEXT NOT NULL, 
	title TEXT NOT NULL, 
	sha1 TEXT NOT NULL, 
	PRIMARY KEY (fingerprint, source)
);
CREATE TABLE answers (
	content_key TEXT NOT NULL, 
	answer TEXT NOT NULL, 
	PRIMARY KEY (content_key)
);
CREATE TABLE repair_links (
	folder BLOB NOT NULL, 
	name BLOB NOT NULL, 
	source BLOB NOT NULL, 
	game_id TEXT NOT NULL, 
	PRIMARY KEY (folder, name)
);
CREATE INDEX ix_repair_links_game_id ON repair_links (game_id);
CREATE TABLE steps (
	number INTEGER NOT NULL, 
	game_id TEXT NOT NULL, 
	at FLOAT NOT NULL, 
	step TEXT NOT NULL, 
	sentence TEXT NOT NULL, 
	PRIMARY KEY (number)
);
CREATE INDEX ix_steps_game_id ON steps (game_id);
CREATE TABLE tokens (
	name TEXT NOT NULL, 
	digest TEXT NOT NULL, 
	token TEXT NOT NULL, 
	PRIMARY KEY (name), 
	UNIQUE (digest)
);
CREATE TABLE sessions (
	digest TEXT NOT NULL, 
	token_digest TEXT NOT NULL, 
	ends_at FLOAT NOT NULL, 
	PRIMARY KEY (digest)
);
CREATE TABLE machines (
	name TEXT NOT NULL, 
	machine TEXT NOT NULL, 
	PRIMARY KEY (name)
);
CREATE TABLE standings (
	machine TEXT NOT NULL, 
	system TEXT NOT NULL, 
	standing TEXT NOT NULL, 
	PRIMARY KEY (machine, system)
);
CREATE TABLE findings (
	number INTEGER NOT NULL, 
	attempt TEXT, 
	machine TEXT NOT NULL, 
	system TEXT NOT NULL, 
	game_id TEXT NOT NULL, 
	content TEXT NOT NULL, 
	booted BOOLEAN NOT NULL, 
	held BOOLEAN NOT NULL, 
	mark TEXT, 
	result TEXT NOT NULL, 
	PRIMARY KEY (number), 
	UNIQUE (attempt)
);
CREATE INDEX ix_findings_game_id ON findings (game_id);
CREATE INDEX ix_findings_marks ON findings (machine, system, mark, number);
CREATE TABLE activity (
	number INTEGER NOT NULL, 
	at FLOAT NOT NULL, 
	kind TEXT NOT NULL, 
	sentence TEXT NOT NULL, 
	machine TEXT, 
	game_id TEXT, 
	PRIMARY KEY (number)
);
CREATE INDEX ix_activity_machine ON activity (machine);
CREATE TABLE jobs (
	number INTEGER NOT NULL, 
	id TEXT NOT NULL, 
	game_id TEXT NOT NULL, 
	state TEXT NOT NULL, 
	tier INTEGER NOT NULL, 
	queue TEXT NOT NULL, 
	attempt INTEGER NOT NULL, 
	unposted BOOLEAN NOT NULL, 
	changed_at FLOAT NOT NULL, 
	job TEXT NOT NULL, 
	PRIMARY KEY (number), 
	UNIQUE (id)
);
CREATE INDEX ix_jobs_game_id ON jobs (game_id);
CREATE INDEX ix_jobs_queue ON jobs (state, queue);
CREATE INDEX ix_jobs_unposted ON jobs (unposted, tier, number);
CREATE TABLE benches (
	host TEXT NOT NULL, 
	name TEXT NOT NULL, 
	systems TEXT NOT NULL, 
	beat INTEGER NOT NULL, 
	PRIMARY KEY (host)
);
CREATE TABLE deliveries (
	job_id TEXT NOT NULL, 
	tested TEXT NOT NULL, 
	PRIMARY KEY (job_id)
);
CREATE TABLE delivered_files (
	job_id TEXT NOT NULL, 
	name TEXT NOT NULL, 
	content BLOB NOT NULL, 
	PRIMARY KEY (job_id, name)
);
CREATE TABLE imports (
	number INTEGER NOT NULL, 
	id TEXT NOT NULL, 
	source BLOB NOT NULL, 
	place BLOB NOT NULL, 
	content TEXT, 
	archive TEXT, 
	state TEXT NOT NULL, 
	needs_person BOOLEAN NOT NULL, 
	value TEXT NOT NULL, 
	PRIMARY KEY (number), 
	UNIQUE (id)
);
CREATE INDEX ix_imports_source ON imports (source);
CREATE INDEX ix_imports_archive ON imports (archive);
CREATE INDEX ix_imports_content ON imports (content);
CREATE INDEX ix_imports_place ON imports (place);
CREATE INDEX ix_imports_state ON imports (state, number);
CREATE INDEX ix_imports_person ON imports (needs_person, number);
CREATE TABLE wanted (
	number INTEGER NOT NULL, 
	id TEXT NOT NULL, 
	system TEXT NOT NULL, 
	state TEXT NOT NULL, 
	value TEXT NOT NULL, 
	PRIMARY KEY (number), 
	UNIQUE (id)
);
CREATE INDEX ix_wanted_state ON wanted (state, system);
INSERT INTO "achievement_dumps" VALUES ('7a99e2766a7866f461bb2d18e2d30b44', 1, 'compatible', 'Moth (Rev 1)', NULL);
INSERT INTO "achievement_dumps" VALUES ('221a1a2705eb35a6004a03ce361d838f', 1, 'incompatible', NULL, NULL);
INSERT INTO "achievement_lists" VALUES (4, 1798197003.4586475);
INSERT INTO "achievement_lists" VALUES (6, 1798197004.6826587);
INSERT INTO "achievement_questions" VALUES ('list 4', 1798197003.4656582);
INSERT INTO "achievement_questions" VALUES ('list 6', 1798197004.6843953);
INSERT INTO "achievement_questions" VALUES ('set 1', 1798197006.1316912);
INSERT INTO "achievement_questions" VALUES ('hash 6e5ceb8567c086026bfcf370d6d22d85', 1798197007.3432136);
INSERT INTO "achievement_questions" VALUES ('hash 5bd7a72d00e0a411121e2bda97319779', 1798197008.550126);
INSERT INTO "achievement_questions" VALUES ('hash 23607bf1ced344468b6e53b1911a949a', 1798197009.758987);
INSERT INTO "achievement_sets" VALUES (1, 4, 'Moth', '2024-01-01 10:00:00');
INSERT INTO "achievement_titles" VALUES ('moth', 1);
INSERT INTO "activity" VALUES (1, 1798196992.976514, 'import-shelved', 'Owl.nes: It was moved from @ROOT@/roms/gb to the NES shelf.', NULL, '3e1595863f9b944d');
INSERT INTO "activity" VALUES (2, 1798196994.607981, 'import-set-aside', 'Otter (Japan): It offers Japanese, but not English. No listed release of it offers that.', NULL, NULL);
INSERT INTO "activity" VALUES (3, 1798196994.625178, 'wanted', 'A better copy of Otter (Japan) is wanted.', NULL, NULL);
INSERT INTO "activity" VALUES (4, 1798196995.423702, 'import-shelved', 'Heron.gb: It starts, and is on the Game Boy shelf.', NULL, '13b63cfcd35ed162');
INSERT INTO "activity" VALUES (5, 1798197011.807692, 'revoked', 'The token of old was revoked.', NULL, NULL);
INSERT INTO "activity" VALUES (6, 1798197015.064057, 'overruled', 'admin overruled the verdict of Night.gb: booted instead of black. Their note: It is meant to be dark.', NULL, '8342289a56147abf');
INSERT INTO "activity" VALUES (7, 1798197015.154736, 'joined', 'den joined, with emulators for 1 system.', 'den', NULL);
INSERT INTO "activity" VALUES (8, 1798197015.942981, 'disagreed', 'Moth (USA) did not boot on den in Script 1, but nas has cleared it.', 'den', 'b384a4437d2aa4e4');
INSERT INTO "activity" VALUES (9, 1798197017.743299, 'joined', 'garage joined, with emulators for 15 systems.', 'garage', NULL);
INSERT INTO "alembic_version" VALUES ('0001');
INSERT INTO "answers" VALUES ('3050f17b42da3448d139431732c4218aab230f6a', '{"title":{"name":"Moth (USA)","title":"Moth","system":"gb"}}');
INSERT INTO "benches" VALUES ('worker-0486eddf486b', 'garage', '["atari2600","gamegear","gb","gba","gbc","mastersystem","megadrive","nes","pcengine","sega32x","sg-1000","snes","virtualboy","wonderswan","wonderswancolor"]', 1);
INSERT INTO "boots" VALUES (1, 'b384a4437d2aa4e4', '199dcadc9b49042c84975c39f94779a9', '{"ruling":{"verdict":"booted","reason":"It reaches its title screen, which says \"PRESS START\".","words":"PRESS START"},"emulator":"Gambatte v0.5.0","machine":"nas","tested_at":"2026-12-25T11:09:48.002284+00:00","picture":"evidence/b3/b384a4437d2aa4e4-5c46f0ab.png","recording":"evidence/b3/b384a4437d2aa4e4-5c46f0ab.webm","log":"evidence/b3/b384a4437d2aa4e4-5c46f0ab.txt","opinions":[{"emulator":"Gambatte v0.5.0","verdict":"booted"}]}');
INSERT INTO "boots" VALUES (2, '51c67fc69907da34', 'd4b00d8e7688fe136eec395b4200cabe', '{"ruling":{"verdict":"booted","reason":"It reaches its title screen, which says \"PRESS START\".","words":"PRESS START"},"emulator":"Gambatte v0.5.0","machine":"nas","tested_at":"2026-12-25T11:09:48.579458+00:00","picture":"evidence/51/51c67fc69907da34-66db4b2b.png","recording":"evidence/51/51c67fc69907da34-66db4b2b.webm","log":"evidence/51/51c67fc69907da34-66db4b2b.txt","opinions":[{"emulator":"Gambatte v0.5.0","verdict":"booted"}]}');
INSERT INTO "boots" VALUES (3, '316440dbf1d2a572', '3867118a8c8562d78159d992d54c2fcb', '{"ruling":{"verdict":"failed","reason":"player crashed (exit status 1) after 0 s of the game. Try another copy or emulator.","fault":"unknown"},"emulator":"player","machine":"nas","tested_at":"2026-12-25T11:09:48.642816+00:00","log":"evidence/31/316440dbf1d2a572-6156d14e.txt","opinions":[{"emulator":"player","verdict":"failed"}]}');
INSERT INTO "boots" VALUES (4, '316440dbf1d2a572', 'fbe2af563d367958401464116628a043', '{"ruling":{"verdict":"failed","reason":"player crashed (exit status 1) after 0 s of the game. Try another copy or emulator.","fault":"unknown"},"emulator":"player","machine":"nas","tested_at":"2026-12-25T11:09:49.314618+00:00","log":"evidence/31/316440dbf1d2a572-2735562a.txt","opinions":[{"emulator":"player","verdict":"failed"}]}');
INSERT INTO "boots" VALUES (5, '8342289a56147abf', 'ceed5dd662f6baa0a0ed4cc695bc9a5a', '{"ruling":{"verdict":"black","reason":"Nothing but one flat colour appears in 17 s, with buttons pressed. It does not start in mGBA 0.10.1 either. Try another copy or emulator.","fault":"unknown"},"emulator":"Gambatte v0.5.0","machine":"nas","tested_at":"2026-12-25T11:09:49.365345+00:00","picture":"evidence/83/8342289a56147abf-95ce3d27.png","recording":"evidence/83/8342289a56147abf-95ce3d27.webm","log":"evidence/83/8342289a56147abf-95ce3d27.txt","opinions":[{"emulator":"Gambatte v0.5.0","verdict":"black"},{"emulator":"mGBA 0.10.1","verdict":"black"}]}');
INSERT INTO "boots" VALUES (6, '3e1595863f9b944d', '8d8dba5c7e7ac11b18f8000ad2bca817', '{"ruling":{"verdict":"booted","reason":"It reaches its title screen, which says \"PRESS START\".","words":"PRESS START"},"emulator":"Nestopia 1.52.0","machine":"nas","tested_at":"2026-12-25T11:09:50.088998+00:00","picture":"evidence/3e/3e1595863f9b944d-7f007e16.png","recording":"evidence/3e/3e1595863f9b944d-7f007e16.webm","log":"evidence/3e/3e1595863f9b944d-7f007e16.txt","opinions":[{"emulator":"Nestopia 1.52.0","verdict":"booted"}]}');
INSERT INTO "boots" VALUES (7, '13b63cfcd35ed162', '5d74fd54c3e1060c7351e1b6b5a59836', '{"ruling":{"verdict":"booted","reason":"It reaches its title screen, which says \"PRESS START\".","words":"PRESS START"},"emulator":"Gambatte v0.5.0","machine":"nas","tested_at":"2026-12-25T11:09:55.225529+00:00","picture":"evidence/13/13b63cfcd35ed162-41e0cda1.png","recording":"evidence/13/13b63cfcd35ed162-41e0cda1.webm","log":"evidence/13/13b63cfcd35ed162-41e0cda1.txt","opinions":[{"emulator":"Gambatte v0.5.0","verdict":"booted"}]}');
INSERT INTO "boots" VALUES (8, 'b384a4437d2aa4e4', NULL, '{"ruling":{"verdict":"black","reason":"Nothing but one flat colour appears in 25 s, with buttons pressed. Try another copy or emulator.","fault":"unknown"},"emulator":"Script 1","machine":"den","tested_at":"2026-12-25T11:10:15.810652+00:00","picture":"evidence/b3/b384a4437d2aa4e4-bba3a485.png","recording":"evidence/b3/b384a4437d2aa4e4-bba3a485.webm","log":"evidence/b3/b384a4437d2aa4e4-bba3a485.txt","opinions":[{"emulator":"Script 1","verdict":"black"}]}');
INSERT INTO "counters" VALUES ('knowledge', 6);
INSERT INTO "delivered_files" VALUES ('3d7b137c821897e7', 'evidence/05/0573bcff6d587d49-41d71afe.png', X'89504e470d0a1a0a0000000d49484452000000a000000090080200000000d7f7d7000003e549444154785eed9dd16aeb3010449b72e9ff7f6f5f7a5d5484b123592a1d67349c9287d6d94c66e77885b00d7d7c7d7ebdf1939bc07b6e6b74f69d0080c3cf030003383c81f0f6986000872710de1e130ce0f004c2db6382011c9e40787b4c3080c313086f8f0906707802e1ed31c1000e4f20bc3d2618c0e10984b7c70403383c81f0f6986000872710de1e130ce0f004c2db6382011c9e40787b4c3080c313086f8f0906707802e1ed31c1000e4f20bc3d2618c0e10984b7c70403383c81f0f6986000872710de1e130ce0f004c2db6382011c9e40787b4c3080c313086f8f0906707802e1ed31c1000e4f20bc3d2618c0e10984b7c70403383c81f0f6986000872710de1e131c0ef8dfeafd3d3e1e5b0bf5bf3fedff2cbfd79f5273a8afef1e8acbf1807f2ab53ce0d6097a06bf1db9047659b0dc3cb0442f876ccef0f280f70b6f6bf91d8f645328aff18f9857c62ed1bfcb9d25fa77b9693fd5df3d69bfdb5efd7adf61dfc28fc1f31eaab38b3e34b59d22a9bbe81cc0ab9c8837fb5c7e9375735ecb7d1d809743366718c073792d570de0e590cd1906f05c5ecb55037839647386013c97d772d5005e0ed99c61f9b5e8f315a2fd95c5bdd9d6f1ade6e95b877bc055eaf27af2d32b5cdbc707adf6fd7774e6c8fc51b5fc4a56eb86fce0f1dae660fde50da5ce0302e5bbfa05f5dd599d3fe2352d239fe06947631f688de9e5f81ee467ebc7dc1955dd0478bffaed33bd3c5e8bcbfd80737deb782be3d9fa3eab967f1fc23701ee0cdcd345f569fde1cca8b78f5ac73b8cf72bffc8a33cad4700ea6d28db95e0f5bbe8cede6a4fa8f5a0c5ec0318b3f5c5c366b2bcce27cda0ff57cdf44d13dc6faf2e9b9d8db1e7125df197f3c6708e1d3dbdea648ffcded72fd191b1fa3405601f1612270096c4ea230a601f1612270096c4ea230a601f1612270096c4ea230a601f1612270096c4ea230a601f1612270096c4ea230a601f1612270096c4ea230a601f1612270096c4ea230a601f1612270096c4ea230a601f1612270096c4ea230a601f1612270096c4ea230a601f1612270096c4ea230a601f1612270096c4ea230a601f1612270096c4ea230a601f1612270096c4ea230a601f1612270096c4ea230a601f1612270096c4ea230a601f1612270096c4ea230a601f1612270096c4ea230a601f1612270096c4ea230a601f1612270096c4ea230a601f1612270096c4ea230a601f1612270096c4ea230a601f1612270096c4ea230a601f1612270096c4ea230a601f1612270096c4ea230a601f1612270096c4ea230a601f1612270096c4ea230a601f1612270096c4ea230a601f1612270096c4ea230a601f1612270096c4ea230a601f1612270096c4ea230a601f161227ff01b0b20f0347c3a1d00000000049454e44ae426082');
INSERT INTO "delivered_files" VALUES ('3d7b137c821897e7', 'evidence/05/0573bcff6d587d49-41d71afe.webm', X'1a45dfa39f4286810142f7810142f2810442f381084282847765626d4287810242858102185380670100000000000845114d9b74ba4dbb8b53ab841549a96653ac81a14dbb8b53ab841654ae6b53ac81d84dbb8c53ab841254c36753ac82011b4dbb8c53ab841c53bb6b53ac82082fec010000000000005900000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000001549a966b22ad7b1830f42404d808d4c61766636322e31322e31303357418d4c61766636322e31322e31303344898840bb7200000000001654ae6bbeae0100000000000035d7810173c588bb6df921c44d75429c810022b59c83756e648881008685565f56503883810123e383840ee6b280e086b081a0ba81901254c367d87373a063c08067c89a45a387454e434f44455244878d4c61766636322e31322e3130337373b263c08b63c588bb6df921c44d754267c8a145a3884455524154494f4e44879330303a30303a30372e303236303030303030001f43b675465fe78100a343ef81000080901d009d012aa00090000247088585889984880202ee45017f01fc01ed01fc01bd01fe03f8038807f80e900ff01fc01f503fc07880ff40f205fc079057f30fe03fc7ff80fe00f2808d601fe03f86fa9bef07f80fe00febc7482fa419c07e82fc3ff09ff5dffd8ea01fe03f861fb15fe4bd80ff01fc01db1af80ff11fc01fd9fff57ea0bf80fe00f280fe00fb03fc07f80f200ff01fe13f8b7fc6bdc17f01fc1fea09fd03fe3ff885fc1bfdcfefffe00f52e7e80c405c6fcf92e9c7c974e3e4ba71f25d38f1b69efaec646b5cfed4c06cc32c36d3a15dd59386e71925003058f02038f7757ad75214928ff3e4ba71f25d38f92e9c4c00feff9d712b46feca9fffd6dffffe6d5fffd93bef7fe7dfbfff3dc493f2361ccaf64f6ebffff9410fb58959013378cd3a84778afae8dffbf749d80b34d0be804315a9f9252e563b3df3f1ac862907637c23d5fb2cd43d394b934db61aa51e44fae38845dd44bf4023190de4a26b59797f289ea1bdaf0b7e4185025d8cd063373f9ed9f915ec43c2b7d369ed9d619aad7be3801901734a35d141489f7ffff19a7d5a519b4c3e607dffff838f9443058d545ae1a209cc9698d72758725f4d077fc2c1d88face8672adffbfdf4dabffeb2d05ad6d49d210a05d962bb28a22bc191444635cd8119f36ffb417ffedb7ffffa63bfffb8eeefff3fffff1b98e0633c7f4e6adffff3cf2fffeb2c7ff656d1f55736e0b2fc3feca424432ad73176f1fdffb2b68faab9b70597e1ff6521221956b98bb922cc7e86ddaf35e90bb95677e57bd31c13c1d9638bd3c0c73610483ac4ea15d681b27223530698999cd23433b920a9dbb519b4c3e607dffff838f9443058d545ae1a2628485286a8467cbd082bf8eb59f55a0f189b841841ad36fffd65a0b5ada93a42140bb2c5765144578322888c6b9b0233ec0992c7a3c84fabf7d7a9047d5cb19ece88a93fa33a7f50b80b1b77f48784060126bef801c2dfe1ff1d6b3eab41e31370830835a00d646a6aa14d93542f98954b960c790858c19001912ae1333f0859ed388effffeab58294354233e5e8415fc75acfaad078c4dc20c20d6c9725ba01da9be5a9e4929bc905958f883a43fcf0e1cee1c94340b64f6de73b5fc9f32829be73fcd8419d88e2332d199f842cf84888aea782cc1454f30bce041f8e06bad8619d0f785cb864e62c10548ae65c16133d5d1023739e80ec3c5a1e88c4d41adb7fcd3ed7adbbb2c6f519ca19d4889d112983e135b04fdb4116dbc0ed2fe11d3ab07017f2cc8ba41235edf6daaf1250bd61e9d4d643cb306b64a9c48235e1699c9e16a677619d2328d0913ebc65fea0d270bcc1cbe20e8fe73c3873b8bad952936be55ff5800b58e11f3ff031341adae671281208bae7fdf69e5b808912e5a62200a34267810fb200310f000d103c001c008072ee05f1d3fb35e97fe407701fe0386078d6bf18b680f6b37f40f383f867f0cff01fccfd473fa37f51ff13fad5ffff9923f80a7c06a0061fff8c040ff00e8fd2393005d821d78d443af1a8875e3510ebc68a3d52dc182485d0d4a344b601103cb1864d0e3c9eeee28eb6938016f3c9fbc140fefd99002fe57ce163ffff0d7ff8dfdf075f0c3881745cfcc18096aa11b218d6f931b3ff977e3c83ce1e9ca5453b989cfc30910e4958ff8eb0635820be86338fa1a9dd65efc3d30eb3c8cbdeaabd0bf6cfd5bf5aff4cc5ffed4aff8e3fd0d2dff6b4ffbf8db70b674dfef4c784d6c5fe171d0ae10fe2532adc5d345e259ffbc50577643b5e829eadf9550e71334d706bb50f72783dd2f16aa54e2838f9dba97260bbeab429b5cf98dbff18f55affac5f0effb8ce7023e46508932c0a54f82ff80c15da5fff7777dcce0ffd8be7ffe21d3da52beff6e5ed0ce0875952b0e7d6f8329fff5ceb56a4b0a243d23dfef5cd7ed0d461fa687d9e557018ad8fb41dc38832ffd4f855d286ec6ad2f1707060460df40f01b39dfffd25eb820f5505165fdd6a5ab5fe8393b2664fcf1460ab7d47dfdac363df3bbee8ffe6b66a45aaf1b2833c6c0455abe452f8b24e1835341ee0e67d5abffc89af424687ff77e6aa6dff8a0ad9a955cb4f2dae57a967abef5ee7036765d3bfdd7a315ca69eff8edffcc2735ab0d92ce0b6f1a3e0f2a91d5809669827e03ba3ffc7aa9a427b7bfb97039ffce13deb82beb612119483f11920c5e8c077b6a199881c3b7b08c1d6f7600b97c37fe5475341437e47a7b96eb76bc882daac8fb5716916edea0a4c4af7fffc63c2ac6b9185aca0001f43b675cde7821a78a3c78100000051050015103c00180019ee97f4000fafa4fa94f47d27d4a7a3e80c186e86c068d4ce710ea94f47d27d4a7a2c00fefd98e65f6a1d034c400150006e053d24d6681a20001c53bb6b91bb8fb38100b78af78101f1820178f08103');
INSERT INTO "delivered_files" VALUES ('3d7b137c821897e7', 'evidence/05/0573bcff6d587d49-41d71afe.txt', CAST('== Gambatte v0.5.0: booted ==
   4.0 s  read: VOLE / PRESS START
   4.0 s  pressed start
   6.0 s  read: STAGE ONE
   6.0 s  It reaches its title screen, which says "PRESS START".

-- The end of its log --
Plain ROM loaded.
cgb: 0
rambanks: 0
rombanks: 2
[Gambatte]: Got internal game name: DEMO.
' AS BLOB));
INSERT INTO "deliveries" VALUES ('3d7b137c821897e7', '{"game":{"id":"0573bcff6d587d49","medium":{"path":"@ROOT@/roms/gb/Vole.gb","kind":"cartridge","system":"gb","basis":"content","hashes":{"size":32768,"crc32":"0762ba05","md5":"2f51a7cc92f57e4246a71824cf1c8ef3","sha1":"166da8dc69582061467b8028bfe530056d6e7c5e"},"content_key":"e8108371c29b94e6552144a2596f847c56227114","forms":[{"name":"as stored","hashes":{"size":32768,"crc32":"0762ba05","md5":"2f51a7cc92f57e4246a71824cf1c8ef3","sha1":"166da8dc69582061467b8028bfe530056d6e7c5e"}},{"name":"cut to 2,048 bytes (it is overdumped)","hashes":{"size":2048,"crc32":"c176d5d1","md5":"f440f1cb2befcd56a8c94233841b3d9d","sha1":"b9d6208750c1769ec097f25d02bc59b0a48c7b2d"}},{"name":"cut to 4,096 bytes (it is overdumped)","hashes":{"size":4096,"crc32":"43da8508","md5":"42e59f9e93e939ffe09c2b349644d4ab","sha1":"3678af43ee94656296470986511d2431fd869f83"}},{"name":"cut to 8,192 bytes (it is overdumped)","hashes":{"size":8192,"crc32":"636337be","md5":"ce64a6aefbf043d05f715045f732f3c4","sha1":"402eb11cfbd0a963ff74ca53412ccb00d7e38d7e"}},{"name":"cut to 16,384 bytes (it is overdumped)","hashes":{"size":16384,"crc32":"6b598cbc","md5":"33275067a0e906035fa98ef9fc5b97b5","sha1":"9e1a16a6d9777a9ac0e0d3e5420bcb968f1ee5ab"}}],"label":"DEMO","ra_hash":"2f51a7cc92f57e4246a71824cf1c8ef3"},"system":"gb","identity":{"status":"ask","score":0,"candidates":[{"name":"Heron","score":0,"resemblance":82,"differences":["it differs within bytes 0x0-0x157, 0x200-0x28a, 0x297-0x4ef"]},{"name":"Moth (USA)","score":0,"resemblance":73,"differences":["it differs within bytes 0x0-0x157, 0x199-0x526"]}],"reason":"It has 82% of its content in common with Heron, and may be a changed copy, a hack, another revision or a bad dump of it: it differs within bytes 0x0-0x157, 0x200-0x28a, 0x297-0x4ef. `bootproof settle` records your answer."},"achievements":"unsupported"},"result":{"ruling":{"verdict":"booted","reason":"It reaches its title screen, which says \"PRESS START\". The bench cannot use Script, in which den plays this system.","words":"PRESS START"},"emulator":"Gambatte v0.5.0","machine":"garage","tested_at":"2026-12-25T11:10:18.775793+00:00","picture":"evidence/05/0573bcff6d587d49-41d71afe.png","recording":"evidence/05/0573bcff6d587d49-41d71afe.webm","log":"evidence/05/0573bcff6d587d49-41d71afe.txt","opinions":[{"emulator":"Gambatte v0.5.0","verdict":"booted"}]},"boots":[{"result":{"ruling":{"verdict":"booted","reason":"It reaches its title screen, which says \"PRESS START\".","words":"PRESS START"},"emulator":"Gambatte v0.5.0","machine":"garage","tested_at":"2026-12-25T11:10:18.775793+00:00","picture":"evidence/05/0573bcff6d587d49-41d71afe.png","recording":"evidence/05/0573bcff6d587d49-41d71afe.webm","log":"evidence/05/0573bcff6d587d49-41d71afe.txt","opinions":[{"emulator":"Gambatte v0.5.0","verdict":"booted"}]},"conditions":"5f5612db45d372393ffb9d55cf07f0ab"}]}');
INSERT INTO "dumps" VALUES (1, 0, '=.gb', 32768, 1986413474, 1455658237, X'221a1a2705eb35a6004a03ce361d838f', X'd6c394fde8e0ca0f8163a836c356e0e20e458d71', 0);
INSERT INTO "dumps" VALUES (2, 0, '=.bin', 11, 1971650802, -1371661933, X'7a99e2766a7866f461bb2d18e2d30b44', X'2e3e199343533a923d2f129a5fea7a8e4013b7d8', 0);
INSERT INTO "dumps" VALUES (3, 0, '=.bin', 32768, 1600170411, -59508636, X'47fc1badbdbd0690ab68123d0f0ef06e', X'7c73f86407d38c7cb9d577601d00416ef3ead0d3', 0);
INSERT INTO "dumps" VALUES (4, 0, '=.bin', 13, -1766093043, -222036824, X'808e5ce63975a19219a9225bf3a2f181', X'72c3fca8b68f171e3d49dd9843ec9512bb082be2', 0);
INSERT INTO "entries" VALUES (CAST('@ROOT@/roms/gb/Heron.gb' AS BLOB), '32768:1600000000000000000', '[]', '3458f02a4ae2991a', 1798197021.9394624, '2229841/2229809/2146550/260072/2/');
INSERT INTO "entries" VALUES (CAST('@ROOT@/roms/gb/Moth hack.gb' AS BLOB), '32768:1600000000000000000', '[]', '3458f02a4ae2991a', 1798197021.9394624, '2229841/2229809/2146550/260072/2/');
INSERT INTO "entries" VALUES (CAST('@ROOT@/roms/gb/Moth.gb' AS BLOB), '32768:1600000000000000000', '[]', '3458f02a4ae2991a', 1798197021.9394624, '2229841/2229809/2146550/260072/2/');
INSERT INTO "entries" VALUES (CAST('@ROOT@/roms/gb/Night.gb' AS BLOB), '32768:1600000000000000000', '[]', '3458f02a4ae2991a', 1798197021.9394624, '2229841/2229809/2146550/260072/2/');
INSERT INTO "entries" VALUES (CAST('@ROOT@/roms/gb/Vole.gb' AS BLOB), '32768:1600000000000000000', '[]', '3458f02a4ae2991a', 1798197021.9394624, '2229841/2229809/2146550/260072/2/');
INSERT INTO "entries" VALUES (CAST('@ROOT@/roms/nes/Owl.nes' AS BLOB), '32784:1600000000000000000', '[]', '3458f02a4ae2991a', 1798197021.9394624, '2230622/2229809/2146550/260072/2/');
INSERT INTO "entries" VALUES (CAST('@ROOT@/roms/toy/hop' AS BLOB), 'e4130692cccd6385f4466ba2ff2260457b1e3350', '[]', '3458f02a4ae2991a', 1798197021.9394624, '2229921/2229809/2146550/260072/2/');
INSERT INTO "findings" VALUES (1, NULL, 'nas', 'gb', 'b384a4437d2aa4e4', '20335c84a411a8f5', 1, 0, 'alone', '{"ruling":{"verdict":"booted","reason":"It reaches its title screen, which says \"PRESS START\".","words":"PRESS START"},"emulator":"Gambatte v0.5.0","machine":"nas","tested_at":"2026-12-25T11:09:48.002284+00:00","picture":"evidence/b3/b384a4437d2aa4e4-5c46f0ab.png","recording":"evidence/b3/b384a4437d2aa4e4-5c46f0ab.webm","log":"evidence/b3/b384a4437d2aa4e4-5c46f0ab.txt","opinions":[{"emulator":"Gambatte v0.5.0","verdict":"booted"}]}');
INSERT INTO "findings" VALUES (2, 'b3f727ae585b798e.1', 'den', 'gb', 'b384a4437d2aa4e4', '20335c84a411a8f5', 0, 0, 'missed', '{"ruling":{"verdict":"black","reason":"Nothing but one flat colour appears in 25 s, with buttons pressed. Try another copy or emulator.","fault":"unknown"},"emulator":"Script 1","machine":"den","tested_at":"2026-12-25T11:10:15.810652+00:00","picture":"evidence/b3/b384a4437d2aa4e4-bba3a485.png","recording":"evidence/b3/b384a4437d2aa4e4-bba3a485.webm","log":"evidence/b3/b384a4437d2aa4e4-bba3a485.txt","opinions":[{"emulator":"Script 1","verdict":"black"}]}');
INSERT INTO "fingerprint_keys" VALUES (2712862787853, 0, 7, 1);
INSERT INTO "fingerprint_keys" VALUES (5134121276502, 0, 6, 1);
INSERT INTO "fingerprint_keys" VALUES (5134121276502, 0, 7, 1);
INSERT INTO "fingerprint_keys" VALUES (5134121276502, 1, 2, 1);
INSERT INTO "fingerprint_keys" VALUES (5134121276502, 1, 5, 1);
INSERT INTO "fingerprint_keys" VALUES (7025364898138, 0, 4, 1);
INSERT INTO "fingerprint_keys" VALUES (7199599816552, 0, 7, 1);
INSERT INTO "fingerprint_keys" VALUES (7199599816552, 1, 5, 1);
INSERT INTO "fingerprint_keys" VALUES (8056806697613, 0, 1, 1);
INSERT INTO "fingerprint_keys" VALUES (8056806697613, 0, 3, 1);
INSERT INTO "fingerprint_keys" VALUES (8056806697613, 0, 6, 1);
INSERT INTO "fingerprint_keys" VALUES (8056806697613, 0, 7, 1);
INSERT INTO "fingerprint_keys" VALUES (8056806697613, 1, 2, 1);
INSERT INTO "fingerprint_keys" VALUES (8056806697613, 1, 5, 1);
INSERT INTO "fingerprint_keys" VALUES (12070117966537, 0, 3, 1);
INSERT INTO "fingerprint_keys" VALUES (22957810135809, 0, 4, 1);
INSERT INTO "fingerprint_keys" VALUES (34044967490904, 0, 4, 1);
INSERT INTO "fingerprint_keys" VALUES (35468197902566, 0, 1, 1);
INSERT INTO "fingerprint_keys" VALUES (35468197902566, 1, 2, 1);
INSERT INTO "fingerprint_keys" VALUES (44894663364640, 0, 4, 1);
INSERT INTO "fingerprint_keys" VALUES (47077654025486, 0, 1, 1);
INSERT INTO "fingerprint_keys" VALUES (47077654025486, 1, 2, 1);
INSERT INTO "fingerprint_keys" VALUES (48084872381407, 0, 1, 200);
INSERT INTO "fingerprint_keys" VALUES (50857550631334, 0, 1, 1);
INSERT INTO "fingerprint_keys" VALUES (50857550631334, 0, 3, 1);
INSERT INTO "fingerprint_keys" VALUES (50857550631334, 0, 6, 1);
INSERT INTO "fingerprint_keys" VALUES (50857550631334, 0, 7, 1);
INSERT INTO "fingerprint_keys" VALUES (50857550631334, 1, 2, 1);
INSERT INTO "fingerprint_keys" VALUES (50857550631334, 1, 5, 1);
INSERT INTO "fingerprint_keys" VALUES (53066145654785, 0, 1, 1);
INSERT INTO "fingerprint_keys" VALUES (53066145654785, 0, 3, 1);
INSERT INTO "fingerprint_keys" VALUES (53066145654785, 0, 6, 1);
INSERT INTO "fingerprint_keys" VALUES (53066145654785, 0, 7, 1);
INSERT INTO "fingerprint_keys" VALUES (53066145654785, 1, 2, 1);
INSERT INTO "fingerprint_keys" VALUES (53066145654785, 1, 5, 1);
INSERT INTO "fingerprint_keys" VALUES (54652773359669, 0, 4, 1);
INSERT INTO "fingerprint_keys" VALUES (56728466509798, 1, 5, 1);
INSERT INTO "fingerprint_keys" VALUES (64285178749104, 0, 4, 1);
INSERT INTO "fingerprint_keys" VALUES (69373735319092, 0, 1, 1);
INSERT INTO "fingerprint_keys" VALUES (72710188506495, 0, 1, 1);
INSERT INTO "fingerprint_keys" VALUES (72710188506495, 0, 3, 1);
INSERT INTO "fingerprint_keys" VALUES (72710188506495, 0, 6, 1);
INSERT INTO "fingerprint_keys" VALUES (72710188506495, 0, 7, 1);
INSERT INTO "fingerprint_keys" VALUES (72710188506495, 1, 2, 1);
INSERT INTO "fingerprint_keys" VALUES (72710188506495, 1, 5, 1);
INSERT INTO "fingerprint_keys" VALUES (73333579338093, 0, 6, 1);
INSERT INTO "fingerprint_keys" VALUES (78206200377467, 1, 5, 1);
INSERT INTO "fingerprint_keys" VALUES (84820660969511, 0, 4, 1);
INSERT INTO "fingerprint_keys" VALUES (87913709336814, 0, 4, 1);
INSERT INTO "fingerprint_keys" VALUES (92396895062530, 0, 1, 1);
INSERT INTO "fingerprint_keys" VALUES (92396895062530, 0, 3, 1);
INSERT INTO "fingerprint_keys" VALUES (92396895062530, 0, 6, 1);
INSERT INTO "fingerprint_keys" VALUES (92396895062530, 0, 7, 1);
INSERT INTO "fingerprint_keys" VALUES (92396895062530, 1, 2, 1);
INSERT INTO "fingerprint_keys" VALUES (92396895062530, 1, 5, 1);
INSERT INTO "fingerprint_keys" VALUES (93560723098263, 0, 4, 1);
INSERT INTO "fingerprint_keys" VALUES (94161877077220, 1, 5, 1);
INSERT INTO "fingerprint_keys" VALUES (96375010130095, 0, 1, 1);
INSERT INTO "fingerprint_keys" VALUES (96375010130095, 0, 3, 1);
INSERT INTO "fingerprint_keys" VALUES (96375010130095, 0, 6, 1);
INSERT INTO "fingerprint_keys" VALUES (96375010130095, 0, 7, 1);
INSERT INTO "fingerprint_keys" VALUES (96375010130095, 1, 2, 1);
INSERT INTO "fingerprint_keys" VALUES (96375010130095, 1, 5, 1);
INSERT INTO "fingerprint_keys" VALUES (106947484540900, 0, 1, 1);
INSERT INTO "fingerprint_keys" VALUES (106947484540900, 0, 3, 1);
INSERT INTO "fingerprint_keys" VALUES (106947484540900, 0, 6, 1);
INSERT INTO "fingerprint_keys" VALUES (106947484540900, 0, 7, 1);
INSERT INTO "fingerprint_keys" VALUES (106947484540900, 1, 2, 1);
INSERT INTO "fingerprint_keys" VALUES (106947484540900, 1, 5, 1);
INSERT INTO "fingerprint_keys" VALUES (108751555394743, 0, 4, 1);
INSERT INTO "fingerprint_keys" VALUES (110926288884145, 1, 5, 200);
INSERT INTO "fingerprint_keys" VALUES (117277730050950, 0, 7, 1);
INSERT INTO "fingerprint_keys" VALUES (117277730050950, 1, 5, 1);
INSERT INTO "fingerprint_keys" VALUES (120886080989812, 0, 4, 1);
INSERT INTO "fingerprint_keys" VALUES (121379343153588, 0, 1, 1);
INSERT INTO "fingerprint_keys" VALUES (121379343153588, 0, 6, 1);
INSERT INTO "fingerprint_keys" VALUES (121379343153588, 0, 7, 1);
INSERT INTO "fingerprint_keys" VALUES (121379343153588, 1, 2, 1);
INSERT INTO "fingerprint_keys" VALUES (121379343153588, 1, 5, 1);
INSERT INTO "fingerprint_keys" VALUES (122094999062088, 0, 7, 200);
INSERT INTO "fingerprint_keys" VALUES (122527299606330, 0, 1, 1);
INSERT INTO "fingerprint_keys" VALUES (122527299606330, 1, 2, 1);
INSERT INTO "fingerprint_keys" VALUES (127168614137491, 0, 1, 1);
INSERT INTO "fingerprint_keys" VALUES (127168614137491, 0, 3, 1);
INSERT INTO "fingerprint_keys" VALUES (127168614137491, 0, 6, 1);
INSERT INTO "fingerprint_keys" VALUES (127168614137491, 0, 7, 1);
INSERT INTO "fingerprint_keys" VALUES (127168614137491, 1, 2, 1);
INSERT INTO "fingerprint_keys" VALUES (127168614137491, 1, 5, 1);
INSERT INTO "fingerprint_keys" VALUES (135105598948121, 0, 6, 1);
INSERT INTO "fingerprint_keys" VALUES (135105598948121, 0, 7, 1);
INSERT INTO "fingerprint_keys" VALUES (135105598948121, 1, 2, 1);
INSERT INTO "fingerprint_keys" VALUES (135105598948121, 1, 5, 1);
INSERT INTO "fingerprint_keys" VALUES (135580899497597, 0, 4, 1);
INSERT INTO "fingerprint_keys" VALUES (140854736274001, 0, 1, 1);
INSERT INTO "fingerprint_keys" VALUES (147894507490305, 0, 4, 1);
INSERT INTO "fingerprint_keys" VALUES (155142092002584, 0, 7, 1);
INSERT INTO "fingerprint_keys" VALUES (157648558158878, 0, 4, 1);
INSERT INTO "fingerprint_keys" VALUES (159904548937598, 0, 4, 1);
INSERT INTO "fingerprint_keys" VALUES (162035337539114, 0, 6, 1);
INSERT INTO "fingerprint_keys" VALUES (170112841492520, 0, 1, 1);
INSERT INTO "fingerprint_keys" VALUES (170112841492520, 0, 6, 1);
INSERT INTO "fingerprint_keys" VALUES (170112841492520, 0, 7, 1);
INSERT INTO "fingerprint_keys" VALUES (170112841492520, 1, 2, 1);
INSERT INTO "fingerprint_keys" VALUES (170112841492520, 1, 5, 1);
INSERT INTO "fingerprint_keys" VALUES (175046508173862, 0, 1, 1);
INSERT INTO "fingerprint_keys" VALUES (175046508173862, 1, 2, 1);
INSERT INTO "fingerprint_keys" VALUES (183189499421279, 1, 2, 200);
INSERT INTO "fingerprint_keys" VALUES (183878155201029, 0, 4, 1);
INSERT INTO "fingerprint_keys" VALUES (189564696628114, 0, 1, 1);
INSERT INTO "fingerprint_keys" VALUES (189564696628114, 1, 2, 1);
INSERT INTO "fingerprint_keys" VALUES (192969392539947, 0, 6, 1);
INSERT INTO "fingerprint_keys" VALUES (192969392539947, 0, 7, 1);
INSERT INTO "fingerprint_keys" VALUES (192969392539947, 1, 2, 1);
INSERT INTO "fingerprint_keys" VALUES (192969392539947, 1, 5, 1);
INSERT INTO "fingerprint_keys" VALUES (194477808821347, 0, 3, 200);
INSERT INTO "fingerprint_keys" VALUES (196879886275624, 0, 4, 1);
INSERT INTO "fingerprint_keys" VALUES (198996855645361, 0, 6, 1);
INSERT INTO "fingerprint_keys" VALUES (204006941955928, 0, 4, 200);
INSERT INTO "fingerprint_keys" VALUES (209338422377269, 0, 1, 1);
INSERT INTO "fingerprint_keys" VALUES (209338422377269, 1, 2, 1);
INSERT INTO "fingerprint_keys" VALUES (213221164659900, 0, 6, 1);
INSERT INTO "fingerprint_keys" VALUES (213531391620508, 0, 4, 1);
INSERT INTO "fingerprint_keys" VALUES (218285457325671, 0, 4, 1);
INSERT INTO "fingerprint_keys" VALUES (229634234419321, 0, 7, 1);
INSERT INTO "fingerprint_keys" VALUES (230256660454411, 0, 6, 200);
INSERT INTO "fingerprint_keys" VALUES (232925243887426, 0, 4, 1);
INSERT INTO "fingerprint_keys" VALUES (233808127090355, 0, 4, 1);
INSERT INTO "fingerprint_keys" VALUES (234979503515965, 0, 4, 1);
INSERT INTO "fingerprint_keys" VALUES (236019069050559, 0, 1, 1);
INSERT INTO "fingerprint_keys" VALUES (236019069050559, 0, 6, 1);
INSERT INTO "fingerprint_keys" VALUES (236019069050559, 0, 7, 1);
INSERT INTO "fingerprint_keys" VALUES (236019069050559, 1, 2, 1);
INSERT INTO "fingerprint_keys" VALUES (236019069050559, 1, 5, 1);
INSERT INTO "fingerprint_keys" VALUES (238287778039357, 0, 6, 1);
INSERT INTO "fingerprint_keys" VALUES (238287778039357, 0, 7, 1);
INSERT INTO "fingerprint_keys" VALUES (238287778039357, 1, 2, 1);
INSERT INTO "fingerprint_keys" VALUES (238287778039357, 1, 5, 1);
INSERT INTO "fingerprint_keys" VALUES (249424058193632, 0, 1, 1);
INSERT INTO "fingerprint_keys" VALUES (251114039839969, 0, 1, 1);
INSERT INTO "fingerprint_keys" VALUES (251114039839969, 0, 3, 1);
INSERT INTO "fingerprint_keys" VALUES (251114039839969, 0, 6, 1);
INSERT INTO "fingerprint_keys" VALUES (251114039839969, 0, 7, 1);
INSERT INTO "fingerprint_keys" VALUES (251114039839969, 1, 2, 1);
INSERT INTO "fingerprint_keys" VALUES (251114039839969, 1, 5, 1);
INSERT INTO "fingerprint_keys" VALUES (251484065816764, 0, 6, 1);
INSERT INTO "fingerprint_keys" VALUES (255453661868616, 0, 7, 1);
INSERT INTO "fingerprint_keys" VALUES (274963746094887, 0, 1, 1);
INSERT INTO "fingerprint_keys" VALUES (277544766233528, 0, 4, 1);
INSERT INTO "fingerprints" VALUES (1, '3050f17b42da3448d139431732c4218aab230f6a', '{"layout":"cartridge","size":32768}', X'ffffffffffffffff00000000744710f7b2eeedc513c811f3000001589f085aafc5deaa911b77ca640000016c084bee81b14e3a41b9db192d00000176fdc77cf6fc56357fe14ddb3100000179a9fe7c817d8cd1167cce72d600000180c56eecd4e9b57365d95f172b00000183274245ae789353f1dbdd98730000018c7715ddcd370fc24ad8219a4500000192b1f9c3cc352c9b17ef1b081e00000199d060fa633b8a2325dc5ab82e00000200916f6e4775fb41cfcf0dd74e00000220eabb7a05b708ba4537884f9e00000234ef471b0defebb2f3b23a96ca0000023b6b0ee530a5b0a3b8b803f4aa00000247d33baf3175daab3dca60cda40000027cbe7cb5c42f67907b3454f678000004f005754eecbd3a52f6ca734edb0000051b6b0ee5307778dd3b8818972b00000527a4c8540901efc4c1147a3e9b0000054115ea4e3cca4825fa3723dc5e00000544f6590b30fe08a36520cc1f6c0000054c836923f26d031a839e83531c0000056637cac014');
INSERT INTO "fingerprints" VALUES (2, 'bfdf104bdf6d79b3c853693ba1d2e083b6123fb5', '{"layout":"cartridge","size":32768}', X'ffffffffffffffff000000003ed055b8b2eeedc513c811f3000001589f085aafc5deaa911b77ca640000016c084bee81b14e3a41b9db192d00000176fdc77cf6fc56357fe14ddb3100000179a9fe7c817d8cd1167cce72d600000180c56eecd4e9b57365d95f172b00000183274245ae789353f1dbdd98730000018c7715ddcd370fc24ad8219a4500000192b1f9c3cc352c9b17ef1b081e00000199d060fa633b8a2325dc5ab82e00000200916f6e4775fb41cfcf0dd74e00000220eabb7a05b708ba4537884f9e00000234ef471b0defebb2f3b23a96ca0000023b6b0ee530a5b0a3b8b803f4aa00000247d33baf3175daab3dca60cda40000027cbe7cb5c42f67907b3454f678000004f005754eecbd3a52f6ca734edb0000051b6b0ee5307778dd3b8818972b00000527a4c85409d2884a20cb9f99ab0000054115ea4e3c920a3b3b2da976a600000544f6590b30ed7ce16d8b2c643a0000054cf77a17b6279b0b78c30171f90000056475ca0808');
INSERT INTO "fingerprints" VALUES (3, '7a89b134ce700a62e66d7d2cecc1514a2af1dfe1', '{"layout":"cartridge","size":32768}', X'ffffffffffffffff0000000017989c50b2eeedc513c811f3000001589f085aafc5deaa911b77ca640000016c084bee81b14e3a41b9db192d00000176fdc77cf6fc56357fe14ddb3100000179a9fe7c817d8cd1167cce72d600000180c56eecd4e9b57365d95f172b00000183274245ae789353f1dbdd98730000018c7715ddcd370fc24ad8219a4500000192b1f9c3cc352c9b17ef1b081e00000199d060fa639f75ac9774a2d4ab0000020036bbe0f5');
INSERT INTO "fingerprints" VALUES (4, '6fdc7eeb8fc52855561fa64e1af5817547685fca', '{"layout":"cartridge","size":32768}', X'ffffffffffffffff000000006e93c2ff3e36c82883f24f290000000d670af018cbc1cda122487c1d00000029cc77635387e611322bd5b6ff000000322c001b3eac9244e73cab692d000000355afb3f9488db476d431505640000003a7b572d11a646dcd6b34cbb2b0000003cedf9b397a5ccc1cca178cf9e0000004dd5cd388f08f13b3c1e65ce6600000060b2c390e96e6e33a92dead4ec00000066a5a7b7000f4429fa69504dd1000000684c873eaa3360f1dd37ff3f070000006e8faacc37e5a9ca1c07c50a880000007d898f52e9076f56ef34343313000000a1b8d92d3db994e60a221d3a83000001fe69bec64322b782fe9fd70aeb0000024e9d40bedf123212f9d821f2ff000002561d91624e8aa1c6021062f945000006f98e506acb1f0c864412ef4f070000071011470701b0d3bef659ad167c000007123204bdcb2aecb5c3b94e64b00000071811470701b44f14fcbfb17f780000071ad11139ecc7c9a2b9eba0e100000007223ff94d76fd1b8b19e7ff37fe0000072af3d6fdc3');
INSERT INTO "fingerprints" VALUES (5, '31c9a823d82dc10ecbe5c2ab6a49f20ba5bb18a6', '{"layout":"cartridge","size":32768}', X'ffffffffffffffff00000000f6128e2ab2eeedc513c811f3000001589f085aafc5deaa911b77ca640000016c084bee81b14e3a41b9db192d00000176fdc77cf6fc56357fe14ddb3100000179a9fe7c817d8cd1167cce72d600000180c56eecd4e9b57365d95f172b00000183274245ae789353f1dbdd98730000018c7715ddcd370fc24ad8219a4500000192b1f9c3cc352c9b17ef1b081e00000199d060fa63409118549cc1f82e000002003e321b7bb38c67571224ab950000022c0b344b53303f70bfee74898400000254cb9925749c0565c2fea358f80000025f137a914abd3a52f6ca734edb0000028b6b0ee530e28bc79ef1564c75000002978e6efe352f67907b3454f678000004f0f85892237778dd3b8818972b00000527a4c85409d2884a20cb9f99ab0000054115ea4e3c920a3b3b2da976a600000544f6590b30ed7ce16d8b2c643a0000054cf77a17b6279b0b78c30171f90000056475ca0808');
INSERT INTO "fingerprints" VALUES (6, 'fdd973b53e04e1fb9ed20a8694100ac193cd54e9', '{"layout":"cartridge","size":32768}', X'ffffffffffffffff00000000bcfd9923b2eeedc513c811f3000001589f085aafc5deaa911b77ca640000016c084bee81b14e3a41b9db192d00000176fdc77cf6fc56357fe14ddb3100000179a9fe7c817d8cd1167cce72d600000180c56eecd4e9b57365d95f172b00000183274245ae789353f1dbdd98730000018c7715ddcd370fc24ad8219a4500000192b1f9c3cc352c9b17ef1b081e00000199d060fa63203247e88454f678000002008969144c75587398bf1780ed00000224ef471b0dc2e3064d95a0df210000022b6b0ee530def04e59e09f495800000237591a8b35366277031224ab950000023ce063160c2f67907b3454f678000004d005754eecbd3a52f6ca734edb000004fb6b0ee5307778dd3b8818972b00000507a4c85409d2884a20cb9f99ab0000052115ea4e3c920a3b3b2da976a600000524f6590b30ed7ce16d8b2c643a0000052cf77a17b6279b0b78c30171f900000544f624f1d7');
INSERT INTO "fingerprints" VALUES (7, 'e8108371c29b94e6552144a2596f847c56227114', '{"layout":"cartridge","size":32768}', X'ffffffffffffffff00000000e6334c1d48595783a56a0db20000014f6d3de983b2eeedc513c811f3000001589f085aafc5deaa911b77ca640000016c084bee81b14e3a41b9db192d00000176fdc77cf6fc56357fe14ddb3100000179a9fe7c817d8cd1167cce72d600000180c56eecd4e9b57365d95f172b00000183274245ae789353f1dbdd98730000018c7715ddcd370fc24ad8219a4500000192b1f9c3cc352c9b17ef1b081e00000199d060fa63409118549cc1f82e00000200d83b548b40ab7cc663340a3f000002263bc9da7b4a0e6295beee765600000234fceb1a9f20c258f4657c5a0b0000024c50c6b19bbd3a52f6ca734edb0000028b6b0ee530e28bc79ef1564c75000002977daf3a922f67907b3454f678000004f0f85892237778dd3b8818972b00000527a4c85409d2884a20cb9f99ab0000054115ea4e3c920a3b3b2da976a600000544f6590b30ed7ce16d8b2c643a0000054cf77a17b6279b0b78c30171f90000056475ca0808');
INSERT INTO "games" VALUES (1, '51c67fc69907da34', CAST('@ROOT@/roms/gb/Moth hack.gb' AS BLOB), CAST('@ROOT@/roms/gb/Moth hack.gb' AS BLOB), '3050f17b42da3448d139431732c4218aab230f6a', 'moth hack', 1, 1, 'fba99f8bcbc0bb2b', 'gb', 'moth (usa)', 'moth (usa) moth hack.gb', 'Moth (USA)', 'near', 'booted', '', '{"id":"51c67fc69907da34","medium":{"path":"@ROOT@/roms/gb/Moth hack.gb","kind":"cartridge","system":"gb","basis":"content","hashes":{"size":32768,"crc32":"151473c1","md5":"6e5ceb8567c086026bfcf370d6d22d85","sha1":"0f740a4df3cc3a0e052ad9e73e7df5f5f497ced7"},"content_key":"3050f17b42da3448d139431732c4218aab230f6a","forms":[{"name":"as stored","hashes":{"size":32768,"crc32":"151473c1","md5":"6e5ceb8567c086026bfcf370d6d22d85","sha1":"0f740a4df3cc3a0e052ad9e73e7df5f5f497ced7"}},{"name":"cut to 2,048 bytes (it is overdumped)","hashes":{"size":2048,"crc32":"698f58dc","md5":"4696b4df815ae1433fd9f152c0208629","sha1":"32b09690934a3e350f6b991ff7d0279f110504f4"}},{"name":"cut to 4,096 bytes (it is overdumped)","hashes":{"size":4096,"crc32":"67fa4eb4","md5":"7e6fe0d29e2d864b6227cecc42d2c9b2","sha1":"47e6b53e6999b21a4f221e6b6679e7677dc5b620"}},{"name":"cut to 8,192 bytes (it is overdumped)","hashes":{"size":8192,"crc32":"31db24c1","md5":"f66558c2e1131285cda9e5bbf003d971","sha1":"d769cfdaf7d4406c563f1f69c964d7b3491911cc"}},{"name":"cut to 16,384 bytes (it is overdumped)","hashes":{"size":16384,"crc32":"3bebf003","md5":"99d148403e321a24c6f073568ac8e51f","sha1":"78e51b71c486af1cfdd3caba8671a86edd428377"}}],"label":"DEMO","ra_hash":"6e5ceb8567c086026bfcf370d6d22d85"},"system":"gb","identity":{"status":"near","name":"Moth (USA)","score":0,"candidates":[{"name":"Moth (USA)","score":0,"resemblance":82,"differences":["it differs within bytes 0x0-0x157, 0x527-0x7fff"]},{"name":"Heron","score":0,"resemblance":55,"differences":["it differs within bytes 0x0-0x157, 0x199-0x7fff"]}],"reason":"You answered that it is Moth (USA): it differs within bytes 0x0-0x157, 0x527-0x7fff.","languages":["en"],"regions":["USA"],"title":"Moth"},"achievements":"unsupported","boot":{"ruling":{"verdict":"booted","reason":"It reaches its title screen, which says \"PRESS START\".","words":"PRESS START"},"emulator":"Gambatte v0.5.0","machine":"nas","tested_at":"2026-12-25T11:09:48.579458+00:00","picture":"evidence/51/51c67fc69907da34-66db4b2b.png","recording":"evidence/51/51c67fc69907da34-66db4b2b.webm","log":"evidence/51/51c67fc69907da34-66db4b2b.txt","opinions":[{"emulator":"Gambatte v0.5.0","verdict":"booted"}]},"accepted_release":{"set_id":1,"title":"Moth","ra_hash":"7a99e2766a7866f461bb2d18e2d30b44","name":"Moth (Rev 1)"}}');
INSERT INTO "games" VALUES (2, 'b384a4437d2aa4e4', CAST('@ROOT@/roms/gb/Moth.gb' AS BLOB), CAST('@ROOT@/roms/gb/Moth.gb' AS BLOB), 'bfdf104bdf6d79b3c853693ba1d2e083b6123fb5', 'moth', 1, 1, 'fba99f8bcbc0bb2b', 'gb', 'moth (usa)', 'moth (usa) moth.gb', 'Moth (USA)', 'exact', 'booted', '', '{"id":"b384a4437d2aa4e4","medium":{"path":"@ROOT@/roms/gb/Moth.gb","kind":"cartridge","system":"gb","basis":"content","hashes":{"size":32768,"crc32":"f66643a2","md5":"221a1a2705eb35a6004a03ce361d838f","sha1":"d6c394fde8e0ca0f8163a836c356e0e20e458d71"},"content_key":"bfdf104bdf6d79b3c853693ba1d2e083b6123fb5","forms":[{"name":"as stored","hashes":{"size":32768,"crc32":"f66643a2","md5":"221a1a2705eb35a6004a03ce361d838f","sha1":"d6c394fde8e0ca0f8163a836c356e0e20e458d71"}},{"name":"cut to 2,048 bytes (it is overdumped)","hashes":{"size":2048,"crc32":"0a29e81f","md5":"263becb911123cefc3cba73ef6e5ec74","sha1":"e43bd7958cd36e52d0e6ac7ad64f54023ac4ec3f"}},{"name":"cut to 4,096 bytes (it is overdumped)","hashes":{"size":4096,"crc32":"4dab1299","md5":"47f697d000e164f4865986273bda708d","sha1":"61ba2bb5595ba2d7421a1b824485a35acfea92e8"}},{"name":"cut to 8,192 bytes (it is overdumped)","hashes":{"size":8192,"crc32":"3b7f7be5","md5":"09abb390ffa1022ddade3920e8678057","sha1":"98059d9dcfb14f125b3b3403e5fcd5016961e928"}},{"name":"cut to 16,384 bytes (it is overdumped)","hashes":{"size":16384,"crc32":"faa10838","md5":"1f1a32e9978526f2633c3852b6a6a624","sha1":"f7491ecabb9960cb6c090497804f56a3c74f3f90"}}],"label":"DEMO","ra_hash":"221a1a2705eb35a6004a03ce361d838f"},"system":"gb","identity":{"status":"exact","name":"Moth (USA)","score":100,"candidates":[{"name":"Moth (USA)","score":100,"resemblance":100,"evidence":["SHA-1 as stored: Moth (USA).gb in Nintendo - Game Boy"]}],"reason":"It matches Moth (USA) in the list Nintendo - Game Boy as stored, by SHA-1.","languages":["en"],"regions":["USA"],"dump":"d6c394fde8e0ca0f8163a836c356e0e20e458d71","title":"Moth"},"achievements":"retired","boot":{"ruling":{"verdict":"booted","reason":"It reaches its title screen, which says \"PRESS START\".","words":"PRESS START"},"emulator":"Gambatte v0.5.0","machine":"nas","tested_at":"2026-12-25T11:09:48.002284+00:00","picture":"evidence/b3/b384a4437d2aa4e4-5c46f0ab.png","recording":"evidence/b3/b384a4437d2aa4e4-5c46f0ab.webm","log":"evidence/b3/b384a4437d2aa4e4-5c46f0ab.txt","opinions":[{"emulator":"Gambatte v0.5.0","verdict":"booted"}]},"accepted_release":{"set_id":1,"title":"Moth","ra_hash":"7a99e2766a7866f461bb2d18e2d30b44","name":"Moth (Rev 1)"}}');
INSERT INTO "games" VALUES (3, '8342289a56147abf', CAST('@ROOT@/roms/gb/Night.gb' AS BLOB), CAST('@ROOT@/roms/gb/Night.gb' AS BLOB), '7a89b134ce700a62e66d7d2cecc1514a2af1dfe1', 'night', 1, 1, 'fba99f8bcbc0bb2b', 'gb', 'night.gb', 'night.gb night.gb', NULL, 'unknown', 'booted', '', '{"id":"8342289a56147abf","medium":{"path":"@ROOT@/roms/gb/Night.gb","kind":"cartridge","system":"gb","basis":"content","hashes":{"size":32768,"crc32":"81cd219e","md5":"23607bf1ced344468b6e53b1911a949a","sha1":"b34564124cc1f0c07c82896eca8325339deb869c"},"content_key":"7a89b134ce700a62e66d7d2cecc1514a2af1dfe1","forms":[{"name":"as stored","hashes":{"size":32768,"crc32":"81cd219e","md5":"23607bf1ced344468b6e53b1911a949a","sha1":"b34564124cc1f0c07c82896eca8325339deb869c"}},{"name":"cut to 2,048 bytes (it is overdumped)","hashes":{"size":2048,"crc32":"a68d57d3","md5":"fdd3d0a2c2b8083722ccc792acff8d9f","sha1":"9b71dc4ff2d26128515d82ef802c4c9ef82c6a33"}},{"name":"cut to 4,096 bytes (it is overdumped)","hashes":{"size":4096,"crc32":"9beb6c4e","md5":"a89013326a72214b6756e41102692356","sha1":"2f2c9151e2595a4c281ebe0988b800cbda4427e1"}},{"name":"cut to 8,192 bytes (it is overdumped)","hashes":{"size":8192,"crc32":"f1938e8d","md5":"3cdfaf312c11d4339475cd71d2615870","sha1":"29d5f0935af558ec20d0e9270938751ecebbedef"}},{"name":"cut to 16,384 bytes (it is overdumped)","hashes":{"size":16384,"crc32":"e97e1179","md5":"952d3334352146cb1de821a4be05ba27","sha1":"64c1f5de007b0582355a2d73c09a4460d65b1dc5"}}],"label":"DEMO","ra_hash":"23607bf1ced344468b6e53b1911a949a"},"system":"gb","identity":{"reason":"It is not in the list Nintendo - Game Boy for Game Boy: it may be homebrew, a hack, a translation or a bad dump."},"achievements":"unsupported","boot":{"ruling":{"verdict":"black","reason":"Nothing but one flat colour appears in 17 s, with buttons pressed. It does not start in mGBA 0.10.1 either. Try another copy or emulator.","fault":"unknown"},"emulator":"Gambatte v0.5.0","machine":"nas","tested_at":"2026-12-25T11:09:49.365345+00:00","picture":"evidence/83/8342289a56147abf-95ce3d27.png","recording":"evidence/83/8342289a56147abf-95ce3d27.webm","log":"evidence/83/8342289a56147abf-95ce3d27.txt","opinions":[{"emulator":"Gambatte v0.5.0","verdict":"black"},{"emulator":"mGBA 0.10.1","verdict":"black"}],"overrule":{"verdict":"booted","by":"admin","at":"2026-12-25T11:10:15.066994+00:00","content":"55195988dc8939a7","note":"It is meant to be dark."}}}');
INSERT INTO "games" VALUES (4, '3e1595863f9b944d', CAST('@ROOT@/roms/nes/Owl.nes' AS BLOB), CAST('@ROOT@/roms/nes/Owl.nes' AS BLOB), '6fdc7eeb8fc52855561fa64e1af5817547685fca', 'owl', 1, 1, 'fba99f8bcbc0bb2b', 'nes', 'owl.nes', 'owl.nes owl.nes', NULL, 'unknown', 'booted', '', '{"id":"3e1595863f9b944d","medium":{"path":"@ROOT@/roms/nes/Owl.nes","kind":"cartridge","system":"nes","basis":"content","hashes":{"size":32784,"crc32":"8ee41bcc","md5":"be8dc8a39a1f51ba785dab2866534077","sha1":"61d4b40b07eaa4dfb7d504694882113eced044e1"},"content_key":"6fdc7eeb8fc52855561fa64e1af5817547685fca","forms":[{"name":"as stored","hashes":{"size":32784,"crc32":"8ee41bcc","md5":"be8dc8a39a1f51ba785dab2866534077","sha1":"61d4b40b07eaa4dfb7d504694882113eced044e1"}},{"name":"without its 16-byte iNES header","hashes":{"size":32768,"crc32":"2e28c5f8","md5":"e90d24d2d324008c75c4ea5e233668b2","sha1":"6fdc7eeb8fc52855561fa64e1af5817547685fca"}}],"ra_hash":"e90d24d2d324008c75c4ea5e233668b2"},"system":"nes","identity":{"reason":"There is no reference list for NES yet, so add one with `bootproof dats add`."},"boot":{"ruling":{"verdict":"booted","reason":"It reaches its title screen, which says \"PRESS START\".","words":"PRESS START"},"emulator":"Nestopia 1.52.0","machine":"nas","tested_at":"2026-12-25T11:09:50.088998+00:00","picture":"evidence/3e/3e1595863f9b944d-7f007e16.png","recording":"evidence/3e/3e1595863f9b944d-7f007e16.webm","log":"evidence/3e/3e1595863f9b944d-7f007e16.txt","opinions":[{"emulator":"Nestopia 1.52.0","verdict":"booted"}]}}');
INSERT INTO "games" VALUES (5, '316440dbf1d2a572', CAST('@ROOT@/roms/toy/hop' AS BLOB), CAST('@ROOT@/roms/toy/hop' AS BLOB), 'hop:1bc04b5291c26a46d918139138b992d2de976d6851d0893b0476b85bfbdfc6e6', 'hop', 1, 1, 'fba99f8bcbc0bb2b', 'toy', 'star hop (english)', 'star hop (english) hop', 'Star Hop (English)', 'exact', 'failed', '', '{"id":"316440dbf1d2a572","medium":{"path":"@ROOT@/roms/toy/hop","kind":"folder","system":"toy","basis":"content","hashes":{"size":21,"crc32":"2f68d99c","md5":"600a98fa8a7a3394f1c3bb73a0deb04a","sha1":"0da51b3cb3ce91ffa4c2cfb1bf6d34881dcd4f1e"},"content_key":"hop:1bc04b5291c26a46d918139138b992d2de976d6851d0893b0476b85bfbdfc6e6","forms":[{"name":"by its file HOP.IDX","hashes":{"size":5,"crc32":"80736701","md5":"6a992d5529f459a44fee58c733255e86","sha1":"e540cdd1328b2b21e29a95405c301b9313b7c346"}}],"target":"hop","release":"1bc04b5291c26a46d918139138b992d2de976d6851d0893b0476b85bfbdfc6e6","title":"Star Hop","folder_stamp":"e9c3d2f665ded2a99a16fe65a62d20fd44826a36"},"system":"toy","identity":{"status":"exact","name":"Star Hop (English)","score":100,"reason":"It is a known release, by its file HOP.IDX.","languages":["en"],"dump":"1bc04b5291c26a46d918139138b992d2de976d6851d0893b0476b85bfbdfc6e6"},"boot":{"ruling":{"verdict":"failed","reason":"player crashed (exit status 1) after 0 s of the game. Repair restored 1 name; `repair --undo` takes that back.","fault":"unknown"},"emulator":"player","machine":"nas","tested_at":"2026-12-25T11:09:49.314618+00:00","log":"evidence/31/316440dbf1d2a572-2735562a.txt","opinions":[{"emulator":"player","verdict":"failed"}]}}');
INSERT INTO "games" VALUES (6, '13b63cfcd35ed162', CAST('@ROOT@/roms/gb/Heron.gb' AS BLOB), CAST('@ROOT@/roms/gb/Heron.gb' AS BLOB), '31c9a823d82dc10ecbe5c2ab6a49f20ba5bb18a6', 'heron', 1, 1, 'fba99f8bcbc0bb2b', 'gb', 'heron', 'heron heron.gb', 'Heron', 'exact', 'booted', '', '{"id":"13b63cfcd35ed162","medium":{"path":"@ROOT@/roms/gb/Heron.gb","kind":"cartridge","system":"gb","basis":"content","hashes":{"size":32768,"crc32":"9d4b94d9","md5":"5bd7a72d00e0a411121e2bda97319779","sha1":"ae1d74f69906b4e0fc09e3f1c23ee28e179537b9"},"content_key":"31c9a823d82dc10ecbe5c2ab6a49f20ba5bb18a6","forms":[{"name":"as stored","hashes":{"size":32768,"crc32":"9d4b94d9","md5":"5bd7a72d00e0a411121e2bda97319779","sha1":"ae1d74f69906b4e0fc09e3f1c23ee28e179537b9"}},{"name":"cut to 2,048 bytes (it is overdumped)","hashes":{"size":2048,"crc32":"6878b889","md5":"a538c640c46a0cf82f5eb7bd8afeda0d","sha1":"511997c695110364f9e6ce06dcafbfcc76e6eafd"}},{"name":"cut to 4,096 bytes (it is overdumped)","hashes":{"size":4096,"crc32":"934fc60b","md5":"b9b524598da6a496b2cce65d9f803315","sha1":"6ba18b8f4b30e7a5d759718ba0b79ecd29885550"}},{"name":"cut to 8,192 bytes (it is overdumped)","hashes":{"size":8192,"crc32":"1db4ab60","md5":"1d0d5ad3feef38e2a91d4d180c8f366b","sha1":"6bd3679bb4c0a7bb4e6c3314e69d9fe4323f378a"}},{"name":"cut to 16,384 bytes (it is overdumped)","hashes":{"size":16384,"crc32":"d19590ce","md5":"c4d40777080e2de47496c2ffd48d58bf","sha1":"6f260da0f07ba750f17c1594e695b69783a3ce23"}}],"label":"DEMO","ra_hash":"5bd7a72d00e0a411121e2bda97319779"},"system":"gb","identity":{"status":"exact","name":"Heron","score":100,"candidates":[{"name":"Heron","score":100,"resemblance":100,"evidence":["the same data"]}],"reason":"It is the same data as Heron in the recognition library.","title":"Heron"},"achievements":"unsupported","boot":{"ruling":{"verdict":"booted","reason":"It reaches its title screen, which says \"PRESS START\".","words":"PRESS START"},"emulator":"Gambatte v0.5.0","machine":"nas","tested_at":"2026-12-25T11:09:55.225529+00:00","picture":"evidence/13/13b63cfcd35ed162-41e0cda1.png","recording":"evidence/13/13b63cfcd35ed162-41e0cda1.webm","log":"evidence/13/13b63cfcd35ed162-41e0cda1.txt","opinions":[{"emulator":"Gambatte v0.5.0","verdict":"booted"}]}}');
INSERT INTO "games" VALUES (7, '0573bcff6d587d49', CAST('@ROOT@/roms/gb/Vole.gb' AS BLOB), CAST('@ROOT@/roms/gb/Vole.gb' AS BLOB), 'e8108371c29b94e6552144a2596f847c56227114', 'vole', 1, 1, 'fba99f8bcbc0bb2b', 'gb', 'vole.gb', 'vole.gb vole.gb', NULL, 'ask', NULL, '', '{"id":"0573bcff6d587d49","medium":{"path":"@ROOT@/roms/gb/Vole.gb","kind":"cartridge","system":"gb","basis":"content","hashes":{"size":32768,"crc32":"0762ba05","md5":"2f51a7cc92f57e4246a71824cf1c8ef3","sha1":"166da8dc69582061467b8028bfe530056d6e7c5e"},"content_key":"e8108371c29b94e6552144a2596f847c56227114","forms":[{"name":"as stored","hashes":{"size":32768,"crc32":"0762ba05","md5":"2f51a7cc92f57e4246a71824cf1c8ef3","sha1":"166da8dc69582061467b8028bfe530056d6e7c5e"}},{"name":"cut to 2,048 bytes (it is overdumped)","hashes":{"size":2048,"crc32":"c176d5d1","md5":"f440f1cb2befcd56a8c94233841b3d9d","sha1":"b9d6208750c1769ec097f25d02bc59b0a48c7b2d"}},{"name":"cut to 4,096 bytes (it is overdumped)","hashes":{"size":4096,"crc32":"43da8508","md5":"42e59f9e93e939ffe09c2b349644d4ab","sha1":"3678af43ee94656296470986511d2431fd869f83"}},{"name":"cut to 8,192 bytes (it is overdumped)","hashes":{"size":8192,"crc32":"636337be","md5":"ce64a6aefbf043d05f715045f732f3c4","sha1":"402eb11cfbd0a963ff74ca53412ccb00d7e38d7e"}},{"name":"cut to 16,384 bytes (it is overdumped)","hashes":{"size":16384,"crc32":"6b598cbc","md5":"33275067a0e906035fa98ef9fc5b97b5","sha1":"9e1a16a6d9777a9ac0e0d3e5420bcb968f1ee5ab"}}],"label":"DEMO","ra_hash":"2f51a7cc92f57e4246a71824cf1c8ef3"},"system":"gb","identity":{"status":"ask","score":0,"candidates":[{"name":"Heron","score":0,"resemblance":82,"differences":["it differs within bytes 0x0-0x157, 0x200-0x28a, 0x297-0x4ef"]},{"name":"Moth (USA)","score":0,"resemblance":73,"differences":["it differs within bytes 0x0-0x157, 0x199-0x526"]}],"reason":"It has 82% of its content in common with Heron, and may be a changed copy, a hack, another revision or a bad dump of it: it differs within bytes 0x0-0x157, 0x200-0x28a, 0x297-0x4ef. `bootproof settle` records your answer."},"achievements":"unsupported"}');
INSERT INTO "imports" VALUES (1, 'd32e1edb2e90d089', CAST('@ROOT@/roms/gb/Owl.nes' AS BLOB), CAST('@ROOT@/roms/nes/Owl.nes' AS BLOB), '496d3032b31a016800c2718b77600fbdbf1c345c', NULL, 'shelved', 0, '{"id":"d32e1edb2e90d089","order":{"shelves":"@ROOT@/roms","move":true,"origin":"shelf"},"source":{"folder":"@ROOT@/roms/gb","names":["Owl.nes"],"main":"Owl.nes"},"files":{"folder":"@ROOT@/roms/nes","names":["Owl.nes"],"main":"Owl.nes"},"stamp":"7f8f6a53b13ba8e8640e947e23b3c7f93e3baeb8","changed_at":"2026-12-25T11:09:52.980925+00:00","state":"shelved","sentence":"It was moved from @ROOT@/roms/gb to the NES shelf.","results":[{"step":"platform","mark":"passed","sentence":"It was moved from @ROOT@/roms/gb to the NES shelf."}],"games":[{"id":"3e1595863f9b944d","medium":{"path":"@ROOT@/roms/nes/Owl.nes","kind":"cartridge","system":"nes","basis":"content","hashes":{"size":32784,"crc32":"8ee41bcc","md5":"be8dc8a39a1f51ba785dab2866534077","sha1":"61d4b40b07eaa4dfb7d504694882113eced044e1"},"content_key":"6fdc7eeb8fc52855561fa64e1af5817547685fca","forms":[{"name":"as stored","hashes":{"size":32784,"crc32":"8ee41bcc","md5":"be8dc8a39a1f51ba785dab2866534077","sha1":"61d4b40b07eaa4dfb7d504694882113eced044e1"}},{"name":"without its 16-byte iNES header","hashes":{"size":32768,"crc32":"2e28c5f8","md5":"e90d24d2d324008c75c4ea5e233668b2","sha1":"6fdc7eeb8fc52855561fa64e1af5817547685fca"}}],"ra_hash":"e90d24d2d324008c75c4ea5e233668b2"},"system":"nes","identity":{"reason":"There is no reference list for NES yet, so add one with `bootproof dats add`."},"boot":{"ruling":{"verdict":"booted","reason":"It reaches its title screen, which says \"PRESS START\".","words":"PRESS START"},"emulator":"Nestopia 1.52.0","machine":"nas","tested_at":"2026-12-25T11:09:50.088998+00:00","picture":"@ROOT@/server/evidence/3e/3e1595863f9b944d-7f007e16.png","recording":"@ROOT@/server/evidence/3e/3e1595863f9b944d-7f007e16.webm","log":"@ROOT@/server/evidence/3e/3e1595863f9b944d-7f007e16.txt","opinions":[{"emulator":"Nestopia 1.52.0","verdict":"booted"}]}}]}');
INSERT INTO "imports" VALUES (2, '484408a9bd47e454', CAST('@ROOT@/new/Heron.gb' AS BLOB), CAST('@ROOT@/roms/gb/Heron.gb' AS BLOB), '5c89a9ab3ea89cb01fe0ea0c391e9cd342630479', NULL, 'shelved', 0, '{"id":"484408a9bd47e454","order":{"shelves":"@ROOT@/roms","move":true},"source":{"folder":"@ROOT@/new","names":["Heron.gb"],"main":"Heron.gb"},"files":{"folder":"@ROOT@/roms/gb","names":["Heron.gb"],"main":"Heron.gb"},"stamp":"8eea64f8be64f7728e998ca75a0230ee2d37e9c1","changed_at":"2026-12-25T11:09:55.425979+00:00","state":"shelved","sentence":"It starts, and is on the Game Boy shelf.","results":[{"step":"settled","mark":"passed","sentence":"Nothing writes to it any more."},{"step":"intact","mark":"passed","sentence":"It was read to its end, and nothing is missing."},{"step":"safe","mark":"passed","sentence":"It is no DOS or Windows program, so it needs no virus scan."},{"step":"identified","mark":"doubtful","sentence":"It has 73% of its content in common with Moth (USA), and may be a changed copy, a hack, another revision or a bad dump of it: it differs within bytes 0x0-0x157, 0x199-0x526. `bootproof settle` records your answer. That is no fault, so it goes on."},{"step":"platform","mark":"passed","sentence":"It is for the Game Boy."},{"step":"language","mark":"passed","sentence":"Its language is not known."},{"step":"unique","mark":"passed","sentence":"The shelves hold no copy of it."},{"step":"start","mark":"passed","sentence":"It reaches its title screen, which says \"PRESS START\"."}],"games":[{"id":"13b63cfcd35ed162","medium":{"path":"@ROOT@/roms/gb/Heron.gb","kind":"cartridge","system":"gb","basis":"content","hashes":{"size":32768,"crc32":"9d4b94d9","md5":"5bd7a72d00e0a411121e2bda97319779","sha1":"ae1d74f69906b4e0fc09e3f1c23ee28e179537b9"},"content_key":"31c9a823d82dc10ecbe5c2ab6a49f20ba5bb18a6","forms":[{"name":"as stored","hashes":{"size":32768,"crc32":"9d4b94d9","md5":"5bd7a72d00e0a411121e2bda97319779","sha1":"ae1d74f69906b4e0fc09e3f1c23ee28e179537b9"}},{"name":"cut to 2,048 bytes (it is overdumped)","hashes":{"size":2048,"crc32":"6878b889","md5":"a538c640c46a0cf82f5eb7bd8afeda0d","sha1":"511997c695110364f9e6ce06dcafbfcc76e6eafd"}},{"name":"cut to 4,096 bytes (it is overdumped)","hashes":{"size":4096,"crc32":"934fc60b","md5":"b9b524598da6a496b2cce65d9f803315","sha1":"6ba18b8f4b30e7a5d759718ba0b79ecd29885550"}},{"name":"cut to 8,192 bytes (it is overdumped)","hashes":{"size":8192,"crc32":"1db4ab60","md5":"1d0d5ad3feef38e2a91d4d180c8f366b","sha1":"6bd3679bb4c0a7bb4e6c3314e69d9fe4323f378a"}},{"name":"cut to 16,384 bytes (it is overdumped)","hashes":{"size":16384,"crc32":"d19590ce","md5":"c4d40777080e2de47496c2ffd48d58bf","sha1":"6f260da0f07ba750f17c1594e695b69783a3ce23"}}],"label":"DEMO","ra_hash":"5bd7a72d00e0a411121e2bda97319779"},"system":"gb","identity":{"status":"ask","score":0,"candidates":[{"name":"Moth (USA)","score":0,"resemblance":73,"differences":["it differs within bytes 0x0-0x157, 0x199-0x526"]}],"reason":"It has 73% of its content in common with Moth (USA), and may be a changed copy, a hack, another revision or a bad dump of it: it differs within bytes 0x0-0x157, 0x199-0x526. `bootproof settle` records your answer."},"boot":{"ruling":{"verdict":"booted","reason":"It reaches its title screen, which says \"PRESS START\".","words":"PRESS START"},"emulator":"Gambatte v0.5.0","machine":"nas","tested_at":"2026-12-25T11:09:55.225529+00:00","picture":"@ROOT@/server/evidence/13/13b63cfcd35ed162-41e0cda1.png","recording":"@ROOT@/server/evidence/13/13b63cfcd35ed162-41e0cda1.webm","log":"@ROOT@/server/evidence/13/13b63cfcd35ed162-41e0cda1.txt","opinions":[{"emulator":"Gambatte v0.5.0","verdict":"booted"}]}}]}');
INSERT INTO "imports" VALUES (3, '6032653bad2f1e8c', CAST('@ROOT@/new/Otter.gb' AS BLOB), CAST('@ROOT@/server/imports/set-aside/6032653bad2f1e8c/Otter.gb' AS BLOB), '8b31082d62164f8e9b80547c479ad5366e35927e', NULL, 'set-aside', 0, '{"id":"6032653bad2f1e8c","order":{"shelves":"@ROOT@/roms","move":true},"source":{"folder":"@ROOT@/new","names":["Otter.gb"],"main":"Otter.gb"},"files":{"folder":"@ROOT@/server/imports/set-aside/6032653bad2f1e8c","names":["Otter.gb"],"main":"Otter.gb"},"stamp":"995911b03d12c1f4f840a20d0df50f5f2b9e16e3","changed_at":"2026-12-25T11:09:54.625694+00:00","state":"set-aside","sentence":"It offers Japanese, but not English. No listed release of it offers that.","results":[{"step":"settled","mark":"passed","sentence":"Nothing writes to it any more."},{"step":"intact","mark":"passed","sentence":"It was read to its end, and nothing is missing."},{"step":"safe","mark":"passed","sentence":"It is no DOS or Windows program, so it needs no virus scan."},{"step":"identified","mark":"passed","sentence":"It is Otter (Japan)."},{"step":"platform","mark":"passed","sentence":"It is for the Game Boy."},{"step":"unique","mark":"passed","sentence":"The shelves hold no copy of it."},{"step":"language","mark":"failed","sentence":"It offers Japanese, but not English. No listed release of it offers that."}],"games":[{"id":"aef8cacc34da8992","medium":{"path":"@ROOT@/server/imports/set-aside/6032653bad2f1e8c/Otter.gb","kind":"cartridge","system":"gb","basis":"content","hashes":{"size":32768,"crc32":"df60a9ab","md5":"47fc1badbdbd0690ab68123d0f0ef06e","sha1":"7c73f86407d38c7cb9d577601d00416ef3ead0d3"},"content_key":"fdd973b53e04e1fb9ed20a8694100ac193cd54e9","forms":[{"name":"as stored","hashes":{"size":32768,"crc32":"df60a9ab","md5":"47fc1badbdbd0690ab68123d0f0ef06e","sha1":"7c73f86407d38c7cb9d577601d00416ef3ead0d3"}},{"name":"cut to 2,048 bytes (it is overdumped)","hashes":{"size":2048,"crc32":"62664e31","md5":"4b17b0f81b5075bae79f2f4a72adfff5","sha1":"afa24d38cffb144228431eea3d85bfd4392ac43b"}},{"name":"cut to 4,096 bytes (it is overdumped)","hashes":{"size":4096,"crc32":"c061ea0f","md5":"2fbe7bda2170f045e8f5fc82b7b336ed","sha1":"835e59f964c930ed18de31100859d7149411cf64"}},{"name":"cut to 8,192 bytes (it is overdumped)","hashes":{"size":8192,"crc32":"c433e02a","md5":"d0610ccb7549c09be393e82093af7aae","sha1":"b1ef1274648d030e9dec34fd927d92a23ae06d8d"}},{"name":"cut to 16,384 bytes (it is overdumped)","hashes":{"size":16384,"crc32":"a99e8231","md5":"df9de3099a7b47ca8d875820e4480bb9","sha1":"9a67ab2d5d593cd4249d08a44f02370a64670e79"}}],"label":"DEMO","ra_hash":"47fc1badbdbd0690ab68123d0f0ef06e"},"system":"gb","identity":{"status":"exact","name":"Otter (Japan)","score":100,"candidates":[{"name":"Otter (Japan)","score":100,"resemblance":100,"evidence":["SHA-1 as stored: Otter (Japan).bin in Nintendo - Game Boy"]}],"reason":"It matches Otter (Japan) in the list Nintendo - Game Boy as stored, by SHA-1.","languages":["ja"],"regions":["Japan"],"dump":"7c73f86407d38c7cb9d577601d00416ef3ead0d3","title":"Otter"},"problems":[{"code":"language","message":"It offers Japanese, but not English. No listed release of it offers that."}]}]}');
INSERT INTO "jobs" VALUES (1, '8fcad88ce7bdde4e', '51c67fc69907da34', 'waiting', 4, 'wait.4.machine.den', 0, 0, 1798197015.1939082, '{"id":"8fcad88ce7bdde4e","game_id":"51c67fc69907da34","system":"gb","tier":4,"purpose":"probe","machine":"den"}');
INSERT INTO "jobs" VALUES (2, 'b3f727ae585b798e', 'b384a4437d2aa4e4', 'done', 2, 'wait.2.machine.den', 1, 0, 1798197015.9620068, '{"id":"b3f727ae585b798e","game_id":"b384a4437d2aa4e4","system":"gb","tier":2,"machine":"den","repair":true,"state":"done","attempt":1,"host":"server","holder":"den"}');
INSERT INTO "jobs" VALUES (3, '9b07619b1721e18a', '8342289a56147abf', 'waiting', 4, 'wait.4.machine.den', 0, 0, 1798197015.1939156, '{"id":"9b07619b1721e18a","game_id":"8342289a56147abf","system":"gb","tier":4,"purpose":"probe","machine":"den"}');
INSERT INTO "jobs" VALUES (4, '4ec24ee7ce2d0cea', '13b63cfcd35ed162', 'waiting', 2, 'wait.2.machine.den', 1, 0, 1798197016.0448928, '{"id":"4ec24ee7ce2d0cea","game_id":"13b63cfcd35ed162","system":"gb","tier":2,"machine":"den","repair":true,"attempt":1}');
INSERT INTO "jobs" VALUES (5, '3d7b137c821897e7', '0573bcff6d587d49', 'delivered', 2, 'wait.2.anyone.gb', 0, 0, 1798197018.8801887, '{"id":"3d7b137c821897e7","game_id":"0573bcff6d587d49","system":"gb","tier":2,"repair":true,"state":"delivered","host":"worker-0486eddf486b"}');
INSERT INTO "known_media" VALUES (2, 'listed', '{"name":"Moth (USA)","title":"Moth","system":"gb"}', 'd6c394fde8e0ca0f8163a836c356e0e20e458d71');
INSERT INTO "known_media" VALUES (5, 'learnt', '{"name":"Heron","title":"Heron","system":"gb"}', '');
INSERT INTO "known_media" VALUES (2, 'shared', '{"name":"Moth (USA)","title":"Moth","system":"gb"}', '');
INSERT INTO "known_media" VALUES (5, 'shared', '{"name":"Heron","title":"Heron","system":"gb"}', '');
INSERT INTO "machines" VALUES ('den', '{"name":"den","setup":{"emulators":[{"name":"Script","version":"1","systems":["gb"],"id":"script"}]},"reported_at":"2026-12-25T11:10:15.144777+00:00","seen_at":"2026-12-25T11:10:15.144777+00:00"}');
INSERT INTO "machines" VALUES ('garage', '{"name":"garage","setup":{"emulators":[{"name":"Nestopia","version":"1.52.0","systems":["nes"],"id":"nestopia"},{"name":"FCEUmm","version":"git ec7a6271","systems":["nes"],"id":"fceumm"},{"name":"bsnes-mercury","version":"v094 (Performance)","systems":["snes"],"id":"bsnes_mercury_performance"},{"name":"Snes9x","version":"1.54.1 ec7a6271","systems":["snes"],"id":"snes9x"},{"name":"Gambatte","version":"v0.5.0","systems":["gb","gbc"],"id":"gambatte"},{"name":"mGBA","version":"0.10.1","systems":["gb","gbc","gba"],"id":"mgba"},{"name":"Gambatte","version":"v0.5.0-netlink","systems":["gb","gbc"],"id":"gambatte"},{"name":"mGBA","version":"0.7.0 ec7a6271","systems":["gb","gbc","gba"],"id":"mgba"},{"name":"Mednafen VB","version":"v0.9.36.1","systems":["virtualboy"],"id":"mednafen_vb"},{"name":"Genesis Plus GX","version":"v1.7.4 ec7a6271","systems":["megadrive","mastersystem","gamegear","sg-1000"],"id":"genesis_plus_gx"},{"name":"PicoDrive","version":"1.99-ec7a6271","systems":["megadrive","sega32x","mastersystem","gamegear"],"id":"picodrive"},{"name":"Stella","version":"3.9.3 ec7a6271","systems":["atari2600"],"id":"stella"},{"name":"Mednafen PCE Fast","version":"v0.9.38.7","systems":["pcengine"],"id":"mednafen_pce_fast"},{"name":"Mednafen PCE Fast","version":"v0.9.38.7 ec7a6271","systems":["pcengine"],"id":"mednafen_pce_fast"},{"name":"Mednafen WonderSwan","version":"v0.9.35.1","systems":["wonderswan","wonderswancolor"],"id":"mednafen_wswan"}],"bench":true},"reported_at":"2026-12-25T11:10:17.736589+00:00","seen_at":"2026-12-25T11:10:17.736589+00:00"}');
INSERT INTO "reference_lists" VALUES (1, 111901189072422, '{"name":"Nintendo - Game Boy","format":"logiqx","version":"1","source":"@ROOT@/new/gb.dat","digest":"2289115f8d483b66d53cde75327d85c23b77825d","tally":{"games":4,"dumps":4,"with_sha1":4,"with_serial":1,"clones":1},"number":1}');
INSERT INTO "releases" VALUES (1, 1, 'Moth (USA)', 53871356456047, 53871356456047, NULL, NULL, 'DMG-MO', NULL, NULL, NULL, 0);
INSERT INTO "releases" VALUES (2, 1, 'Moth (USA) (Rev 1)', 53871356456047, 53871356456047, NULL, 'Moth (USA)', NULL, NULL, NULL, NULL, 0);
INSERT INTO "releases" VALUES (3, 1, 'Otter (Japan)', 63368190707223, 63368190707223, NULL, NULL, NULL, NULL, NULL, NULL, 0);
INSERT INTO "releases" VALUES (4, 1, 'Wren (Europe)', 24883923837055, 24883923837055, NULL, NULL, NULL, NULL, NULL, NULL, 0);
INSERT INTO "repair_links" VALUES (CAST('@ROOT@/roms/toy/hop' AS BLOB), CAST('A.PAK' AS BLOB), CAST('A.PAK.bin' AS BLOB), '316440dbf1d2a572');
INSERT INTO "serials" VALUES ('DMGMO', 1);
INSERT INTO "sessions" VALUES ('7d9d44eb60f71dd2db62c5a18ea8d81abbac51585c1704c5f63b7a37eb7e2540', 'b5fce163c337bb90fde986b421646b6f3ee083a9c429a4f0711d6ee9c07395cf', 1800789014.9389613);
INSERT INTO "standings" VALUES ('den', 'gb', '{"compared":1}');
INSERT INTO "steps" VALUES (1, '316440dbf1d2a572', 1798196988.664551, 'linked', 'Linked A.PAK.bin as A.PAK.');
INSERT INTO "steps" VALUES (2, '8342289a56147abf', 1798197015.062633, 'overruled', 'admin overruled the verdict of Night.gb: booted instead of black. Their note: It is meant to be dark.');
INSERT INTO "tokens" VALUES ('admin', 'b5fce163c337bb90fde986b421646b6f3ee083a9c429a4f0711d6ee9c07395cf', '{"name":"admin","role":"admin","created_at":"2026-12-25T11:09:43.868581+00:00"}');
INSERT INTO "tokens" VALUES ('den', 'f90a96d0e0c223385fc5a83b3b4998ea4aa38cf48bcdaf4c54a7d121d42f21b1', '{"name":"den","role":"machine","created_at":"2026-12-25T11:10:10.395916+00:00"}');
INSERT INTO "tokens" VALUES ('old', 'bcdcd0caea04d3ffe615ff0622540ee268b48e2b66daa6fdc064dc412bbe040a', '{"name":"old","role":"admin","created_at":"2026-12-25T11:10:11.164895+00:00","revoked_at":"2026-12-25T11:10:11.805993+00:00"}');
INSERT INTO "wanted" VALUES (1, 'c36cc91ee8978ed7', 'gb', 'wanted', '{"id":"c36cc91ee8978ed7","system":"gb","name":"Otter (Japan)","why":"set-aside","sentence":"It offers Japanese, but not English. No listed release of it offers that.","since":"2026-12-25T11:09:54.613567+00:00","titles":["otter"],"import_id":"6032653bad2f1e8c"}');
INSERT INTO "wanted" VALUES (2, '0426e53e0a538f23', 'gb', 'wanted', '{"id":"0426e53e0a538f23","system":"gb","name":"Wren (Europe)","why":"monitored","sentence":"You asked for it.","since":"2026-12-25T11:09:56.271753+00:00"}');
