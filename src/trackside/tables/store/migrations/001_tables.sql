-- A table keeps the map that it was opened on, whatever becomes of the file.
CREATE TABLE maps (
    digest TEXT PRIMARY KEY,
    source TEXT NOT NULL
);

-- AUTOINCREMENT, because old buttons carry an id, which must never come to mean another table.
CREATE TABLE tables (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    guild_id INTEGER NOT NULL,
    channel_id INTEGER NOT NULL,
    host_id INTEGER NOT NULL,
    map_digest TEXT NOT NULL REFERENCES maps,
    options TEXT NOT NULL,
    status TEXT NOT NULL CHECK (status IN ('lobby', 'playing', 'finished', 'ended')),
    version INTEGER NOT NULL,
    rules_version INTEGER,
    snapshot TEXT,
    news TEXT NOT NULL,
    lobby_message_id INTEGER,
    opened_at REAL NOT NULL,
    changed_at REAL NOT NULL
);
CREATE UNIQUE INDEX one_open_table ON tables (channel_id) WHERE status IN ('lobby', 'playing');
CREATE INDEX tables_by_channel ON tables (channel_id, id);

CREATE TABLE seats (
    table_id INTEGER NOT NULL REFERENCES tables,
    seat INTEGER NOT NULL,
    name TEXT NOT NULL,
    user_id INTEGER,
    level TEXT,
    waiting_since INTEGER,
    pinged INTEGER NOT NULL,
    dms_closed INTEGER NOT NULL,
    PRIMARY KEY (table_id, seat)
) WITHOUT ROWID;
CREATE INDEX computers_to_move ON seats (table_id)
    WHERE level IS NOT NULL AND waiting_since IS NOT NULL;

CREATE TABLE moves (
    table_id INTEGER NOT NULL REFERENCES tables,
    version INTEGER NOT NULL,
    seat INTEGER NOT NULL,
    move TEXT NOT NULL,
    played_at REAL NOT NULL,
    PRIMARY KEY (table_id, version)
) WITHOUT ROWID;

-- Messages that are owed. A row goes once Discord has its message.
CREATE TABLE outbox (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    table_id INTEGER NOT NULL REFERENCES tables,
    private INTEGER NOT NULL,
    recipient_id INTEGER NOT NULL,
    letter TEXT NOT NULL,
    nonce TEXT NOT NULL
);
CREATE INDEX outbox_by_address ON outbox (private, recipient_id, id);

-- Discord limits how fast DM channels are opened, and discord.py remembers only 128.
CREATE TABLE dm_channels (
    user_id INTEGER PRIMARY KEY,
    channel_id INTEGER NOT NULL
);
