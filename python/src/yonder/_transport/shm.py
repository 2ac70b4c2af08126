"""The client's end of `shm://`: two rings in shared memory that act as a socket. Java's `Ring` has the layout.

Python has no fences. x86-64 needs only one, between a store and a later load, and taking a lock is that.

The doorbell is the Unix socket that the connection began on. A byte on it wakes the peer, and its end shows that the
peer is gone. A ticket is a number in the shared memory by which a side says that it is about to sleep.

No wake-up is lost, because:

- A sleeper stores a fresh ticket and then looks at the ring; the peer stores its index and then looks at the ticket.
- Only the holder of the read token takes bytes from the doorbell, and it looks at the ring afterwards.
- A writer that finds no room does not wait for the doorbell, but looks again after a nap.

A transfer ends in plain assignments, as `framing` demands. Ringing for it is a later step, which can be repeated.
"""

import ctypes
import errno
import fcntl
import itertools
import mmap
import os
import select
import socket
import sys
import threading
from contextlib import ExitStack, suppress
from time import sleep
from typing import Literal

from .._errors import WireError
from .._wire.codec import Part

AVAILABLE = sys.platform == "linux" and os.uname().machine == "x86_64" and sys.maxsize > 1 << 32

_CAPACITY = 1 << 20
_FIRST_PAGE = 4096
_END_MARK = b"Y" * 8
_FILE_SIZE = _FIRST_PAGE + 2 * _CAPACITY + len(_END_MARK)
#: Linux's numbers on x86-64. Many builds of Python have no names for them, nor `os.memfd_create`.
_SYS_MEMFD_CREATE, _MFD_CLOEXEC, _MFD_ALLOW_SEALING, _F_ADD_SEALS, _F_SEAL_SHRINK = 319, 1, 2, 1033, 2
#: An offer that no server can take, so that it answers with the socket.
_NO_DESCRIPTOR = 0x7FFFFFFF
#: Indexes of a ring's control words.
_TAIL, _ORIGIN, _HEARTBEAT, _HEAD, _READER_TICKET, _WRITER_TICKET, _WORDS = 0, 1, 2, 16, 32, 48, 64
#: A large frame moves in pieces, so that one side copies out while the other copies in.
_PIECE = 128 << 10
_SHORTEST_NAP, _LONGEST_NAP = 20e-6, 0.002


def attach(doorbell: socket.socket) -> "Stream":
    """Offers rings to the server at the other end. Returns `doorbell` itself if either side cannot have them."""
    name = f"yonder-shm2-{os.urandom(8).hex()}"
    with ExitStack() as cleanup:
        memory = None
        descriptor = _NO_DESCRIPTOR
        with suppress(OSError):
            descriptor, memory = _map_sealed(name, cleanup)
        doorbell.sendall(f"{name}{os.getpid():08x}{descriptor:08x}".encode())
        answer = doorbell.recv(1)
    if answer == b"=":
        return doorbell
    if answer != b"+" or memory is None:
        raise ConnectionError("it does not speak this version of shm://")
    return Rings(doorbell, memoryview(memory)[: -len(_END_MARK)])


def _map_sealed(name: str, cleanup: ExitStack) -> tuple[int, mmap.mmap]:
    """Python dies of SIGBUS if it touches a page that is missing. So all are reserved, and nobody can cut any off."""
    flags = _MFD_CLOEXEC | _MFD_ALLOW_SEALING
    descriptor: int = ctypes.CDLL(None).syscall(_SYS_MEMFD_CREATE, name.encode(), flags)
    if descriptor < 0:
        raise OSError("memfd_create failed")
    cleanup.callback(os.close, descriptor)
    os.fchmod(descriptor, 0o600)
    os.posix_fallocate(descriptor, 0, _FILE_SIZE)
    fcntl.fcntl(descriptor, _F_ADD_SEALS, _F_SEAL_SHRINK)
    memory = mmap.mmap(descriptor, _FILE_SIZE)
    memory[-len(_END_MARK) :] = _END_MARK
    return descriptor, memory


class Rings:
    """Has those methods of a socket that a connection uses."""

    def __init__(self, doorbell: socket.socket, memory: memoryview) -> None:
        words = memory[:_FIRST_PAGE].cast("q")
        self._out_words, self._in_words = words[:_WORDS], words[_WORDS : 2 * _WORDS]
        self._out, self._in = memory[_FIRST_PAGE:-_CAPACITY], memory[-_CAPACITY:]
        self._doorbell = doorbell
        self._timeout = doorbell.gettimeout() or 0.0
        self._tail = self._head = self._heartbeats = 0
        self._tickets = itertools.count(1)
        self._woken_reader = self._woken_writer = 0
        self._rung = self._ended = False
        doorbell.setblocking(False)

    def fileno(self) -> int:
        return self._doorbell.fileno()

    def setblocking(self, _: Literal[False]) -> None:
        self._timeout = 0

    def settimeout(self, seconds: float) -> None:
        self._timeout = seconds

    def send(self, data: Part) -> int:
        if self._ended:
            raise BrokenPipeError(errno.EPIPE, "it has ended")
        tail = self._tail
        if len(data) > _PIECE:
            self.wake_reader()
        start = tail % _CAPACITY
        count = min(len(data), _PIECE, _CAPACITY - start, _CAPACITY - tail + self._out_words[_HEAD])
        if count <= 0:
            raise BlockingIOError
        self._out[start : start + count] = data if count == len(data) else memoryview(data)[:count]
        self._tail = self._out_words[_TAIL] = tail + count
        return count

    def sendall(self, data: bytes) -> None:
        """For the handshake, which is far smaller than the ring."""
        self.send(data)
        self.wake_reader()

    def recv(self, limit: int) -> bytes:
        start, count = self._unread(limit)
        data = self._in[start : start + count].tobytes()
        self._head = self._in_words[_HEAD] = self._head + count
        return data

    def recv_into(self, target: bytearray | memoryview) -> int:
        start, count = self._unread(min(len(target), _PIECE))
        memoryview(target)[:count] = self._in[start : start + count]
        self._head = self._in_words[_HEAD] = self._head + count
        return count

    def wake_reader(self) -> None:
        """Must follow `send`, before its caller waits for anything."""
        if not self._ended:
            self._woken_reader = self._answer(self._out_words, _READER_TICKET, self._woken_reader)

    def heartbeat_arrived(self) -> bool:
        """Whether the peer has counted a heartbeat since this was last asked. It does that in place of a ping."""
        before, self._heartbeats = self._heartbeats, self._in_words[_HEARTBEAT]
        return self._heartbeats != before

    def poller(self, events: int, waker: socket.socket | None) -> "_Poller":
        return _Poller(self, events, waker)

    def shutdown(self, how: int) -> None:
        self._ended = True
        self._doorbell.shutdown(how)

    def close(self) -> None:
        """The mapping goes with its last view."""
        self._ended = True
        self._doorbell.close()
        for view in (self._in, self._out, self._in_words, self._out_words):
            view.release()

    def _unread(self, limit: int) -> tuple[int, int]:
        """The place and length of the next bytes; the length is 0 at the end of the stream."""
        words, head = self._in_words, self._head
        if words[_WRITER_TICKET] != self._woken_writer:
            self._wake_writer()
        while self._rung or words[_TAIL] == head:
            self._rung = False
            ended = self._ended or self._drain()
            if words[_TAIL] != head:
                break
            if ended:
                return 0, 0
            if not self._timeout:
                raise BlockingIOError
            if not self.poller(select.POLLIN, None).poll(1000 * self._timeout):
                raise TimeoutError
        count = words[_TAIL] - head
        if not 0 < count <= _CAPACITY:
            raise WireError(f"the shared memory is corrupt: {count} bytes are said to be unread")
        start = (head - words[_ORIGIN]) % _CAPACITY
        return start, min(count, limit, _CAPACITY - start)

    def _drain(self) -> bool:
        """Returns whether the peer is gone."""
        try:
            return not self._doorbell.recv(4096)
        except BlockingIOError:
            return False
        except ConnectionResetError:
            return True

    def _wake_writer(self) -> None:
        self._woken_writer = self._answer(self._in_words, _WRITER_TICKET, self._woken_writer)

    def _answer(self, words: memoryview, index: int, answered: int) -> int:
        """Rings once for each ticket. 0 is that of a peer that is awake."""
        _fence()
        ticket = words[index]
        if ticket and ticket != answered:
            with suppress(BlockingIOError, ConnectionError):  # It is ringing already, or the peer is gone.
                self._doorbell.send(b"!")
        return ticket

    def _is_ready(self, events: int) -> bool:
        return bool(
            self._ended
            or (events & select.POLLIN and self._in_words[_TAIL] != self._head)
            or (events & select.POLLOUT and self._tail - self._out_words[_HEAD] < _CAPACITY)
        )

    def _ask_for_bytes(self) -> None:
        self._in_words[_READER_TICKET] = next(self._tickets)
        self._wake_writer()  # Its fence also keeps the next look at the ring behind that store.


class _Poller:
    """Like `select.poll()`, for the rings and a waker. It may return early."""

    def __init__(self, rings: Rings, events: int, waker: socket.socket | None) -> None:
        self._rings, self._events = rings, events
        self._ready = [(rings.fileno(), events)]
        self._nap = _SHORTEST_NAP
        self._waker, self._both = select.poll(), select.poll()
        if waker is not None:
            self._waker.register(waker, select.POLLIN)
            self._both.register(waker, select.POLLIN)
        if events & select.POLLIN:
            self._both.register(rings, select.POLLIN)

    def poll(self, milliseconds: float, /) -> list[tuple[int, int]]:
        rings, events = self._rings, self._events
        if rings._is_ready(events):
            return self._ready
        if not milliseconds:
            return self._waker.poll(0)  # This also lets other threads have the interpreter.
        if not events & select.POLLIN:
            sleep(min(self._nap, milliseconds / 1000))
            self._nap = min(2 * self._nap, _LONGEST_NAP)
            return self.poll(0)
        rings._ask_for_bytes()
        if rings._is_ready(events):
            return self._ready
        found = self._both.poll(min(milliseconds, 1000 * _LONGEST_NAP) if events & select.POLLOUT else milliseconds)
        rings._rung = True
        return found


#: What a connection's bytes go through.
Stream = socket.socket | Rings


def _fence() -> None:
    threading.Lock().acquire()
