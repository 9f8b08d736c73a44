-- How far each user has come in each game's lesson. A row is replaced at every step, so the
-- highest id is that of the lesson which they visited last.
CREATE TABLE lessons (
    id INTEGER PRIMARY KEY,
    user_id INTEGER NOT NULL,
    game TEXT NOT NULL,
    step INTEGER NOT NULL,
    UNIQUE (user_id, game)
);
