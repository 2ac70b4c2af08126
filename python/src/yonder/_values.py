"""Java's values in Python: records, enums, and the JDK's value types. Each goes back exactly as it came."""

import datetime as dt
import functools
import re
from collections import namedtuple
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from decimal import Decimal
from keyword import iskeyword
from pathlib import Path, PurePath
from typing import Any, NamedTuple
from uuid import UUID

_EPOCH = dt.datetime(1970, 1, 1, tzinfo=dt.timezone.utc)
_ISO_SECONDS = re.compile(r"(?<=:\d\d)\.(\d+)")


class Shape(NamedTuple):
    """A record's, enum's or copied object's class."""

    name: str
    parts: tuple[str, ...]


class JavaEnum(str):
    """An enum's constant. It is its name, and equal to that string."""

    java_class: str

    def __new__(cls, name: str, java_class: str = "") -> "JavaEnum":
        constant = super().__new__(cls, name)
        constant.java_class = java_class
        return constant

    def __repr__(self) -> str:
        return f"{simple_name(self.java_class)}.{self}"


@dataclass(frozen=True)
class JavaValue:
    """A value that Python has no type for, such as a `java.net.URI`, with its data as docs/protocol.md lists it."""

    kind: str
    data: Any

    def __str__(self) -> str:
        return str(self.data)


class OrderedSet(frozenset[Any]):
    """A set that cannot change, and iterates in Java's order."""

    _order: tuple[Any, ...]

    def __new__(cls, items: Iterable[Any] = ()) -> "OrderedSet":
        order = tuple(items)
        made = super().__new__(cls, order)
        made._order = order
        return made

    def __iter__(self) -> Iterator[Any]:
        return iter(self._order)


def simple_name(binary_name: str) -> str:
    return re.split(r"[.$]", binary_name)[-1]


@functools.lru_cache(maxsize=4096)
def record_class(shape: Shape, is_record: bool = True) -> Any:
    name = re.sub(r"[^A-Za-z0-9_]", "_", simple_name(shape.name))
    make: Any = namedtuple
    kind = make(name if name.isidentifier() and not iskeyword(name) else "Record", shape.parts, rename=True)
    kind._java_shape = shape
    kind._java_is_record = is_record
    kind.__reduce__ = lambda self: (_record, (shape, is_record, tuple(self)))
    return kind


def _record(shape: Shape, is_record: bool, parts: tuple[Any, ...]) -> Any:
    return record_class(shape, is_record)._make(parts)


# Python counts microseconds and Java nanoseconds, so these remember the value that they were made from.
class DateTime(dt.datetime):
    _java_value: JavaValue | None = None


class Time(dt.time):
    _java_value: JavaValue | None = None


class Duration(dt.timedelta):
    _java_value: JavaValue | None = None


def _iso(text: str) -> str:
    """Before 3.11, `fromisoformat` takes no `Z`, and only three or six digits after the point."""
    return _ISO_SECONDS.sub(lambda found: "." + found[1][:6].ljust(6, "0"), text.replace("Z", "+00:00"))


def _duration(data: tuple[int, int]) -> Duration:
    return Duration(seconds=data[0], microseconds=data[1] // 1000)


def _instant(data: tuple[int, int]) -> DateTime:
    moment = _EPOCH + _duration(data)
    return DateTime.combine(moment, moment.timetz())


def _decimal(data: Any) -> Decimal:
    if isinstance(data, str):
        return Decimal(data)
    sign, digits, _ = Decimal(int.from_bytes(data[0], "big", signed=True)).as_tuple()
    return Decimal((sign, digits, -data[1]))


_READERS: dict[str, Callable[[Any], Any]] = {
    "java.time.LocalDate": dt.date.fromisoformat,
    "java.time.LocalTime": lambda text: Time.fromisoformat(_iso(text)),
    "java.time.OffsetTime": lambda text: Time.fromisoformat(_iso(text)),
    "java.time.LocalDateTime": lambda text: DateTime.fromisoformat(_iso(text)),
    "java.time.OffsetDateTime": lambda text: DateTime.fromisoformat(_iso(text)),
    "java.time.Instant": _instant,
    "java.time.Duration": _duration,
    "java.math.BigDecimal": _decimal,
    "java.util.UUID": UUID,
    "java.nio.file.Path": Path,
}


def from_java(original: JavaValue) -> object:
    """Python's own type for the value, if it has one that reaches that far."""
    try:
        value = _READERS[original.kind](original.data)
    except (KeyError, ValueError, ArithmeticError):
        return original
    if isinstance(value, DateTime | Time | Duration):
        value._java_value = original
    return value


def to_java(value: object) -> JavaValue | None:
    if isinstance(value, JavaValue):
        return value
    if isinstance(value, DateTime | Time | Duration) and value._java_value is not None:
        return value._java_value
    if isinstance(value, dt.datetime):
        if value.utcoffset() == dt.timedelta(0):
            return JavaValue("java.time.Instant", _seconds_and_nanos(value - _EPOCH))
        return JavaValue(f"java.time.{'Offset' if value.utcoffset() else 'Local'}DateTime", value.isoformat())
    if isinstance(value, dt.date):
        return JavaValue("java.time.LocalDate", value.isoformat())
    if isinstance(value, dt.time):
        return JavaValue(f"java.time.{'Local' if value.utcoffset() is None else 'Offset'}Time", value.isoformat())
    if isinstance(value, dt.timedelta):
        return JavaValue("java.time.Duration", _seconds_and_nanos(value))
    if isinstance(value, Decimal):
        return JavaValue("java.math.BigDecimal", _decimal_data(value))
    if isinstance(value, UUID):
        return JavaValue("java.util.UUID", str(value))
    return JavaValue("java.nio.file.Path", str(value)) if isinstance(value, PurePath) else None


def twos_complement(number: int) -> bytes:
    return number.to_bytes(number.bit_length() // 8 + 1, "big", signed=True)


def _seconds_and_nanos(span: dt.timedelta) -> tuple[int, int]:
    return span.days * 86400 + span.seconds, span.microseconds * 1000


def _decimal_data(value: Decimal) -> object:
    sign, digits, exponent = value.as_tuple()
    if len(text := str(value)) <= 1000 or isinstance(exponent, str):
        return text
    return twos_complement(int(Decimal((sign, digits, 0)))), -exponent
