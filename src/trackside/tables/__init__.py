"""The service that hosts games for any front end. It stores facts, and words no message.

Tables outlive the Discord client: while none is connected, notices wait in the outbox and clocks
stand. A player may act from anywhere, but a channel manager has a say only at the table's venue. A
practice game is a table whose venue is a DM. What subscribers hear is not stored, so one that must
miss nothing also looks at the tables when it starts.
"""
