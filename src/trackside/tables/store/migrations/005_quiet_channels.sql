-- The boards and reminders in a table's channel that have yet to be tidied.
CREATE TABLE posts (
    table_id INTEGER NOT NULL REFERENCES tables,
    message_id INTEGER NOT NULL,
    sent_at REAL NOT NULL,
    seat INTEGER,
    waiting_since INTEGER,
    text TEXT,
    keeps_picture INTEGER NOT NULL,
    superseded INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (table_id, message_id)
) WITHOUT ROWID;
CREATE INDEX superseded_posts ON posts (table_id) WHERE superseded;

ALTER TABLE seats ADD COLUMN last_decision INTEGER NOT NULL DEFAULT 0;
UPDATE seats SET last_decision = coalesce(last_move, 0);
