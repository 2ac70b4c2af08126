"""Keeps objects whose proxies were dropped from filling an owner's memory.

A proxy is small, so its holder may never collect garbage unless it is asked to. An owner asks when its process has
grown by a step. What remains after the answers is really in use, and the next step starts from there.
"""

import ctypes
import gc
import os
import resource
import sys
import threading
from collections.abc import Callable, Sized
from time import monotonic, sleep

from .._concurrent.deadlines import current_deadline

_LEAST_STEP = 128 << 20
_ANSWER_TIMEOUT = 10.0
#: The longest that one holder's silence delays the exports to the others.
_SHARED_WAIT = 0.2
#: Measuring takes a system call, and memory cannot grow far in this time.
_MEASURING_INTERVAL = 0.001
#: However often peers ask, the pause after a collection is this many times as long as the collection was.
_PAUSE_FACTOR = 9


class Holder:
    """A peer that holds this end's objects, and can be asked to release those that it has dropped."""

    def __init__(self, send_request: Callable[[], None], held: Sized) -> None:
        self.held = held
        #: How much the process grew just before objects were exported to this peer: a guess at what they keep alive.
        self.growth = 0
        self._send_request = send_request
        self._closed = False
        self._asked_at = 0.0
        #: Set unless a request is unanswered. There is never more than one.
        self._answer = threading.Event()
        self._answer.set()

    def answered(self) -> None:
        self._answer.set()

    def await_answer(self, limit: float = _ANSWER_TIMEOUT) -> bool:
        """The limit counts from the request, so a silent peer costs it only once."""
        if self._closed or self._answer.is_set():
            return True
        return self._answer.wait(max(min(self._asked_at + limit, current_deadline.get()) - monotonic(), 0))

    def close(self) -> None:
        self._closed = True
        self._answer.set()


def ask_to_collect(holders: list[Holder], limit: float = _ANSWER_TIMEOUT) -> bool:
    """Waits for the answers, which come after the releases, and returns whether all came."""
    for holder in holders:
        if holder._answer.is_set():
            try:
                holder._asked_at = monotonic()
                holder._answer.clear()
                holder._send_request()
            except BaseException:
                holder.answered()
                raise
    answers = [holder.await_answer(limit) for holder in holders]
    return all(answers)


class MemoryWatch:
    """Asks the peers that hold this process's objects to collect garbage when the process has grown."""

    def __init__(self) -> None:
        self.reset()

    def reset(self) -> None:
        self.holders: set[Holder] = set()
        #: The least size of the process that was seen since holders were last asked.
        self._baseline = self._last_size = sys.maxsize
        self._next_measuring = 0.0
        self._lock = threading.RLock()
        self._is_reclaiming = False

    def make_room(self, receiver: Holder) -> None:
        """Comes before each new export. It waits for the releases, so that a fast producer cannot outrun them."""
        if monotonic() < self._next_measuring:
            return
        with self._lock:
            if self._is_reclaiming:  # A finalizer is exporting something.
                return
            size = _resident_bytes()
            receiver.growth += max(size - self._last_size, 0)
            self._baseline = min(self._baseline, size)
            step = max(_LEAST_STEP, self._baseline // 4)
            if size > self._baseline + step:
                try:
                    self._is_reclaiming = True
                    size = self._reclaim(size, harmless=self._baseline + step // 2)
                finally:
                    self._is_reclaiming = False
            self._last_size = size
            self._next_measuring = monotonic() + _MEASURING_INTERVAL
        if not receiver.await_answer(0) and receiver.await_answer():
            # The baseline was taken before this slow holder's releases, and would otherwise rise with each round.
            with self._lock:
                self._baseline = min(self._baseline, _collect_and_measure())

    def _reclaim(self, size: int, harmless: int) -> int:
        # A peer with one object has only a root or one listener, and is hardly the cause.
        holders = [holder for holder in list(self.holders) if len(holder.held) > 1]
        if not holders:
            self._baseline = size
            return size
        most = max(holder.growth for holder in holders)
        likely = [holder for holder in holders if holder.growth >= most // 4]
        others = [holder for holder in holders if holder.growth < most // 4]
        # It may all be this process's own garbage, for which no peer should pay.
        size = _collect_and_measure()
        for group in (likely, others):
            if group and size > harmless:
                answered = ask_to_collect(group, _SHARED_WAIT)
                size = self._baseline = _collect_and_measure()
                if not answered:
                    break
        for holder in holders:
            holder.growth = 0
        return size


class Collector:
    """Collects garbage when a peer asks. That frees proxies in reference cycles; the others are released at once."""

    def __init__(self) -> None:
        self.reset()

    def reset(self) -> None:
        self._lock = threading.Lock()
        self._last_start = self._not_before = 0.0

    def collect(self) -> None:
        """One collection serves all threads that have asked before it starts."""
        asked = monotonic()
        with self._lock:
            if self._last_start <= asked:
                sleep(max(self._not_before - monotonic(), 0))
                self._last_start = monotonic()
                gc.collect()
                end = monotonic()
                self._not_before = end + _PAUSE_FACTOR * (end - self._last_start)


def _collect_and_measure() -> int:
    gc.collect()
    # glibc keeps freed memory, which would count as being in use.
    if trim := getattr(ctypes.CDLL(None), "malloc_trim", None):
        trim(0)
    return _resident_bytes()


def _resident_bytes() -> int:
    try:
        with open("/proc/self/statm", "rb", buffering=0) as sizes:
            return int(sizes.read(128).split()[1]) * resource.getpagesize()
    except OSError:  # Other systems tell only the peak.
        return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024)


watch = MemoryWatch()
collector = Collector()
os.register_at_fork(after_in_child=watch.reset)
os.register_at_fork(after_in_child=collector.reset)
