"""A client's connection."""

from __future__ import annotations

from collections.abc import Iterable
from time import monotonic
from typing import TYPE_CHECKING, Any, TypeVar

from .._concurrent.guard import Guard
from .._errors import NotRunError, RefusedError, WireError, YonderError, within
from .._link import handshake
from .._link.messages import MAX_DEPTH, NegotiatedSettings
from .._link.partners import MAX_PARTNER_THREADS, PartnerLimit
from .._link.quota import MAX_QUEUED_BYTES, Quota
from .._objects.java_class import name_of
from .._objects.packages import Package
from .._objects.session import Session
from .._transport import shm, sockets
from .._wire.codec import MAX_FRAME_SIZE

if TYPE_CHECKING:
    from ssl import SSLContext

    from yonder_stubs import Jvm as _Stubs  # type: ignore[import-not-found, unused-ignore]
else:
    _Stubs = type("Stubs", (), {})

MAX_SILENCE = 25.0
CONNECT_TIMEOUT = 10.0

_Self = TypeVar("_Self", bound="Connection")


class _Classes:
    """A connection's classes and packages. Where a type checker finds stubs, their signatures come before these."""

    _session: Session
    _packages: Package

    def type(self, name: Any, /) -> Any:
        """The Java class of that name, written as in source. The JVM must trust this end, as a worker does.

        Packages are attributes, so `jvm.type("java.util.ArrayList")` is also `jvm.java.util.ArrayList`.
        """
        return self._session.classes.named(name_of(name))

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        return getattr(self._packages, name)


class Connection(_Stubs, _Classes):  # type: ignore[misc, unused-ignore]
    """One connection, which any number of threads can share. Leaving its `with` block closes it."""

    def __init__(self, session: Session, root: Any) -> None:
        #: The proxy of the served object.
        self.root = root
        self._session = session
        self._packages = Package(session.classes, "")

    def __dir__(self) -> Iterable[str]:
        has_packages = self._session.classes.trusts and not self.closed
        return [*super().__dir__(), *(dir(self._packages) if has_packages else ())]

    @property
    def closed(self) -> bool:
        return self._session.link.channel.closed is not None

    def close(self) -> None:
        """Fails the calls that are under way, and releases every object on both sides."""
        self._session.link.channel.close()
        self._session.link.join()

    def __enter__(self: _Self) -> _Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __repr__(self) -> str:
        return f"<{'closed ' * self.closed}{type(self).__name__} to {self._session.link.channel.peer}>"


def connect(
    address: str,
    *,
    token: str | None = None,
    tls: SSLContext | None = None,
    timeout: float | None = None,
    connect_timeout: float = CONNECT_TIMEOUT,
    max_silence: float = MAX_SILENCE,
    max_frame_size: int = MAX_FRAME_SIZE,
    pooled: bool = False,
    max_partner_threads: int = MAX_PARTNER_THREADS,
) -> Connection:
    """Connects to `tcp://host:port`, `tls://host:port`, `unix:///path` or `shm:///path`. Times are in seconds.

    `token` is the secret that the server asks for. `tls` replaces the system's trusted certificates, or adds the
    client's own. `timeout` limits each call. A peer that sends nothing for `max_silence` counts as lost.
    Each of the peer's threads that calls this end gets a partner thread here, up to `max_partner_threads`. With
    `pooled`, their calls share a pool of threads instead.
    """
    own = own_settings(max_frame_size, max_silence, pooled)
    session = open_session(address, token, tls, timeout, connect_timeout, own, max_partner_threads)
    try:
        return Connection(session, session.fetch_root())
    except BaseException:
        session.link.channel.close()
        raise


def own_settings(max_frame_size: int, max_silence: float, pooled: bool = False) -> NegotiatedSettings:
    if not (max_frame_size >= 1 << 17 and max_silence > 0):
        raise ValueError(f"max_frame_size ({max_frame_size}) must be 128 KiB or more, and max_silence positive")
    return NegotiatedSettings(max_frame_size, MAX_DEPTH, max_silence, partners=not pooled)


def open_session(
    address: str,
    token: str | None,
    tls: SSLContext | None,
    timeout: float | None,
    connect_timeout: float,
    own: NegotiatedSettings,
    max_partner_threads: int = MAX_PARTNER_THREADS,
) -> Session:
    guard, quota, partner_limit = Guard(serial=False), Quota(MAX_QUEUED_BYTES), PartnerLimit(max_partner_threads)
    where, key = sockets.parse(address), handshake.key_of(token)
    if tls is not None and where.scheme != "tls":
        raise ValueError(f"{address} would not use the tls that was given; write tls://")
    if not (connect_timeout > 0 and (timeout is None or timeout > 0)):
        raise ValueError("a timeout must be a positive number of seconds")
    place = f"Cannot connect to {address}"
    deadline = monotonic() + connect_timeout
    sock: shm.Stream | None = None
    relay = None
    try:
        sock = sockets.connect(where, connect_timeout)
        if where.scheme == "shm":
            sock = shm.attach(sock)
        elif where.scheme == "tls":
            import ssl

            from .._transport.tls import Relay

            relay = Relay((tls or ssl.create_default_context()).wrap_socket(sock, server_hostname=where.host))
            sock = relay.plain
        theirs = handshake.connect(sock, own, key, deadline)
        session = Session(sock, address, own, theirs, guard, quota, partner_limit, None, timeout)
        sock = None
        return session
    except YonderError as refusal:
        raise within(place, refusal) from None
    except WireError as problem:
        raise RefusedError(f"{place}: it speaks another protocol, or needs tls:// ({problem})") from None
    except TimeoutError as problem:
        raise NotRunError(f"{place}: no answer came within connect_timeout ({connect_timeout:g} s)") from problem
    except OSError as problem:
        hint = "; the server may want a client certificate" if relay else ""
        raise NotRunError(f"{place}: {(relay and relay.problem) or problem}{hint}") from problem
    finally:
        if sock is not None:
            sock.close()
