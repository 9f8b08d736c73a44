"""The connection to Discord: logging in, retries, permissions, and events in servers."""
