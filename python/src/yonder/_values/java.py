"""Java's values in Python: records, enums, and the JDK's value types. Each goes back exactly as it came."""

import datetime as dt
import functools
import re
import sys
from collections import namedtuple
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from decimal import Decimal
from keyword import iskeyword
from pathlib import Path, PosixPath, PurePath
from typing import Any, NamedTuple
from uuid import UUID
from zoneinfo import ZoneInfo

from .._errors import WireError
from .times import Date, DateTime, Duration, Time, between, duration, iso_text, precise, total_nanos

LONGS = range(-(2**63), 2**63)

_EPOCH = DateTime(1970, 1, 1, tzinfo=dt.timezone.utc)
_ISO_SECONDS = re.compile(r"(?<=:\d\d)\.(\d+)")


class Schema(NamedTuple):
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


class _SpelledPath(PosixPath):
    """A path such as `./a`, which Python shortens and Java does not, or one that is a `File` in Java."""

    _java_value: "JavaValue | None" = None

    def __reduce__(self) -> Any:
        return from_java, (to_java(self),)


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
def record_class(schema: Schema, is_record: bool = True) -> Any:
    name = re.sub(r"[^A-Za-z0-9_]", "_", simple_name(schema.name))
    make: Any = namedtuple
    kind = make(name if name.isidentifier() and not iskeyword(name) else "Record", schema.parts, rename=True)
    kind._java_schema = schema
    kind._java_is_record = is_record
    kind.__reduce__ = lambda self: (_record, (schema, is_record, tuple(self)))
    return kind


def _record(schema: Schema, is_record: bool, parts: tuple[Any, ...]) -> Any:
    return record_class(schema, is_record)._make(parts)


def _moment(kind: Any, text: str) -> Any:
    """Before 3.11, `fromisoformat` takes no `Z`, and only three or six digits after the point."""
    fraction = found[1].ljust(9, "0") if (found := _ISO_SECONDS.search(text)) else "0" * 9
    moment = kind.fromisoformat(_ISO_SECONDS.sub("." + fraction[:6], text.replace("Z", "+00:00")))
    nanos = int(fraction[6:])
    return precise(moment, nanos) if nanos else moment


def _zoned(data: tuple[str, str]) -> Any:
    """It keeps only its offset if Python lacks the zone, or has other rules for it."""
    moment = _moment(DateTime, data[0])
    with suppress(LookupError, ValueError, OSError):
        if (zoned := moment.astimezone(ZoneInfo(data[1]))).utcoffset() == moment.utcoffset():
            return zoned
    return moment


def _duration(data: tuple[int, int]) -> Duration:
    return duration(data[0] * 10**9 + data[1])


def _path(text: str) -> Path:
    return Path(text) if str(Path(text)) == text else _SpelledPath(text)


def _decimal(data: Any) -> Decimal:
    if isinstance(data, str):
        return Decimal(data)
    sign, digits, _ = Decimal(int.from_bytes(data[0], "big", signed=True)).as_tuple()
    return Decimal((sign, digits, -data[1]))


_READERS: dict[str, Callable[[Any], Any]] = {
    "java.time.LocalDate": dt.date.fromisoformat,
    "java.time.LocalTime": functools.partial(_moment, Time),
    "java.time.OffsetTime": functools.partial(_moment, Time),
    "java.time.LocalDateTime": functools.partial(_moment, DateTime),
    "java.time.OffsetDateTime": functools.partial(_moment, DateTime),
    "java.time.Instant": lambda data: _EPOCH + _duration(data),
    "java.time.ZonedDateTime": _zoned,
    "java.time.Duration": _duration,
    "java.nio.file.attribute.FileTime": lambda data: _EPOCH + _duration(data),
    "java.util.Date": lambda millis: _EPOCH + dt.timedelta(milliseconds=millis),
    "java.math.BigDecimal": _decimal,
    "java.util.UUID": UUID,
    "java.nio.file.Path": _path,
    "java.io.File": _SpelledPath,
}


#: JDBC's times are local ones, and only Java knows its zone, so it sends their text too.
_LOCAL_READERS: dict[str, Callable[[str], Any]] = {
    "java.sql.Date": Date.fromisoformat,
    "java.sql.Time": functools.partial(_moment, Time),
    "java.sql.Timestamp": functools.partial(_moment, DateTime),
}
_REMEMBERING = (Date, DateTime, Time, Duration, _SpelledPath)


def from_java(original: JavaValue, local: str | None = None) -> object:
    """Python's own type for the value, if it has one that reaches that far."""
    try:
        value = _READERS[original.kind](original.data) if local is None else _LOCAL_READERS[original.kind](local)
    except (KeyError, ValueError, ArithmeticError):
        return original
    if isinstance(value, _REMEMBERING):
        value._java_value = original
    return value


def to_java(value: object) -> JavaValue | None:
    if isinstance(value, JavaValue):
        return value
    if isinstance(value, _REMEMBERING) and isinstance(value._java_value, JavaValue):
        return value._java_value
    if isinstance(value, dt.datetime):
        if not dt.MINYEAR <= value.year <= dt.MAXYEAR:  # Only pandas' timestamps reach that far.
            raise WireError(f"the year {value.year} is not between {dt.MINYEAR} and {dt.MAXYEAR}; send it as text")
        if value.utcoffset() == dt.timedelta(0):
            return JavaValue("java.time.Instant", _seconds_and_nanos(between(_EPOCH, value)))
        return JavaValue(f"java.time.{'Offset' if value.utcoffset() else 'Local'}DateTime", iso_text(value))
    if isinstance(value, dt.date):
        return JavaValue("java.time.LocalDate", value.isoformat())
    if isinstance(value, dt.time):
        return JavaValue(f"java.time.{'Local' if value.utcoffset() is None else 'Offset'}Time", iso_text(value))
    if isinstance(value, dt.timedelta):
        return JavaValue("java.time.Duration", _seconds_and_nanos(value))
    if isinstance(value, ZoneInfo) and value.key:
        return JavaValue("java.time.ZoneId", value.key)
    if isinstance(value, dt.timezone):
        return JavaValue("java.time.ZoneOffset", dt.time(tzinfo=value).isoformat()[8:])
    if isinstance(value, Decimal):
        return JavaValue("java.math.BigDecimal", _decimal_data(value))
    if isinstance(value, UUID):
        return JavaValue("java.util.UUID", str(value))
    return JavaValue("java.nio.file.Path", str(value)) if isinstance(value, PurePath) else None


def zone_of(value: object) -> str | None:
    """The zone of a time, in case Java declares a class that has one. The naive times of pandas count from UTC."""
    if not isinstance(value, dt.datetime) or isinstance(getattr(value, "_java_value", None), JavaValue):
        return None
    if value.tzinfo is None:
        return "Z" if type(value) is getattr(sys.modules.get("pandas"), "Timestamp", None) else None
    return name_of_zone(value.tzinfo)


def name_of_zone(zone: dt.tzinfo) -> str | None:
    """A region's name, from `zoneinfo` or from pytz."""
    name = getattr(zone, "key", None) or getattr(zone, "zone", None)
    return name if isinstance(name, str) else None


def is_missing(value: object) -> bool:
    """Whether it is pandas' `NA` or `NaT`."""
    pandas = sys.modules.get("pandas")
    return pandas is not None and (value is pandas.NA or value is pandas.NaT)


def twos_complement(number: int) -> bytes:
    return number.to_bytes(number.bit_length() // 8 + 1, "big", signed=True)


def _seconds_and_nanos(span: dt.timedelta) -> tuple[int, int]:
    return divmod(total_nanos(span), 10**9)


def _decimal_data(value: Decimal) -> object:
    sign, digits, exponent = value.as_tuple()
    if len(text := str(value)) <= 1000 or isinstance(exponent, str):
        return text
    return twos_complement(int(Decimal((sign, digits, 0)))), -exponent
