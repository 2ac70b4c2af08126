"""The columns of a table that has arrived, as NumPy, pandas and Arrow hold them."""

import datetime as dt
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import starmap
from operator import attrgetter
from typing import Any

import numpy as np

from .._values.times import precise, spare_nanos

_TIMES = {"date": "M8", "datetime": "M8", "instant": "M8", "duration": "m8"}
JAVA_TIMES = {
    "date": "java.time.LocalDate",
    "datetime": "java.time.LocalDateTime",
    "instant": "java.time.Instant",
    "duration": "java.time.Duration",
}
_FIELDS: dict[str, tuple[str, ...]] = {
    "date": ("year", "month", "day"),
    "duration": ("days", "seconds", "microseconds"),
}
_FIELDS["datetime"] = _FIELDS["instant"] = (*_FIELDS["date"], "hour", "minute", "second", "microsecond")


@dataclass
class Column:
    """Numbers and times are an array, in which a missing time is `NaT`. Anything else is a list."""

    kind: str
    data: Any
    #: Which of the numbers are missing.
    nulls: Any = None

    @staticmethod
    def read(node: dict[str, Any]) -> "Column":
        kind, data, nulls = node["type"], node["data"], node.get("nulls")
        if kind not in _TIMES:
            return of_items(data) if kind == "values" else Column(kind, data, nulls)
        times = data.view(f"{_TIMES[kind]}[{'ns' if node['unit'] == 1 else 'us'}]")
        if nulls is not None:
            times[nulls] = "NaT"
        return Column(kind, times.astype("M8[D]") if kind == "date" else times)

    @staticmethod
    def join(parts: Sequence["Column"]) -> "Column":
        """One column of those of several batches, each of which chose its own form."""
        if len(parts) == 1:
            return parts[0]
        filled = [part for part in parts if not part._is_blank()] or list(parts[:1])
        model = filled[0]
        if isinstance(model.data, list) or any(part.kind != model.kind for part in filled):
            kind = model.kind if all(part.kind == model.kind for part in filled) else "values"
            return Column(kind, [item for part in parts for item in part.to_list()])
        dtype = np.result_type(*(part.data.dtype for part in filled))
        if not all(_holds(dtype, part.data) for part in filled):
            return Column("values", [item for part in parts for item in part.to_list()])
        blank = 0 if model.kind == "numbers" else "NaT"
        data = np.concatenate([np.full(len(p.data), blank, dtype) if p._is_blank() else p.data for p in parts])
        nulls = np.concatenate([part._missing() for part in parts]) if model.kind == "numbers" else None
        return Column(model.kind, data, nulls if nulls is not None and nulls.any() else None)

    def to_list(self) -> list[Any]:
        if isinstance(self.data, list):
            return self.data
        if self.kind == "numbers":
            return np.ma.masked_array(self.data, self._missing()).tolist()  # type: ignore[no-any-return]
        return self.to_times(lambda time: time)

    def to_times(self, finish: Callable[[Any], Any]) -> list[Any]:
        """The times as they would arrive one by one, when each is passed through `finish`."""
        has_nanos = np.datetime_data(self.data.dtype)[0] == "ns"
        ticks = self.data.view(np.int64)
        micros = (ticks // 1000).view(f"{_TIMES[self.kind]}[us]") if has_nanos else self.data
        present = np.flatnonzero(~np.isnat(self.data))
        times: list[Any] = micros[present].tolist()
        if times:
            kind: Any = type(finish(times[0] if self.kind == "date" else precise(times[0])))
            make = partial(kind, tzinfo=dt.timezone.utc) if self.kind == "instant" else kind
            times = list(starmap(make, map(attrgetter(*_FIELDS[self.kind]), times)))
        if has_nanos:
            spare = (ticks[present] % 1000).tolist()
            times = [finish(precise(time, more)) if more else time for time, more in zip(times, spare, strict=True)]
        if len(times) == len(ticks):
            return times
        cells = dict(zip(present.tolist(), times, strict=True))
        return list(map(cells.get, range(len(ticks))))

    def to_pandas(self, pandas: Any) -> Any:
        data = self.data
        if isinstance(data, list):
            if self.kind == "text":
                # Before pandas 3, `str` would make "None" of a missing value.
                return pandas.Series(data, dtype="str" if int(pandas.__version__.partition(".")[0]) > 2 else object)
            series = pandas.Series(data, dtype=object)
            is_integers = pandas.api.types.infer_dtype(series) in ("integer", "mixed-integer-float")
            return series if is_integers and _may_round(data) else series.infer_objects()
        if self.kind == "instant":
            return pandas.Series(data).dt.tz_localize("UTC")
        if self.nulls is None:
            return pandas.Series(data, copy=False)
        if data.dtype.kind == "f" and not np.isnan(data).any():
            return pandas.Series(np.where(self.nulls, data.dtype.type("nan"), data))
        masked = {"b": "BooleanArray", "f": "FloatingArray"}.get(data.dtype.kind, "IntegerArray")
        return pandas.Series(getattr(pandas.arrays, masked)(data, self.nulls))

    def to_arrow(self, arrow: Any) -> Any:
        if self.kind == "instant":
            return arrow.array(self.data, arrow.timestamp(np.datetime_data(self.data.dtype)[0], "UTC"))
        if isinstance(self.data, list):
            return arrow.array(self.data, arrow.string() if self.kind == "text" else None)
        return arrow.array(self.data, mask=self.nulls)

    def _missing(self) -> Any:
        if isinstance(self.data, list):
            return np.array([item is None for item in self.data], bool)
        if self.kind != "numbers":
            return np.isnat(self.data)
        return np.zeros(len(self.data), bool) if self.nulls is None else self.nulls

    def _is_blank(self) -> bool:
        return all(item is None for item in self.data) if isinstance(self.data, list) else bool(self._missing().all())


def of_items(items: Any) -> Column:
    """A column of values that are in Python already, in the form that Java would have given it."""
    if isinstance(items, np.ndarray):
        return Column("numbers", items)
    items = list(items)
    kinds = set(map(type, items)) - {type(None)}
    for python_type, dtype in ((bool, bool), (int, np.int64), (float, np.float64)):
        if kinds and all(issubclass(kind, python_type) and (kind is bool) == (dtype is bool) for kind in kinds):
            if dtype is np.int64 and _may_round(items, 63):
                break
            nulls = Column("values", items)._missing()
            return Column(
                "numbers",
                np.array([0 if item is None else item for item in items] if nulls.any() else items, dtype),
                nulls if nulls.any() else None,
            )
    if kinds and all(issubclass(kind, str) for kind in kinds):
        return Column("text", items if kinds == {str} else [item and str.__str__(item) for item in items])
    if kinds and all(issubclass(kind, dt.date) and not issubclass(kind, dt.datetime) for kind in kinds):
        return Column("date", np.array(items, "M8[D]"))
    if kinds and all(issubclass(kind, dt.datetime | dt.timedelta) for kind in kinds):
        # They may have arrived before pandas was loaded, which reads nanoseconds only from its own classes.
        nanos = list(map(spare_nanos, items))
        items = [precise(item, more) if more else item for item, more in zip(items, nanos, strict=True)]
    return Column("values", items)


def _may_round(items: list[Any], bits: int = 53) -> bool:
    return any(isinstance(item, int) and item.bit_length() > bits for item in items)


def _holds(dtype: Any, data: Any) -> bool:
    """Whether an array's values all stay what they are in that dtype."""
    if data.dtype.kind != dtype.kind:
        return False
    try:
        return data.dtype == dtype or np.array_equal(data.astype(dtype).astype(data.dtype), data, equal_nan=True)
    except OverflowError:
        return False
