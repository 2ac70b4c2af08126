"""The background threads that run user code. Unlike an executor's, they do not keep the interpreter from ending."""

import os
import threading
from collections.abc import Callable
from contextlib import suppress
from queue import Empty, SimpleQueue

from .._log import log_failure

Task = Callable[[], object]

#: The seconds that a thread waits after a MemoryError before it tries again.
MEMORY_PAUSE = 0.05

_IDLE_SECONDS = 1.0
#: The task queue of each idle thread.
_idle: list[SimpleQueue[Task]] = []
os.register_at_fork(after_in_child=_idle.clear)


def run_in_pool(task: Task) -> None:
    """Gives `task` to an idle thread, or to a new one."""
    try:
        _idle.pop().put(task)
    except IndexError:
        tasks: SimpleQueue[Task] = SimpleQueue()
        tasks.put(task)
        threading.Thread(target=_work, args=(tasks,), name="yonder-pool", daemon=True).start()


def run_logged(task: Task) -> None:
    try:
        task()
    except BaseException:
        log_failure("A background task failed")


def _work(tasks: SimpleQueue[Task]) -> None:
    while True:
        try:
            run_logged(tasks.get(timeout=_IDLE_SECONDS))
        except (Empty, MemoryError):
            with suppress(ValueError):  # Another thread has just taken this queue, and is adding a task.
                _idle.remove(tasks)
                return
        else:
            _idle.append(tasks)
