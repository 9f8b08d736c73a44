"""Waiting for a condition, never for a time."""

import asyncio
from time import monotonic

PATIENCE = 120  # seconds, only so that a broken test ends


async def until(condition, patience=PATIENCE):
    """The first true value that `condition` gives."""
    deadline = monotonic() + patience
    while not (value := condition()):
        if monotonic() > deadline:
            raise TimeoutError(f"Waited {patience} s for {condition}.")
        await asyncio.sleep(0.01)
    return value
