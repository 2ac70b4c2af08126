"""The right to read a connection.

A caller takes it and reads its own reply, since passing a message between threads costs more than the rest of a
small call.
"""

from .._transport.polling import Waker
from .waiters import Waiter


class ReadToken:
    def __init__(self) -> None:
        #: `{0: holder}`, or empty. `holder.setdefault(0, waiter)` takes the token in one step that Ctrl-C cannot split.
        self.holder: dict[int, Waiter] = {}
        #: The threads that sleep until their message arrives or the token is free, oldest first.
        self.parked: dict[Waiter, None] = {}
        #: Wakes the holder for a nested request that arrived on another connection.
        self.waker = Waker()
        #: Counts the times that a thread set out to read. While it grows, the read watchdog leaves the socket alone.
        self.uses = 0

    def release(self, waiter: Waiter) -> None:
        """Frees the token if `waiter` has it, and wakes the next thread that needs it."""
        if self.holder.get(0) is waiter:
            del self.holder[0]
        if self.parked:
            self.parked.pop(waiter, None)
            for other in list(self.parked)[:1]:
                other.wake()

    def wake_all(self) -> None:
        for waiter in list(self.parked):
            waiter.wake()
