ALTER TABLE tables ADD COLUMN pace TEXT NOT NULL DEFAULT 'none';
ALTER TABLE tables ADD COLUMN paused INTEGER NOT NULL DEFAULT 0;
ALTER TABLE tables ADD COLUMN due_at REAL;
ALTER TABLE tables ADD COLUMN idle_since REAL;
ALTER TABLE tables ADD COLUMN revealed_at INTEGER NOT NULL DEFAULT 0;
ALTER TABLE tables ADD COLUMN reported_round INTEGER;
ALTER TABLE tables ADD COLUMN rematch_of INTEGER;
ALTER TABLE tables ADD COLUMN motions TEXT NOT NULL DEFAULT '[]';
ALTER TABLE tables ADD COLUMN departures TEXT NOT NULL DEFAULT '[]';
ALTER TABLE tables ADD COLUMN watchers TEXT NOT NULL DEFAULT '[]';
ALTER TABLE tables ADD COLUMN stranded INTEGER NOT NULL DEFAULT 0;
-- A game that is moved to a channel comes after all that were there, though its id is older.
ALTER TABLE tables ADD COLUMN arrival INTEGER NOT NULL DEFAULT 0;
DROP INDEX tables_by_channel;
CREATE INDEX tables_by_channel ON tables (channel_id, arrival, id);
ALTER TABLE tables ADD COLUMN rated INTEGER NOT NULL DEFAULT 0;
CREATE INDEX tables_by_alarm ON tables (due_at) WHERE due_at IS NOT NULL;
-- It answers by itself, as reading past each game's snapshot would slow every start.
CREATE INDEX open_tables_by_guild ON tables (guild_id, stranded, due_at, channel_id, status)
    WHERE status IN ('lobby', 'playing');
CREATE INDEX unrated_tables ON tables (guild_id, changed_at) WHERE status = 'finished' AND NOT rated;
-- Their first alarm starts the count, so a lobby that is open now has its whole time.
UPDATE tables SET due_at = 0 WHERE status = 'lobby';

ALTER TABLE seats ADD COLUMN colour TEXT;
ALTER TABLE seats ADD COLUMN missed INTEGER NOT NULL DEFAULT 0;
ALTER TABLE seats ADD COLUMN last_move INTEGER;
ALTER TABLE seats ADD COLUMN clock TEXT;
ALTER TABLE seats ADD COLUMN plan TEXT;
ALTER TABLE seats ADD COLUMN plan_due INTEGER NOT NULL DEFAULT 0;
CREATE INDEX seats_by_user ON seats (user_id) WHERE user_id IS NOT NULL;
CREATE INDEX plans_to_follow ON seats (table_id) WHERE plan_due;
UPDATE seats SET clock = json_object('since', (SELECT changed_at FROM tables WHERE id = table_id))
    WHERE waiting_since IS NOT NULL AND level IS NULL;

ALTER TABLE outbox ADD COLUMN lines_sent INTEGER NOT NULL DEFAULT 0;
ALTER TABLE outbox ADD COLUMN parked_at REAL;
ALTER TABLE outbox ADD COLUMN tried_at REAL;

ALTER TABLE moves ADD COLUMN undone INTEGER NOT NULL DEFAULT 0;

-- The game as it stood before each person's last move.
CREATE TABLE undo_points (
    table_id INTEGER NOT NULL REFERENCES tables,
    seat INTEGER NOT NULL,
    version INTEGER NOT NULL,
    snapshot TEXT NOT NULL,
    clock_used REAL NOT NULL,
    reminders INTEGER NOT NULL,
    move TEXT NOT NULL,
    PRIMARY KEY (table_id, seat)
);

-- What the log shows between the moves. It holds no names, so nobody need be erased from it.
CREATE TABLE remarks (
    id INTEGER PRIMARY KEY,
    table_id INTEGER NOT NULL REFERENCES tables,
    kind TEXT NOT NULL,
    seat INTEGER,
    version INTEGER NOT NULL,
    departures INTEGER NOT NULL,
    undoes INTEGER
);
CREATE INDEX remarks_by_table ON remarks (table_id);

CREATE TABLE profiles (
    user_id INTEGER PRIMARY KEY,
    profile TEXT NOT NULL
);

CREATE TABLE notes (
    user_id INTEGER NOT NULL,
    table_id INTEGER NOT NULL REFERENCES tables,
    text TEXT NOT NULL,
    PRIMARY KEY (user_id, table_id)
);

CREATE TABLE standings (
    guild_id INTEGER NOT NULL,
    game TEXT NOT NULL,
    user_id INTEGER NOT NULL,
    standing TEXT NOT NULL,
    PRIMARY KEY (guild_id, game, user_id)
) WITHOUT ROWID;

-- When the bot could not be reached. The one row that has not ended says when it was last seen up.
CREATE TABLE outages (
    began REAL NOT NULL,
    ended REAL
);
