"""Java counts nanoseconds and `datetime` microseconds. These subclasses carry the rest, under pandas' names for it."""

import datetime as dt
import functools
import operator
import sys
from collections.abc import Callable
from contextlib import suppress
from fractions import Fraction
from typing import Any

_BILLION = 1_000_000_000


def spare_nanos(value: object) -> int:
    """The nanoseconds, from 0 to 999, that a time or a duration has beyond its microseconds."""
    return int(getattr(value, "nanoseconds" if isinstance(value, dt.timedelta) else "nanosecond", 0))


def total_nanos(span: dt.timedelta) -> int:
    return (span.days * 86400 + span.seconds) * _BILLION + span.microseconds * 1000 + spare_nanos(span)


def duration(nanos: int) -> "Duration":
    return precise(dt.timedelta(microseconds=nanos // 1000), nanos % 1000)  # type: ignore[no-any-return]


def precise(coarse: Any, nanos: int = 0, java_value: object = None) -> Any:
    """One of `datetime`'s values as the subclass for it, with `nanos` more."""
    if isinstance(coarse, dt.timedelta):
        value: Any = Duration(coarse.days, coarse.seconds, coarse.microseconds)
    elif isinstance(coarse, dt.time):
        value = Time(coarse.hour, coarse.minute, coarse.second, coarse.microsecond, coarse.tzinfo, fold=coarse.fold)
    else:
        value = _copy(DateTime, coarse) if isinstance(coarse, dt.datetime) else Date.fromordinal(coarse.toordinal())
    if nanos:
        value = _for_pandas(value, nanos)
        setattr(value, "nanoseconds" if isinstance(value, Duration) else "nanosecond", nanos)
    if java_value is not None:
        value._java_value = java_value
    return value


def _copy(kind: Any, t: dt.datetime) -> Any:
    return kind(t.year, t.month, t.day, t.hour, t.minute, t.second, t.microsecond, t.tzinfo, fold=t.fold)


def _coarse(value: Any) -> Any:
    """The value of `datetime`'s own type that lacks only the nanoseconds."""
    if isinstance(value, dt.timedelta):
        return dt.timedelta(value.days, value.seconds, value.microseconds)
    if isinstance(value, dt.time):
        return dt.time(value.hour, value.minute, value.second, value.microsecond, value.tzinfo, fold=value.fold)
    return _copy(dt.datetime, value) if isinstance(value, dt.datetime) else dt.date.fromordinal(value.toordinal())


def _for_pandas(value: Any, nanos: int) -> Any:
    """pandas reads nanoseconds only from its own classes, so while it is loaded the value is of one of those too."""
    pandas = sys.modules.get("pandas")
    if hasattr(pandas, "Timedelta") and not isinstance(value, Time):
        with suppress(ValueError, OverflowError):  # It counts nanoseconds for only 584 years.
            if isinstance(value, Duration):
                own = pandas.Timedelta(total_nanos(value) + nanos)  # type: ignore[union-attr]
            else:
                own = pandas.Timestamp(_coarse(value), nanosecond=nanos)  # type: ignore[union-attr]
            own.__class__ = _class_of_both(type(value), type(own))  # type: ignore[arg-type]  # Classes are hashable.
            return own
    return value


@functools.cache
def _class_of_both(ours: type, theirs: type) -> type:
    return type(ours.__name__, (ours, theirs), {"__module__": __name__})


def between(start: dt.datetime, end: dt.datetime) -> "Duration":
    return duration(total_nanos(_coarse(end) - _coarse(start)) + spare_nanos(end) - spare_nanos(start))


def iso_text(value: dt.datetime | dt.time) -> str:
    """As `isoformat`, with nine digits after the point where the value has them."""
    kind: Any = dt.datetime if isinstance(value, dt.datetime) else dt.time
    if not spare_nanos(value):
        return str(kind.isoformat(value))
    whole, _, rest = kind.isoformat(value, timespec="microseconds").partition(".")
    return f"{whole}.{rest[:6]}{spare_nanos(value):03}{rest[6:]}"


def _comparison(compare: Callable[[int, int], bool]) -> Any:
    def method(self: Any, other: Any) -> Any:
        if not isinstance(other, dt.date | dt.time | dt.timedelta) or not 0 < getattr(other, "year", 1) <= dt.MAXYEAR:
            return getattr(super(_Precise, self), f"__{compare.__name__}__")(other)
        mine, theirs = _coarse(self), _coarse(other)
        if mine == theirs and (hasattr(other, "nanosecond") or hasattr(other, "nanoseconds")):
            return compare(spare_nanos(self), spare_nanos(other))
        return getattr(mine, f"__{compare.__name__}__")(theirs)

    return method


class _Precise:
    """Nanoseconds count in a comparison with a value that has them too, and not with one of `datetime`'s own."""

    #: The `JavaValue` that this was made from, which says its class in Java.
    _java_value: Any = None

    __eq__, __ne__, __lt__, __le__, __gt__, __ge__ = map(
        _comparison, (operator.eq, operator.ne, operator.lt, operator.le, operator.gt, operator.ge)
    )

    def __hash__(self) -> int:
        return hash(_coarse(self))

    def __reduce_ex__(self, protocol: Any) -> Any:
        return precise, (_coarse(self), spare_nanos(self), self._java_value)

    def __repr__(self) -> str:
        return repr(_coarse(self)) + (f" + {spare_nanos(self)} ns" if spare_nanos(self) else "")


class _Moment(_Precise):
    nanosecond = 0

    def replace(self, *args: Any, **fields: Any) -> Any:
        nanos = fields.pop("nanosecond", 0 if "microsecond" in fields else self.nanosecond)
        return precise(_coarse(self).replace(*args, **fields), nanos)


class Date(_Precise, dt.date):
    """A `java.sql.Date`, which has to go back as one."""


class Time(_Moment, dt.time):
    pass


class DateTime(_Moment, dt.datetime):
    def astimezone(self, tz: dt.tzinfo | None = None) -> Any:
        return precise(_coarse(self).astimezone(tz), self.nanosecond)

    def timestamp(self) -> float:
        return float(_coarse(self).timestamp())

    @classmethod
    def combine(cls, date: dt.date, time: dt.time, *args: Any, **options: Any) -> Any:
        return precise(dt.datetime.combine(date, time, *args, **options), spare_nanos(time))

    def time(self) -> Any:
        return precise(_coarse(self).time(), self.nanosecond)

    def timetz(self) -> Any:
        return precise(_coarse(self).timetz(), self.nanosecond)

    def __add__(self, other: Any) -> Any:
        if not isinstance(other, dt.timedelta):
            return super().__add__(other)
        micros, nanos = divmod(self.nanosecond + total_nanos(other), 1000)
        return precise(_coarse(self) + dt.timedelta(microseconds=micros), nanos)

    __radd__ = __add__

    def __sub__(self, other: Any) -> Any:
        if isinstance(other, dt.timedelta):
            return self + duration(-total_nanos(other))
        return between(other, self) if isinstance(other, dt.datetime) else super().__sub__(other)

    def __rsub__(self, other: Any) -> Any:
        return between(self, other) if isinstance(other, dt.datetime) else NotImplemented


class Duration(_Precise, dt.timedelta):
    nanoseconds = 0

    def total_seconds(self) -> float:
        return total_nanos(self) / _BILLION

    def __bool__(self) -> bool:
        return total_nanos(self) != 0

    def __pos__(self) -> "Duration":
        return self

    def __neg__(self) -> "Duration":
        return duration(-total_nanos(self))

    def __abs__(self) -> "Duration":
        return duration(abs(total_nanos(self)))

    def __add__(self, other: Any) -> Any:
        return duration(total_nanos(self) + total_nanos(other)) if isinstance(other, dt.timedelta) else NotImplemented

    __radd__ = __add__

    def __sub__(self, other: Any) -> Any:
        return duration(total_nanos(self) - total_nanos(other)) if isinstance(other, dt.timedelta) else NotImplemented

    def __rsub__(self, other: Any) -> Any:
        return duration(total_nanos(other) - total_nanos(self)) if isinstance(other, dt.timedelta) else NotImplemented

    def __mul__(self, factor: Any) -> Any:
        if not isinstance(factor, int | float):
            return NotImplemented
        return duration(round(total_nanos(self) * Fraction(factor)))

    __rmul__ = __mul__

    def __truediv__(self, other: Any) -> Any:
        if isinstance(other, dt.timedelta):
            return total_nanos(self) / total_nanos(other)
        if not isinstance(other, int | float):
            return NotImplemented
        return duration(round(total_nanos(self) / Fraction(other)))

    def __rtruediv__(self, other: Any) -> Any:
        return total_nanos(other) / total_nanos(self) if isinstance(other, dt.timedelta) else NotImplemented

    def __floordiv__(self, other: Any) -> Any:
        if isinstance(other, dt.timedelta):
            return total_nanos(self) // total_nanos(other)
        return duration(total_nanos(self) // other) if isinstance(other, int) else NotImplemented

    def __rfloordiv__(self, other: Any) -> Any:
        return total_nanos(other) // total_nanos(self) if isinstance(other, dt.timedelta) else NotImplemented

    def __mod__(self, other: Any) -> Any:
        return duration(total_nanos(self) % total_nanos(other)) if isinstance(other, dt.timedelta) else NotImplemented

    def __rmod__(self, other: Any) -> Any:
        return duration(total_nanos(other) % total_nanos(self)) if isinstance(other, dt.timedelta) else NotImplemented

    def __divmod__(self, other: Any) -> Any:
        return (self // other, self % other) if isinstance(other, dt.timedelta) else NotImplemented

    def __rdivmod__(self, other: Any) -> Any:
        return (self.__rfloordiv__(other), self.__rmod__(other)) if isinstance(other, dt.timedelta) else NotImplemented
