"""When a connection's asynchronous calls expire."""

import heapq
from collections import deque
from collections.abc import Callable, Collection

from .calls import NEVER


class Deadlines:
    """Any thread may add one. Only the keeper touches the heap, so that it can rebuild it without a lock."""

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
