"""Tables and their notices as Discord messages. All that the bot says is worded here."""
