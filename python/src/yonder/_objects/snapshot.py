"""Deep copies made of what JSON has."""

import datetime as dt
import json
from collections.abc import Mapping, Set
from typing import Any

from .._errors import RefusedError
from .._values.java import JavaValue, to_java
from .._values.times import iso_text
from .._wire.codec import SCALARS, is_ndarray
from .proxy import Proxy, call_read_only


def snapshot(value: Any) -> Any:
    """A deep copy that `json.dumps` accepts, in one request for a proxy.

    Records and objects become dicts; collections, arrays and bytes become lists; times and the like become text.
    """
    if isinstance(value, Proxy):
        value = call_read_only(value, "@snapshot")
        if isinstance(value, Proxy):
            raise RefusedError(f"{value!r} cannot be copied")
    if type(value) in SCALARS:
        return value
    if isinstance(value, tuple) and hasattr(value, "_java_schema"):
        return dict(zip(value._java_schema.parts, map(snapshot, value), strict=True))
    if isinstance(value, Mapping):
        copy = {_key(snapshot(key)): snapshot(item) for key, item in value.items()}
        if len(copy) != len(value):
            raise RefusedError("two keys of a map have the same text")
        return copy
    if isinstance(value, list | tuple | Set | bytes | bytearray):
        return list(value if SCALARS.issuperset(map(type, value)) else map(snapshot, value))
    if is_ndarray(value):
        return snapshot(value.tolist()) if value.dtype.kind == "c" else value.tolist()
    return _leaf(value)


def _leaf(value: Any) -> Any:
    if isinstance(value, int | float):
        return int(value) if isinstance(value, int) else float(value)
    if isinstance(value, complex):
        return [value.real, value.imag]
    if isinstance(value, JavaValue):
        return snapshot(value.data)
    if hasattr(value, "total_seconds"):
        return value.total_seconds()
    if isinstance(value, dt.datetime | dt.time):
        return iso_text(value)
    if hasattr(value, "isoformat"):
        return value.isoformat()
    if isinstance(value, str | BaseException) or to_java(value) is not None:
        return str(value)
    raise RefusedError(f"a {type(value).__name__} has no plain form")


def _key(key: Any) -> Any:
    return key if type(key) in SCALARS else json.dumps(key)
