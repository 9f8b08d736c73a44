"""Talking to Discord, by HTTP and by its gateway: logins, retries, permissions and events."""
