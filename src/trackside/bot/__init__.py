"""The Discord front end: commands, buttons and the delivery of the tables' notices."""
