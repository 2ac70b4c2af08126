"""Full queues, and moments without memory or threads."""

import asyncio
import itertools
import socket
import sys
import threading
import weakref
from collections.abc import Iterator
from typing import Any

import numpy as np
import pytest
from conftest import eventually

import yonder
from yonder._concurrent import guard as guard_module
from yonder._endpoint import server as server_module
from yonder._link import incoming, reader, router
from yonder._objects import boxer, unboxer
from yonder._objects import session as session_module
from yonder._transport import framing
from yonder._wire import codec

LOOPBACK = "tcp://127.0.0.1:0"


class Depot:
    def __init__(self) -> None:
        self._entered = threading.Event()
        self._open = threading.Event()

    def hold(self) -> None:
        self._entered.set()
        assert self._open.wait(60)

    def size(self, block: Any) -> int:
        return len(block)

    async def later(self, block: Any) -> int:
        await asyncio.sleep(0)
        return len(block)

    async def leave(self) -> None:
        sys.exit(3)


@pytest.fixture
def depot() -> Iterator[Depot]:
    made = Depot()
    yield made
    made._open.set()


def start(connection: yonder.Connection, method: str, *args: Any) -> yonder.JavaFuture:
    return connection._session.pipeline.call(connection.root, method, args, {}, future=yonder.JavaFuture())


def test_a_server_refuses_what_it_has_no_room_to_queue(depot: Depot) -> None:
    block = np.zeros(16 << 20, np.uint8)
    with (
        yonder.serve(LOOPBACK, depot) as server,
        yonder.connect(server.address) as greedy,
        yonder.connect(server.address) as modest,
    ):
        start(greedy, "hold")
        assert depot._entered.wait(30)
        queued = [start(greedy, "size", block) for _ in range(17)]

        with pytest.raises(yonder.OverloadedError, match=r"max_queued_bytes \(268435456\)"):
            queued.pop().result(10)
        small = [start(modest, "size", "ab") for _ in range(10)]
        depot._open.set()
        assert [call.result(30) for call in queued + small] == [len(block)] * 16 + [2] * 10
        assert server._quota._total == 0


def test_a_closed_connection_leaves_nothing_in_the_queue(depot: Depot) -> None:
    with yonder.serve(LOOPBACK, depot) as server, yonder.connect(server.address) as leaver:
        (link,) = server._links
        start(leaver, "hold")
        assert depot._entered.wait(30)
        start(leaver, "size", "queued")
        eventually(lambda: len(link.incoming.requests) == 2)
        queued = weakref.ref(link.incoming.requests[max(link.incoming.requests)])

        leaver.close()

        eventually(lambda: queued() is None and server._quota._total == 0)


def test_the_deadlines_of_answered_calls_are_forgotten(depot: Depot) -> None:
    with yonder.serve(LOOPBACK, depot) as server, yonder.connect(server.address, timeout=3600) as connection:
        for _ in range(200):
            assert connection.root.later("a").result() == 1
        eventually(lambda: len(connection._session.link.pending.deadlines) == 0)

        with yonder.timeout(0.2):
            held = start(connection, "hold")
        assert isinstance(held.exception(30), yonder.TimedOutError)


#: Steps on the library's own threads, each of which needs memory.
STEPS = [
    (server_module, "run_in_pool"),
    (guard_module, "run_in_pool"),
    (framing.Inbox, "receive"),
    (framing.Inbox, "_cut_parts"),
    (codec.Decoder, "decode"),
    (router, "Request"),
    (session_module.Session, "send_releases"),
    (session_module, "ServedCall"),
    (unboxer.Unboxer, "unbox"),
    (boxer.Boxer, "__init__"),
    (incoming.IncomingCalls, "answer"),
]


@pytest.mark.parametrize(("owner", "name"), STEPS, ids=[f"{owner.__name__}.{name}" for owner, name in STEPS])
@pytest.mark.parametrize("method", ["size", "later"])
def test_a_moment_without_memory_costs_only_its_calls(
    depot: Depot, monkeypatch: pytest.MonkeyPatch, owner: Any, name: str, method: str
) -> None:
    real, tries = getattr(owner, name), itertools.count()
    failed = threading.Event()

    def failing(*args: Any, **kwargs: Any) -> Any:
        if threading.current_thread() is threading.main_thread() or next(tries) >= 2:
            return real(*args, **kwargs)
        failed.set()
        raise MemoryError

    block = np.zeros(200_000)
    with yonder.serve(LOOPBACK, depot) as server, yonder.connect(server.address, timeout=10) as old:
        monkeypatch.setattr(owner, name, failing)
        if owner is server_module:
            for _ in range(2):
                with pytest.raises(yonder.NotRunError, match=r"closed|reset"):
                    yonder.connect(server.address)
        for _ in range(2):
            call = start(old, method, block)
            assert not isinstance(call.exception(), yonder.TimedOutError)
            assert call.exception() is not None or call.result() == len(block)
        assert failed.wait(10)

        with yonder.connect(server.address, timeout=10) as new:
            assert old.root.size(block) == new.root.size(block) == len(block)


def test_a_message_that_never_fits_ends_its_connection_alone(depot: Depot, monkeypatch: pytest.MonkeyPatch) -> None:
    def small_only(size: Any) -> bytearray:
        if size > 1 << 20:
            raise MemoryError
        return bytearray(size)

    monkeypatch.setattr(reader, "_MEMORY_TIMEOUT", 0.1)
    monkeypatch.setattr(framing, "bytearray", small_only, raising=False)
    with yonder.serve(LOOPBACK, depot) as server, yonder.connect(server.address) as healthy:
        with yonder.connect(server.address) as big, pytest.raises(yonder.YonderError, match="no memory for a message"):
            big.root.size(np.zeros(200_000))
        assert healthy.root.size("ab") == 2


@pytest.mark.parametrize("method", ["send", "recv_into"])
def test_a_lost_byte_count_ends_the_connection_and_garbles_nothing(
    site: Any, monkeypatch: pytest.MonkeyPatch, method: str
) -> None:
    real, losses = getattr(socket.socket, method), [MemoryError]

    def losing(sock: socket.socket, data: Any) -> int:
        count = real(sock, data[:1000])
        if len(data) > 10_000 and losses:
            raise losses.pop()
        return count

    monkeypatch.setattr(socket.socket, method, losing)
    with yonder.connect(site.address(), timeout=10) as connection:
        with pytest.raises(yonder.MayHaveRunError, match="ran out of memory while it moved a frame"):
            connection.root.echo(np.arange(100_000))
        assert connection.closed


def test_the_event_loop_outlives_a_coroutine_that_exits(depot: Depot) -> None:
    with yonder.serve(LOOPBACK, depot) as server, yonder.connect(server.address, timeout=10) as connection:
        with pytest.raises(yonder.exception("SystemExit")):
            connection.root.leave().result()
        assert connection.root.later("ab").result() == 2
