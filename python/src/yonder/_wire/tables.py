"""The tables of pandas and Arrow on their way out, as the columns that docs/protocol.md describes."""

import datetime as dt
from collections.abc import Iterator
from importlib import import_module
from typing import Any

import numpy as np

from .._errors import WireError
from .._values.java import name_of_zone
from .._values.times import precise

Column = dict[str, Any]

NANOS = {"s": 10**9, "ms": 10**6, "us": 10**3, "ns": 1}


def is_matrix(table: Any) -> bool:
    """Whether NumPy makes an array of numbers of it."""
    if hasattr(table, "itertuples"):
        return np.asarray(table.iloc[:0]).dtype.kind in "biufc"
    if not hasattr(table, "__array__"):
        return False
    types = _pyarrow().types
    return all(types.is_integer(kind) or types.is_floating(kind) for kind in _pyarrow().table(table).schema.types)


def columns_of(table: Any) -> tuple[int, list[Column]]:
    """The number of rows, and the columns. The named levels of a frame's index count as columns."""
    if hasattr(table, "itertuples"):
        named = [*_levels(table), *table.items()]
        columns = [{"name": str(name), **_of_pandas(series)} for name, series in named]
    else:
        table = _pyarrow().table(table)
        columns = [{"name": name, **_of_arrow(table.column(i))} for i, name in enumerate(table.column_names)]
    names = [column["name"] for column in columns]
    if len(set(names)) != len(names):
        raise WireError(f"the table has two columns named {max(names, key=names.count)!r}; rename one")
    return len(table), columns


def _levels(frame: Any) -> Iterator[tuple[Any, Any]]:
    """Leaves out a level that only repeats a column, as after `set_index(drop=False)`."""
    for position, name in enumerate(frame.index.names):
        if name is None:
            continue
        level = frame.index.get_level_values(position).to_series(index=frame.index)
        if name not in frame.columns or not level.equals(frame[name]):
            yield name, level


def _of_pandas(series: Any) -> Column:
    if hasattr(series.dtype, "pyarrow_dtype"):
        return _of_arrow(_pyarrow().chunked_array(_pyarrow().array(series)))
    nulls = series.isna().to_numpy()
    kind = series.dtype.kind
    if kind in "biuf":
        dtype = getattr(series.dtype, "numpy_dtype", None) or series.to_numpy().dtype
        return _numbers(series.to_numpy(dtype, na_value=0) if nulls.any() else series.to_numpy(dtype), nulls)
    if kind in "Mm":
        zone = getattr(series.dtype, "tz", None)
        return _times((series if zone is None else series.dt.tz_convert(None)).to_numpy(), nulls, zone)
    items = series.tolist()
    for row in np.flatnonzero(nulls).tolist():
        items[row] = None
    return {"type": "values", "data": items}


def _of_arrow(column: Any) -> Column:
    arrow, kind = _pyarrow(), column.type
    types = arrow.types
    nulls = column.is_null().to_numpy()
    if types.is_integer(kind) or types.is_floating(kind) or types.is_boolean(kind):
        filler = False if types.is_boolean(kind) else 0
        return _numbers((column.fill_null(filler) if column.null_count else column).to_numpy(), nulls)
    if types.is_timestamp(kind) or types.is_duration(kind):
        return _times(column.to_numpy(), nulls, getattr(kind, "tz", None))
    if types.is_date(kind):
        return {**_times(column.to_numpy().astype("M8[s]"), nulls, None), "type": "date"}
    if types.is_map(kind):
        return {"type": "values", "data": [None if pairs is None else _dict_of(pairs) for pairs in column.to_pylist()]}
    if kind == arrow.time64("ns"):  # Python's own times end at microseconds.
        times = column.cast(arrow.time64("us"), safe=False).to_pylist()
        ticks = column.cast(arrow.int64()).to_pylist()
        return {"type": "values", "data": [t and precise(t, n % 1000) for t, n in zip(times, ticks, strict=True)]}
    return {"type": "values", "data": column.to_pylist()}


def _dict_of(pairs: list[tuple[Any, Any]]) -> dict[Any, Any]:
    entries = dict(pairs)
    if len(entries) != len(pairs):
        raise WireError("a cell of the table is a map that has a key twice; make the column a list of structs")
    return entries


def _numbers(data: Any, nulls: Any) -> Column:
    return {"type": "numbers", "data": data, "nulls": nulls if nulls.any() else None}


def _times(data: Any, nulls: Any, zone: dt.tzinfo | str | None) -> Column:
    """Times without a zone count from UTC, as NumPy's do."""
    kind = "duration" if data.dtype.kind == "m" else "datetime" if zone is None else "instant"
    column = {**_numbers(data.view(np.int64), nulls), "type": kind, "unit": NANOS[np.datetime_data(data.dtype)[0]]}
    if isinstance(zone, dt.tzinfo):
        fixed = dt.time(tzinfo=zone).isoformat()[8:]
        if not (zone := name_of_zone(zone) or fixed):
            raise WireError("a column's time zone has no name that Java knows; use tz_convert() with one of zoneinfo's")
    return column if kind == "duration" else {**column, "zone": zone or "Z"}


def _pyarrow() -> Any:
    return import_module("pyarrow")
