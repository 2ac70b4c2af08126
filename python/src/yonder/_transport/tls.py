"""TLS, on a thread of its own: a TLS socket can be neither shared between threads nor interrupted safely."""

import select
import socket
import ssl
import threading
from contextlib import suppress
from time import sleep

from .. import _fork
from .._concurrent.pool import MEMORY_PAUSE
from . import sockets

_CHUNK = 1 << 18
_WOULD_BLOCK = (BlockingIOError, ssl.SSLWantReadError, ssl.SSLWantWriteError)
_LAST_WRITE_SECONDS = 5


class Relay:
    """Carries bytes between a TLS socket and `plain`, until either closes."""

    def __init__(self, secure: ssl.SSLSocket) -> None:
        self.plain, self._inner = map(sockets.tuned, socket.socketpair())
        self.plain.settimeout(secure.gettimeout())
        #: What went wrong with TLS, if anything did.
        self.problem: OSError | None = None
        self._secure = secure
        _fork.register(self)
        threading.Thread(target=self._run, name="yonder-tls", daemon=True).start()

    def close_after_fork(self) -> None:
        self._secure.close()
        self._inner.close()

    def _run(self) -> None:
        with self._inner, self._secure:
            try:
                self._relay()
            except OSError as problem:
                self.problem = problem
            except EOFError:
                pass

    def _relay(self) -> None:
        secure, inner = self._secure, self._inner
        secure.setblocking(False)
        inner.setblocking(False)
        inbound = outbound = memoryview(b"")
        while True:
            inbound, came = _carry(secure, inner, inbound)
            outbound, went = _carry(inner, secure, outbound)
            if not (came or went):
                poller = select.poll()
                poller.register(secure, (0 if inbound else select.POLLIN) | (select.POLLOUT if outbound else 0))
                poller.register(inner, (0 if outbound else select.POLLIN) | (select.POLLOUT if inbound else 0))
                hung_up = any(fd == inner.fileno() and events & select.POLLHUP for fd, events in poller.poll())
                if hung_up and outbound:
                    secure.settimeout(_LAST_WRITE_SECONDS)
                    secure.sendall(outbound)
                    secure.setblocking(False)
                    outbound = outbound[:0]


def _carry(source: socket.socket, sink: socket.socket, held: memoryview) -> tuple[memoryview, bool]:
    """Returns what is still to be written, and whether anything was."""
    with suppress(*_WOULD_BLOCK):
        try:
            held = held or memoryview(source.recv(_CHUNK))
        except MemoryError:  # There was no room for the chunk, so nothing has been taken from the socket.
            sleep(MEMORY_PAUSE)
            return held, False
        if not held:
            raise EOFError
        return held[sink.send(held) :], True
    return held, False
