"""The handshake, on a socket that still blocks."""

import hmac
import os
import re
import socket
from contextlib import suppress
from time import monotonic
from typing import Any, NoReturn

from .._concurrent.deadlines import NEVER
from .._errors import RefusedError, WireError, from_failure, printable
from .._transport.shm import Stream
from .._wire import codec
from .messages import FAILURE, MAX_DEPTH, RESULT, NegotiatedSettings

_UNIENV_VERSION = 2
_YONDER_VERSION = 2
_SHORTEST_TOKEN = 16
_SMALLEST_FRAME_LIMIT = 16 << 10


def key_of(token: str | None) -> bytes | None:
    if token is not None and len(token.strip()) < _SHORTEST_TOKEN:
        raise ValueError(f"a token needs at least {_SHORTEST_TOKEN} characters; secrets.token_hex() makes one")
    return None if token is None else token.strip().encode()


def connect(sock: Stream, own: NegotiatedSettings, key: bytes | None, deadline: float) -> NegotiatedSettings:
    """Says `hello` as the client, and returns the settings for messages to the server."""

    def hello(number: int, **more: object) -> Any:
        return _ask(sock, [number, "", "hello", [], {**_offer(own), **more}], deadline)

    if key is not None:
        nonce = os.urandom(32).hex()
        challenge = _auth(hello(1, auth={"nonce": nonce}), "challenge")
        if challenge is None:
            raise RefusedError("the server has no token, so it cannot prove that it is the right one")
        answer = hello(2, auth={"proof": _proof(key, "client", nonce, challenge)})
        if not hmac.compare_digest(_auth(answer, "proof") or "", _proof(key, "server", nonce, challenge)):
            raise RefusedError("the server does not know the token")
    return _negotiate(hello(1 if key is None else 3), own, "server")


def accept(
    sock: socket.socket,
    own: NegotiatedSettings,
    key: bytes | None,
    serial: bool,
    deadline: float,
    resources: dict[str, Any] | None,
) -> NegotiatedSettings:
    """Answers a client's `hello`. If it refuses the client, it tells it why before it raises.

    A server of environments has the descriptors of its `resources`, and a server of an object has None.
    """

    def refuse(kind: str, objection: str) -> NoReturn:
        with suppress(OSError):  # A client that has hung up is still one that was refused.
            sock.sendall(codec.dumps([request[0], FAILURE, [kind, objection, ""]]))
        raise RefusedError(objection)

    def settings() -> NegotiatedSettings:
        if len(request) < 5 or request[1:3] != ["", "hello"]:
            refuse("ValueError", "the first request must be hello")
        try:
            return _negotiate(request[4], own, "client")
        except RefusedError as objection:
            refuse("ValueError", str(objection))

    def answer_auth(**auth: str) -> list[Any]:
        sock.sendall(codec.dumps([request[0], RESULT, {"version": _UNIENV_VERSION, "auth": auth}]))
        return _read(sock, deadline)

    request = _read(sock, deadline)
    if key is not None:
        settings()
        nonce, challenge = _auth(request[4], "nonce"), os.urandom(32).hex()
        if nonce is None:
            refuse("PermissionError", "the server needs a token, and the client has none")
        request = answer_auth(challenge=challenge)
        settings()
        if not hmac.compare_digest(_auth(request[4], "proof") or "", _proof(key, "client", nonce, challenge)):
            refuse("PermissionError", "the client's token is wrong")
        request = answer_auth(proof=_proof(key, "server", nonce, challenge))
    theirs = settings()
    serial = serial and not own.partners  # Partners take their turns in another order than their calls arrived in.
    answer = {**_offer(own), "resources": {}, "serial": serial}
    if resources is not None and not theirs.untyped:
        answer.update(resources=resources, objects=False)
    sock.sendall(codec.dumps([request[0], RESULT, answer]))
    return theirs


def _auth(hello: Any, name: str) -> str | None:
    auth = hello.get("auth") if type(hello) is dict else None
    text = auth.get(name) if type(auth) is dict else None
    return text if type(text) is str and re.fullmatch("[0-9a-f]{64}", text) else None


def _proof(key: bytes, role: str, nonce: str, challenge: str) -> str:
    return hmac.new(key, f"yonder {role} {nonce} {challenge}".encode(), "sha256").hexdigest()


def _offer(own: NegotiatedSettings) -> dict[str, Any]:
    offer = {"version": _YONDER_VERSION, "max_frame_size": own.max_frame_size, "max_depth": own.max_depth}
    if own.max_silence != NEVER:
        offer["max_silence"] = int(own.max_silence * 1000) or 1
    return {"version": _UNIENV_VERSION, "untyped": True, "partners": own.partners, "yonder": offer}


def _negotiate(hello: Any, own: NegotiatedSettings, peer: str) -> NegotiatedSettings:
    offer = hello.get("yonder") if type(hello) is dict else None
    if type(offer) is not dict:
        raise RefusedError(f"the {peer} speaks UniEnv's protocol only, which has no objects")
    for name, theirs, ours in (("", hello, _UNIENV_VERSION), ("Yonder ", offer, _YONDER_VERSION)):
        if theirs.get("version") != ours:
            raise RefusedError(
                f"the {peer} speaks {name}protocol version {theirs.get('version')!r:.40}, and its peer version {ours};"
                " upgrade both ends to the same release"
            )
    limits = {name: value for name, value in offer.items() if type(value) is int and 0 < value < 1 << 63}
    return NegotiatedSettings(
        max(min(own.max_frame_size, limits.get("max_frame_size", own.max_frame_size)), _SMALLEST_FRAME_LIMIT),
        max(min(MAX_DEPTH, limits.get("max_depth", MAX_DEPTH)), codec.MAX_DEPTH),
        limits.get("max_silence", NEVER) / 1000,
        hello.get("untyped") is True,
        limits.get("max_elements", own.max_elements),
        hello.get("partners") is True,
    )


def _ask(sock: Stream, request: list[Any], deadline: float) -> Any:
    sock.sendall(codec.dumps(request))
    number, kind, value, *_ = _read(sock, deadline)
    if number == "bye" and type(value) is list and value:
        raise ConnectionError(printable(value[0]))
    if number == request[0] and kind == FAILURE and type(value) is list and len(value) == 3:
        raise from_failure(str(value[0]), value[1]) or RefusedError(printable(value[1]))
    if number != request[0] or kind != RESULT:
        raise WireError("the answer is to another request")
    return value


def _read(sock: Stream, deadline: float) -> list[Any]:
    """Reads one message, and not a byte more."""
    data = _extend(sock, b"", codec.HEAD.size, deadline)
    if (header := codec.read_header(data, 0, _SMALLEST_FRAME_LIMIT)) is None:
        raise WireError("the handshake has no buffers")
    message = codec.loads(_extend(sock, data, header[0] + sum(header[1]), deadline))
    if type(message) is not list or len(message) < 3:
        raise WireError("a message is no list of three or more")
    return message


def _extend(sock: Stream, data: bytes, size: int, deadline: float) -> bytes:
    while len(data) < size:
        sock.settimeout(max(deadline - monotonic(), 1e-6))
        if not (more := sock.recv(size - len(data))):
            raise ConnectionError("the peer closed the connection during the handshake")
        data += more
    return data
