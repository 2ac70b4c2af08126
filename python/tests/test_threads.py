"""Threads, time, signals and forks."""

import os
import random
import signal
import socket
import tempfile
import threading
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Any

import numpy as np
import pytest
from conftest import eventually

import yonder
from yonder._endpoint.connection import own_settings
from yonder._link import handshake, watchdog
from yonder._transport import polling, shm


@pytest.fixture(params=["tcp", "shm"] if shm.AVAILABLE else ["tcp"])
def scheme(request: pytest.FixtureRequest) -> str:
    return request.param


def test_sleepers_are_woken_without_their_timers(site: Any, monkeypatch: pytest.MonkeyPatch) -> None:
    """With no polling, timers or heartbeats to fall back on, one lost wake-up runs into the timeout."""
    monkeypatch.setattr(polling, "_SPIN", 0)
    monkeypatch.setattr(polling, "_LONGEST_SLEEP", 600)
    monkeypatch.setattr(watchdog, "_LONGEST_SLEEP", 600)
    block = np.arange(400_000)

    def work(seed: int) -> None:
        chance = random.Random(seed)
        for n in range(150):
            time.sleep(chance.choice((0, 1e-4, 3e-3)))
            size = chance.choice((1, 1, 1, chance.randrange(len(block))))
            assert np.array_equal(connection.root.echo(block[:size]), block[:size])
            assert connection.root.apply(abs, -n) == n

    with yonder.connect(site.address(), timeout=15, max_silence=600) as connection, ThreadPoolExecutor(3) as pool:
        work(0)
        list(pool.map(work, (1, 2, 3)))


def test_threads_share_a_connection(shop: Any) -> None:
    def work(n: int) -> bool:
        block = np.full(n * 5000, n)
        return all(shop.apply(lambda x: x + n, i) == shop.add(i, n) for i in range(50)) and np.array_equal(
            shop.echo(block), block
        )

    with ThreadPoolExecutor(8) as pool:
        assert all(pool.map(work, range(24)))


def test_a_deadline_ends_the_wait_and_the_java_call(shop: Any) -> None:
    with pytest.raises(yonder.TimedOutError, match=r"Shop.block"), yonder.timeout(0.05):
        shop.block()
    with yonder.timeout(0.05):
        order = shop.order()

    assert isinstance(order.exception(), TimeoutError)
    assert shop.add(1, 1) == 2


def test_a_failure_that_overtakes_the_expiry_is_a_timeout(
    connection: yonder.Connection, shop: Any, monkeypatch: pytest.MonkeyPatch
) -> None:
    link = connection._session.link
    monkeypatch.setattr(link.outgoing, "expire", lambda number: link.channel.notice("cancel", number))
    with yonder.timeout(0.05):
        order = shop.order()

    assert isinstance(order.exception(), TimeoutError)


def test_ctrl_c_ends_a_blocked_call(shop: Any) -> None:
    entered = shop.entered()
    thread = threading.Thread(target=lambda: (entered.acquire(), os.kill(os.getpid(), signal.SIGINT)))
    handler = signal.signal(signal.SIGINT, signal.default_int_handler)
    thread.start()
    with pytest.raises(KeyboardInterrupt):
        shop.block()
    thread.join()
    signal.signal(signal.SIGINT, handler)

    assert shop.add(1, 1) == 2


@pytest.fixture
def alarm_interrupts() -> Iterator[None]:
    handler = signal.signal(signal.SIGALRM, signal.default_int_handler)
    yield
    signal.signal(signal.SIGALRM, handler)


@pytest.mark.usefixtures("alarm_interrupts")
@pytest.mark.filterwarnings("ignore::pytest.PytestUnraisableExceptionWarning")
def test_an_interrupt_at_any_moment_leaves_the_connection_usable(shop: Any) -> None:
    chance, block, done = random.Random(3), np.arange(40_000), threading.Event()
    calls = [
        lambda: shop.add(1, 2) == 3,
        lambda: shop.tags() == set(),
        lambda: shop.apply(abs, -3) == 3,
        lambda: np.array_equal(shop.echo(block), block),
    ]

    def bystander() -> None:
        while not done.wait(0.002):
            assert calls[0]()

    with ThreadPoolExecutor(1) as pool:
        other = pool.submit(bystander)
        try:
            for _ in range(int(os.environ.get("YONDER_INTERRUPTS", "600"))):
                call = chance.choice(calls)
                with suppress(KeyboardInterrupt):
                    signal.setitimer(signal.ITIMER_REAL, chance.uniform(1e-6, 4e-4))
                    while signal.getitimer(signal.ITIMER_REAL)[0]:
                        assert call()
                    time.sleep(0.001)
                assert call()
        finally:
            done.set()
        other.result()


def test_a_forked_child_cannot_use_or_harm_the_connection(connection: yonder.Connection, shop: Any) -> None:
    till = shop.till()
    if (child := os.fork()) == 0:
        try:
            del till
            with pytest.raises(yonder.NotRunError, match="forked"):
                shop.add(1, 1)
            connection.close()
            with yonder.connect(connection._session.link.channel.peer) as own:
                os._exit(own.root.apply(abs, -7))
        finally:
            os._exit(1)

    assert os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]) == 7
    assert till.open


def test_heartbeats_keep_an_idle_connection(lab: Any, scheme: str) -> None:
    with tempfile.TemporaryDirectory() as directory:
        address = "tcp://127.0.0.1:0" if scheme == "tcp" else f"{scheme}://{directory}/s"
        with lab.open(address, 1000) as site, yonder.connect(site.address(), max_silence=1) as connection:
            time.sleep(1.5)
            assert connection.root.add(1, 1) == 2


def test_a_silent_peer_is_given_up() -> None:
    with socket.create_server(("127.0.0.1", 0)) as listener, ThreadPoolExecutor(1) as pool:
        client = pool.submit(yonder.connect, f"tcp://127.0.0.1:{listener.getsockname()[1]}", max_silence=0.1)
        with listener.accept()[0] as mute:
            handshake.accept(mute, own_settings(1 << 20, 60), None, True, time.monotonic() + 30, None)
            with pytest.raises(yonder.YonderError, match=r"max_silence \(0.1 s\)"):
                client.result()


def test_closing_fails_the_calls_under_way(connection: yonder.Connection, shop: Any) -> None:
    entered, order = shop.entered(), shop.order()
    with ThreadPoolExecutor(1) as pool:
        blocked = pool.submit(shop.block)
        entered.acquire()
        connection.close()

        assert isinstance(blocked.exception(), yonder.MayHaveRunError)
    assert isinstance(order.exception(), yonder.MayHaveRunError)
    with pytest.raises(yonder.NotRunError, match="it was closed"):
        shop.add(1, 1)


def test_closing_is_not_blamed_on_a_quick_peer(connection: yonder.Connection, monkeypatch: pytest.MonkeyPatch) -> None:
    link = connection._session.link
    notice = link.channel.notice
    monkeypatch.setattr(link.channel, "notice", lambda *what: (notice(*what), what[0] == "bye" and link.join()))
    connection.close()

    with pytest.raises(yonder.NotRunError, match="it was closed"):
        connection.root.add(1, 1)


def test_a_server_that_closes_is_noticed(site: Any, connection: yonder.Connection) -> None:
    address = site.address()
    site.close()

    eventually(lambda: connection.closed)
    with pytest.raises(yonder.NotRunError, match=f"Cannot connect to {address}"):
        yonder.connect(address)


def test_too_many_elements_fail_that_call_alone(lab: Any) -> None:
    with lab.openFrugal(100_000) as site, yonder.connect(site.address()) as connection:
        with pytest.raises(yonder.RefusedError, match=r"above the peer's maxElements \(100000\)") as refused:
            connection.root.echo({"rows": [list(range(1000))] * 100})
        assert not refused.value.may_have_run
        with pytest.raises(yonder.RefusedError, match="maxElements"):
            connection.root.echo(np.zeros((100_000, 0)))
        assert len(connection.root.echo([list(range(1000))] * 99)) == 99


def test_a_frame_above_the_limit_fails_that_call_alone(site: Any) -> None:
    with yonder.connect(site.address(), max_frame_size=1 << 17) as connection:
        with pytest.raises(yonder.RefusedError, match=r"above max_frame_size \(131072\)"):
            connection.root.echo(bytes(1 << 17))
        with pytest.raises(yonder.RefusedError, match="result"):
            connection.root.catalogue(100_000)
        assert connection.root.add(1, 1) == 2
