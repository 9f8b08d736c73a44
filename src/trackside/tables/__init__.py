"""The service that hosts games for any front end. It stores facts, and words no message."""
