"""What a host uses to look after the bot: the doctor's checks, and metrics."""
