"""Java's iterators as Python's."""

from collections import deque
from collections.abc import Iterator
from time import monotonic
from typing import Any

from ..proxy import call, call_read_only
from .base import JavaObject
from .cursors import LONGEST_BATCH, element, is_passed_on

_SLOW_BATCH = 0.02
_READ_AHEAD = "a for loop or next() has read ahead in this iterator; use its hasNext() and next() methods instead"


class JavaIterator(JavaObject, Iterator[Any]):
    """`for` and `next()` read ahead, by at most what they have used. `hasNext()` and `next()` start no read-ahead."""

    _yonder_own = frozenset({"hasNext", "next"})
    _yonder_batch = 1
    _yonder_changes = -1

    @property
    def _yonder_ahead(self) -> deque[Any]:
        return self.__dict__.setdefault("_yonder_items", deque())  # type: ignore[no-any-return]

    def __next__(self) -> Any:
        if is_passed_on(self):
            if not call_read_only(self, "hasNext"):
                raise StopIteration
            return call(self, "next")
        ahead = self._yonder_ahead
        if not ahead:
            caller = self._yonder.caller
            size = self._yonder_batch if self._yonder_changes == caller.changes else 1
            started = monotonic()
            ahead.extend(call_read_only(self, "@iterate", None, size)[2][0])
            slow = monotonic() - started > _SLOW_BATCH
            self._yonder_batch = max(size // 2, 1) if slow else min(2 * size, LONGEST_BATCH)
            self._yonder_changes = caller.changes
            if not ahead:
                raise StopIteration
        self._yonder.unusable = _READ_AHEAD if len(ahead) > 1 else None
        return element(ahead.popleft())

    def hasNext(self) -> bool:
        return bool(self._yonder_ahead or call_read_only(self, "hasNext"))

    def next(self) -> Any:
        return self.__next__() if self._yonder_ahead else call(self, "next")
