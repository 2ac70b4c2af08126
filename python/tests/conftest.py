"""Two JVMs serve the whole run. Each test has a connection and a shop of its own."""

import os
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import pytest

import yonder

CHECKOUT = Path(__file__).resolve().parents[2]
CLASSES = CHECKOUT / "python/target/classes"
QUICK_START = ["-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC"]
IN_A_JVM: dict[str, Any] = {"classpath": CLASSES, "jvm_flags": QUICK_START}

os.environ["YONDER_JAR"] = str(CHECKOUT / "yonder-cli/target/yonder.jar")
os.environ["PYTHONPATH"] = str(CHECKOUT / "python/src")


def eventually(condition: Callable[[], object]) -> None:
    deadline = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < deadline, "it never came true"
        time.sleep(0.005)


def find_leak(connection: yonder.Connection, site: Any) -> str | None:
    """No call may be open, and each owner must count every object as often as its holder does."""
    session = connection._session
    link = session.link
    if link.channel.closed:
        return None
    if link.pending.waiters or link.pending.receivers or link.incoming.requests or site.openCalls():
        return "a call is still open"
    sent = {export.id: export.count for export in list(session.exports.by_id.values())}
    received = {held.id: held.count for held in list(session.imports._table.values()) if held.count}
    ends = [[dict(table) for table in end] for end in site.counts()]
    if [received, sent] not in ends:
        return f"Python has received {received} and sent {sent}, but Java has sent and received {ends}"
    return None


@pytest.fixture(scope="session")
def lab() -> Iterator[Any]:
    with yonder.spawn("lab.Lab", classpath=CLASSES, jvm_flags=QUICK_START) as worker:
        yield worker.root


@pytest.fixture(scope="session")
def jvm() -> Iterator[Any]:
    """For the tests that name classes, which changes the types of a connection's values."""
    with yonder.start(classpath=CLASSES, jvm_flags=QUICK_START, timeout=60) as worker:
        yield worker


@pytest.fixture(scope="session")
def shapes(jvm: Any) -> Any:
    return jvm.library.Shapes


@pytest.fixture(scope="session")
def numbers(lab: Any) -> Any:
    return lab.numbers()


@pytest.fixture(scope="session")
def arcade_host() -> Iterator[Any]:
    with yonder.spawn("arcade.Arcade", **IN_A_JVM) as worker:
        yield worker.root


@pytest.fixture(scope="session")
def arcade(arcade_host: Any) -> str:
    """The address of a server that hosts several envs per client."""
    return str(arcade_host.open())


@pytest.fixture
def scheme() -> str:
    return "tcp"


@pytest.fixture
def site(lab: Any, scheme: str) -> Iterator[Any]:
    with (
        tempfile.TemporaryDirectory() as directory,
        lab.open("tcp://127.0.0.1:0" if scheme == "tcp" else f"{scheme}://{directory}/s", 60_000) as opened,
    ):
        yield opened


@pytest.fixture
def connection(site: Any) -> Iterator[yonder.Connection]:
    with yonder.connect(site.address(), timeout=60) as connected:
        yield connected
        # Closing clears the tables, so this comes first. Replies and releases may still be on their way.
        deadline = time.monotonic() + 30
        while leak := find_leak(connected, site):
            assert time.monotonic() < deadline, leak
            time.sleep(0.005)


@pytest.fixture
def shop(connection: yonder.Connection) -> Any:
    return connection.root
