"""Limits the memory of the calls that wait their turn."""

import threading
from collections.abc import Sequence

MAX_QUEUED_BYTES = 256 << 20

_BYTES_PER_CALL = 1024
_BYTES_PER_VALUE = 48
#: Each connection may queue this fraction of the limit even when others have used all of it.
_SHARES = 256


def weigh(document: bytes | bytearray, buffers: Sequence[bytearray]) -> int:
    """Roughly the memory that a request takes once it is decoded."""
    return _BYTES_PER_CALL + len(document) + _BYTES_PER_VALUE * document.count(b",") + sum(map(len, buffers))


class Quota:
    """The bytes that are queued, in all and for each of the connections that share the limit."""

    def __init__(self, limit: int) -> None:
        if not limit > 0:
            raise ValueError(f"max_queued_bytes ({limit}) must be positive")
        self.limit = limit
        self._total = 0
        self._by_owner: dict[object, int] = {}
        self._lock = threading.RLock()

    def is_full_for(self, owner: object) -> bool:
        return self._total >= self.limit and self._by_owner.get(owner, 0) > self.limit // _SHARES

    def charge(self, owner: object, size: int) -> None:
        with self._lock:
            self._by_owner[owner] = self._by_owner.get(owner, 0) + size
            self._total += size

    def refund(self, owner: object, size: int) -> None:
        with self._lock:
            if owner in self._by_owner:
                self._by_owner[owner] -= size
                self._total -= size

    def forget(self, owner: object) -> None:
        """Refunds all that a connection which has ended was charged."""
        with self._lock:
            self._total -= self._by_owner.pop(owner, 0)
