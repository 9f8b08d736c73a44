-- The servers whose ratings are still those of the Plackett-Luce model, which misranks ties.
CREATE TABLE recounts (guild_id INTEGER PRIMARY KEY);
INSERT INTO recounts SELECT DISTINCT guild_id FROM standings;
CREATE INDEX standings_by_user ON standings (user_id, guild_id);

ALTER TABLE seats ADD COLUMN username TEXT NOT NULL DEFAULT '';
ALTER TABLE seats ADD COLUMN pings TEXT NOT NULL DEFAULT '[]';
ALTER TABLE seats ADD COLUMN excused INTEGER NOT NULL DEFAULT 0;
-- Whether the seat's person made the move. It is not known of earlier ones.
ALTER TABLE moves ADD COLUMN own INTEGER;

-- A live clock that stood for quiet hours or a vacation would run out at once. It starts anew.
UPDATE seats SET clock = NULL WHERE user_id IN (SELECT user_id FROM profiles)
    AND table_id IN (SELECT id FROM tables WHERE pace = 'live' AND status = 'playing');
UPDATE tables SET due_at = 0 WHERE pace = 'live' AND status = 'playing';

-- The post of each open question, whose buttons go when the question lapses.
CREATE TABLE questions (
    table_id INTEGER NOT NULL REFERENCES tables,
    subject TEXT NOT NULL,
    message_id INTEGER NOT NULL,
    PRIMARY KEY (table_id, subject)
) WITHOUT ROWID;
