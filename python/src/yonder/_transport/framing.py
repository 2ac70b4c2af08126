"""Frames over a non-blocking socket, such that Ctrl-C loses no byte.

CPython runs a signal handler, which may raise, only as a function starts, after a call and at a jump. So the
code that a caller's thread runs, here and in `_link`, keeps to two rules:

- A system call's result is stored by C code, as in `results.extend(map(call, [argument]))`.
- A change of state is a row of plain assignments, with at most one call into C at its end.

Whatever is interrupted between those points is simply done again by the next thread.
"""

import errno
import select
import threading
from collections import deque
from collections.abc import Callable
from time import monotonic
from typing import Any

from .._errors import MayHaveRunError
from .._wire import codec
from .._wire.codec import HEAD, Frame
from .polling import SpinPoller
from .shm import Rings, Stream

#: `[bytes, count, ...]`: memory to send or to fill, and how much of it each system call moved.
Transfer = list[Any]

_CHUNK = (1 << 16,)
#: Replaces a transfer of which nobody knows how much has moved. Putting it there needs no memory.
_COUNT_LOST: Transfer = []


def reentered() -> MayHaveRunError:
    return MayHaveRunError("a finalizer or signal handler made this call in the middle of another; use a thread")


class Inbox:
    """Cuts what arrives into frames. A half-read frame belongs to it, not to a thread."""

    def __init__(self, sock: Stream, limit: int) -> None:
        #: The next frame, until the reader sets this to None.
        self.frame: tuple[bytes | bytearray, Any] | None = None
        self._sock = sock
        self._heard = False
        self._recv = sock.recv
        self._recv_into = sock.recv_into
        self._limit = limit
        self._data = b""
        self._start = 0
        self._fresh: list[bytes] = []
        self._large: Frame | None = None
        self._unfilled: deque[Transfer] = deque()

    def heard_from_peer(self) -> bool:
        """Whether a byte or a heartbeat has come since this was last asked."""
        beat = isinstance(self._sock, Rings) and self._sock.heartbeat_arrived()
        heard, self._heard = self._heard, False
        return beat or heard

    def receive(self) -> None:
        """Takes what the socket has. Call it only when `cut` finds no frame."""
        try:
            if self._large is None:
                self._fresh.extend(map(self._recv, _CHUNK))
            else:
                self._heard = True
                _move(self._unfilled, self._sock, self._recv_into)
        except BlockingIOError:
            pass

    def cut(self) -> bool:
        """Sets `frame` if what has been received holds a whole one."""
        data, start, fresh = self._data, self._start, self._fresh
        if fresh:
            if not fresh[0]:
                raise EOFError
            data = data[start:] + fresh[0]
            self._data, self._start, self._heard = data, 0, True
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

    def __init__(self, sock: Stream, fail: Callable[[str], None]) -> None:
        """`fail` ends the connection, for a reason that its reader cannot find out."""
        self._fail = fail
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
                _move(self.queue, self._sock, self._send)
            except BlockingIOError:
                return False
            except OSError as problem:
                if problem.errno is None:  # A signal handler raised this, as a TimeoutError for example.
                    raise
                if problem.errno == errno.ENOMEM:
                    self._fail(f"the connection was lost ({problem.strerror})")
                self.queue.clear()  # Otherwise the reader learns why, perhaps from a `bye` that is still unread.
            finally:
                self._flushing = False
                if self._wake_reader is not None:
                    self._wake_reader()
        return True

    def finish(self, transfers: list[Transfer], deadline: float) -> None:
        """Waits until `transfers` are written, or the deadline has passed. Either way they borrow nothing after it."""
        last = transfers[-1]
        try:
            poller = SpinPoller(self._sock, select.POLLOUT)
            while not self.flush() and sum(last[1:]) < len(last[0]) and monotonic() < deadline:
                poller.wait(deadline)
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


def _move(transfers: deque[Transfer], sock: Stream, move: Callable[[Any], int]) -> None:
    """Calls `move`, a method of `sock`, until no transfer is left or it raises `BlockingIOError`."""
    while transfers:
        transfer = transfers[0]
        if transfer is _COUNT_LOST:
            raise OSError(errno.ENOMEM, "Python ran out of memory while it moved a frame, and lost its place in it")
        if len(transfer) == 3:
            transfer[1:] = (transfer[1] + transfer[2],)
        data, done = transfer
        if done < len(data):
            argument = iter((memoryview(data)[done:] if done else data,))
            try:
                transfer.extend(map(move, argument))
            except MemoryError:
                # A socket allocates the count that it returns after the bytes have moved, so trying again could
                # repeat or skip some. That cannot happen if it was never called, nor with rings.
                if next(argument, None) is not None or type(sock) is Rings:
                    raise
                transfers[0] = _COUNT_LOST
                continue
            if not transfer[2]:
                raise EOFError
            if done + transfer[2] < len(data):
                continue
        transfers.popleft()
