"""A call that is queued behind one which may be waiting for it fails, and says why."""

import queue
import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import pytest
from conftest import eventually

import yonder

LOOPBACK = "tcp://127.0.0.1:0"


class Desk:
    def __init__(self) -> None:
        self._entered = threading.Event()
        self._lock = threading.Lock()
        self._lock.acquire()
        self._event = threading.Event()
        self._permits = threading.Semaphore(0)
        self._mail: queue.Queue[None] = queue.Queue()
        self._notes: list[str] = []

    def wait(self, how: str) -> None:
        self._entered.set()
        if how == "acquire":
            self._lock.acquire()
        elif how == "with":
            with self._lock:
                pass
        elif how == "sleep":
            while not self._event.is_set():
                time.sleep(0.3)
        else:
            {"event": self._event.wait, "semaphore": self._permits.acquire, "queue": self._mail.get}[how]()

    def apply(self, callback: Callable[[], Any]) -> Any:
        return callback()

    def note(self, text: str) -> None:
        self._notes.append(text)

    def _signal(self) -> None:
        self._lock.release()
        self._event.set()
        self._permits.release()
        self._mail.put(None)


@pytest.mark.parametrize("pooled", [False, True])
@pytest.mark.parametrize("how", ["acquire", "with", "event", "semaphore", "queue"])
def test_behind_a_holder_that_waits_for_a_signal(how: str, pooled: bool) -> None:
    desk = Desk()
    with (
        yonder.serve(LOOPBACK, desk, max_stuck=0.02, pooled=pooled) as server,
        yonder.connect(server.address, timeout=10) as client,
        ThreadPoolExecutor(1) as other,
    ):
        holder = other.submit(client.root.wait, how)
        assert desk._entered.wait(30)
        try:
            with pytest.raises(yonder.RefusedError, match=r"a lock or a signal \(wait, line .*threaded=True") as caught:
                client.root.note("stuck")
        finally:
            desk._signal()
        holder.result()
        client.root.note("next")

    assert not caught.value.may_have_run
    assert desk._notes == ["next"]


def test_behind_a_holder_that_waits_for_a_callback() -> None:
    with (
        yonder.serve(LOOPBACK, Desk(), max_stuck=0.02) as server,
        yonder.connect(server.address, timeout=10) as client,
        ThreadPoolExecutor(1) as other,
    ):
        problem = client.root.apply(lambda: str(other.submit(client.root.note, "stuck").exception()))

    assert "which waits for this very peer" in problem


def test_any_other_long_wait_is_only_logged(caplog: pytest.LogCaptureFixture) -> None:
    desk = Desk()
    with (
        yonder.serve(LOOPBACK, desk, max_stuck=0.02) as server,
        yonder.connect(server.address, timeout=30) as client,
        ThreadPoolExecutor(2) as others,
    ):
        others.submit(client.root.wait, "sleep")
        assert desk._entered.wait(30)
        patient = others.submit(client.root.note, "patient")
        try:
            eventually(lambda: "has waited 0.02 s behind another call" in caplog.text)
        finally:
            desk._signal()
        patient.result()

    assert desk._notes == ["patient"]
