"""Java counts nanoseconds and `datetime` microseconds. These subclasses carry the rest, under pandas' names for it."""

import datetime as dt
import operator
from collections.abc import Callable
from fractions import Fraction
from typing import Any

_BILLION = 1_000_000_000


def spare_nanos(value: object) -> int:
    """The nanoseconds, from 0 to 999, that a time or a duration has beyond its microseconds."""
    return int(getattr(value, "nanoseconds" if isinstance(value, dt.timedelta) else "nanosecond", 0))


def total_nanos(span: dt.timedelta) -> int:
    return (span.days * 86400 + span.seconds) * _BILLION + span.microseconds * 1000 + spare_nanos(span)


def duration(nanos: int) -> "Duration":
    span = Duration(microseconds=nanos // 1000)
    span.nanoseconds = nanos % 1000
    return span


def between(start: dt.datetime, end: dt.datetime) -> "Duration":
    return duration(total_nanos(dt.datetime.__sub__(end, start)) + spare_nanos(end) - spare_nanos(start))


def iso_text(value: dt.datetime | dt.time) -> str:
    """As `isoformat`, with nine digits after the point where the value has them."""
    kind: Any = dt.datetime if isinstance(value, dt.datetime) else dt.time
    if not spare_nanos(value):
        return str(kind.isoformat(value))
    whole, _, rest = kind.isoformat(value, timespec="microseconds").partition(".")
    return f"{whole}.{rest[:6]}{spare_nanos(value):03}{rest[6:]}"


def _comparison(compare: Callable[[int, int], bool]) -> Any:
    def method(self: Any, other: Any) -> Any:
        coarse = super(_Precise, self)
        knows_nanos = hasattr(other, "nanosecond") or hasattr(other, "nanoseconds")
        if knows_nanos and coarse.__eq__(other) is True:
            return compare(spare_nanos(self), spare_nanos(other))
        return getattr(coarse, f"__{compare.__name__}__")(other)

    return method


class _Precise:
    """Nanoseconds count in a comparison with a value that has them too, and not with one of `datetime`'s own."""

    #: The `JavaValue` that this was made from, which says its class in Java.
    _java_value: Any = None

    __eq__, __ne__, __lt__, __le__, __gt__, __ge__ = map(
        _comparison, (operator.eq, operator.ne, operator.lt, operator.le, operator.gt, operator.ge)
    )

    def __hash__(self) -> int:
        return super().__hash__()

    def __reduce_ex__(self, protocol: Any) -> Any:
        return (*super().__reduce_ex__(protocol)[:2], self.__dict__)


class _Moment(_Precise):
    nanosecond = 0

    def replace(self, *args: Any, **fields: Any) -> Any:
        changed = super().replace(*args, **fields)  # type: ignore[misc]
        changed.nanosecond = 0 if "microsecond" in fields else self.nanosecond
        return changed


class Time(_Moment, dt.time):
    pass


class DateTime(_Moment, dt.datetime):
    def astimezone(self, tz: dt.tzinfo | None = None) -> "DateTime":
        moved = super().astimezone(tz)
        return DateTime.combine(moved, self._time_of(moved, moved.tzinfo))

    @classmethod
    def combine(cls, date: dt.date, time: dt.time, *args: Any, **options: Any) -> "DateTime":
        combined = super().combine(date, time, *args, **options)
        combined.nanosecond = spare_nanos(time)
        return combined

    def time(self) -> Time:
        return self._time_of(self, None)

    def timetz(self) -> Time:
        return self._time_of(self, self.tzinfo)

    def _time_of(self, moment: dt.datetime, zone: dt.tzinfo | None) -> Time:
        """The time of day of `moment`, with the nanoseconds of this one."""
        time = Time(moment.hour, moment.minute, moment.second, moment.microsecond, zone, fold=moment.fold)
        time.nanosecond = self.nanosecond
        return time

    def __add__(self, other: Any) -> Any:
        if not isinstance(other, dt.timedelta):
            return NotImplemented
        micros, nanos = divmod(self.nanosecond + total_nanos(other), 1000)
        later = super().__add__(dt.timedelta(microseconds=micros))
        later.nanosecond = nanos
        return later

    __radd__ = __add__

    def __sub__(self, other: Any) -> Any:
        if isinstance(other, dt.timedelta):
            return self + duration(-total_nanos(other))
        return between(other, self) if isinstance(other, dt.datetime) else NotImplemented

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
