"""Partner threads. Each thread of the peer that calls this end has one, which runs its calls and no other's."""

from __future__ import annotations

import threading
from collections import deque
from collections.abc import Callable
from functools import partial
from queue import SimpleQueue
from time import sleep

from .._concurrent.guard import Guard, WhenIdle
from .._concurrent.pool import MEMORY_PAUSE, run_logged
from .._errors import OverloadedError
from .incoming import IncomingCalls, Request
from .waiters import Waiter

MAX_PARTNER_THREADS = 8192


class PartnerLimit:
    """Counts the partners of all the connections that share the limit."""

    def __init__(self, limit: int) -> None:
        if not limit > 0:
            raise ValueError(f"max_partner_threads ({limit}) must be positive")
        self.limit = limit
        self.partners: dict[Partner, None] = {}

    def refusal(self) -> OverloadedError:
        return OverloadedError(
            f"the peer already has a partner thread for {self.limit} calling threads, which is its"
            " max_partner_threads; call from fewer threads, raise it, or give the peer pooled=True"
        )


class Partner:
    def __init__(
        self, incoming: IncomingCalls, limit: PartnerLimit, when_idle: WhenIdle, is_closed: Callable[[], object]
    ) -> None:
        #: The ids of the requests to run. `schedule` must follow each addition.
        self.queue: deque[int] = deque()
        #: Whether nothing more will be queued.
        self.ended = False
        #: The innermost call that this thread waits for while it runs a blocking request.
        self.waiter: Waiter | None = None
        self._incoming = incoming
        self._limit = limit
        self._when_idle = when_idle
        self._is_closed = is_closed
        self._running: Request | None = None
        self._started = False
        self._wakeups: SimpleQueue[None] = SimpleQueue()

    def schedule(self) -> None:
        """Starts or wakes the thread. Raises RuntimeError or MemoryError if no thread can start now."""
        if not self._started:
            self._started = True
            try:
                threading.Thread(target=self._work, name="yonder-partner", daemon=True).start()
            except BaseException:
                self._started = False
                raise
        elif self._wakeups.empty():
            self._wakeups.put(None)
        if (waiter := self.waiter) is not None:
            waiter.interrupt()

    def close(self) -> None:
        self.ended = True
        if self._started:
            self.schedule()
        else:
            self._limit.partners.pop(self, None)

    def is_running(self) -> bool:
        return self._running is not None

    def has_work_inside(self, innermost: Request) -> bool:
        """Whether queued requests must run in the middle of a blocking request, which waits for a call of its own.

        The calling thread waits for that request, so it can only have sent these from a callback, which may need
        their results. Once it has given up, though, what it sends must wait until the request is over.
        """
        running = self._running
        if not self.queue or running is None:
            return False
        return running.stack != 0 and not (running.cancelled or innermost.cancelled)

    def run_next(self) -> None:
        number, outer = self.queue[0], self._running
        task = partial(self._incoming.run_queued, number)
        self._running = self._incoming.requests.get(number)
        del self.queue[0]
        try:
            run_logged(task)
        finally:
            self._running = outer

    def _work(self) -> None:
        thread_partner.partner = self
        try:
            while not self.ended or (self.queue and not self._is_closed()):
                try:
                    self._step(self._incoming.guard)
                except MemoryError:
                    sleep(MEMORY_PAUSE)
        finally:
            self._limit.partners.pop(self, None)

    def _step(self, guard: Guard) -> None:
        if not self.queue:
            self._wakeups.get()
            return
        guard.run_in_turn(self.run_next)
        if not self.queue:
            self._when_idle(self)


class ThreadPartner(threading.local):
    #: The partner that this thread is, if any.
    partner: Partner | None = None


thread_partner = ThreadPartner()


class PartnerTable:
    """The partners of one connection. Only the holder of the read token changes it, and may repeat a step."""

    def __init__(self, incoming: IncomingCalls, limit: PartnerLimit, is_closed: Callable[[], object]) -> None:
        self.by_thread: dict[int, Partner] = {}
        #: The partners that are yet to be started or woken.
        self.due: deque[Partner] = deque()
        self.limit = limit
        self._incoming = incoming
        self._is_closed = is_closed

    def add(self, thread: int, when_idle: WhenIdle) -> Partner | None:
        """Returns None at the limit."""
        partner = Partner(self._incoming, self.limit, when_idle, self._is_closed)
        if len(self.limit.partners) >= self.limit.limit:
            return None
        self.by_thread[thread], self.limit.partners[partner] = partner, None
        return partner

    def end(self, thread: int) -> None:
        """Lets a partner end after what is queued for it. `schedule` must follow."""
        partner = self.by_thread.get(thread)
        if partner is not None:
            partner.ended = True
            self.due.append(partner)
            del self.by_thread[thread]

    def schedule(self) -> None:
        """Starts or wakes the partners that are due. The main thread leaves this to the read watchdog."""
        for _ in range(len(self.due)):
            try:
                partner = self.due.popleft()
            except IndexError:
                return
            try:
                partner.schedule()
            except (RuntimeError, MemoryError):  # The read watchdog tries again later.
                self.due.append(partner)

    def close(self) -> None:
        """Ends all partners. Nothing may be reading the connection any more."""
        for partner in (*self.by_thread.values(), *self.due):
            partner.close()
        self.by_thread.clear()
        self.due.clear()
