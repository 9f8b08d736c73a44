"""Waiting for a condition, never for a time."""

import asyncio
from time import monotonic

TIMEOUT_S = 120  # only so that a broken test ends


async def until(condition):
    """The first true value that `condition` gives."""
    deadline = monotonic() + TIMEOUT_S
    while not (value := condition()):
        if monotonic() > deadline:
            raise TimeoutError(f"Waited {TIMEOUT_S} s for {condition}.")
        await asyncio.sleep(0.01)
    return value
