"""The Discord front end: commands, buttons and the delivery of the tables' notices.

`commands` has a cog for each subject, `views` words and lays out messages, `delivery` sends notices
and tidies old posts, and `gateway` logs in and retries.
"""
