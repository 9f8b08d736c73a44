-- Whose links to a table's live board hold. A key names its user only by the nonce.
CREATE TABLE links (
    table_id INTEGER NOT NULL REFERENCES tables,
    user_id INTEGER NOT NULL,
    nonce TEXT NOT NULL,
    PRIMARY KEY (table_id, user_id)
) WITHOUT ROWID;

-- What signs the keys. Its one row is made when the live board is first switched on.
CREATE TABLE link_secret (
    id INTEGER PRIMARY KEY CHECK (id = 1),
    secret TEXT NOT NULL
);
