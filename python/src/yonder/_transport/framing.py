"""Frames over a non-blocking socket, such that Ctrl-C loses no byte.

CPython runs a signal handler, which may raise, only as a function starts, after a call and at a jump. So the
code that a caller's thread runs, here and in `_reader`, keeps to two rules:

- A system call's result is stored by C code, as in `results.extend(map(call, [argument]))`.
- A change of state is a row of plain assignments, with at most one call into C at its end.

Whatever is interrupted between those points is simply done again by the next thread.
"""

import select
import socket
import threading
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from time import monotonic
from typing import Any

from .._errors import MayHaveRunError
from .._wire import codec
from .._wire.codec import HEAD, Frame
from .shm import Rings, Stream

#: `[bytes, count, ...]`: memory to send or to fill, and how much of it each system call moved.
Transfer = list[Any]

#: The seconds that a thread waits before it tries again what it had no memory for.
MEMORY_PAUSE = 0.05

_CHUNK = (1 << 16,)
_SPIN = 100e-6
_MAX_SKIPS = 1024
_LONGEST_SLEEP = 0.5


def reentered() -> MayHaveRunError:
    return MayHaveRunError("a finalizer or signal handler made this call in the middle of another; use a thread")


class Waker:
    """Wakes a thread that sleeps in `poll`."""

    def __init__(self) -> None:
        self.readable, self._writable = socket.socketpair()
        self.readable.setblocking(False)
        self._writable.setblocking(False)

    def wake(self) -> None:
        with suppress(OSError):  # It is ringing already, or closed.
            self._writable.send(b"!")

    def drain(self) -> None:
        with suppress(BlockingIOError):
            self.readable.recv(4096)

    def close(self) -> None:
        self.readable.close()
        self._writable.close()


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

    Polling saves the wake-up where the peer has a core of its own, and only delays the peer where it has none. So
    each miss doubles the number of waits that skip it.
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


class Inbox:
    """Cuts what arrives into frames. A half-read frame belongs to it, not to a thread."""

    def __init__(self, sock: Stream, limit: int) -> None:
        #: The next frame, until the reader sets this to None.
        self.frame: tuple[bytes | bytearray, Any] | None = None
        #: Whether anything has come since this was last cleared.
        self.heard = False
        self._recv = sock.recv
        self._recv_into = sock.recv_into
        self._limit = limit
        self._data = b""
        self._start = 0
        self._fresh: list[bytes] = []
        self._large: Frame | None = None
        self._unfilled: deque[Transfer] = deque()

    def receive(self) -> None:
        """Takes what the socket has. Call it only when `cut` finds no frame."""
        try:
            if self._large is None:
                self._fresh.extend(map(self._recv, _CHUNK))
            else:
                self.heard = True
                _move(self._unfilled, self._recv_into)
        except BlockingIOError:
            pass

    def cut(self) -> bool:
        """Sets `frame` if what has been received holds a whole one."""
        data, start, fresh = self._data, self._start, self._fresh
        if fresh:
            if not fresh[0]:
                raise EOFError
            data = data[start:] + fresh[0]
            self._data, self._start, self.heard = data, 0, True
            del fresh[0]
            start = 0
        elif self._large is not None:
            if self._unfilled:
                return False
            self.frame, self._large = self._large, None
            return True
        if len(data) - start < 8:
            return False
        count, length = HEAD.unpack_from(data, start)
        end = start + 8 + length
        if count or end > len(data):
            return self._cut_parts(data, start)
        self.frame, self._start = (data[start + 8 : end], ()), end
        return True

    def _cut_parts(self, data: bytes, start: int) -> bool:
        header = codec.read_header(data, start, self._limit)
        if header is None:
            return False
        start, lengths = header
        end = start + sum(lengths)
        if end <= len(data):
            self.frame, self._start = codec.split(data, start, lengths), end
            return True
        if end - len(data) > 4096:
            # The rest lands straight in the memory that its arrays will have.
            parts = [bytearray(length) for length in lengths]
            unfilled: deque[Transfer] = deque()
            for part in parts:
                arrived = data[start : start + len(part)]
                part[: len(arrived)] = arrived
                start += len(part)
                unfilled.append([part, len(arrived)])
            self._large, self._unfilled, self._data, self._start = Frame(parts[0], parts[1:]), unfilled, b"", 0
        return False


class Outbox:
    """Frames on their way out. A sender adds its transfers to `queue` in one step, and whoever flushes writes them."""

    def __init__(self, sock: Stream) -> None:
        self.queue: deque[Transfer] = deque()
        self._sock = sock
        self._send = sock.send
        self._wake_reader = sock.wake_reader if isinstance(sock, Rings) else None
        self._lock = threading.RLock()
        self._flushing = False

    def flush(self) -> bool:
        """Writes what fits without waiting, and returns whether that was all."""
        with self._lock:
            if self._flushing:
                raise reentered()
            try:
                self._flushing = True
                _move(self.queue, self._send)
            except BlockingIOError:
                return False
            except OSError as problem:
                if problem.errno is None:  # A signal handler's own TimeoutError.
                    raise
                self.queue.clear()  # The reader learns why, perhaps from a `bye` that is still unread.
            finally:
                self._flushing = False
                if self._wake_reader is not None:
                    self._wake_reader()
        return True

    def finish(self, transfers: list[Transfer], deadline: float) -> None:
        """Waits until `transfers` are written, or the deadline has passed. Either way they borrow nothing after it."""
        last = transfers[-1]
        try:
            watch = SpinPoller(self._sock, select.POLLOUT)
            while not self.flush() and sum(last[1:]) < len(last[0]) and monotonic() < deadline:
                watch.wait(deadline)
        except ValueError:
            self.queue.clear()  # The socket is closed.
        self.detach(transfers)

    def detach(self, transfers: list[Transfer]) -> None:
        """Copies what is still unwritten, so that its owner may change it."""
        with self._lock:
            for transfer in transfers:
                done = sum(transfer[1:])
                transfer[:] = [bytes(memoryview(transfer[0])[done:]), 0] if done < len(transfer[0]) else [b"", 0]

    def close(self) -> None:
        with self._lock:
            self._sock.close()
            self.queue.clear()


def _move(transfers: deque[Transfer], move: Callable[[Any], int]) -> None:
    """Transfers until none is left, or the socket raises `BlockingIOError`."""
    while transfers:
        transfer = transfers[0]
        if len(transfer) == 3:
            transfer[1:] = (transfer[1] + transfer[2],)
        data, done = transfer
        if done < len(data):
            transfer.extend(map(move, (memoryview(data)[done:] if done else data,)))
            if not transfer[2]:
                raise EOFError
            if done + transfer[2] < len(data):
                continue
        transfers.popleft()
