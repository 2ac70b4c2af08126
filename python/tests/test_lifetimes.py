"""How long each end keeps its objects for the other."""

from typing import Any

from conftest import eventually, find_leak

import yonder


def test_the_fixture_finds_a_wrong_count(connection: yonder.Connection, site: Any, shop: Any) -> None:
    eventually(lambda: find_leak(connection, site) is None)
    shop._yonder.count += 1
    assert "Python has received {1: 2}" in str(find_leak(connection, site))
    shop._yonder.count -= 1
