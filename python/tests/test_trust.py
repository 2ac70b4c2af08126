"""A worker trusts its Python parent, and a server that was not asked to trusts nobody."""

from typing import Any

import pytest
from conftest import QUICK_START

import yonder


def java_class(connection: Any, name: str) -> Any:
    return connection._session.pipeline.call(None, "type", (name,), {})


def test_a_worker_offers_constructors_static_members_and_real_classes() -> None:
    with yonder.spawn("java.util.ArrayList", 4, jvm_flags=QUICK_START) as worker:
        worker.root.add(java_class(worker, "java.util.ArrayDeque").new([1, 2]))

        assert worker.root.get(0).peekLast() == 2
        assert java_class(worker, "java.lang.Math").max(1, 2.5) == 2.5
        assert java_class(worker, "java.lang.Byte").MAX_VALUE == 127
        months = java_class(worker, "java.util.EnumSet").allOf(java_class(worker, "java.time.Month"))
        assert len(months) == 12


def test_another_server_refuses_them(site: Any) -> None:
    with yonder.connect(site.address()) as connection, pytest.raises(yonder.RefusedError, match="trustPeers"):
        java_class(connection, "java.lang.Math")
