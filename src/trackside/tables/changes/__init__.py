"""All that can happen at a table, as pure functions from a `Table` to a `Change`."""
