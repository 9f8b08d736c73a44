-- A table's name, and who may sit at it.
ALTER TABLE tables ADD COLUMN terms TEXT NOT NULL DEFAULT '{}';

-- A server's settings. One without a row has the defaults.
CREATE TABLE servers (
    guild_id INTEGER PRIMARY KEY,
    settings TEXT NOT NULL
);
