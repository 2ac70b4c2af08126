"""Each calling thread has a partner thread at its peer. `.ci/long python-partners` runs this with larger counts."""

import asyncio
import os
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import ExitStack
from typing import Any, NamedTuple

import pytest
from conftest import CLASSES, QUICK_START, eventually

import yonder
from yonder._concurrent.deadlines import NEVER, current_deadline

LOOPBACK = "tcp://127.0.0.1:0"
THREADS = 16
TRANSACTIONS = int(os.environ.get("YONDER_TRANSACTIONS", "800"))
SHORT_LIVED = int(os.environ.get("YONDER_SHORT_LIVED", "100"))


class Ledger:
    """The same service as `Ledgers.ThreadLedger` in Java."""

    def __init__(self) -> None:
        self._open = threading.local()
        self._locks = [threading.RLock() for _ in range(4)]
        self._threads: set[threading.Thread] = set()
        self._entered = threading.Event()
        self._go_on = threading.Event()

    def begin(self, transaction: int) -> int:
        assert self._locks[transaction % 4].acquire(timeout=60)
        return self.litter(transaction)

    def commit(self) -> int:
        transaction = self.litter(0)
        self._locks[transaction % 4].release()
        return transaction

    def litter(self, transaction: int) -> int:
        self._threads.add(threading.current_thread())
        before, self._open.transaction = getattr(self._open, "transaction", 0), transaction
        return before

    def apply(self, callback: Callable[[], Any]) -> Any:
        return callback()

    def hold(self, then: Callable[[], Any] | None = None) -> None:
        self._entered.set()
        assert self._go_on.wait(60)
        try:
            if then is not None:
                then()
        finally:
            self.litter(-1)

    async def later(self, value: int) -> int:
        await asyncio.sleep(0)
        return value

    def _live_threads(self) -> int:
        return sum(thread.is_alive() for thread in list(self._threads))


def start(proxy: Any, connection: yonder.Connection, method: str, *args: Any) -> yonder.JavaFuture:
    return connection._session.pipeline.call(proxy, method, args, {}, future=yonder.JavaFuture())


def on_new_thread(action: Callable[[], Any]) -> Any:
    with ThreadPoolExecutor(1) as pool:
        return pool.submit(action).result()


class PythonCallers:
    """The same callers as `Ledgers` has in Java."""

    def transact(self, ledger: Any, threads: int, each: int) -> int:
        def transact_from(first: int) -> int:
            all_started.wait(60)
            wrong = 0
            for transaction in range(first, first + each):
                leftover = ledger.begin(transaction)
                if transaction % 23 == 0:
                    time.sleep(0.003)
                wrong += (ledger.commit(), leftover) != (transaction, 0)
            return wrong

        all_started = threading.Barrier(threads)
        with ThreadPoolExecutor(threads) as pool:
            return sum(pool.map(transact_from, range(1, 1 + threads * each, each)))

    def litter(self, ledger: Any, threads: int) -> int:
        def is_wrong(transaction: int) -> bool:
            return bool(on_new_thread(lambda: (ledger.litter(transaction), ledger.litter(-1))) != (0, transaction))

        return sum(map(is_wrong, range(1, threads + 1)))


class Pair(NamedTuple):
    callers: Any
    ledger: Any
    live_partners: Callable[[], int]


@pytest.fixture(scope="module")
def java() -> Iterator[Any]:
    with yonder.spawn("lab.Ledgers", classpath=CLASSES, jvm_flags=QUICK_START) as worker:
        yield worker.root


@pytest.fixture
def ledger() -> Iterator[Ledger]:
    made = Ledger()
    yield made
    made._go_on.set()
    eventually(lambda: made._live_threads() == 0)


@pytest.fixture(params=["python to python", "python to java", "java to python", "java to its python client"])
def pair(request: pytest.FixtureRequest, ledger: Ledger) -> Iterator[Pair]:
    java = None if request.param == "python to python" else request.getfixturevalue("java")
    with ExitStack() as stack:
        if request.param == "python to java":
            connection = stack.enter_context(yonder.connect(stack.enter_context(java.open()).address()))
            yield Pair(PythonCallers(), connection.root, java.liveThreads)
        elif request.param == "java to its python client":
            yield Pair(java, ledger, ledger._live_threads)
        else:
            address = stack.enter_context(yonder.serve(LOOPBACK, ledger, threaded=True)).address
            if java is None:
                yield Pair(PythonCallers(), stack.enter_context(yonder.connect(address)).root, ledger._live_threads)
            else:
                yield Pair(java, java.ledger(stack.enter_context(java.connect(address))), ledger._live_threads)


@pytest.fixture
def server(ledger: Ledger) -> Iterator[yonder.Server]:
    with yonder.serve(LOOPBACK, ledger) as serving:
        yield serving


@pytest.fixture
def client(server: yonder.Server) -> Iterator[yonder.Connection]:
    with yonder.connect(server.address, timeout=30) as connected:
        yield connected


def test_threads_keep_their_transactions_and_locks(pair: Pair) -> None:
    assert pair.callers.transact(pair.ledger, THREADS, TRANSACTIONS // THREADS) == 0
    eventually(lambda: pair.live_partners() == 0)


def test_short_lived_threads_find_no_leftovers_and_leave_no_partner(pair: Pair) -> None:
    assert pair.callers.litter(pair.ledger, SHORT_LIVED) == 0
    eventually(lambda: pair.live_partners() == 0)


def test_a_java_lock_belongs_to_the_python_thread_that_took_it(java: Any) -> None:
    lock = java.newLock()
    lock.lock()

    assert lock.tryLock()
    assert not on_new_thread(lock.tryLock)
    with pytest.raises(yonder.exception("java.lang.IllegalMonitorStateException")):
        on_new_thread(lock.unlock)
    lock.unlock()
    lock.unlock()
    assert on_new_thread(lock.tryLock)


def test_a_partner_starts_with_the_first_call_and_ends_with_the_connection(
    server: yonder.Server, client: yonder.Connection, ledger: Ledger
) -> None:
    assert "litter" in yonder.call(client.root, "@members")
    assert not server._partner_limit.partners

    client.root.litter(1)
    assert len(server._partner_limit.partners) == ledger._live_threads() == 1

    client.close()
    eventually(lambda: not server._partner_limit.partners and ledger._live_threads() == 0)


def test_partners_take_turns_unless_the_server_is_threaded(client: yonder.Connection, ledger: Ledger) -> None:
    held = start(client.root, client, "hold")
    assert ledger._entered.wait(30)
    other = on_new_thread(lambda: start(client.root, client, "litter", 1))

    assert not wait([other], 0.05).done
    ledger._go_on.set()
    assert (held.result(), other.result()) == (None, 0)


def test_a_partner_runs_what_is_queued_when_its_thread_ends(client: yonder.Connection, ledger: Ledger) -> None:
    def call_and_end() -> list[Future[Any]]:
        return [start(client.root, client, "hold"), *(start(client.root, client, "litter", n) for n in (1, 2, 3))]

    calls = on_new_thread(call_and_end)
    eventually(lambda: not client._session.link.threads.ending)
    ledger._go_on.set()

    assert [call.result(30) for call in calls] == [None, -1, 1, 2]
    eventually(lambda: ledger._live_threads() == 0)


def test_a_finalizer_of_a_thread_local_reaches_the_same_partner(client: yonder.Connection, ledger: Ledger) -> None:
    committed, local = [], threading.local()

    class Transaction:
        def __init__(self) -> None:
            client.root.begin(7)

        def __del__(self) -> None:
            committed.append(client.root.commit())

    on_new_thread(lambda: setattr(local, "transaction", Transaction()))

    eventually(lambda: committed == [7] and ledger._live_threads() == 0)


def test_calls_from_a_callback_run_inside_the_outer_call_and_in_order(client: yonder.Connection) -> None:
    def callback() -> list[int]:
        awaited = start(root, client, "litter", 2).result(30)
        sent = [start(root, client, "litter", n) for n in (3, 4)]
        return [awaited, root.litter(5), *(call.result(30) for call in sent)]

    root = client.root
    root.litter(1)

    assert root.apply(callback) == [1, 4, 2, 3]


def test_a_call_from_a_callback_runs_before_the_callback_returns(client: yonder.Connection, ledger: Ledger) -> None:
    sent: list[Future[Any]] = []
    ledger._go_on.set()

    client.root.hold(lambda: sent.append(start(client.root, client, "litter", 1)))

    assert (sent[0].result(30), client.root.litter(2)) == (0, -1)


def test_java_waits_for_a_future_inside_a_callback(java: Any, server: yonder.Server) -> None:
    assert list(java.litterInCallback(server.address)) == [0, 1, 2]


def test_after_a_timeout_the_next_call_waits_behind_the_abandoned_one(
    ledger: Ledger, monkeypatch: pytest.MonkeyPatch
) -> None:
    with (
        yonder.serve(LOOPBACK, ledger, threaded=True) as server,
        yonder.connect(server.address) as client,
        yonder.serve(LOOPBACK, Ledger()) as third,
        yonder.connect(third.address) as elsewhere,
    ):
        (link,) = server._links

        def call_elsewhere() -> None:
            """A partner that waits for a call of its own has the chance to run the next request too early."""
            current_deadline.set(NEVER)
            elsewhere.root.litter(1)

        monkeypatch.setattr(ledger, "apply", lambda _: ledger.hold(call_elsewhere))
        with pytest.raises(yonder.TimedOutError), yonder.timeout(0.5):
            client.root.apply(None)
        following = start(client.root, client, "litter", 1)
        eventually(lambda: len(link.incoming.requests) == 2)
        ledger._go_on.set()

        assert following.result(30) == -1


def test_the_limit_refuses_by_name_until_a_thread_ends(ledger: Ledger) -> None:
    with (
        yonder.serve(LOOPBACK, ledger, max_partner_threads=1) as server,
        yonder.connect(server.address) as one,
        yonder.connect(server.address) as other,
    ):
        with ThreadPoolExecutor(1) as pool:
            pool.submit(one.root.litter, 1).result()
            with pytest.raises(yonder.OverloadedError, match="max_partner_threads"):
                other.root.litter(2)
        eventually(lambda: not server._partner_limit.partners)

        assert other.root.litter(2) == 0


def test_a_pooled_end_has_no_partners_and_its_peer_tracks_no_threads(ledger: Ledger) -> None:
    with yonder.serve(LOOPBACK, ledger, pooled=True) as server, yonder.connect(server.address, pooled=True) as client:
        assert client.root.apply(lambda: client.root.litter(1)) == 0

        assert {thread.name for thread in ledger._threads} == {"yonder-pool"}
        assert [link.threads.current() for link in (client._session.link, *server._links)] == [0, 0]
    ledger._threads.clear()


def test_a_partner_that_cannot_start_is_tried_again(client: yonder.Connection, monkeypatch: pytest.MonkeyPatch) -> None:
    real, failures = threading.Thread.start, [RuntimeError("can't start new thread"), MemoryError()]

    def failing(thread: threading.Thread) -> None:
        if thread.name == "yonder-partner" and failures:
            raise failures.pop()
        real(thread)

    monkeypatch.setattr(threading.Thread, "start", failing)

    assert (client.root.litter(1), failures) == (0, [])


def test_the_tasks_of_an_event_loop_share_its_partner(server: yonder.Server, client: yonder.Connection) -> None:
    async def gather() -> list[int]:
        return await asyncio.gather(*(client.root.later(n) for n in range(20)))

    assert asyncio.run(gather()) == list(range(20))
    assert len(server._partner_limit.partners) == 1


def test_a_fork_does_not_end_the_partners_of_the_other_threads(java: Any) -> None:
    with java.open() as site, yonder.connect(site.address()) as client, ThreadPoolExecutor(1) as pool:
        address = site.address()
        pool.submit(client.root.begin, 7).result()
        if (child := os.fork()) == 0:
            try:
                with yonder.connect(address) as own:
                    os._exit(own.root.litter(5) + own.root.litter(0))
            finally:
                os._exit(1)

        assert os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]) == 5
        assert pool.submit(client.root.commit).result() == 7
