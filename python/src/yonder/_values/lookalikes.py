"""Recognises the objects that stand for a value, though they are of no built-in type."""

import dataclasses
import enum
import numbers
import operator
import os
from collections.abc import Mapping, Sequence, Set, ValuesView
from contextlib import suppress
from importlib.util import find_spec
from pathlib import PurePath
from typing import Any

_BUILT_IN: tuple[Any, ...] = (int, float, bytes, tuple)


def field_names(value: Any) -> tuple[str, ...]:
    """The names of a named tuple's items, or of a database row's columns. Any other value has none."""
    if not isinstance(value, Sequence):
        return ()
    names = getattr(value, "_fields", None) or getattr(value, "__fields__", None)
    if names is None and callable(getattr(value, "keys", None)):
        names = value.keys()  # type: ignore[attr-defined]
    fits = isinstance(names, tuple | list) and len(names) == len(value) and all(isinstance(n, str) for n in names)
    return tuple(map(str, names or ())) if fits else ()


def built_in(value: Any) -> Any:
    """The built-in value that stands for a subclass or a look-alike; None for a thing with a lifecycle."""
    if isinstance(value, enum.Enum) and not isinstance(value, str | int | float):
        return value.name
    if isinstance(value, str):
        return str.__str__(value)
    for kind in _BUILT_IN:
        if isinstance(value, kind):
            return kind(value)
    if isinstance(value, Mapping):
        return dict(value)
    if isinstance(value, Sequence | Set | ValuesView):
        return list(value)
    if getattr(getattr(type(value), "__dataclass_params__", None), "frozen", False) and not callable(value):
        return public_fields(value)
    return None


def public_fields(value: Any) -> dict[str, Any]:
    return {field.name: getattr(value, field.name) for field in dataclasses.fields(value) if field.name[0] != "_"}


def is_table(value: object) -> bool:
    """Whether it is a `DataFrame` of pandas, or a table that Arrow can read."""
    kind = type(value)
    if hasattr(kind, "__arrow_c_stream__") and hasattr(kind, "schema") and find_spec("pyarrow"):
        return True
    return hasattr(kind, "itertuples")


def memory_of(value: Any) -> memoryview | None:
    """The memory of anything that has the buffer protocol, such as an `mmap`."""
    try:
        return memoryview(value)
    except (TypeError, ValueError):
        return None


def number_or_path(value: Any) -> object:
    """What an object that is no built-in value is exactly equal to, such as a `Fraction` or a `DirEntry`."""
    if isinstance(value, os.PathLike):
        return PurePath(os.fsdecode(value))
    with suppress(TypeError, ValueError, OverflowError):
        if hasattr(type(value), "__index__"):
            return operator.index(value)
        if isinstance(value, numbers.Real) and float(value) == value:
            return float(value)
    return None
