import datetime as dt
import inspect
import json
import math
import pickle
import pydoc
import traceback
import uuid
from dataclasses import dataclass
from decimal import Decimal
from pathlib import Path
from typing import Any

import pytest
from conftest import eventually

import yonder

BOLT = {"name": "bolt", "price": 2.0, "size": "SMALL"}


def test_arguments_go_by_position_or_name(shop: Any) -> None:
    assert shop.add(1, 2) == shop.add(1, b=2) == shop.add(b=2, a=1) == 3
    assert shop.join("a", 1, "b") == "a[1, b]"
    assert shop.join(from_="a") == "a[]"
    with pytest.raises(yonder.RefusedError, match=r"Shop.add: .*int add\(int a, int b\)"):
        shop.add(1)
    with pytest.raises(yonder.RefusedError, match="does not fit"):
        shop.add(2**31, 1)


def test_fields_are_attributes(shop: Any) -> None:
    shop.owner = "me"
    assert (shop.owner, shop.floors) == ("me", 2)
    with pytest.raises(yonder.RefusedError, match="final"):
        shop.floors = 3
    with pytest.raises(AttributeError, match="no public field 'onwer'"):
        shop.onwer = "me"
    assert not hasattr(shop, "getClass")


def test_dir_and_help_need_no_connection(connection: yonder.Connection, shop: Any) -> None:
    connection.close()

    assert {"add", "owner"} <= set(dir(shop))
    assert str(inspect.signature(shop.join)) == "(from_, *parts)"
    assert "Item discount(Item item, double rate)" in pydoc.render_doc(shop, renderer=pydoc.plaintext)


@pytest.mark.parametrize(
    "value",
    [
        *(None, True, -(2**63), 2**63, -(7**999), 0.1, math.inf, 1 + 2j, "é\ud800😀", b"\0\xff"),
        *([1, [2.5, None]], (1, "a"), {"a": {1: 2}}, {"__t": "ref"}, {(1, 2): [3]}, {1, 2}),
        *(dt.date(2020, 2, 29), dt.time(1, 2, 3, 4000), dt.datetime(2020, 1, 2, 3, 4), dt.timedelta(-1, 5, 6)),
        dt.datetime(1960, 1, 2, 3, 4, 5, 6, dt.timezone.utc),
        dt.datetime(2020, 1, 2, 3, 4, tzinfo=dt.timezone(dt.timedelta(hours=2))),
        *(Decimal("1.50"), Decimal("7" * 1200 + ".5"), uuid.UUID(int=5), Path("/a/b")),
    ],
    ids=lambda value: ascii(value)[:30],
)
def test_a_value_comes_back_equal(shop: Any, value: object) -> None:
    assert shop.echo(value) == value


def test_records_are_named_tuples_and_go_as_dicts(shop: Any) -> None:
    @dataclass(frozen=True)
    class Item:
        name: str
        price: float
        size: str

    item = shop.discount(BOLT, 0.5)

    assert item._asdict() == {**BOLT, "price": 1.0}
    assert repr(item) == "Item(name='bolt', price=1.0, size=Size.SMALL)"
    assert shop.discount(item, 0) == shop.discount(Item(*item), 0) == pickle.loads(pickle.dumps(item)) == item
    assert (shop.classOf(item), shop.classOf(item.size)) == ("Item", "Size")
    assert shop.catalogue(100)[99] == ("item99", 99.0, "SMALL")
    with pytest.raises(yonder.RefusedError, match="components"):
        shop.discount({"name": "bolt"}, 0.5)


def test_nanoseconds_and_foreign_values_go_home_whole(shop: Any) -> None:
    delivery = shop.deliveries()["monday"][0]

    assert delivery.at == dt.datetime(1970, 1, 2, 0, 0, 0, 123456, dt.timezone.utc)
    assert shop.join("", delivery.at, delivery.origin) == "[1970-01-02T00:00:00.123456789Z, urn:depot]"


def test_an_aware_datetime_is_an_instant_or_an_offset_date_time(numbers: Any) -> None:
    utc = dt.datetime(2020, 1, 1, tzinfo=dt.timezone.utc)
    east = utc.replace(tzinfo=dt.timezone(dt.timedelta(hours=2)))

    assert numbers.between(east, utc) == -numbers.between(utc, east) == dt.timedelta(hours=2)


def test_an_optional_is_its_value_or_none(shop: Any) -> None:
    assert (shop.shout("hi"), shop.shout(None)) == ("hi!", None)


def test_a_snapshot_is_plain_and_takes_one_request(connection: yonder.Connection, shop: Any) -> None:
    deliveries, link = shop.deliveries(), connection._session.link
    before = link.pending.last_id

    copy = yonder.snapshot(deliveries)

    assert link.pending.last_id == before + 1
    assert json.loads(json.dumps(copy)) == copy
    assert copy["monday"] == [
        {
            "item": {"name": "bolt", "price": 0.5, "size": "LARGE"},
            "at": "1970-01-02T00:00:00.123456789+00:00",
            "cost": "1.50",
            "origin": "urn:depot",
            "counts": [1, 2],
            "notes": ["fragile"],
        }
    ]


def test_with_closes_an_autocloseable(shop: Any) -> None:
    with shop.till() as till:
        assert till.open
    assert not till.open


def test_one_object_has_one_proxy(shop: Any) -> None:
    till = shop.till()

    assert shop.tags() is shop.tags()
    assert shop.echo(till) == till != shop.till()
    assert len({till, shop.echo(till)}) == 1
    assert str(shop.numbers(2)) == "[0, 1]"
    with pytest.raises(TypeError, match="snapshot"):
        pickle.dumps(till)


def test_an_exception_is_caught_by_any_of_its_java_classes(shop: Any) -> None:
    with pytest.raises(yonder.exception("java.lang.IllegalStateException")) as caught:
        shop.sell("bolt\x1b")

    error: Any = caught.value
    assert isinstance(error, yonder.exception("lab.Shop$SoldOut"))
    assert not isinstance(error, yonder.exception("java.io.IOException"))
    assert (error.item, error.message, str(error)) == ("bolt\x1b", "no bolt\x1b left", "no bolt\\x1b left")
    assert "at lab.Shop.sell(Shop.java" in error.java_trace
    assert isinstance(error.__cause__, ArithmeticError)
    assert "lab.SoldOut: no bolt" in "".join(traceback.format_exception(error))
    assert pickle.loads(pickle.dumps(error)).item == error.item
    with pytest.raises(OSError, match=r"a.txt"):
        shop.read("a.txt")


def test_proxies_are_released_when_collected(site: Any, shop: Any) -> None:
    tills = [shop.till() for _ in range(1000)]
    kept = tills[0]
    assert site.exports() == 1001

    del tills
    eventually(lambda: site.exports() == 2)
    yonder.release(kept)
    eventually(lambda: site.exports() == 1)
    with pytest.raises(yonder.RefusedError, match="released"):
        kept.close()


def test_what_cannot_be_sent_fails_that_call_alone(connection: yonder.Connection, shop: Any) -> None:
    cycle: list[object] = []
    cycle.append(cycle)

    with pytest.raises(yonder.RefusedError, match=r"Shop.join: argument 3: .*contains itself"):
        shop.join("", print, cycle)
    assert not connection._session.exports.by_id
    assert shop.add(1, 1) == 2


def test_the_deepest_value_that_is_sent_is_read(shop: Any) -> None:
    value: Any = 0
    with pytest.raises(yonder.RefusedError, match="argument 1: it is nested deeper"):
        while True:
            value = [{1: value}]
            shop.classOf(value)
