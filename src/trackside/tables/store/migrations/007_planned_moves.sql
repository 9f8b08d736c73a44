-- Whether a plan made the move, which only its player's review tells. It is not known of earlier ones.
ALTER TABLE moves ADD COLUMN planned INTEGER NOT NULL DEFAULT 0;
