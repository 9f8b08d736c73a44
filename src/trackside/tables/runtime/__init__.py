"""The tables' background work: the outbox, the scheduler, computers' turns and reviews."""
