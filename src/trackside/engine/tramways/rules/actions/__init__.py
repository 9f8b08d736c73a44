"""The actions. For each, `need_*` checks it and says what cards it takes, and a verb does it."""
