"""How long each end keeps its objects for the other."""

import weakref
from typing import Any

import numpy as np
import pytest
from conftest import eventually, find_leak

import yonder
from yonder._objects import exports
from yonder._objects import memory as memory_module


def test_the_fixture_finds_a_wrong_count(connection: yonder.Connection, site: Any, shop: Any) -> None:
    eventually(lambda: find_leak(connection, site) is None)
    shop._yonder.count += 1
    assert "Python has received {1: 2}" in str(find_leak(connection, site))
    shop._yonder.count -= 1


class Job:
    def __init__(self, size: int) -> None:
        self.data = np.ones(size, np.uint8)

    def __call__(self, number: int) -> int:
        return number


def test_callbacks_that_java_has_dropped_do_not_pile_up(shop: Any) -> None:
    alive: weakref.WeakSet[Job] = weakref.WeakSet()
    step = max(128 << 20, memory_module._resident_bytes() // 4)
    for number in range(60):
        job = Job(step // 16)
        alive.add(job)
        assert shop.apply(job, number) == number
        assert len(alive) < 30


def test_small_callbacks_cause_no_request(shop: Any, monkeypatch: pytest.MonkeyPatch) -> None:
    shop.apply(Job(1), 0)
    asked: list[object] = []
    monkeypatch.setattr(memory_module, "ask_to_collect", asked.append)
    monkeypatch.setattr(memory_module.watch, "_baseline", memory_module._resident_bytes())
    for number in range(300):
        shop.apply(Job(1), number)
    assert not asked


def test_at_the_limit_cycles_are_collected_and_the_rest_is_named(monkeypatch: pytest.MonkeyPatch) -> None:
    class Maker:
        def make(self) -> Job:
            return Job(1)

    monkeypatch.setattr(exports, "_MAX_EXPORTS", 4)
    monkeypatch.setattr(memory_module, "_PAUSE_FACTOR", 0)
    with yonder.serve("tcp://127.0.0.1:0", Maker()) as server, yonder.connect(server.address) as connection:
        for _ in range(5):
            cycle = [connection.root.make()]
            cycle.append(cycle)
        del cycle
        kept = [connection.root.make() for _ in range(3)]
        with pytest.raises(yonder.RefusedError, match=r"Job \(3\).*refer to each other"):
            connection.root.make()
        assert kept[0](7) == 7


def test_a_silent_holder_is_not_waited_for_at_length_by_exports_to_another(monkeypatch: pytest.MonkeyPatch) -> None:
    waits: list[float] = []
    silent = memory_module.Holder(lambda: None, ["root", "other"])
    healthy: memory_module.Holder = memory_module.Holder(lambda: healthy.answered(), ["root", "other"])
    monkeypatch.setattr(silent._answer, "wait", waits.append)
    monkeypatch.setattr(memory_module, "_MEASURING_INTERVAL", 0)
    watch = memory_module.MemoryWatch()
    watch.holders |= {silent, healthy}
    for size in (0, 1 << 30):
        monkeypatch.setattr(memory_module, "_resident_bytes", lambda size=size: size)
        watch.make_room(healthy)
    assert len(waits) == 1
    assert waits[0] < 1
