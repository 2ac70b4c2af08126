"""Waiting for a socket, and waking a thread that does."""

import select
import socket
from collections.abc import Callable
from contextlib import suppress
from time import monotonic

from .shm import Rings, Stream

_SPIN = 100e-6
_MAX_SKIPS = 1024
_LONGEST_SLEEP = 0.5


class Waker:
    """Wakes a thread that sleeps in `poll`."""

    def __init__(self) -> None:
        self.readable, self._writable = socket.socketpair()
        self.readable.setblocking(False)
        self._writable.setblocking(False)

    def wake(self) -> None:
        with suppress(OSError):  # A wake-up is pending already, or this is closed.
            self._writable.send(b"!")

    def drain(self) -> None:
        with suppress(BlockingIOError):
            self.readable.recv(4096)

    def close(self) -> None:
        self.readable.close()
        self._writable.close()


class Alarm(Waker):
    """A waker whose thread says when it sleeps for long. At other times, callers can save the system call."""

    sleeping = False

    def wake(self) -> None:
        self.sleeping = False
        super().wake()


def poller(sock: Stream, events: int, waker: Waker | None) -> Callable[[float], list[tuple[int, int]]]:
    """A function that waits some milliseconds for `events` or the waker."""
    if events and isinstance(sock, Rings):
        return sock.poller(events, waker.readable if waker else None).poll
    descriptors = select.poll()
    if events:
        descriptors.register(sock, events)
    if waker is not None:
        descriptors.register(waker.readable, select.POLLIN)
    return descriptors.poll


class SpinPoller:
    """Waits for a socket, for one thread at a time.

    It spins briefly before it sleeps. That saves a wake-up if the peer has a core of its own, and only delays the peer
    if it has none. So each spin that finds nothing doubles the number of waits that do not spin.
    """

    def __init__(self, sock: Stream, events: int, waker: Waker | None = None) -> None:
        self._poll = poller(sock, events, waker)
        self._fd = sock.fileno()
        self._waker = waker
        self._skips_left = 0
        self._skips_after_miss = 1

    def wait(self, deadline: float) -> bool:
        """Whether the socket is ready. It may give up before the deadline."""
        poll = self._poll
        events = None
        if self._skips_left:
            self._skips_left -= 1
        else:
            end = monotonic() + _SPIN
            while not (events := poll(0)) and monotonic() < end:
                pass
            if events:
                self._skips_after_miss = self._skips_after_miss >> 1 or 1
            else:
                self._skips_left = self._skips_after_miss
                self._skips_after_miss = min(2 * self._skips_after_miss, _MAX_SKIPS)
        if not events:
            left = deadline - monotonic()
            events = poll(1000 * (_LONGEST_SLEEP if left > _LONGEST_SLEEP else max(left, 0)))
        if len(events) == 1 and events[0][0] == self._fd:
            return True
        if events and self._waker is not None:
            self._waker.drain()
        return len(events) == 2
