"""Looks for calls that have long been queued behind the holder of a guard.

If the holder waits for the peer whose call is queued, or for a signal that this call could give, each probably waits
for the other, and the queued call fails.
"""

import logging
from functools import partial

from .._concurrent.deadlines import NEVER
from .._concurrent.signal_wait import signal_wait_of
from .._errors import RefusedError
from .._log import ThrottledLog
from .incoming import IncomingCalls, Request
from .partners import PartnerTable
from .pending import PendingCalls

_ADVICE = "if the service is thread-safe, serve it with threaded=True"
_LOOKS_PER_LIMIT = 10


class StuckCalls:
    def __init__(self, incoming: IncomingCalls, partners: PartnerTable, pending: PendingCalls) -> None:
        self._incoming = incoming
        self._partners = partners
        self._pending = pending
        self._limit = incoming.guard.max_stuck
        self._log = ThrottledLog(logging.WARNING)
        self._next_look = 0.0
        #: When each queued request, and the holder's wait, were first seen.
        self._since: dict[object, float] = {}
        self._reported: set[int] = set()

    def tick(self, now: float) -> float:
        """The read watchdog calls this. Returns the latest time for the next call."""
        if now >= self._next_look:
            self._next_look = now + self._limit / _LOOKS_PER_LIMIT
            self._look(now)
        return self._next_look if self._since else NEVER

    def _look(self, now: float) -> None:
        holder = self._incoming.guard.holder
        queued = [] if holder is None else list(filter(self._is_queued, list(self._incoming.requests.values())))
        wait, what = self._wait_of(holder) if queued and holder is not None else (None, "")
        seen: list[object] = [request.id for request in queued]
        self._since = {key: self._since.get(key, now) for key in (seen if wait is None else [*seen, wait])}
        self._reported.intersection_update(seen)
        is_deadlock = now - self._since.get(wait, now) >= self._limit
        waited = f"has waited {self._limit:g} s behind another call"
        for request in queued:
            if now - self._since[request.id] < self._limit:
                continue
            if is_deadlock:
                self._reject(request, f"it {waited}, which waits {what}. Calls take turns: {_ADVICE}")
            elif wait is None and request.id not in self._reported:
                self._reported.add(request.id)
                self._log.write(f"A call {waited}; {_ADVICE}")

    def _is_queued(self, request: Request) -> bool:
        """Behind a call of its own thread, it is only where it would be locally."""
        partner = self._partners.by_thread.get(request.thread)
        is_behind_own = partner is not None and partner.is_running()
        return not (request.started or request.refusal or request.within or is_behind_own)

    def _wait_of(self, holder: int) -> tuple[object, str]:
        """What the holder waits for, if a queued call could be that: a key to know it by, and its description."""
        for waiter in list(self._pending.waiters.values()):
            if waiter.thread == holder:
                return waiter, "for this very peer"
        signal = signal_wait_of(holder)
        if signal is None:
            return None, ""
        return signal, f"for a lock or a signal ({signal.place}), perhaps this call's; if not, raise max_stuck"

    def _reject(self, request: Request, reason: str) -> None:
        # Running it sets `started` first and looks for a refusal second, so one of the two sees the other.
        request.refusal = RefusedError(reason)
        if not request.started:
            self._incoming.answer_in_background(request, partial(self._incoming.run_queued, request.id))
