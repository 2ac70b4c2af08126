"""Queues of tasks, which run on the pool's threads."""

import threading
from collections import deque
from collections.abc import Callable, Sized
from typing import Protocol, TypeVar

from .fair_lock import FairLock
from .pool import Task, run_in_pool, run_logged


class Consumer(Protocol):
    """A guard, or a thread with a queue of its own."""

    @property
    def queue(self) -> Sized: ...


#: What a thread does when it has run a task and the queue is empty. It may add to the queue.
WhenIdle = Callable[[Consumer], None]
Job = tuple[Task, WhenIdle | None]

MAX_STUCK = 10.0

_MAX_THREADS = 1024

_T = TypeVar("_T")


class Guard:
    """Runs jobs in the order of `queue`: one at a time if it is serial, else each as soon as it comes.

    Adding to `queue` is one step, which Ctrl-C cannot split. `schedule` must follow, on any thread.
    """

    def __init__(self, serial: bool, max_stuck: float = MAX_STUCK) -> None:
        if not max_stuck > 0:
            raise ValueError(f"max_stuck ({max_stuck}) must be positive")
        self.queue: deque[Job] = deque()
        self.serial = serial
        #: The seconds that a call may wait behind one that may be waiting for it.
        self.max_stuck = max_stuck
        #: The thread inside a serial guard.
        self.holder: int | None = None
        self._lock = threading.Lock() if serial else None
        #: Held while a task of a serial guard runs, whether on the pool or on a thread from outside.
        self._turn = FairLock() if serial else None
        self._scheduled = False
        #: Has one item for each running task, which makes it a counter that needs no lock.
        self._running: list[None] = []

    def schedule(self) -> None:
        """Makes sure that a thread will run what is queued."""
        busy = self._lock.locked() if self._lock else len(self._running) >= _MAX_THREADS
        if self.queue and not self._scheduled and not busy:
            self._scheduled = True
            try:
                run_in_pool(self._work)
            except (RuntimeError, MemoryError):  # No thread can start now. The read watchdog tries again later.
                self._scheduled = False

    def run_in_turn(self, task: Callable[[], _T]) -> _T:
        """Runs `task` on this thread, as soon as the guard lets it."""
        turn = self._turn
        if turn is None:
            return task()
        turn.acquire()
        try:
            self.holder = threading.get_ident()
            return task()
        finally:
            self.holder = None
            turn.release()

    def _work(self) -> None:
        self._scheduled = False
        lock = self._lock
        while self.queue and (lock is None or lock.acquire(blocking=False)):
            try:
                when_idle = self.run_in_turn(self._run_next)
            finally:
                if lock is not None:
                    lock.release()
            if when_idle is not None and not self.queue:
                when_idle(self)

    def _run_next(self) -> WhenIdle | None:
        try:
            task, when_idle = self.queue.popleft()
        except IndexError:
            return None
        self._running.append(None)
        try:
            self.schedule()
            run_logged(task)
        finally:
            self._running.pop()
        return when_idle


class CallbackQueue(Guard):
    """Runs what must not wait behind the peer's calls, such as completing a future or releasing an object."""

    def __init__(self) -> None:
        super().__init__(serial=False)

    def add(self, task: Task) -> None:
        self.queue.append((task, None))
