BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0007');
CREATE TABLE answers (
	id INTEGER NOT NULL, 
	time DATETIME NOT NULL, 
	domain TEXT NOT NULL, 
	question TEXT NOT NULL, 
	answer TEXT NOT NULL, 
	wordings JSON NOT NULL, 
	PRIMARY KEY (id)
);
INSERT INTO "answers" VALUES(1,'2027-01-04 13:30:45.879857','other','Is there a lift?','Yes.','["any lift"]');
CREATE TABLE blocks (
	id INTEGER NOT NULL, 
	domain TEXT NOT NULL, 
	"key" TEXT NOT NULL, 
	note TEXT NOT NULL, 
	whose TEXT, 
	starts INTEGER NOT NULL, 
	ends INTEGER NOT NULL, 
	PRIMARY KEY (id)
);
INSERT INTO "blocks" VALUES(1,'salon','0123456789abcdef','Dentist','Nadia',31650000,31650060);
CREATE TABLE calls (
	id INTEGER NOT NULL, 
	time DATETIME NOT NULL, 
	call_id TEXT NOT NULL, 
	domain TEXT NOT NULL, 
	caller TEXT, 
	via TEXT NOT NULL, 
	words TEXT NOT NULL, 
	outcome TEXT NOT NULL, 
	reason TEXT, 
	zone TEXT, 
	hour INTEGER NOT NULL, 
	turns INTEGER NOT NULL, 
	reply_ms INTEGER, 
	rating INTEGER, 
	seen_at DATETIME NOT NULL, 
	PRIMARY KEY (id), 
	CONSTRAINT uq_calls_call_id UNIQUE (call_id)
);
INSERT INTO "calls" VALUES(1,'2027-01-01 05:02:11.015707','55e2b2ea934dd0fb','tickets',NULL,'web','ticket seven. | yes','result','hangup',NULL,499661,2,580,4,'2027-01-01 05:02:12.903508');
CREATE TABLE carrier_calls (
	"key" TEXT NOT NULL, 
	time DATETIME NOT NULL, 
	domain TEXT NOT NULL, 
	stage TEXT NOT NULL, 
	token TEXT, 
	PRIMARY KEY ("key")
);
INSERT INTO "carrier_calls" VALUES('0000000000000000000000000000000000000000000000000000000000000000','2027-01-04 15:17:30.042665','tickets','offered','237ff9e8d881bd2044ff9ca1a1a9840220aef764e99080a3881a48efc064a375');
CREATE TABLE failed_proofs (
	id INTEGER NOT NULL, 
	time DATETIME NOT NULL, 
	domain TEXT NOT NULL, 
	attempt TEXT NOT NULL, 
	counter TEXT NOT NULL, 
	PRIMARY KEY (id)
);
CREATE TABLE feeds (
	id INTEGER NOT NULL, 
	time DATETIME NOT NULL, 
	domain TEXT NOT NULL, 
	digest TEXT NOT NULL, 
	person TEXT, 
	PRIMARY KEY (id), 
	CONSTRAINT uq_feeds_digest UNIQUE (digest)
);
INSERT INTO "feeds" VALUES(1,'2027-01-03 02:30:34.786574','salon','1d73e70950467b469e5ce1e86326154942c1b2113ca8062f1ede2e871d794451','Nadia');
CREATE TABLE flags (
	id INTEGER NOT NULL, 
	time DATETIME NOT NULL, 
	call_id TEXT NOT NULL, 
	domain TEXT NOT NULL, 
	caller TEXT, 
	done_at DATETIME, 
	reason TEXT NOT NULL, answer_id INTEGER, apart BOOLEAN, 
	PRIMARY KEY (id)
);
INSERT INTO "flags" VALUES(1,'2027-01-01 05:02:13.348577','55e2b2ea934dd0fb','tickets',NULL,NULL,'emergency',NULL,NULL);
CREATE TABLE hand_overs (
	id INTEGER NOT NULL, 
	time DATETIME NOT NULL, 
	call_id TEXT NOT NULL, 
	domain TEXT NOT NULL, 
	caller TEXT, 
	done_at DATETIME, 
	reason TEXT NOT NULL, 
	task TEXT, 
	slots JSON NOT NULL, 
	PRIMARY KEY (id)
);
INSERT INTO "hand_overs" VALUES(1,'2027-01-01 05:02:13.345190','55e2b2ea934dd0fb','tickets',NULL,NULL,'asked',NULL,'{}');
CREATE TABLE learning_runs (
	id INTEGER NOT NULL, 
	time DATETIME NOT NULL, 
	domain TEXT NOT NULL, 
	seen_at DATETIME NOT NULL, 
	state TEXT NOT NULL, 
	progress JSON NOT NULL, 
	problem TEXT, 
	PRIMARY KEY (id)
);
INSERT INTO "learning_runs" VALUES(1,'2027-01-04 13:30:45.892034','other','2027-01-04 13:30:45.891509','waiting','{}',NULL);
CREATE TABLE messages (
	id INTEGER NOT NULL, 
	time DATETIME NOT NULL, 
	call_id TEXT NOT NULL, 
	domain TEXT NOT NULL, 
	kind TEXT NOT NULL, 
	channel TEXT NOT NULL, 
	subject TEXT NOT NULL, 
	body TEXT NOT NULL, 
	status TEXT NOT NULL, 
	caller TEXT, 
	reference TEXT, 
	commit_key TEXT, 
	recipient TEXT, 
	mailbox TEXT, 
	problem TEXT, 
	due_at DATETIME NOT NULL, 
	expires_at DATETIME NOT NULL, 
	tried_at DATETIME, 
	attempts INTEGER NOT NULL, 
	PRIMARY KEY (id)
);
INSERT INTO "messages" VALUES(1,'2027-01-03 02:30:34.787148','55e2b2ea934dd0fb','tickets','reminder','text','Reminder','Ticket 7','waiting',NULL,'42595565','55e2b2ea934dd0fb-0-517e5e03c6d25123','+14125550147','+14125550147',NULL,'2099-01-03 02:30:34.786707','2099-01-03 03:30:34.786707',NULL,0);
CREATE TABLE models (
	id INTEGER NOT NULL, 
	time DATETIME NOT NULL, 
	domain TEXT NOT NULL, 
	source TEXT NOT NULL, 
	digest TEXT NOT NULL, 
	archive BLOB NOT NULL, 
	PRIMARY KEY (id)
);
INSERT INTO "models" VALUES(1,'2027-01-01 05:02:13.351937','other','source','97ff8a35544dcf40ad84',X'61206D6F64656C');
CREATE TABLE recordings (
	call_id TEXT NOT NULL, 
	number INTEGER NOT NULL, 
	flac BLOB NOT NULL, 
	PRIMARY KEY (call_id, number)
);
INSERT INTO "recordings" VALUES('55e2b2ea934dd0fb',1,X'664C6143000000221000100000000C00000C03E800F0000000A004DBC66D8E4559769BB38A92CD6F7D9D84000028200000007265666572656E6365206C6962464C414320312E342E3320323032333036323300000000FFF86508009F21000000692D');
CREATE TABLE result_days (
	domain TEXT NOT NULL, 
	day TEXT NOT NULL, 
	result_id INTEGER NOT NULL, 
	PRIMARY KEY (domain, day, result_id), 
	FOREIGN KEY(result_id) REFERENCES results (id) ON DELETE CASCADE
)
 WITHOUT ROWID

;
INSERT INTO "result_days" VALUES('tickets','2027-01-01',1);
CREATE TABLE result_terms (
	slot TEXT NOT NULL, 
	domain TEXT NOT NULL, 
	term TEXT NOT NULL, 
	result_id INTEGER NOT NULL, 
	PRIMARY KEY (slot, domain, term, result_id), 
	FOREIGN KEY(result_id) REFERENCES results (id) ON DELETE CASCADE
)
 WITHOUT ROWID

;
CREATE TABLE results (
	id INTEGER NOT NULL, 
	time DATETIME NOT NULL, 
	call_id TEXT NOT NULL, 
	domain TEXT NOT NULL, 
	caller TEXT, 
	done_at DATETIME, 
	task TEXT NOT NULL, 
	action TEXT NOT NULL, 
	reference TEXT NOT NULL, 
	status TEXT NOT NULL, 
	content TEXT NOT NULL, 
	idempotency_key TEXT NOT NULL, 
	problem TEXT, 
	claim_key TEXT, 
	slots JSON NOT NULL, 
	items JSON NOT NULL, 
	claim_count INTEGER, 
	attempts INTEGER, 
	leased_until DATETIME, 
	retry_at DATETIME, 
	PRIMARY KEY (id), 
	CONSTRAINT uq_results_idempotency_key UNIQUE (idempotency_key)
);
INSERT INTO "results" VALUES(1,'2027-01-01 05:02:12.889819','55e2b2ea934dd0fb','tickets',NULL,NULL,'request','new','42595565','confirmed','3c48a1e88709168d5b0c6c0fb68ced6e559b397bed199d1e6e794f3b231174d9','55e2b2ea934dd0fb-0-517e5e03c6d25123',NULL,NULL,'{"ticket": "7"}','[]',NULL,NULL,NULL,NULL);
CREATE TABLE sold_out (
	domain TEXT NOT NULL, 
	slot TEXT NOT NULL, 
	value TEXT NOT NULL, 
	PRIMARY KEY (domain, slot, value)
);
INSERT INTO "sold_out" VALUES('cafe','product','latte');
CREATE TABLE tokens (
	id INTEGER NOT NULL, 
	digest TEXT NOT NULL, 
	PRIMARY KEY (id)
);
INSERT INTO "tokens" VALUES(1,'e3316e2bafebb6103a3418e8778c0adc960d40213a03a7e7f4fcd3426ed807bf');
CREATE TABLE turns (
	id INTEGER NOT NULL, 
	call_id TEXT NOT NULL, 
	domain TEXT NOT NULL, 
	question TEXT NOT NULL, 
	number INTEGER NOT NULL, 
	hour INTEGER NOT NULL, 
	trouble TEXT, 
	phrase TEXT, 
	doubt DOUBLE, 
	label JSON, 
	record JSON NOT NULL, 
	PRIMARY KEY (id), 
	CONSTRAINT uq_turns_call_id UNIQUE (call_id, number)
);
INSERT INTO "turns" VALUES(1,'55e2b2ea934dd0fb','tickets','hello',1,499661,NULL,'754e507827d5ff7d',NULL,'{"text": "ticket seven", "acts": [{"act": "inform", "slot": "ticket", "value": "7"}], "certainty": "certain"}','{"number": 1, "at_s": 1.2, "question": "hello", "prompt": "This call is recorded. Which ticket?", "prompt_acts": [{"act": "hello"}], "medium": "speech", "first_pass": [{"text": "Ticket seven.", "score": -1.0005351375503715}, {"text": "Take it seven.", "score": -2.5581374168395996}, {"text": "Picket seven.", "score": -4.881382465362549}], "nbest": [{"text": "Ticket seven.", "score": -0.07799523609717171}, {"text": "Take it seven.", "score": -2.6248825273917884}, {"text": "Picket seven.", "score": -5.958842563909349}], "acts": [{"act": "inform", "slot": "ticket", "value": "7"}], "confidence": 0.968, "belief": {"ticket": {"7": 0.968}}, "certainty": {"certain": 0.5875026906301614, "neutral": 0.3333253515419567, "uncertain": 0.07917195782788196}, "prosody": {"pitch_min_z": -1.674, "pitch_max_z": 1.884, "pitch_mean_z": 0.0, "pitch_sd_z": 1.0, "intensity_min_z": -1.631, "intensity_max_z": 1.52, "intensity_mean_z": 0.0, "intensity_sd_z": 1.0, "pitch_min_position": 0.947, "pitch_max_position": 0.026, "voiced_share": 0.667, "silence_s": 0.16, "silence_share": 0.205, "speaking_s": 0.62, "total_s": 0.78, "final_slope_semitones_per_s": -33.974, "filled_pauses": 0.0, "delay_s": 0.0, "slowness": -0.511}, "contour_hz": [0, 237, 232, 215, 205, 221, 220, 0, 0, 173, 163, 148, 169, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 169, 158, 150, 146, 140, 125, 146, 141, 135, 133, 127, 119, 123, 84, 89, 88], "action": ["read_back", "confirm ticket"], "times_ms": {"recognition": 479, "dialogue": 87, "voice": 14, "reply": 580}}');
INSERT INTO "turns" VALUES(2,'55e2b2ea934dd0fb','tickets','read_back',2,499661,NULL,'401455d0aae573c4',0.0,NULL,'{"number": 2, "at_s": 1.8, "question": "read_back", "prompt": "I have ticket 7. Have I got that right?", "prompt_acts": [{"act": "read_back", "value": "request"}, {"act": "confirm", "slot": "ticket", "value": "7"}], "medium": "text", "first_pass": [{"text": "yes"}], "nbest": [{"text": "yes"}], "acts": [{"act": "affirm"}], "confidence": 1.0, "belief": {"ticket": {"7": 1.0}}, "certainty": {}, "action": ["commit", "inform reference", "reqmore"], "times_ms": {"dialogue": 21}}');
INSERT INTO "turns" VALUES(3,'55e2b2ea934dd0fb','tickets','reqmore',3,499661,NULL,NULL,NULL,NULL,'{"number": 3, "at_s": 1.9, "question": "reqmore", "prompt_acts": [{"act": "inform", "slot": "reference"}, {"act": "reqmore"}], "masked": true}');
CREATE INDEX ix_results_status ON results (status);
CREATE INDEX ix_results_reference ON results (reference);
CREATE INDEX ix_results_claim_key ON results (claim_key);
CREATE INDEX ix_results_call_id ON results (call_id);
CREATE INDEX ix_results_content ON results (content);
CREATE INDEX ix_hand_overs_call_id ON hand_overs (call_id);
CREATE INDEX ix_flags_call_id ON flags (call_id);
CREATE INDEX ix_failed_proofs_counter ON failed_proofs (counter);
CREATE INDEX ix_failed_proofs_time ON failed_proofs (time);
CREATE INDEX ix_calls_outcome ON calls (outcome);
CREATE INDEX ix_calls_call_id ON calls (call_id);
CREATE INDEX ix_calls_time ON calls (time);
CREATE INDEX ix_calls_trend ON calls (hour, domain, outcome, reply_ms);
CREATE INDEX ix_turns_phrase ON turns (phrase);
CREATE INDEX ix_turns_queue ON turns (doubt, id, domain);
CREATE INDEX ix_turns_stuck ON turns (domain, question, trouble, hour);
CREATE INDEX ix_messages_call_id ON messages (call_id);
CREATE INDEX ix_messages_reference ON messages (reference);
CREATE INDEX ix_messages_tried_at ON messages (tried_at);
CREATE INDEX ix_messages_due ON messages (status, due_at);
CREATE INDEX ix_result_days_result_id ON result_days (result_id);
CREATE INDEX ix_result_terms_result_id ON result_terms (result_id);
CREATE INDEX ix_results_open ON results (done_at, domain, status, action);
CREATE INDEX ix_results_made ON results (time, domain, action, status, task, call_id);
CREATE INDEX ix_results_callbacks ON results (task, done_at, domain, status) WHERE task = 'callback';
CREATE INDEX ix_turns_troubled ON turns (domain, question, trouble, hour) WHERE trouble IS NOT NULL;
CREATE INDEX ix_blocks_ends ON blocks (ends);
CREATE INDEX ix_turns_labelled ON turns (domain) WHERE label IS NOT NULL;
CREATE INDEX ix_carrier_calls_time ON carrier_calls (time);
COMMIT;
