"""Everyday values, and what JPype makes of each for each declared type. Its JVM needs a process of its own."""

import array
import datetime as dt
import enum
import json
import sys
from collections import OrderedDict, deque
from decimal import Decimal
from fractions import Fraction
from pathlib import Path
from types import MappingProxyType
from typing import Any
from uuid import UUID

import numpy as np

MOMENT = dt.datetime(2020, 2, 29, 3, 4, 5, 6000)

VALUES: dict[str, Any] = {
    **{repr(value): value for value in (None, True, False, 0, 1, 7, -1, 200, 70_000, 2**31, 2**53 + 1, 2**63, 2**70)},
    **{repr(value): value for value in (0.5, 0.1, 3.0, 1e39, float("inf"), float("nan"), 1 + 2j)},
    **{repr(value): value for value in ("", "a", "text", "né", "MONDAY", b"", b"a", b"\1\xff", bytearray(b"ab"))},
    **{
        f"{kind}(7)": np.dtype(kind).type(7)
        for kind in ("i1", "u1", "i2", "u2", "i4", "u4", "i8", "u8", "f2", "f4", "f8")
    },
    **{f"{kind} array": np.array([1, 0], kind) for kind in ("?", "i1", "u1", "i2", "u2", "i4", "i8", "f2", "f4", "f8")},
    **{repr(value): value for value in ([], [1, 2], [0.5, 0.1], [1, 0.5], ["a", "b"], [True, False], [None], (1, 2))},
    **{repr(value): value for value in ([[1, 2], [3]], [["a"], ["b"]], range(2), deque([1, 2]), {1}, frozenset("a"))},
    **{repr(value): value for value in ({}, {"a": "b"}, {1: 2}, OrderedDict(a=1), MappingProxyType({"a": 1}))},
    **{repr(value): value for value in (Decimal("0.5"), Decimal("0.1"), Decimal(7), Fraction(1, 2), Fraction(1, 3))},
    **{repr(value): value for value in (Path("a/b"), UUID(int=7), MOMENT.date(), MOMENT.time(), dt.timedelta(1, 2, 3))},
    "naive": MOMENT,
    "in UTC": MOMENT.replace(tzinfo=dt.timezone.utc),
    "np.True_": np.True_,
    "np.str_": np.str_("a"),
    "np.datetime64": np.datetime64(MOMENT),
    "array without axes": np.array(7),
    "fractions": np.array([0.5, 0.1]),
    "strided": np.arange(4)[::2],
    "big-endian": np.array([1, 2], ">i4"),
    "integer matrix": np.eye(2, dtype=np.int32),
    "float matrix": np.full((2, 2), 0.1),
    "text array": np.array(["a", "b"]),
    "object array": np.array(["a", None], object),
    "text matrix": np.array([["a"], ["b"]]),
    "array.array": array.array("i", [1, 2]),
    "memoryview": memoryview(b"ab"),
    "keys": {"a": 1}.keys(),
    "values": {"a": 1}.values(),
    "IntEnum": enum.IntEnum("Level", {"HIGH": 7}).HIGH,
}


def is_back(result: Any, value: Any) -> bool:
    """Whether Python finds a result equal to the value that was passed."""
    try:
        return bool(np.array_equal(result, value) if isinstance(value, np.ndarray) else result == value)
    except Exception:
        return False


def main(classes: str) -> None:
    import jpype

    jpype.startJVM(
        "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-Duser.timezone=UTC", classpath=[classes], convertStrings=True
    )
    declared = jpype.JClass("lab.Declared").create()
    accepted: dict[str, dict[str, tuple[str, bool]]] = {}
    for method in (name for name in dir(declared) if name.startswith("as")):
        accepted[method] = {}
        for name, value in VALUES.items():
            try:
                result = getattr(declared, method)(value)
            except Exception:
                continue
            accepted[method][name] = (declared.seen(), is_back(result, value))
    print(json.dumps(accepted))


if __name__ == "__main__":
    main(sys.argv[1])
