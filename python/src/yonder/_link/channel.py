"""The sending side of a connection, and whether the connection has ended."""

import socket
from collections.abc import Callable, Sequence
from contextlib import suppress

from .._errors import MayHaveRunError, NotRunError, RefusedError, TimedOutError, WireError, YonderError
from .._transport.framing import Outbox, Transfer
from .._transport.polling import Alarm
from .._transport.shm import Stream
from .._wire.codec import Part, frame
from .messages import NOTICE, Message, NegotiatedSettings


class Channel:
    def __init__(
        self, sock: Stream, peer: str, settings: NegotiatedSettings, watchdog: Alarm, wake_waiters: Callable[[], None]
    ) -> None:
        #: What error messages call the other end.
        self.peer = peer
        self.settings = settings
        #: Why the connection ended, once it has.
        self.closed: str | None = None
        #: Returns what is known of the peer's process, which error messages add to `closed`.
        self.explain: Callable[[], str] = str
        self.outbox = Outbox(sock, self.fail)
        self._sock = sock
        self._watchdog = watchdog
        self._wake_waiters = wake_waiters
        #: Whether the peer said in `bye` that it has answered every request that it began to run.
        self._all_answered = False
        #: Why this end said `bye`. The peer may hang up on that before `close` has finished.
        self._own_reason = ""

    def encode(self, message: Message, buffers: Sequence[Part]) -> list[Transfer]:
        """Makes a frame for the outbox. It borrows large buffers until it is written or detached."""
        try:
            parts = frame(message, buffers, self.settings.max_frame_size, self.settings.max_elements)
        except WireError as problem:
            raise RefusedError(str(problem)) from None
        return [[parts[0], 0]] if len(parts) == 1 else [[part, 0] for part in parts]

    def write(self, transfers: list[Transfer], deadline: float) -> None:
        """Waits until a queued frame is written. However this ends, the frame borrows no buffer afterwards."""
        try:
            if not self.outbox.flush():
                self.outbox.finish(transfers, deadline)
        except BaseException:
            self.outbox.detach(transfers)
            self._watchdog.wake()
            raise

    def flush(self) -> None:
        """Writes what fits without waiting, and leaves the rest to the read watchdog."""
        if not self.outbox.flush():
            self._watchdog.wake()

    def notice(self, name: str, value: object) -> None:
        """Sends a message that has no reply. It never waits."""
        if self.closed is None:
            self.outbox.queue.extend(self.encode([name, NOTICE, value], ()))
            self.flush()

    def close(self, fault: str = "") -> None:
        """Tells the peer, and ends the connection."""
        self._own_reason = fault or "it was closed"
        try:
            self.notice("bye", [fault[:2000], False])
        finally:
            self.fail(self._own_reason)

    def fail(self, reason: str, all_answered: bool = False) -> None:
        """Ends the connection without telling the peer. The read watchdog then cleans up."""
        if self.closed is None:
            self.closed, self._all_answered = self._own_reason or reason, all_answered
            with suppress(OSError):  # The peer was first.
                self._sock.shutdown(socket.SHUT_RDWR)
            self._wake_waiters()
            self._watchdog.wake()

    def close_after_fork(self) -> None:
        self.closed = "it belongs to the process that this one was forked from; connect again after the fork"
        self.explain = str
        self._sock.close()

    def ended_before_call(self) -> YonderError:
        return NotRunError(f"the connection to {self.peer} has ended: {self.closed}{self.explain()}")

    def ended_during_call(self) -> YonderError:
        message = f"the connection to {self.peer} ended during the call: {self.closed}{self.explain()}"
        return NotRunError(message) if self._all_answered else MayHaveRunError(message)

    def timed_out(self) -> YonderError:
        return TimedOutError(f"no answer came from {self.peer} before the deadline")
