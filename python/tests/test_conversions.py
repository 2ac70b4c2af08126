"""Python's everyday values where Java declares a type that is near to them, but not the same."""

import array
import ctypes
import datetime as dt
import mmap
import pickle
from collections import Counter, OrderedDict, deque
from collections.abc import Iterator
from dataclasses import dataclass, field
from decimal import Decimal
from pathlib import Path
from types import MappingProxyType
from typing import Any
from zoneinfo import ZoneInfo

import numpy as np
import pandas as pd
import pytest
from conftest import CLASSES, QUICK_START

import yonder

UTC = dt.timezone.utc
PARIS = ZoneInfo("Europe/Paris")
NOON = dt.datetime(2020, 2, 29, 12, 0, 0, 5000)


@dataclass
class Point:
    y: float
    x: float


@dataclass
class Route:
    name: str
    points: list[Point]
    weights: Any


@dataclass
class Listener:
    heard: list[Any] = field(default_factory=list)

    def accept(self, text: str) -> None:
        self.heard.append(text)


@pytest.fixture(scope="module")
def everyday(jvm: Any) -> Any:
    return jvm.lab.Everyday()


@pytest.fixture(scope="module")
def declared(lab: Any) -> Any:
    return lab.declared()


@pytest.fixture(scope="module")
def in_new_york() -> Iterator[Any]:
    flags = [*QUICK_START, "-Duser.timezone=America/New_York"]
    with yonder.spawn("lab.Lab", classpath=CLASSES, jvm_flags=flags) as worker:
        yield worker.root.declared()


def test_a_fraction_is_rounded_as_javas_literal_is(everyday: Any) -> None:
    assert [everyday.literal(x) for x in (0.1, 3.4028235e38, 1.4e-45)] == ["0.1", "3.4028235E38", "1.4E-45"]
    assert everyday.literal(7.038531e-26) == "7.038531E-26"  # A cast rounds it twice, and so to the other side.
    assert everyday.fetch(lambda: 0.3) == "0.3"
    for unfit in (1e39, 1e-50, 2**24 + 1):
        with pytest.raises(yonder.RefusedError, match="does not fit in a Float"):
            everyday.literal(unfit)


def test_only_what_java_writes_is_rounded_in_an_array(everyday: Any) -> None:
    rows = np.full((2, 2), 0.1)
    everyday.twice(rows)

    assert rows.tolist() == [[float(np.float32(0.2)), 0.1], [0.1, 0.1]]


def test_rounding_never_wins_over_an_exact_overload(everyday: Any) -> None:
    tenths = np.array([0.1])

    assert [everyday.precision(x) for x in (0.1, tenths, [0.1], [0.5])] == ["Number", *["double[]"] * 3]
    assert everyday.precision(0.1, 0.1) == "float, double"
    assert [everyday.nested(x) for x in ([0.1], (0.1,), tenths, [0.5])] == [*["double[]"] * 3, "List<Float>"]
    assert [everyday.place(x) for x in ((0.1, 0.5), {"x": 0.5, "y": 0.1}, Point(0.1, 0.5))] == ["Exact"] * 3


def test_the_nearest_of_several_conversions_wins(everyday: Any, jvm: Any) -> None:
    assert everyday.when(dt.datetime(1970, 1, 2, tzinfo=UTC)) == "Date 86400000"
    assert (everyday.where("a"), everyday.where(Path("a")), everyday.collect([1])) == ("Path", "Path", "Set")
    texts = [jvm.java.util.Arrays.toString(items) for items in ([1, 2], [2**40], [1, 0.5], ["a", None], [True])]
    assert texts == ["[1, 2]", f"[{2**40}]", "[1.0, 0.5]", "[a, null]", "[true]"]


def test_a_dataclass_fills_a_record_by_name(everyday: Any) -> None:
    route = Route("r", [Point(y=2, x=0.1)], np.zeros(1))

    assert everyday.route(route) == "r[Point[x=0.1, y=2.0]]"
    assert route.weights.tolist() == [1]
    with pytest.raises(yonder.RefusedError, match=r"has the components \[name, points, weights\], but \[y, x\]"):
        everyday.route(Point(1, 2))


def test_a_dataclass_is_a_reference_where_no_record_is_declared(everyday: Any, shop: Any, jvm: Any) -> None:
    listener, zeros = Listener(), np.zeros(1)
    everyday.tell(listener)
    listener.heard += [b"bytes", lambda: 0, listener]

    assert listener.heard[0] == "told"
    assert shop.echo(listener) is listener
    assert jvm.java.util.HashMap({"it": listener})["it"] is listener
    assert len(jvm.java.util.HashMap({"it": Route("r", [], zeros), "again": zeros})) == 2


def test_concrete_collections_are_filled(declared: Any, everyday: Any) -> None:
    assert declared.asProperties({"a": "b"}).getProperty("a") == "b"
    assert list(declared.asHashMap({"b": 1, "a": 2})) == ["b", "a"]
    assert declared.asDeque((1, 2)).peekLast() == 2
    assert everyday.first({"b": 1, "a": 2}) == "a"
    for unfit, why in (({"a": None}, "cannot hold null"), ([], "arrived where")):
        with pytest.raises(yonder.RefusedError, match=why):
            declared.asProperties(unfit)
    with pytest.raises(yonder.RefusedError, match="cannot put its keys in order"):
        declared.asTreeMap({"a": 1, 2: 1})


@pytest.mark.parametrize(
    ("method", "value", "seen"),
    [
        ("asListOfDouble", np.arange(2), "[0.0, 1.0]"),
        ("asList", np.eye(2, dtype=int), "[[1, 0], [0, 1]]"),
        ("asBoxedDoubleArray", np.ones(1, "f4"), "[1.0]"),
        ("asStringMatrix", np.array([["a", "bb"]]), "[[a, bb]]"),
        ("asStringArray", np.array(["a"], np.dtypes.StringDType()), "[a]"),
        ("asListOfString", pd.Series(["a", None]), "[a, null]"),
        ("asDoubleArray", np.array([1, 0.5], object), "[1.0, 0.5]"),
        ("asList", np.array(["2020-02-29", "NaT"], "M8[D]"), "[2020-02-29, null]"),
        ("asInstant", np.datetime64(1, "ns"), "1970-01-01T00:00:00.000000001Z"),
        ("asInstant", pd.Timestamp(1), "1970-01-01T00:00:00.000000001Z"),
        ("asByteArray", memoryview(b"ab").cast("c"), "[97, 98]"),
        ("asByteArray", (ctypes.c_char * 2)(*b"ab"), "[97, 98]"),
        ("asByteArray", pickle.PickleBuffer(b"ab"), "[97, 98]"),
        ("asFloat", Decimal("0.1"), "0.1"),
    ],
    ids=lambda value: type(value).__name__,
)
def test_arrays_and_buffers_of_other_kinds_fit(declared: Any, method: str, value: Any, seen: str) -> None:
    yonder.call(declared, method, value)
    assert declared.seen() == seen


def test_java_writes_into_a_mapped_file(numbers: Any) -> None:
    with mmap.mmap(-1, 2) as memory:
        numbers.invert(memory)
        assert memory[:] == b"\xff\xff"


def test_the_old_classes_take_a_local_time_in_the_jvms_zone(in_new_york: Any) -> None:
    java = in_new_york

    assert (java.asTimestamp(NOON), java.seen()) == (NOON, "2020-02-29 12:00:00.005")
    assert java.asTimestamp(NOON.replace(tzinfo=UTC)) == NOON.replace(hour=7)
    assert java.asDate(NOON) == NOON.replace(hour=17, tzinfo=UTC)
    assert (java.asSqlDate(dt.date(1500, 1, 2)), java.seen()) == (dt.date(1500, 1, 2), "1500-01-02")
    assert (java.asTime(NOON.time()), java.seen()) == (NOON.time(), "12:00:00")
    assert java.asLocalDateTime(java.asTimestamp(NOON)) == NOON
    assert java.asInstant(java.asTimestamp(NOON)) == java.asInstant(java.asDate(NOON))


@pytest.mark.parametrize(
    ("method", "value", "why"),
    [
        ("asDate", NOON.replace(microsecond=1), "finer than the milliseconds"),
        ("asTime", dt.time(microsecond=1), "finer than the milliseconds"),
        ("asSqlDate", NOON, "has a time of day"),
        ("asZonedDateTime", NOON, "has no time zone"),
        ("asTimestamp", dt.datetime(2020, 3, 8, 2, 30), "does not exist in this JVM's zone"),
        ("asDate", dt.datetime(2020, 3, 8, 2, 30), "does not exist in this JVM's zone"),
        ("asZonedDateTime", dt.datetime(2020, 3, 29, 2, 30, tzinfo=PARIS), "no time in Europe/Paris"),
    ],
)
def test_a_time_that_would_change_is_refused(in_new_york: Any, method: str, value: Any, why: str) -> None:
    with pytest.raises(yonder.RefusedError, match=why):
        yonder.call(in_new_york, method, value)


def test_a_series_of_integers_keeps_its_missing_values(declared: Any) -> None:
    for series in (pd.Series([1, None], dtype="Int64"), pd.Series([1, None])):
        assert list(declared.asListOfInteger(series)) == [1, None]
    with pytest.raises(yonder.RefusedError, match="where Integer is declared"):
        declared.asListOfInteger(pd.Series([1.5, None]))


def test_a_time_keeps_its_zone(everyday: Any, declared: Any) -> None:
    repeated = dt.datetime(2020, 10, 25, 2, 30, tzinfo=PARIS, fold=1)
    back = declared.asZonedDateTime(repeated)

    assert everyday.zoned(repeated) == "2020-10-25T02:30+01:00[Europe/Paris]"
    assert (back.tzinfo, back.fold, back.timestamp()) == (PARIS, 1, repeated.timestamp())
    assert everyday.zoned(back + dt.timedelta(days=1)) == "2020-10-26T02:30+01:00[Europe/Paris]"
    assert everyday.calendar(repeated) == "Europe/Paris 2"
    assert everyday.instants(np.array([0], "M8[s]")) == "[1970-01-01T00:00:00Z]"
    with pytest.raises(yonder.RefusedError, match="changed an argument that is a copy"):
        everyday.postpone(repeated)


def test_pandas_reads_javas_nanoseconds(declared: Any) -> None:
    moment, span = declared.asInstant(pd.Timestamp(1001, tz="UTC")), declared.asDuration(pd.Timedelta(1001))

    for time in (moment, pickle.loads(pickle.dumps(moment)), declared.asInstant(pd.Timestamp(0)) + span):
        assert pd.Timestamp(time).value == pd.to_datetime(time).value == pd.Series([time])[0].value == 1001
    assert pd.Timedelta(span).value == pd.Series([span])[0].value == 1001
    assert pd.Timestamp(1000, tz="UTC") < moment
    assert (pd.Timestamp(moment).floor("us").value, (moment + pd.offsets.Nano()).value) == (1000, 1002)


def test_a_list_that_java_sorts_keeps_its_own_objects(everyday: Any) -> None:
    last, first, middle = points = [Point(0, 3), {"x": 1, "y": 0}, (2, 0)]
    everyday.sortPoints(points)

    assert list(map(id, points)) == [id(first), id(middle), id(last)]


@pytest.mark.parametrize(
    "kind", [list, deque, np.array, lambda items: array.array("d", items), lambda items: np.array(items, object)]
)
def test_any_sequence_that_can_change_is_sorted(everyday: Any, kind: Any) -> None:
    numbers = kind([3, 1, 2])
    everyday.sortNumbers(numbers)

    assert list(numbers) == [1, 2, 3]


def test_a_list_a_set_and_a_dict_are_filled(everyday: Any) -> None:
    numbers, members, days, counts = [1], {1}, ["MONDAY", "MONDAY"], Counter("aab")
    kept = [1]
    groups = OrderedDict(old=[], kept=kept)
    everyday.grow(numbers)
    everyday.grow(members)
    everyday.days(days)
    everyday.count(counts)
    everyday.group(groups)

    assert (numbers, members, days, counts) == ([1, 1.5], {1, 1.5}, ["MONDAY", "SUNDAY"], {"a": 3, "b": 2})
    assert list(groups.items()) == [("kept", [1, 2]), ("new", [3])]
    assert groups["kept"] is kept


def test_a_dict_takes_the_order_that_java_has_left(everyday: Any) -> None:
    groups = {"a": [1], "b": [2]}
    everyday.visit(groups, lambda lent: lent.put("a", lent.remove("a")))

    assert list(groups.items()) == [("b", [2]), ("a", [1])]


def test_a_change_comes_back_with_an_exception(everyday: Any) -> None:
    words: list[str] = []
    with pytest.raises(yonder.JavaError, match="grown"):
        everyday.growAndThrow(words, lambda: None)

    assert words == ["new"]


def test_arrays_of_text_and_rows_in_a_list_take_their_changes(everyday: Any) -> None:
    words, rows = np.array(["c", "bb", "a"]), np.zeros((2, 2))
    everyday.sortWords(words, "aa")
    everyday.firstOfEach(rows)

    assert (words.tolist(), rows.tolist()) == (["aa", "bb", "c"], [[9, 0], [9, 0]])
    with pytest.raises(yonder.RefusedError, match="wrote 'long' into an array of <U2"):
        everyday.sortWords(words, "long")


def test_a_change_that_cannot_come_back_is_loud(everyday: Any) -> None:
    words, numbers = ["a"], [0]
    for change, why in (
        (lambda: everyday.growAndThrow((), lambda: None), "tuple object, which cannot change; pass a list"),
        (lambda: everyday.grow(frozenset()), "pass a set"),
        (lambda: everyday.count(MappingProxyType({"a": 1})), "pass a dict"),
        (lambda: everyday.grow(deque([1.0], 1)), "2 items in a deque whose maxlen is 1"),
        (lambda: everyday.grow(np.zeros(1)), "changed the length of an array"),
        (lambda: everyday.growAndThrow(words, lambda: words.append("b")), "both it and Python changed"),
        (lambda: everyday.addToBoth(numbers, numbers), "under two types"),
    ):
        with pytest.raises(yonder.RefusedError, match=why):
            change()
    with pytest.raises(NotImplementedError):
        everyday.grow((1,))


def test_a_list_that_java_keeps_can_no_longer_change(everyday: Any) -> None:
    everyday.keep(["a"])

    assert everyday.kept() == ["a"]
    with pytest.raises(NotImplementedError, match="only during the call"):
        everyday.addToKept()


def test_an_integer_is_found_in_the_class_that_it_was_stored_as(everyday: Any) -> None:
    pairs, index = everyday.pairs(), everyday.index()

    assert (pairs.containsKey(7), pairs.get(7), pairs.containsValue(8), pairs.links(7, 8)) == (True, 8, True, True)
    assert (pairs.containsKey(9), pairs.containsValue(9), pairs.containsKey(8)) == (True, True, False)
    assert (index.hasKey(7), index.hasValue(8), index.hasKey(8)) == (True, True, False)
    pairs.put(7, "again")
    assert len(pairs.keySet()) == 2
    with pytest.raises(yonder.RefusedError, match="9 is held as Long and as Integer"):
        pairs.links(9, 9)
