"""A connection's background thread. It reads while no caller does, and keeps time. It never runs user code."""

from __future__ import annotations

import select
import threading
from time import monotonic, sleep
from typing import TYPE_CHECKING

from .._log import log_failure
from .._transport.framing import MEMORY_PAUSE, Waker, poller
from .._transport.shm import Rings, Stream
from .calls import Waiter

if TYPE_CHECKING:
    from .link import Link

#: While calls follow each other, watching the socket would wake this thread for every reply. It looks in this often.
_TICK = 0.002
#: A proxy is collected without running any code, so nothing rings for its release.
_LONGEST_SLEEP = 0.25
_CHECKS_PER_SILENCE = 10


class Keeper:
    def __init__(self, link: Link, sock: Stream, max_silence: float, peer_max_silence: float) -> None:
        self.waker = Waker()
        #: Whether it sleeps for longer than a tick, and so has to be told when the baton is put down.
        self.resting = False
        self.thread = threading.Thread(target=self._run, name="yonder-watchdog", daemon=True)
        self._link = link
        self._sock = sock
        self._max_silence = max_silence
        self._ping_interval = max(peer_max_silence * 2 / 5, _TICK)
        self._next_ping = monotonic() + self._ping_interval
        self._next_check = monotonic() + max_silence / _CHECKS_PER_SILENCE
        self._silent_checks = 0

    def rouse(self) -> None:
        self.resting = False
        self.waker.wake()

    def _run(self) -> None:
        link = self._link
        while link.closed is None:
            try:
                self._keep_or_close()
            except MemoryError:
                sleep(MEMORY_PAUSE)
        link.dismantle()

    def _keep_or_close(self) -> None:
        link = self._link
        try:
            self._keep()
        except MemoryError:
            raise
        except RecursionError:
            link.close("the peer broke the protocol: a document is nested too deeply")
        except BaseException as problem:
            log_failure(f"The connection to {link.peer} failed")
            link.close(f"its background thread failed with {problem!r}")

    def _keep(self) -> None:
        link, reader = self._link, self._link.reader
        waiter = Waiter(reader.waker)
        seen = -1
        while link.closed is None:
            lively = seen != link.activity and not link.receivers
            seen = link.activity
            more = not lively and reader.read_available(waiter)
            due = self._do_chores()
            if not more:
                # Set before looking at the baton, so that its holder cannot put it down unnoticed.
                self.resting = not lively
                watches = not lively and not reader.baton
                if watches and seen != link.activity:
                    continue  # A caller may have left messages that it received but did not need.
                self._sleep(min(_TICK if lively else _LONGEST_SLEEP, due - monotonic()), watches)

    def _sleep(self, seconds: float, watches: bool) -> None:
        events = (select.POLLIN if watches else 0) | (select.POLLOUT if self._link.outbox.queue else 0)
        if poller(self._sock, events, self.waker)(1000 * max(seconds, 0)):
            self.waker.drain()

    def _do_chores(self) -> float:
        """Returns when the next one is due."""
        link = self._link
        now = monotonic()
        if now >= self._next_ping:
            self._next_ping = now + self._ping_interval
            link.notice("ping", None)
        if now >= self._next_check:
            self._next_check = now + self._max_silence / _CHECKS_PER_SILENCE
            self._check_silence()
        next_deadline = link.deadlines.expire(now, link.expire)
        link.handler.send_releases()
        link.outbox.flush()  # Even if it is empty: an interrupt may have come before the peer was woken.
        link.guard.schedule()
        link.callbacks.schedule()
        return min(self._next_ping, self._next_check, next_deadline)

    def _check_silence(self) -> None:
        """Counts checks rather than seconds, so that a pause of this process is not held against the peer."""
        inbox = self._link.reader.inbox
        pulsed = isinstance(self._sock, Rings) and self._sock.heartbeat_arrived()
        self._silent_checks = 0 if pulsed or inbox.heard else self._silent_checks + 1
        inbox.heard = False
        if self._silent_checks >= _CHECKS_PER_SILENCE:
            self._link.close(f"nothing came from the peer for max_silence ({self._max_silence:g} s)")
