-- A table's name, and who may sit at it.
ALTER TABLE tables ADD COLUMN terms TEXT NOT NULL DEFAULT '{}';
-- Whose limit it counts against.
ALTER TABLE tables ADD COLUMN opened_by INTEGER NOT NULL DEFAULT 0;
CREATE INDEX tables_by_opener ON tables (opened_by, guild_id, status);
CREATE INDEX finished_tables ON tables (guild_id) WHERE status = 'finished';
-- An open lobby is looked at once, so that its host is warned before it closes.
UPDATE tables SET due_at = 0 WHERE status = 'lobby';
UPDATE tables SET opened_by = host_id WHERE status IN ('lobby', 'playing');

-- A server's settings. One without a row has the defaults.
CREATE TABLE servers (
    guild_id INTEGER PRIMARY KEY,
    settings TEXT NOT NULL
);

-- The latest pings of servers' roles, with the host of each lobby.
CREATE TABLE role_pings (
    nonce TEXT PRIMARY KEY,
    guild_id INTEGER NOT NULL,
    user_id INTEGER,
    pinged_at REAL NOT NULL
);

-- AUTOINCREMENT, as buttons carry the id. A stale tournament has changed since it was last posted.
CREATE TABLE tournaments (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    channel_id INTEGER NOT NULL,
    open INTEGER NOT NULL DEFAULT 1,
    stale INTEGER NOT NULL DEFAULT 1,
    document TEXT NOT NULL
);
CREATE UNIQUE INDEX one_open_tournament ON tournaments (channel_id) WHERE open;
CREATE UNIQUE INDEX one_table_in_a_slot
    ON tables (json_extract(terms, '$.tournament_id'), json_extract(terms, '$.slot'))
    WHERE json_extract(terms, '$.tournament_id') IS NOT NULL;
