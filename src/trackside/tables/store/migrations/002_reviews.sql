-- The parts of a finished game's review, each worked out once.
CREATE TABLE reviews (
    table_id INTEGER NOT NULL REFERENCES tables,
    part TEXT NOT NULL,
    content TEXT NOT NULL,
    PRIMARY KEY (table_id, part)
);
