"""Every kind of call with every kind of value, for all four pairs of Java and Python.

The values are the rows of java/conformance/Table.java. The oracle is the local run, and for what Python sees of a
Java value, the row's own text.
"""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence, Set
from concurrent.futures import Future
from types import SimpleNamespace
from typing import Any

import numpy as np
import pytest
from conftest import CHECKOUT, CLASSES, QUICK_START

import yonder
from yonder._objects import session as session_module

ROWS = re.findall(r"default Mirror<.*> (\w+)\(", (CHECKOUT / "python/tests/java/conformance/Table.java").read_text())

PYTHON_CALLS: dict[str, Callable[[Any, Any], Any]] = {
    "PLAIN": lambda callee, value: callee.echo(value),
    "ASYNC": lambda callee, value: callee.echoLater(value).result(),
    "DYNAMIC": lambda callee, value: yonder.call(callee, "echo", value=value),
    "CALLBACK": lambda callee, value: callee.echoThrough(lambda same: same, value),
}

# These are all the gaps in the suite.
#: Python serves these kinds of call, but has no way to make them.
NOT_MADE_BY_PYTHON = {"ONE_WAY", "CHAINED"}
#: A one-way call cannot copy arrays back, and so fails if it writes into one.
NOT_COPIED_BACK = {("changedArray", "ONE_WAY"), ("changedBuffer", "ONE_WAY")}
#: Each mention of an array that Python has kept, and returns from a later call, is a copy of its own.
NOT_SHARED_BY_PYTHON = {
    ("oneArrayTwice", kind): "Twice(int[](java.lang.Integer 1), java.lang.Boolean false)"
    for kind in ("ONE_WAY", "CHAINED", "DYNAMIC")
}
#: Between JVMs, the chain of the row thrownByCallee has `raised`, and each `List.of` has `nonnull`.
#: `decimal` is for numbers that are typed on a command line.
#: `contents`, `stream` and `table` go only from Python to Java.
TAGS_NOT_SENT_TO_PYTHON = {"raised", "nonnull", "decimal", "contents", "stream", "table", "state"} | {
    "repeated",
    "streamed",
    "either",
    "immutable",
    "later",
    "with_later",
    "member",
}
#: Only Python sends a cast, and only its own subclasses are extensions. test_classes and test_extensions have those.
TAGS_NOT_SENT_TO_PYTHON |= {"cast", "extension"}


class Mirror:
    """Mirror.java, in Python."""

    def __init__(self) -> None:
        self._kept: Any = None

    def keep(self, value: Any) -> None:
        if isinstance(value, str) and value == "boom":
            raise ValueError("boom")
        if isinstance(value, np.ndarray) and (value.dtype == np.int16 or value.tolist() == [ord("x")]):
            value[0] += 1
        self._kept = value

    def kept(self) -> Any:
        return self._kept

    async def clear(self) -> None:
        """A one-way call must run a coroutine to its end, too."""
        self._kept = None

    def keepLast(self, text: str, number: int, value: Any) -> None:
        if (text, number) == ("ab", 0):
            self.keep(value)

    def same(self, value: Any) -> Any:
        return value

    def echo(self, value: Any) -> Any:
        self.keep(value)
        return value

    async def echoLater(self, value: Any) -> Any:
        return self.echo(value)

    def echoThrough(self, callback: Any, value: Any) -> Any:
        return self.echo(callback(value))

    def self(self) -> "Mirror":
        return self

    def seen(self) -> str:
        return describe(self._kept)


def describe(value: Any) -> str:
    """What Python code can tell of a value."""
    for kind in (bool, int, float, complex):
        if isinstance(value, kind):
            return repr(kind(value))
    match value:
        case str():
            return repr(str.__str__(value))
        case bytes() | bytearray():
            return repr(bytes(value))
        case np.ndarray():
            return f"{value.dtype}{value.tolist()}"
        case tuple():
            names = [f"{name}=" for name in getattr(value, "_fields", ())] or [""] * len(value)
            return f"({', '.join(name + describe(part) for name, part in zip(names, value, strict=True))})"
        case Mapping():
            return f"{{{', '.join(f'{describe(key)}: {describe(part)}' for key, part in value.items())}}}"
        case Set():
            return f"{{{', '.join(map(describe, value))}}}"
        case Sequence():
            items = list(map(describe, value))
            return (
                f"[{items[0]} * {len(items)}]" if len(items) > 9 and len(set(items)) == 1 else f"[{', '.join(items)}]"
            )
        case Future():
            return f"future of {describe(value.exception(20) or value.result())}"
        case yonder.JavaError():
            return f"{value.java_class}: {value.message}"
        case yonder.JavaValue():
            return f"{value.kind} {describe(value.data)}"
        case yonder.Proxy():
            return f"counter at {value.count()}" if hasattr(value, "count") else f"supplier of {describe(value.get())}"
    return str(value)


@pytest.fixture(scope="module")
def suite() -> Iterator[Any]:
    with yonder.spawn("conformance.Suite", classpath=CLASSES, jvm_flags=QUICK_START) as worker:
        yield worker.root


@pytest.fixture(scope="module")
def addresses(suite: Any) -> Iterator[dict[str, str]]:
    with yonder.serve("tcp://127.0.0.1:0", SimpleNamespace(**{row: lambda: Mirror() for row in ROWS})) as server:
        yield {"Java": suite.address(), "Python": server.address}


@pytest.fixture(scope="module")
def table(suite: Any) -> dict[str, Any]:
    return {row.name: row for row in suite.rows()}


@pytest.fixture
def java(addresses: dict[str, str]) -> Iterator[Any]:
    with yonder.connect(addresses["Java"], timeout=20) as connection:
        yield connection.root


@pytest.mark.parametrize("callee", ["Java", "Python"])
@pytest.mark.parametrize("row", ROWS)
def test_java_calls(suite: Any, addresses: dict[str, str], table: dict[str, Any], row: str, callee: str) -> None:
    outcomes = {kind: suite.run(addresses[callee], row, kind) for kind in suite.kinds()}

    if refusal := table[row].refused:
        assert [got.result for got in outcomes.values() if not re.match(f"refused: .*{refusal}", got.result)] == []
        return
    local = suite.runLocally(row)
    if callee == "Python" and local.seen:
        local = local._replace(seen=table[row].inPython)
    results = NOT_SHARED_BY_PYTHON if callee == "Python" else {}
    for kind, outcome in outcomes.items():
        cell = row, kind
        if cell in NOT_COPIED_BACK:
            assert re.match("refused: .*which a one-way call cannot copy back", outcome.result)
        else:
            assert outcome == (results.get(cell, local.result), local.argument, local.seen), kind


def run_in_python(source: Any, callee: Any, call: Callable[[Any, Any], Any]) -> tuple[str, str, str]:
    """Like `Suite.run`. The value is the row's sample as it arrives from Java."""
    value = source.kept()
    try:
        result = call(callee, value)
    except ValueError as thrown:
        return str(thrown), "", ""
    source.finish()
    return describe(result), describe(value), callee.seen()


@pytest.mark.parametrize("callee", ["Java", "Python"])
@pytest.mark.parametrize("row", ROWS)
def test_python_calls(
    suite: Any, java: Any, addresses: dict[str, str], table: dict[str, Any], row: str, callee: str
) -> None:
    if refusal := table[row].refused:
        with pytest.raises(yonder.RefusedError, match=refusal):
            yonder.call(java, row).kept()
        return
    result, argument, seen = run_in_python(yonder.call(java, row), Mirror(), PYTHON_CALLS["PLAIN"])
    if seen:
        assert seen == table[row].inPython
        seen = suite.runLocally(row).seen if callee == "Java" else seen

    # The sample comes over another connection, so a reference in it is one that passes through this process.
    with yonder.connect(addresses[callee], timeout=20) as connection:
        outcomes = {
            kind: run_in_python(yonder.call(java, row), yonder.call(connection.root, row), call)
            for kind, call in PYTHON_CALLS.items()
        }
    assert outcomes == dict.fromkeys(PYTHON_CALLS, (result, argument, seen))


def test_no_row_or_kind_of_call_is_left_out(suite: Any, table: dict[str, Any]) -> None:
    assert sorted(ROWS) == list(table)
    assert {*PYTHON_CALLS, *NOT_MADE_BY_PYTHON} == set(suite.kinds())


def test_the_table_uses_every_tag_of_the_protocol(
    suite: Any, addresses: dict[str, str], monkeypatch: pytest.MonkeyPatch
) -> None:
    listing = (CHECKOUT / "docs/protocol.md").read_text().partition("| Tag | `v` | Is |")[2].partition("\n\n")[0]
    documented = {tag for line in listing.splitlines()[2:] for tag in re.findall(r"`(\w+)`", line.split("|")[1])}
    used, resolve = set(), session_module.Session.resolve

    def noting(session: Any, receipts: Any, tag: str, value: Any) -> Any:
        used.add(tag)
        return resolve(session, receipts, tag, value)

    monkeypatch.setattr(session_module.Session, "resolve", noting)
    for row in ROWS:
        suite.run(addresses["Python"], row, "CALLBACK")

    assert documented - used == TAGS_NOT_SENT_TO_PYTHON


def test_a_one_way_write_sends_only_its_range(suite: Any) -> None:
    written: list[Any] = []
    output = SimpleNamespace(write=lambda *arguments: written.append(arguments))

    suite.writeRangeOneWay(yonder.implementing(output, "java.io.DataOutput"))

    assert written == [(b"\0\7", 0, 2)]


def test_a_list_that_passes_through_python_keeps_javas_methods(java: Any) -> None:
    items = java.mutableList().kept()
    items[:] = ["a", "b", "c"]
    service = SimpleNamespace(take_first=lambda passed: (passed.pop(0), list(passed.iterator())))

    with yonder.serve("tcp://127.0.0.1:0", service) as server, yonder.connect(server.address) as connection:
        assert connection.root.take_first(items) == ("a", ["b", "c"])
