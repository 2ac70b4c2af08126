"""This end's calls that wait for their reply."""

import heapq
from collections import deque
from collections.abc import Callable, Collection

from .._concurrent.deadlines import NEVER
from .._errors import YonderError
from .messages import Message
from .waiters import Waiter

#: Takes the outcome of an asynchronous call, on a thread of the pool.
Receiver = Callable[[Message | YonderError], None]


class PendingCalls:
    def __init__(self) -> None:
        #: The blocking calls, by id.
        self.waiters: dict[int, Waiter] = {}
        #: The asynchronous calls, by id. Whoever removes one decides its outcome.
        self.receivers: dict[int, Receiver] = {}
        self.deadlines = DeadlineHeap(self.receivers)
        #: A reply to a higher id than this breaks the protocol.
        self.last_id = 0

    def complete(self, number: int, outcome: Message | YonderError) -> None:
        receiver = self.receivers.pop(number, None)
        if receiver is not None:
            receiver(outcome)


class DeadlineHeap:
    """When asynchronous calls expire. Any thread may add one, and only the read watchdog touches the heap itself."""

    def __init__(self, pending: Collection[int]) -> None:
        self._pending = pending
        self._added: deque[tuple[float, int]] = deque()
        self._heap: list[tuple[float, int]] = []

    def __len__(self) -> int:
        return len(self._added) + len(self._heap)

    def add(self, deadline: float, number: int) -> None:
        """The call must be among the pending ones by now."""
        self._added.append((deadline, number))

    def expire(self, now: float, expire: Callable[[int], None]) -> float:
        """Expires the calls that are due, forgets those that were answered, and returns the next deadline."""
        # Each entry is removed only after its use, so that a MemoryError loses none.
        while self._added:
            heapq.heappush(self._heap, self._added[0])
            self._added.popleft()
        if len(self._heap) > 2 * len(self._pending):
            self._heap = sorted(entry for entry in self._heap if entry[1] in self._pending)
        while self._heap and self._heap[0][0] <= now:
            expire(self._heap[0][1])
            heapq.heappop(self._heap)
        return self._heap[0][0] if self._heap else NEVER
