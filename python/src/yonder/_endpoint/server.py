"""Serves a Python object."""

from __future__ import annotations

import logging
import os
import select
import socket
import threading
import weakref
from contextlib import ExitStack, suppress
from functools import partial
from time import monotonic, sleep
from typing import TYPE_CHECKING, NamedTuple

from .. import _fork
from .._concurrent.guard import MAX_STUCK, Guard
from .._concurrent.pool import run_in_pool
from .._errors import WireError
from .._link import handshake
from .._link.link import Link
from .._link.messages import NegotiatedSettings
from .._link.partners import MAX_PARTNER_THREADS, PartnerLimit
from .._link.quota import MAX_QUEUED_BYTES, Quota
from .._log import ThrottledLog
from .._objects.exposure import exposed_type_of
from .._objects.session import Session
from .._transport import sockets
from .._transport.polling import Waker
from .._wire.codec import MAX_FRAME_SIZE
from .connection import CONNECT_TIMEOUT, MAX_SILENCE, own_settings
from .resources import Resources, ResourceSession

if TYPE_CHECKING:
    from ssl import SSLContext

_MAX_HANDSHAKES = 128
_RETRY_SECONDS = 0.1
_SPARE_DESCRIPTORS = 16


class _Access(NamedTuple):
    """Which clients may connect."""

    key: bytes | None
    tls: SSLContext | None
    local_only: bool


class Server:
    """Serves in the background until it is closed, or the interpreter ends."""

    def __init__(
        self,
        where: sockets.Address,
        root: object,
        own: NegotiatedSettings,
        guard: Guard,
        access: _Access,
        quota: Quota,
        partner_limit: PartnerLimit,
    ) -> None:
        self._key, self._tls = access.key, access.tls
        self._listener, self._where = sockets.listen(where, access.local_only)
        #: The address that it listens on, with the port that it got.
        self.address = str(self._where)
        self._root = root
        self._own = own
        self._guard = guard
        self._quota = quota
        self._partner_limit = partner_limit
        self._refusals = ThrottledLog(logging.WARNING)
        self._strays = ThrottledLog(logging.INFO)
        self._accept_failures = ThrottledLog(logging.WARNING)
        self._links: weakref.WeakSet[Link] = weakref.WeakSet()
        self._handshakes = threading.Semaphore(_MAX_HANDSHAKES)
        self._closed = threading.Event()
        self._lock = threading.Lock()
        self._waker = Waker()
        self._acceptor = threading.Thread(target=self._accept, name="yonder-accept", daemon=True)
        _fork.register(self)
        self._acceptor.start()

    def wait(self, timeout: float | None = None) -> bool:
        """Blocks until the server is closed, and returns whether it is."""
        return self._closed.wait(timeout)

    def close(self) -> None:
        """Stops listening, and closes every connection."""
        with self._lock:
            if self._closed.is_set():
                return
            self._closed.set()
        self._waker.wake()
        self._acceptor.join()
        if self._where.scheme == "unix":
            with suppress(FileNotFoundError):
                os.unlink(self._where.host)
        links = list(self._links)
        for link in links:
            link.channel.close()
        for link in links:
            link.join()

    def close_after_fork(self) -> None:
        self._closed, self._lock = threading.Event(), threading.Lock()
        self._closed.set()
        self._listener.close()
        self._waker.close()

    def __enter__(self) -> Server:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __repr__(self) -> str:
        return f"<Server on {self.address}>"

    def _accept(self) -> None:
        self._listener.setblocking(False)
        poller = select.poll()
        poller.register(self._listener, select.POLLIN)
        poller.register(self._waker.readable, select.POLLIN)
        while not self._closed.is_set():
            try:
                if poller.poll() and not self._closed.is_set():
                    self._accept_one()
            except Exception as problem:
                with suppress(MemoryError):
                    self._accept_failures.write(f"{self.address} cannot accept a client: {problem!r}")
                sleep(_RETRY_SECONDS)
        self._listener.close()
        self._waker.close()

    def _accept_one(self) -> None:
        if not self._handshakes.acquire(timeout=_RETRY_SECONDS):
            return
        sock = None
        try:
            self._check_descriptors()
            sock, origin = self._listener.accept()
            run_in_pool(partial(self._shake_hands, sock, origin))
        except BaseException:
            self._handshakes.release()
            if sock is not None:
                sock.close()
            raise

    def _check_descriptors(self) -> None:
        """Raises unless a few are left for the open connections, whose calls may have to import a module."""
        with ExitStack() as spares:
            for _ in range(_SPARE_DESCRIPTORS):
                spares.callback(os.close, os.dup(self._listener.fileno()))

    def _shake_hands(self, sock: socket.socket, origin: object) -> None:
        peer = f"{origin[0]}:{origin[1]}" if isinstance(origin, tuple) else f"a client of {self.address}"
        try:
            sockets.tuned(sock).settimeout(CONNECT_TIMEOUT)
            if self._tls is not None:
                from .._transport.tls import Relay

                sock = Relay(self._tls.wrap_socket(sock, server_side=True)).plain
            resources = self._root.descriptors() if isinstance(self._root, Resources) else None
            deadline = monotonic() + CONNECT_TIMEOUT
            theirs = handshake.accept(sock, self._own, self._key, self._guard.serial, deadline, resources)
            with self._lock:
                if self._closed.is_set():
                    raise ConnectionError("the server was closed")
                parts = (sock, peer, self._own, theirs, self._guard, self._quota, self._partner_limit)
                if isinstance(self._root, Resources):
                    self._links.add(ResourceSession(self._root, partial(Link, *parts)).link)
                else:
                    self._links.add(Session(*parts, self._root, None).link)
        except Exception as problem:
            sock.close()
            # A port scan or a health check is no failed login, and must not crowd one out of the log.
            is_stray = isinstance(problem, ConnectionError | TimeoutError | WireError)
            log = self._strays if is_stray else self._refusals
            log.write(f"{self.address} turned {peer} away: {str(problem) or repr(problem)}")
        finally:
            self._handshakes.release()


def serve(
    address: str,
    obj: object,
    *,
    threaded: bool = False,
    pooled: bool = False,
    token: str | None = None,
    tls: SSLContext | None = None,
    allow_anyone: bool = False,
    max_silence: float = MAX_SILENCE,
    max_frame_size: int = MAX_FRAME_SIZE,
    max_queued_bytes: int = MAX_QUEUED_BYTES,
    max_partner_threads: int = MAX_PARTNER_THREADS,
    max_stuck: float = MAX_STUCK,
) -> Server:
    """Serves the public members of `obj` on `tcp://host:port`, `tls://host:port` or `unix:///path`.

    Calls run one at a time, unless `threaded`. Each calling thread gets a partner thread that runs all its calls, up to
    `max_partner_threads` for all clients together. With `pooled`, calls share a pool of threads instead. A call fails
    after `max_stuck` seconds behind one that may be waiting for it.

    Listening beyond loopback takes a `token`, a `tls` context that
    requires client certificates, or `allow_anyone`. While the calls that wait their turn hold `max_queued_bytes`,
    further ones fail as overloaded.
    """
    where = sockets.parse(address)
    if (tls is not None) != (where.scheme == "tls"):
        raise ValueError("a tls:// address and a tls context with the server's certificate go together")
    exposed_type_of(obj, is_root=True)
    guarded = token is not None or (tls is not None and tls.verify_mode.name == "CERT_REQUIRED")
    own = own_settings(max_frame_size, max_silence, pooled)
    access = _Access(handshake.key_of(token), tls, not (guarded or allow_anyone))
    guard = Guard(not threaded, max_stuck)
    return Server(where, obj, own, guard, access, Quota(max_queued_bytes), PartnerLimit(max_partner_threads))
