"""Tables as plain values: rows, facts, notices, paces, clocks, history and ratings."""
