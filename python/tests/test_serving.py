import asyncio
import math
import os
import socket
import stat
import sys
import tempfile
import threading
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace
from typing import Any

import numpy as np
import pytest

import yonder
from yonder._wire import codec

LOOPBACK = "tcp://127.0.0.1:0"


class Model:
    def __init__(self) -> None:
        self.scale = 2
        self._weights = "private"
        self._meeting = threading.Barrier(2)

    def predict(self, batch: Any) -> Any:
        return batch.T * self.scale

    def normalize(self, rows: Any) -> None:
        rows /= rows.sum(axis=1, keepdims=True)

    def count_words(self, text: str) -> int:
        return len(text.split())

    def cheapest(self) -> dict[str, object]:
        return {"name": "nut", "price": 1, "size": "SMALL"}

    async def later(self, text: str) -> str:
        await asyncio.sleep(0)
        return text

    def meet(self, seconds: float) -> None:
        self._meeting.wait(seconds)

    def apply(self, function: Any) -> Any:
        return function()

    def frame(self) -> object:
        return sys._getframe()

    def _secret(self) -> str:
        return self._weights


@pytest.fixture
def server() -> Iterator[yonder.Server]:
    with yonder.serve(LOOPBACK, Model()) as serving:
        yield serving


def test_java_uses_a_python_object_through_its_own_interface(lab: Any, server: yonder.Server) -> None:
    assert lab.drive(server.address) == (
        "[[[2.0, 6.0], [4.0, 8.0]], [[0.25, 0.75], [0.5, 0.5]], 3, Item[name=nut, price=1.0, size=SMALL], soon]"
    )


def test_a_python_exception_reaches_java_with_its_trace(lab: Any, server: yonder.Server) -> None:
    with pytest.raises(yonder.exception("java.lang.RuntimeException"), match="AttributeError") as caught:
        lab.model(server.address).countWords(None)

    assert "text.split()" in "".join(caught.value.__notes__)


def test_python_uses_a_python_object(server: yonder.Server) -> None:
    with yonder.connect(server.address) as connection:
        model, rows = connection.root, np.ones((1, 2))
        model.scale = 3
        model.normalize(rows=rows)

        assert model.predict(rows).tolist() == [[1.5], [1.5]]
        assert model.later("soon").result() == "soon"
        with pytest.raises(AttributeError, match="split"):
            model.count_words(1)


class Settings:
    def size(self, options: dict[Any, Any]) -> int:
        return len(options)

    def rename(self, options: dict[Any, Any], key: object) -> None:
        options[key] = "other"


@pytest.mark.parametrize("options", [{"name": "one"}, {1: "one"}, {}])
def test_a_change_to_a_dict_is_not_lost_in_silence(options: dict[Any, Any]) -> None:
    with yonder.serve(LOOPBACK, Settings()) as server, yonder.connect(server.address) as connection:
        assert connection.root.size(options=options) == len(options)
        with pytest.raises(yonder.RefusedError, match="changed a dict") as refused:
            connection.root.rename(options, next(iter(options), "new"))
        assert refused.value.may_have_run


def test_private_names_and_code_are_out_of_reach(lab: Any, server: yonder.Server) -> None:
    with pytest.raises(yonder.RefusedError, match="no method"):
        lab.model(server.address)._secret()
    with yonder.connect(server.address) as connection:
        for request in (["_secret"], ["__init__"], ["@get", "_weights"], ["@get", "predict"], ["@set", "_weights", 1]):
            with pytest.raises(yonder.RefusedError, match="has no"):
                yonder.call(connection.root, *request)
        with pytest.raises(yonder.RefusedError, match="frame never crosses"):
            connection.root.frame()


@pytest.mark.parametrize("threaded", [False, True])
def test_calls_overlap_only_if_threaded(threaded: bool) -> None:
    with yonder.serve(LOOPBACK, Model(), threaded=threaded) as server, yonder.connect(server.address) as connection:
        with ThreadPoolExecutor(2) as pool:
            meetings = [pool.submit(connection.root.meet, 30 if threaded else 0.05) for _ in range(2)]
        assert [meeting.exception() is None for meeting in meetings] == [threaded, threaded]


def test_a_ring_of_calls_comes_back_to_the_waiting_thread(shop: Any, server: yonder.Server) -> None:
    with yonder.connect(server.address) as one, yonder.connect(server.address) as other:
        assert one.root.apply(lambda: shop.apply(lambda _: other.root.count_words("a b"), 0)) == 2


@pytest.mark.parametrize("message", [[1, 0, None], ["release", 3, [1, 1]], [2, 1, "x", None, {}], ["type", 3, 1], 7])
def test_a_malformed_message_closes_that_connection_alone(server: yonder.Server, message: object) -> None:
    hello = [1, "", "hello", [], {"version": 2, "yonder": {"version": 2}}]
    port = int(server.address.rpartition(":")[2])
    with yonder.connect(server.address) as healthy, socket.create_connection(("127.0.0.1", port), 30) as raw:
        raw.sendall(codec.dumps(hello) + codec.dumps(message))

        assert b"broke the protocol" in b"".join(iter(lambda: raw.recv(4096), b""))
        assert healthy.root.count_words("a") == 1


def test_a_socket_file_is_private_and_only_a_stale_one_is_replaced(lab: Any) -> None:
    with tempfile.TemporaryDirectory() as directory:
        path = f"{directory}/model"
        with socket.socket(socket.AF_UNIX) as stale:
            stale.bind(path)
        with yonder.serve(f"unix://{path}", Model()) as server:
            with pytest.raises(OSError, match="in use"):
                yonder.serve(server.address, Model())
            assert stat.S_IMODE(os.stat(path).st_mode) == 0o600
            assert lab.model(server.address).countWords("a b") == 2
        assert not os.path.exists(path)


def test_python_does_not_serve_on_shared_memory() -> None:
    with pytest.raises(ValueError, match="use unix://"):
        yonder.serve("shm:///nowhere", object())


def test_listening_beyond_loopback_takes_a_guard() -> None:
    with pytest.raises(ValueError, match="allow_anyone=True"):
        yonder.serve("tcp://0.0.0.0:0", Model())


def test_every_call_of_a_batch_runs_and_the_first_failure_is_the_answer() -> None:
    notes: list[object] = []
    service = SimpleNamespace(note=lambda *arguments: notes.append(arguments), fail=int)
    with yonder.serve(LOOPBACK, service) as server, yonder.connect(server.address) as connection:
        link, root = connection._session.link, connection.root._yonder.id

        def failure_of(*calls: object) -> str:
            return str(link.outgoing.call([0, root, "@batch", calls, {}], (), math.inf, [])[2][1])

        assert "first" in failure_of(0, [], 1, ["first"], 9, [], 1, ["second"], 0, ["ab", 0, "x"])
        assert "not followed by a list" in failure_of(0, [], 0, "ab")
    assert notes == [(), ("ab", 0, "x")]
