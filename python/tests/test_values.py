"""Values that have no exact twin in the other language."""

import copy
import datetime as dt
import enum
import json
import operator
import pickle
import sqlite3
from collections import OrderedDict, deque, namedtuple
from contextlib import closing
from pathlib import Path
from types import SimpleNamespace
from typing import Any

import numpy as np
import pandas as pd
import pytest
import yaml

import yonder
from yonder._values.times import total_nanos

Swapped = namedtuple("Swapped", "score user_id")
ROW = "Row[userId=7, score=90.0]"
ODD = 2**53 + 1
SEVENS = {"Integer": 7, "Long": 7, "Short": 7, "Byte": 7, "BigInteger": 7, "Float": 7.0, "Double": 7.0}
KEYS = {**SEVENS, "Character": "7", "Size": "SMALL"}


@pytest.fixture(scope="module")
def values(numbers: Any) -> Any:
    return numbers.values()


def test_a_named_tuple_fills_a_record_by_name(values: Any) -> None:
    frame = pd.DataFrame({"score": [90], "userId": [7]})

    assert values.row(Swapped(90, 7)) == values.fetch(lambda: Swapped(90, 7)) == values.row((7, 90)) == ROW
    assert values.rows(list(frame.itertuples(index=False))) == f"[{ROW}]"
    assert values.row(namedtuple("Unnamed", ["user id", "score"], rename=True)(7, 90)) == ROW
    assert values.either(Swapped(90, 7)) == "Row"
    with pytest.raises(yonder.RefusedError, match=r"\[userId, score\], but \[points, key\].*tuple\(value\)"):
        values.row(namedtuple("Other", "points key")(90, 7))


def test_a_database_row_fills_a_record_by_name(values: Any) -> None:
    with closing(sqlite3.connect(":memory:")) as database:
        database.row_factory = sqlite3.Row
        assert values.row(database.execute("select 90 as score, 7 as user_id").fetchone()) == ROW


def test_a_named_tuple_is_a_tuple_where_no_record_is_declared(values: Any, numbers: Any, shop: Any) -> None:
    assert shop.echo(Swapped(90, 7)) == (90, 7)
    assert values.longs(Swapped(90, 7)) == "[90, 7]"
    with pytest.raises(yonder.RefusedError, match="wrote into a Swapped"):
        numbers.dropSigns(Swapped(-1, 7))


def test_an_enum_that_is_a_string_or_a_number_is_its_name_only_for_an_enum(values: Any) -> None:
    word = enum.Enum("Word", {"SMALL": "s"}, type=str).SMALL
    number = enum.IntEnum("Number", {"LARGE": 3}).LARGE

    assert (values.text(word), values.show(word), values.size(word)) == ("s", "String s", "SMALL")
    assert (values.show(number), values.size(number)) == ("Integer 3", "LARGE")


@pytest.mark.parametrize("kind", KEYS)
def test_a_box_goes_back_as_itself(values: Any, kind: str) -> None:
    box = values.list(kind)[0]

    assert box == KEYS[kind]
    assert values.show(box) == values.show(copy.deepcopy(box)) == f"{kind} {KEYS[kind]}"
    assert json.dumps(box) == json.dumps(KEYS[kind])
    assert [type(item) for item in yonder.snapshot(values.list(kind))] == [type(KEYS[kind])]


def test_a_box_still_fits_what_its_value_fits(values: Any, shop: Any) -> None:
    assert shop.add(values.list("Long")[0], values.list("BigInteger")[0]) == 14
    assert values.text(values.list("Character")[0]) == "7"
    assert type(values.primitive()) is int


def test_a_declared_box_is_a_plain_value(values: Any) -> None:
    for record in (values.boxes(), values.manyBoxes()[0]):
        assert list(map(type, record)) == [int, int, float, str, int]
    for entries in (values.declared(True), values.declared(False)):
        assert [(type(key), type(value), type(entries[key])) for key, value in entries.items()] == [(int, float, float)]
        assert [type(key) for key in entries] == [int]
    assert type(values.later().result()) is int
    assert values.offer(lambda number: type(number).__name__) == "int"


@pytest.mark.parametrize("kind", ["Long", "Short", "Byte", "BigInteger", "Float", "Character"])
def test_an_undeclared_box_acts_as_its_plain_value(values: Any, kind: str) -> None:
    box, plain = values.list(kind)[0], KEYS[kind]

    assert values.pick(box) == values.pick(plain)
    assert yaml.dump([box, box]) == yaml.safe_dump([box, box]) == yaml.dump([plain, plain])
    assert type(pickle.loads(pickle.dumps(box))) is type(plain)


@pytest.mark.parametrize("dtype", [np.uint8, np.uint64, np.float32])
@pytest.mark.parametrize("kind", ["Long", "Float"])
def test_numpy_computes_with_an_undeclared_box_as_with_its_plain_value(values: Any, kind: str, dtype: Any) -> None:
    box, ones = values.list(kind)[0], np.ones(2, dtype)

    for compute in (
        lambda x: ones + x,
        lambda x: x * ones,
        lambda x: ones[0] * x,
        lambda x: pd.Series(ones) * x,
        lambda x: np.where([True, False], ones, x),
        lambda x: np.clip(ones, 0, a_max=x),
        lambda x: np.hstack([ones, x]),
    ):
        assert repr(compute(box)) == repr(compute(KEYS[kind]))


def test_a_numpy_scalar_chooses_its_own_overload_and_is_plain_in_python(values: Any) -> None:
    assert values.pick(np.int64(7)) == "long"
    with (
        yonder.serve("tcp://127.0.0.1:0", lambda value: type(value).__name__) as server,
        yonder.connect(server.address) as connection,
    ):
        assert [connection.root(value) for value in (np.int64(7), np.float32(7))] == ["int", "float"]


def test_an_object_parameter_of_a_generic_class_takes_its_type_argument(values: Any) -> None:
    names, counts, sizes = values.names(), values.counts(), values.sizes()
    names.put(7, "a")
    counts.put(7, 8)
    sizes.put([1, 2], "SMALL")

    assert (names.hasKey(7), names.mentions(7), names.mentions("a"), names.hasKey(8)) == (True, True, True, False)
    assert (counts.hasKey(7), counts.hasValue(8), counts.hasKey(8)) == (True, True, False)
    assert (sizes.hasKey((1, 2)), sizes.hasKey([1, 2]), sizes.hasValue("SMALL")) == (True, True, True)
    assert not sizes.hasKey((1, "b"))


def test_a_number_that_fits_two_type_arguments_must_say_its_class(values: Any) -> None:
    counts = values.counts()
    counts.put(7, 8)

    with pytest.raises(yonder.RefusedError, match=r"argument 1: 7 could be a Long or a.* Integer.*np\.int64"):
        counts.mentions(7)
    assert counts.mentions(np.int64(7)) and counts.mentions(np.array(8, np.int32))


@pytest.mark.parametrize("kind", KEYS)
def test_a_collections_own_lookup_finds_a_plain_value(values: Any, kind: str) -> None:
    assert values.bag(kind).frequency(KEYS[kind]) == 1


def test_a_tuple_finds_a_list_key_and_a_plain_value_matches_an_entry(values: Any) -> None:
    entries = values.byList()

    assert (entries.get((1, "a")), entries.get([1, "a"]), entries.get((2, "a"))) == (7, 7, None)
    assert not entries.remove((1, "a"), 8)
    assert entries.replace((1, "a"), 7, np.int64(8))
    assert (entries.remove((1, "a"), 8), len(entries)) == (True, 0)


def test_the_smallest_long_is_a_long(values: Any) -> None:
    assert values.showAll([-(2**63), {}]) == ["LentMap {}", f"Long {-(2**63)}"]


@pytest.mark.parametrize("is_sorted", [False, True])
@pytest.mark.parametrize("kind", KEYS)
def test_a_plain_key_finds_its_entry(values: Any, kind: str, is_sorted: bool) -> None:
    entries, key = values.map(kind, is_sorted), KEYS[kind]

    assert (key in entries, entries[key], dict(entries)) == (True, "old", {key: "old"})
    entries[key] = "new"
    assert list(entries.items()) == [(key, "new")]
    entries.update({key: "newer"})
    assert values.showAll(entries.keySet()) == [f"{kind} {key}"]
    assert (entries.pop(key), len(entries)) == ("newer", 0)


@pytest.mark.parametrize("kind", KEYS)
def test_a_plain_value_finds_its_element(values: Any, kind: str) -> None:
    items, members, key = values.list(kind), values.set(kind), KEYS[kind]

    members.add(key)
    assert (len(members), members.containsAll([key]), items.index(key)) == (1, True, 0)
    items.remove(key)
    members.remove(key)
    assert (len(items), len(members)) == (0, 0)


@pytest.mark.parametrize("kind", SEVENS)
def test_numbers_are_found_as_python_finds_them(values: Any, kind: str) -> None:
    members = values.set(kind)

    for probe in (7, 7.0, np.int64(7), np.uint8(7), np.float32(7), 7.5, 8, 263, 2**32 + 7, "7", None):
        assert (probe in members) == (probe in {7}), probe


def test_a_new_key_is_of_the_class_of_the_others(values: Any) -> None:
    entries = values.map("Long", True)
    entries[8] = "new"

    assert values.showAll(entries.keySet()) == ["Long 7", "Long 8"]


def test_two_java_collections_compare_as_in_java(values: Any) -> None:
    assert not values.set("Long").containsAll(values.set("Integer"))


@pytest.mark.parametrize(
    ("value", "shown"),
    [
        (pd.Timestamp("2020-01-02T03:04:05.123456789Z"), "Instant 2020-01-02T03:04:05.123456789Z"),
        (pd.Timestamp(-1, tz="UTC"), "Instant 1969-12-31T23:59:59.999999999Z"),
        (pd.Timestamp(1, tz="Asia/Tokyo"), "OffsetDateTime 1970-01-01T09:00:00.000000001+09:00"),
        (pd.Timestamp(1), "LocalDateTime 1970-01-01T00:00:00.000000001"),
        (pd.Timedelta(1), "Duration PT0.000000001S"),
        (pd.Timedelta(-1001), "Duration PT-0.000001001S"),
        (np.datetime64(-1, "ns"), "LocalDateTime 1969-12-31T23:59:59.999999999"),
        (np.datetime64("2020-02-29"), "LocalDate 2020-02-29"),
        (np.timedelta64(3, "5ns"), "Duration PT0.000000015S"),
        *((missing, "null") for missing in (pd.NaT, pd.NA, np.datetime64("NaT", "ns"))),
    ],
    ids=repr,
)
def test_a_value_of_pandas_or_numpy_arrives_whole(values: Any, value: object, shown: str) -> None:
    assert values.show(value) == shown


def test_a_time_that_java_cannot_hold_is_refused(values: Any) -> None:
    for unfit in (np.datetime64(1, "ps"), np.timedelta64(1, "M")):
        with pytest.raises(yonder.RefusedError, match="no whole number of nanoseconds"):
            values.show(unfit)
    with pytest.raises(yonder.RefusedError, match="year 12000"):
        values.show(pd.Timestamp(np.datetime64("12000-01-01", "s")))


def test_keys_that_would_become_one_are_refused(values: Any) -> None:
    with pytest.raises(yonder.RefusedError, match="2 keys, only 1 differ"):
        values.show({enum.Enum("Letter", "A").A: 1, "A": 2})


def test_python_gets_these_values_whole_from_python(values: Any) -> None:
    sent = [Swapped(90, 7), enum.Enum("Word", {"SMALL": "s"}, type=str).SMALL, pd.Timedelta(1), values.list("Long")[0]]

    with yonder.serve("tcp://127.0.0.1:0", lambda value: value) as server, yonder.connect(server.address) as connection:
        row, word, span, box = yonder.call(connection.root, "@call", sent)
    assert (values.row(row), word, span.nanoseconds, values.show(box)) == (ROW, "s", 1, "Long 7")


def test_javas_nanoseconds_count_in_python(values: Any) -> None:
    ticks = dict(values.ticks())
    (first, short), (second, long) = ticks.items()

    assert first < second == pd.Timestamp(2, tz="UTC") == pd.Timestamp(second, nanosecond=second.nanosecond)
    assert values.showAll([second - first, short + long, -short * 4, long / 3]) == [
        f"Duration PT0.{digits}S" for digits in ("000000001", "000000004", "0000005", "000001499")
    ]
    for moved in (first + dt.timedelta(days=1), first.replace(day=2), second.replace(day=2) + short):
        assert values.show(moved) == "Instant 1970-01-02T00:00:00.000000001Z"
    assert values.show(first.astimezone(dt.timezone(dt.timedelta(hours=1)))).endswith("01:00:00.000000001+01:00")
    assert values.show(first.replace(microsecond=0)) == "Instant 1970-01-01T00:00:00Z"
    assert values.show(pickle.loads(pickle.dumps(ticks))) == values.show(ticks)
    assert yonder.snapshot(values.ticks()) == {
        "1970-01-01T00:00:00.000000001+00:00": -1e-9,
        "1970-01-01T00:00:00.000000002+00:00": 1.5e-6,
    }


@pytest.mark.parametrize("compute", [operator.floordiv, operator.mod, operator.truediv, divmod])
def test_a_duration_divides_as_its_nanoseconds_do(values: Any, compute: Any) -> None:
    short, long = values.ticks().values()

    for left, right in [(long, pd.Timedelta(400)), (long, short), (dt.timedelta(microseconds=4), long)]:
        expected = compute(*(pd.Timedelta(total_nanos(span)) for span in (left, right)))
        assert compute(left, right) == expected


def test_a_time_that_is_derived_keeps_its_nanoseconds(values: Any) -> None:
    moment, span = list(values.ticks().items())[1]

    assert (values.show(span // 7), values.show(+span)) == ("Duration PT0.000000214S", "Duration PT0.0000015S")
    assert values.show(moment.time()) == "LocalTime 00:00:00.000000002"
    assert values.show(moment.timetz()) == "OffsetTime 00:00:00.000000002Z"
    assert values.show(moment.combine(moment.date(), moment.timetz())) == values.show(moment)


def test_a_path_goes_back_as_it_was_spelled(values: Any) -> None:
    path = values.path("./a")

    assert path == Path("a")
    assert (values.show(copy.deepcopy(path)), values.show(path / "b")) == ("UnixPath ./a", "UnixPath a/b")


@pytest.mark.parametrize(
    "table",
    [
        pd.DataFrame({"score": [0.5, 1e300], "id": [1, ODD]}),
        pd.DataFrame({"signed": [1, -ODD], "unsigned": np.ones(2, np.uint64)}),
        pd.Series([None, ODD], dtype="Int64"),
        pd.array([None, ODD], dtype="UInt64"),
        pd.Series(pd.Categorical.from_codes([-1, 0], [ODD])),
    ],
    ids=["mixed", "signs", "nullable", "array", "categorical"],
)
def test_an_integer_that_a_table_would_round_is_refused(numbers: Any, table: Any) -> None:
    with pytest.raises(yonder.RefusedError, match=f"{ODD} in row 1 .*would be rounded"):
        numbers.copy(table)


def test_a_table_that_loses_nothing_crosses(values: Any, numbers: Any) -> None:
    assert numbers.copy(pd.DataFrame({"score": [1e300], "id": [2**60]})).tolist() == [[1e300, 2**60]]
    assert values.longs(pd.Series([ODD], dtype="Int64")) == f"[{ODD}]"
    assert values.doubles(pd.Series([1, None], dtype="Int64")) == "[1.0, NaN]"
    assert values.showAll(list(pd.Series([ODD, None], dtype="Int64"))) == [f"Long {ODD}", "null"]


def test_pandas_reads_a_map_as_a_dict(values: Any) -> None:
    columns, local = values.columns(), {"a": [1, 2], "b": [3, 4]}

    pd.testing.assert_frame_equal(pd.DataFrame(columns), pd.DataFrame(local))
    assert pd.DataFrame({"x": values.map("Long", False)}).to_dict() == {"x": {7: "old"}}
    assert "containsKey" in dir(columns)
    with pytest.raises(TypeError, match=r"Java Map.*yonder\.snapshot"):
        json.dumps(columns)


CONTAINERS = [{"a": [1]}, {1: 2}, [1, {}], {1}, OrderedDict(a=1), deque([1]), bytearray(1), np.zeros(1)]


@pytest.mark.parametrize("container", CONTAINERS, ids=repr)
def test_a_container_that_is_passed_twice_is_one_object(values: Any, container: Any) -> None:
    service = SimpleNamespace(are_same=lambda one, other: one is other, holds=lambda box, item: box["it"][0] is item)

    with yonder.serve("tcp://127.0.0.1:0", service) as server, yonder.connect(server.address) as connection:
        for are_same in (connection.root.are_same, values.areSame):
            assert are_same(container, container)
            assert not are_same(container, copy.copy(container))
        assert connection.root.holds({"it": [container]}, item=container)


def test_a_container_that_java_passes_twice_is_one_object(values: Any) -> None:
    assert values.passTwice(lambda one, other: one is other) == [True] * 5


def test_each_mention_of_a_dict_has_its_own_declared_type(values: Any) -> None:
    row = {"userId": 7, "score": 90}

    assert values.convertEach(row, row, row) == f"[Long 7, Long 90] [Double 7.0, Double 90.0] {ROW}"


def test_the_deepest_shared_value_that_is_sent_is_read(values: Any) -> None:
    shared = {"a": {}}
    value: Any = shared
    with pytest.raises(yonder.RefusedError, match=r"argument .: it is nested deeper"):
        while True:
            value = {"in": value}
            values.areSame(value, shared)
