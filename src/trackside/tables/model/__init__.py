"""Tables as plain values: rows, notices, paces, clocks, history and ratings."""
