"""Tables and their notices as Discord messages."""
