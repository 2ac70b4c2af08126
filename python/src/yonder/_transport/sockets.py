"""Addresses, and the sockets that they stand for."""

import ipaddress
import os
import socket
import stat
from contextlib import suppress
from typing import NamedTuple
from urllib.parse import urlsplit

from . import shm

_UNIX_BUFFER = 4 << 20
_ON_FILES = ("unix", "shm")


class Address(NamedTuple):
    scheme: str
    #: For `unix` and `shm`, the path.
    host: str
    port: int = 0

    def __str__(self) -> str:
        if self.scheme in _ON_FILES:
            return f"{self.scheme}://{self.host}"
        return f"{self.scheme}://{f'[{self.host}]' if ':' in self.host else self.host}:{self.port}"


def parse(text: str) -> Address:
    scheme, _, rest = text.partition("://")
    if scheme == "shm" and not shm.AVAILABLE:
        raise ValueError("in Python, shm:// needs Linux on x86-64; use unix://")
    if scheme in _ON_FILES and rest.startswith("/"):
        return Address(scheme, rest)
    if scheme in ("tcp", "tls"):
        with suppress(ValueError):
            parts = urlsplit(text)
            if parts.hostname and parts.port is not None and parts.netloc == rest and "@" not in rest:
                return Address(scheme, parts.hostname, parts.port)
    raise ValueError(f"{text!r} is none of tcp://host:port, tls://host:port, unix:///path and shm:///path")


def connect(address: Address, timeout: float) -> socket.socket:
    if address.scheme not in _ON_FILES:
        return tuned(socket.create_connection((address.host, address.port), timeout))
    sock = socket.socket(socket.AF_UNIX)
    try:
        sock.settimeout(timeout)
        sock.connect(address.host)
    except BaseException:
        sock.close()
        raise
    return tuned(sock)


def tuned(sock: socket.socket) -> socket.socket:
    if sock.family == socket.AF_UNIX:
        sock.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, _UNIX_BUFFER)
    else:
        sock.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return sock


def listen(address: Address, local_only: bool) -> tuple[socket.socket, Address]:
    """Returns the listener, and its address with the port that it got."""
    if address.scheme == "shm":
        raise ValueError("Python can connect to shm://, but not serve on it; use unix://")
    if address.scheme == "unix":
        return _listen_on_file(address), address
    family, *_, where = socket.getaddrinfo(address.host, address.port, type=socket.SOCK_STREAM)[0]
    if local_only and not ipaddress.ip_address(where[0]).is_loopback:
        raise ValueError(
            f"anyone who can reach {address} could use the object; pass a token, ask for client certificates, "
            "or say allow_anyone=True"
        )
    listener = socket.create_server(where, family=family)
    return listener, address._replace(port=listener.getsockname()[1])


def _listen_on_file(address: Address) -> socket.socket:
    path = address.host
    with suppress(FileNotFoundError):
        if stat.S_ISSOCK(os.lstat(path).st_mode):
            try:
                connect(address, 1).close()
            except ConnectionRefusedError:
                os.unlink(path)  # Its server is gone.
    listener = socket.socket(socket.AF_UNIX)
    try:
        listener.bind(path)
        os.chmod(path, 0o600)  # Nobody can connect before `listen`.
        listener.listen()
    except BaseException:
        listener.close()
        raise
    return listener
