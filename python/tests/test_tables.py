"""Tables in both directions. `tables` is served to a peer that is not trusted, and `trusted` to one that is."""

import datetime as dt
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from decimal import Decimal
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest
from pandas.testing import assert_frame_equal

import yonder

TRADES = pd.DataFrame(
    {
        "tradeId": [2**60 + 1, 2],
        "symbol": ["né", None],
        "price": [0.1, np.nan],
        "size": pd.array([None, 7], "Int32"),
        "open": pd.array([True, None], "boolean"),
        "lot": ["SMALL", None],
        "at": pd.to_datetime([1, None], utc=True),
        "local": pd.to_datetime([None, "1500-01-02 03:04:05.000006"]),
        "day": np.array(["1969-12-31", "NaT"], "M8[s]"),
        "took": pd.to_timedelta([-1, None]),
        "fee": [Decimal("0.10"), None],
    }
)
BEANS = {"number": [0, 1, 2], "zone": ["z"] * 3, "amount": [0, 0.5, 1]}


@pytest.fixture
def tables(shop: Any) -> Any:
    return shop.tables()


@pytest.fixture(scope="module")
def trusted(jvm: Any) -> Any:
    return jvm.lab.Tables()


@contextmanager
def requests(proxy: Any) -> Iterator[list[str]]:
    """The methods that are called on a proxy's connection meanwhile."""
    outgoing, sent = proxy._yonder.caller._outgoing, []
    call = outgoing.call
    outgoing.call = lambda request, *rest: (sent.append(request[2]), call(request, *rest))[1]
    try:
        yield sent
    finally:
        del outgoing.call


def test_a_frame_goes_to_records_and_comes_back_in_one_request_each(tables: Any) -> None:
    shuffled = TRADES.iloc[:, ::-1].rename(columns={"tradeId": "trade_id"})
    with requests(tables) as sent:
        back = yonder.to_pandas(tables.copy(shuffled))

    assert sent == ["copy", "@table"]
    assert_frame_equal(back, TRADES)


def test_records_that_have_arrived_as_copies_make_the_same_cells(tables: Any) -> None:
    back = yonder.to_pandas(tables.same(pd.concat([TRADES] * 5)))

    assert_frame_equal(back[:2], TRADES, check_dtype=False)


def test_an_arrow_table_goes_and_comes_back(tables: Any) -> None:
    table = pa.Table.from_pandas(TRADES).replace_schema_metadata()
    table = table.set_column(8, "day", table["day"].cast(pa.date32()))
    back = yonder.to_arrow(tables.copy(pa.concat_tables([table[:1], table[1:]])))

    assert back.drop_columns("price").to_pydict() == table.drop_columns("price").to_pydict()
    assert_frame_equal(yonder.to_pandas(tables.copy(table.to_pandas(types_mapper=pd.ArrowDtype))), TRADES)


def test_a_table_with_no_rows_keeps_its_columns(tables: Any) -> None:
    back = yonder.to_pandas(tables.copy(TRADES[:0]))

    assert (list(back), len(back), back["tradeId"].dtype) == (list(TRADES), 0, np.int64)


def test_a_frame_goes_to_a_map_of_columns_and_comes_back(tables: Any) -> None:
    frame = TRADES.drop(columns="day")
    with requests(tables) as sent:
        back = yonder.to_pandas(tables.columns(frame))

    assert sent == ["columns", "@table"]
    assert_frame_equal(back, frame)
    numbers = pd.DataFrame({"a": [1, 2], "b": [0.5, None]})
    assert_frame_equal(yonder.to_pandas(tables.numbers(numbers, False)), numbers.astype(float))
    with pytest.raises(yonder.RefusedError, match="changed what was made of a DataFrame"):
        tables.numbers(numbers, True)


def test_cells_are_converted_as_arguments_are(tables: Any) -> None:
    samples = pd.DataFrame({"id": [1.0], "weight": [0.1]})
    stamps = pd.DataFrame({"at": pd.to_datetime([0], utc=True).tz_convert("Asia/Tokyo"), "note": [None]})

    assert tables.samples(samples) == tables.samples(samples.set_index("id")) == "[Sample[id=1, weight=0.1]]"
    assert tables.stamps(stamps) == "[Stamp[at=1970-01-01T09:00+09:00[Asia/Tokyo], note=Optional.empty]]"
    assert tables.rows(pd.DataFrame({"a": pd.Categorical(["x"]), "b": [1]})) == "[{a=x, b=1}]"
    assert tables.shape(samples) == "matrix"


@pytest.mark.parametrize(
    ("columns", "why"),
    [
        ({"id": [1]}, r"components \[id, weight\], but \[id\] were given; select and rename"),
        ({"id": [1], "weight": [1], "more": [1]}, "select and rename"),
        ({"id": [1, None], "weight": [1, 1]}, "row 1 of column id: null is not a int"),
        ({"id": [0.5], "weight": [1]}, "row 0 of column id"),
        ({"id": [2**40], "weight": [1]}, "does not fit"),
    ],
)
def test_a_table_that_does_not_fit_is_refused(tables: Any, columns: Any, why: str) -> None:
    with pytest.raises(yonder.RefusedError, match=why):
        tables.samples(pd.DataFrame(columns))


@pytest.mark.parametrize("source", ["beans", "fixedBeans", "beanIterator"])
def test_beans_are_read_in_one_request(tables: Any, source: str) -> None:
    beans = yonder.call(tables, source, 3)
    with requests(tables) as sent:
        columns = yonder.to_columns(beans)

    assert (sent, list(columns.items())) == (["@table"], list(BEANS.items()))


def test_the_source_may_be_the_method_that_returns_it(tables: Any, trusted: Any) -> None:
    with requests(tables) as sent:
        columns = yonder.to_columns(partial(tables.fixedBeans, 3))

    assert (sent, columns) == (["@table"], BEANS)
    assert yonder.to_columns(partial(tables.beans, 3)) == yonder.to_columns(lambda: trusted.fixedBeans(3)) == BEANS
    assert list(yonder.to_columns(tables.query)) == ["id", "name", "at"]


def test_columns_follow_properties_and_calls(tables: Any) -> None:
    people = tables.people()

    assert yonder.to_columns(people, ["name", "adult", "parent.name"]) == {
        "name": ["Ada", None, "Bo"],
        "adult": [True, None, False],
        "parent.name": [None, None, "Ada"],
    }
    columns = yonder.to_columns(people, lambda one: {"age": one.age(2020), "parent": one.getParent(), "at": one.home})
    assert columns == {"age": [40, None, 10], "parent": [None, None, people[0]], "at": [Path("Ada"), None, Path("Bo")]}
    assert yonder.to_columns(tables.readOnly().entrySet()) == {"key": ["a"], "value": [1]}
    with pytest.raises(ArithmeticError, match="overflow"):
        yonder.to_columns(people, lambda one: {"age": one.age(-(2**31))})


@pytest.mark.parametrize("compute", [lambda one: one.adult or 1, lambda one: f"{one.name}", lambda one: one.age(1) + 1])
def test_a_column_that_computes_in_python_is_refused(tables: Any, compute: Any) -> None:
    with pytest.raises(TypeError):
        yonder.to_columns(tables.people(), lambda one: {"cell": compute(one)})


def test_a_table_reaches_no_more_than_calls_would(tables: Any, trusted: Any) -> None:
    for hidden, why in (("born", "has no getter or public field born"), ("home.name", "crosses as a copy")):
        with pytest.raises(yonder.RefusedError, match=why):
            yonder.to_columns(tables.people(), [hidden])
    with pytest.raises(yonder.RefusedError, match="has no method setValue"):
        yonder.to_columns(tables.readOnly().entrySet(), lambda entry: {"old": entry.setValue(2)})

    assert yonder.to_columns(trusted.people(), ["born", "home.name"])["home.name"] == ["Ada", None, "Bo"]


def test_a_result_set_is_read_by_its_labels_or_by_calls(tables: Any) -> None:
    frame = yonder.to_pandas(tables.query()).sort_values("id", ignore_index=True)
    named = yonder.to_columns(tables.query(), lambda row: {"id": row.getLong("id")}, advance="next")

    assert frame.loc[0].tolist() == [7, "bolt", dt.datetime(2020, 1, 2, 3, 4, 5, 500_000)]
    assert frame.loc[1].isna().all()
    assert (frame["id"].dtype, frame["at"].dtype, sorted(named["id"])) == ("Int64", "M8[us]", [0, 7])
    assert list(yonder.to_columns(tables.query(), ["name"])) == ["name"]


def test_a_cursor_may_use_one_array_for_every_row(tables: Any) -> None:
    columns = yonder.to_columns(tables.cursor(), advance="step")

    assert [cell.tolist() for cell in columns["position"]] == [[1], [2]]


def test_a_large_table_is_read_in_batches_that_may_differ(tables: Any) -> None:
    rows = tables.drifting(40, 1 << 20)
    with requests(tables) as sent:
        frame = yonder.to_pandas(rows)

    assert (len(sent) > 1, len(frame), frame["n"].dtype) == (True, 41, np.int64)
    assert frame.loc[40, ["n", "at", "late"]].tolist() == [2**60, pd.Timestamp(1, tz="UTC"), True]
    assert frame["late"].isna().sum() == 40


def test_neither_library_is_needed(site: Any) -> None:
    program = (
        "import sys, yonder; sys.modules.update(pandas=None, pyarrow=None)\n"
        "with yonder.connect(sys.argv[1]) as c: print(yonder.to_columns(c.root.tables().beans(1)))"
    )
    printed = subprocess.run([sys.executable, "-c", program, site.address()], capture_output=True, text=True).stdout

    assert printed == "{'number': [0], 'zone': ['z'], 'amount': [0.0]}\n"


def test_no_part_of_a_table_is_dropped_in_silence(jvm: Any) -> None:
    text, frame = jvm.java.lang.String.valueOf, pd.DataFrame({"k": ["x", "x"], "v": [1, 2]})
    twice = pa.array([[("a", 1), ("a", 2)]], pa.map_(pa.string(), pa.int8()))

    assert text(frame.set_index("k", drop=False)) == "{k=[x, x], v=[1, 2]}"
    assert text(pa.table({"t": pa.array([1001, None], pa.time64("ns"))})) == "{t=[00:00:00.000001001, null]}"
    with pytest.raises(yonder.RefusedError, match="two columns named 'k'"):
        text(frame.groupby("k").agg({"k": "count", "v": str}))
    with pytest.raises(yonder.RefusedError, match="has a key twice"):
        text(pa.table({"m": twice}))


def test_what_cannot_be_a_table_says_why(jvm: Any) -> None:
    util, words = jvm.java.util, jvm.java.util.List.of("ab")

    with pytest.raises(yonder.RefusedError, match=r"^Random cannot be read as a table: \S+ is no collection"):
        yonder.to_columns(util.Random())
    with pytest.raises(yonder.RefusedError, match=r"str has no member 'length'.*ArrayList\(rows\)"):
        yonder.to_columns(words, lambda word: {"n": word.length()})
    with pytest.raises(TypeError, match="the column 'a', whose cells are ArrayList"):
        yonder.to_arrow(util.ArrayList([{"a": util.ArrayList([1])}]))
    assert yonder.to_columns(util.ArrayList(words), lambda word: {"n": word.length()}) == {"n": [2]}
