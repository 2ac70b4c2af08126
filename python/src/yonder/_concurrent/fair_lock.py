"""A lock that threads get in the order in which they asked. `threading.Lock` lets a busy thread starve the others."""

from collections import deque
from queue import SimpleQueue


class FairLock:
    """Ctrl-C would leave it locked, so the main thread must not use it."""

    def __init__(self) -> None:
        #: The first ticket is the holder's. Each other thread sleeps on its own.
        self._tickets: deque[SimpleQueue[None]] = deque()

    def acquire(self) -> None:
        ticket: SimpleQueue[None] = SimpleQueue()
        self._tickets.append(ticket)
        if self._tickets[0] is not ticket:
            ticket.get()

    def release(self) -> None:
        tickets = self._tickets
        tickets.popleft()
        if tickets:
            tickets[0].put(None)
