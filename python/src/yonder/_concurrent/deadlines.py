"""The deadline that the calls of a thread or an asyncio task inherit. A deadline is a value of `time.monotonic`."""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from time import monotonic

NEVER = math.inf

current_deadline: ContextVar[float] = ContextVar("yonder.deadline", default=NEVER)


@contextmanager
def timeout(seconds: float) -> Iterator[None]:
    """Gives all the calls in a `with` block one deadline, which an inner block can only shorten."""
    if not seconds >= 0:
        raise ValueError(f"a timeout cannot be {seconds} seconds")
    outer = current_deadline.set(min(current_deadline.get(), monotonic() + seconds))
    try:
        yield
    finally:
        current_deadline.reset(outer)
