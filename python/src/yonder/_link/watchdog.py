"""A connection's background thread. It reads while no caller does, and runs the timers. It never runs user code."""

import select
from collections.abc import Callable
from time import monotonic, sleep

from .._concurrent.pool import MEMORY_PAUSE
from .._log import log_failure
from .._transport.polling import Alarm, poller
from .._transport.shm import Stream
from .channel import Channel
from .pending import PendingCalls
from .reader import Reader
from .waiters import Waiter

#: While calls follow each other, polling the socket would wake this thread for every reply. It sleeps this long then.
_TICK = 0.002
#: A proxy is collected without running any Python code, so nothing wakes this thread to send its release.
_LONGEST_SLEEP = 0.25


class ReadWatchdog:
    def __init__(
        self,
        sock: Stream,
        channel: Channel,
        reader: Reader,
        pending: PendingCalls,
        alarm: Alarm,
        housekeeping: Callable[[], float],
    ) -> None:
        """`housekeeping` runs after every wake-up, and returns the latest time for its next run."""
        self._sock = sock
        self._channel = channel
        self._reader = reader
        self._async_calls = pending.receivers
        self._alarm = alarm
        self._housekeeping = housekeeping

    def run(self) -> None:
        """Returns when the connection has ended."""
        while self._channel.closed is None:
            try:
                self._watch_or_close()
            except MemoryError:
                sleep(MEMORY_PAUSE)

    def _watch_or_close(self) -> None:
        try:
            self._watch()
        except MemoryError:
            raise
        except RecursionError:
            self._channel.close("the peer broke the protocol: a document is nested too deeply")
        except BaseException as problem:
            log_failure(f"The connection to {self._channel.peer} failed")
            self._channel.close(f"its background thread failed with {problem!r}")

    def _watch(self) -> None:
        token = self._reader.token
        waiter = Waiter(token.waker)
        uses = -1
        while self._channel.closed is None:
            others_read = uses != token.uses and not self._async_calls
            uses = token.uses
            more = not others_read and self._reader.read_available(waiter)
            due = self._housekeeping()
            if not more:
                # This is set before the token is checked, so that a holder that releases it just now sees the flag.
                self._alarm.sleeping = not others_read
                polls = not others_read and not token.holder
                if polls and uses != token.uses:
                    continue  # A caller may have left messages in the inbox, which polling would not show.
                self._sleep(min(_TICK if others_read else _LONGEST_SLEEP, due - monotonic()), polls)

    def _sleep(self, seconds: float, until_readable: bool) -> None:
        events = (select.POLLIN if until_readable else 0) | (select.POLLOUT if self._channel.outbox.queue else 0)
        if poller(self._sock, events, self._alarm)(1000 * max(seconds, 0)):
            self._alarm.drain()
