"""The threads that run user code for which no caller waits."""

import os
import threading
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from queue import Empty, SimpleQueue

from .._log import log_failure

Task = Callable[[], object]

#: A task, and what its thread does to find the next one once the guard is empty.
Job = tuple[Task, Callable[["Guard"], None] | None]

_MAX_THREADS = 1024
_IDLE_SECONDS = 1.0
_idle: list[SimpleQueue[Task]] = []
os.register_at_fork(after_in_child=_idle.clear)


def run_on_worker(task: Task) -> None:
    """Unlike an executor's threads, these do not keep the interpreter from ending."""
    try:
        _idle.pop().put(task)
    except IndexError:
        tasks: SimpleQueue[Task] = SimpleQueue()
        tasks.put(task)
        threading.Thread(target=_work, args=(tasks,), name="yonder-worker", daemon=True).start()


def _work(tasks: SimpleQueue[Task]) -> None:
    while True:
        try:
            run_logged(tasks.get(timeout=_IDLE_SECONDS))
        except (Empty, MemoryError):
            with suppress(ValueError):  # Else a task is on its way.
                _idle.remove(tasks)
                return
        else:
            _idle.append(tasks)


def run_logged(task: Task) -> None:
    try:
        task()
    except BaseException:
        log_failure("A background task failed")


class Guard:
    """Runs jobs in the order of `queue`: one at a time if it is serial, else each as soon as it comes."""

    def __init__(self, serial: bool) -> None:
        self.queue: deque[Job] = deque()
        self._turn = threading.Lock() if serial else None
        self._scheduled = False
        self._running: list[None] = []

    def schedule(self) -> None:
        """Sees to it that a worker comes for what is queued."""
        busy = self._turn.locked() if self._turn else len(self._running) >= _MAX_THREADS
        if self.queue and not self._scheduled and not busy:
            self._scheduled = True
            try:
                run_on_worker(self._work)
            except (RuntimeError, MemoryError):  # No thread can start now; a keeper asks again.
                self._scheduled = False

    def _work(self) -> None:
        self._scheduled = False
        turn = self._turn
        while self.queue and (turn is None or turn.acquire(blocking=False)):
            try:
                linger = self._run_next()
            finally:
                if turn is not None:
                    turn.release()
            if linger is not None and not self.queue:
                linger(self)

    def _run_next(self) -> Callable[["Guard"], None] | None:
        try:
            task, linger = self.queue.popleft()
        except IndexError:
            return None
        self._running.append(None)
        try:
            self.schedule()
            run_logged(task)
        finally:
            self._running.pop()
        return linger
