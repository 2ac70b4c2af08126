"""Everything that needs NumPy: arrays in frames, the array protocols, and runs of changed elements."""

import datetime as dt
import math
import re
import sys
import warnings
from contextlib import suppress
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .._errors import WireError
from .._values.times import DateTime, duration

Array = NDArray[Any]

_DTYPE = re.compile(r"[<>=|]?(b1|[iu][1248]|f[248]|c8|c16)")
_MAX_RANK = 32
#: The dtypes whose arrays cross item by item, as lists do: objects, text, bytes and times.
ITEM_KINDS = "OUTSMm"
_ATTOSECONDS = {"W": 604800 * 10**18, "D": 86400 * 10**18, "h": 3600 * 10**18, "m": 60 * 10**18, "s": 10**18}
_ATTOSECONDS |= {"ms": 10**15, "us": 10**12, "ns": 10**9, "ps": 10**6, "fs": 10**3, "as": 1}


def over(buffer: bytearray, dtype: object, shape: object) -> Array:
    """The writable array that an `nd` tag describes, over its buffer."""
    if type(dtype) is not str or not _DTYPE.fullmatch(dtype):
        raise WireError(f"{dtype!r:.80} is no dtype of the wire format")
    if type(shape) is not list or len(shape) > _MAX_RANK or any(type(n) is not int or n < 0 for n in shape):
        raise WireError(f"{shape!r:.80} is no shape")
    element = np.dtype(dtype)
    if math.prod(shape) * element.itemsize != len(buffer):
        raise WireError(f"an array of {dtype} and shape {shape!r:.80} does not have {len(buffer)} bytes")
    if element.kind == "b" and buffer.translate(None, b"\0\1"):
        raise WireError("a bool is neither 0 nor 1")
    try:
        return np.ndarray(shape, element, buffer)
    except ValueError as too_large:
        raise WireError(f"shape {shape!r:.80}: {too_large}") from None


def memory_of(array: Array) -> memoryview:
    """The row-major bytes of `array`: its own, if it is laid out so."""
    if not _DTYPE.fullmatch(array.dtype.str) or array.ndim > _MAX_RANK:
        raise WireError(f"an array of {array.dtype} cannot cross; convert it with astype() or tolist()")
    if array.dtype.kind == "b":
        array = array.view(np.uint8) != 0
    return np.ascontiguousarray(array).reshape(-1).view(np.uint8).data


def adopt(value: Any) -> Array:
    """The array that `value` offers through one of the array protocols, sharing its memory where it can."""
    if isinstance(value, getattr(sys.modules.get("numpy.ma"), "MaskedArray", ())):
        raise WireError("a masked array would lose its mask; pass its filled()")
    try:
        if hasattr(value, "__dlpack__") and not hasattr(value, "__array__"):
            return np.from_dlpack(value)
        array = np.asarray(value.cast("B") if isinstance(value, memoryview) and value.format[-1:] == "c" else value)
    except (TypeError, ValueError, RuntimeError, BufferError) as problem:
        raise WireError(f"this {type(value).__name__} gives no array in main memory: {problem}") from problem
    if array.dtype.kind in "fc" and (hasattr(value, "to_numpy") or hasattr(value, "to_pylist")):
        _require_exact_integers(value, array)
    return array


def _require_exact_integers(table: Any, array: Array) -> None:
    """A table or a column turns its integers into floats if it also has floats or missing values."""
    if array.ndim not in (1, 2) or getattr(getattr(table, "dtype", None), "kind", None) == "f":
        return
    cells = array.real[:, None] if array.ndim == 1 else array.real
    for index in np.flatnonzero(((cells >= np.float64(2**53)) | (cells <= np.float64(-(2**53)))).any(axis=0)).tolist():
        items = _items(table if array.ndim == 1 else _column(table, index))
        for row, (item, rounded) in enumerate(zip(items, cells[:, index].tolist(), strict=True)):
            if isinstance(item, int | np.integer) and int(item) != rounded:
                place = f"row {row}" if array.ndim == 1 else f"row {row} of column {index}"
                raise WireError(
                    f"{item} in {place} would be rounded, since this {type(table).__name__} gives an array of "
                    f"{array.dtype}; pass the integers by themselves, and as a list if some are missing"
                )


def _column(table: Any, index: int) -> Any:
    if hasattr(table, "iloc"):
        return table.iloc[:, index]
    return table.column(index) if hasattr(table, "column") else table[:, index]


def _items(column: Any) -> Any:
    """The values that a column of pandas, Polars or Arrow holds, before they are given one dtype."""
    exact = next((name for name in ("to_pylist", "to_list", "tolist") if hasattr(column, name)), None)
    return getattr(column, exact)() if exact else np.asarray(column).tolist()


def time_of(scalar: Any) -> dt.date | dt.timedelta | None:
    """A `datetime64` or a `timedelta64` as one of `datetime`'s types, with its nanoseconds. `NaT` gives None."""
    if np.isnat(scalar):
        return None
    unit, step = np.datetime_data(scalar.dtype)
    is_date = scalar.dtype.kind == "M"
    if is_date and unit in ("Y", "M", "W", "D") and isinstance(day := scalar.item(), dt.date):
        return day
    if unit in _ATTOSECONDS:
        nanos, finer = divmod(int(scalar.astype(np.int64)) * step * _ATTOSECONDS[unit], 10**9)
        if not finer:
            with suppress(OverflowError):
                return DateTime(1970, 1, 1) + duration(nanos) if is_date else duration(nanos)
    raise WireError(f"{scalar!r} is no whole number of nanoseconds within the range of datetime; convert it")


def items_in(value: Any, array: Array) -> list[Any]:
    """The items along the first axis of an array of one of the `ITEM_KINDS`, which `value` has given."""
    items = list(array) if array.ndim > 1 or array.dtype.kind in "Mm" else array.tolist()
    if array.ndim == 1 and hasattr(value, "isna"):  # pandas marks missing text with NaN.
        for index in np.flatnonzero(value.isna()).tolist():
            items[index] = None
    return items


def set_items(target: Array, indexes: list[int], items: list[Any]) -> None:
    """Writes items along the first axis, if the array can hold them all as they are."""
    if not target.flags.writeable:
        raise WireError("it wrote into a read-only array; pass a writable array, such as np.array(value)")
    if target.dtype.kind in "biufc":
        target[indexes] = _exactly(np.array(items), target.dtype)
        return
    held = np.empty((len(items), *target.shape[1:]), target.dtype)
    for index, item in enumerate(items):
        held[index] = item
        if target.dtype.kind != "O" and not _holds(held[index], item):
            raise WireError(f"it wrote {item!r:.80} into an array of {target.dtype}; pass a list")
    target[indexes] = held


def _holds(cell: Any, item: Any) -> bool:
    if getattr(cell, "dtype", np.dtype(object)).kind in "Mm" and not isinstance(item, np.ndarray | np.generic):
        return bool(time_of(cell) == item)
    return bool(np.all((cell == item) | ((cell != cell) & (item != item))))


def is_scalar(value: object) -> bool:
    return isinstance(value, np.generic)


def changes(before: Array, after: Array) -> tuple[Array, Array, bytes | None] | None:
    """The runs in which `after` differs bit for bit, its elements there, and a mask of those that do not differ."""
    bits = f"u{before.itemsize}" if before.itemsize <= 8 else f"V{before.itemsize}"
    elements = after.reshape(-1)
    differs = elements.view(bits) != before.reshape(-1).view(bits)
    if not differs.any():
        return None
    edges = np.diff(differs, prepend=False, append=False)
    if np.count_nonzero(edges) * 32 > len(edges) + 64:  # The runs would be larger than a mask.
        return np.array([0, len(elements)], np.int32), elements, np.packbits(~differs, bitorder="little").tobytes()
    runs = np.flatnonzero(edges).astype(np.int32)
    runs[1::2] -= runs[::2]
    return runs, elements[differs], None


def changed_only(runs: Array, elements: Array | bytearray, unchanged: bytearray | None) -> tuple[Any, Array]:
    """Where the elements of a change go, as an index into a flat array, and those elements."""
    values, starts, lengths = _signed(elements), runs[::2], runs[1::2]
    if unchanged is None and len(starts) == 1:
        return slice(starts[0], starts[0] + lengths[0]), values
    changed = np.unpackbits(np.frombuffer(unchanged or b"\0", np.uint8), count=len(values), bitorder="little") == 0
    places = np.flatnonzero(changed)
    shifts = starts - (np.cumsum(lengths) - lengths)
    return places + (shifts if len(starts) == 1 else np.repeat(shifts, lengths)[changed]), values[changed]


def writable(value: Any, memory: Array | bytearray) -> Array:
    """The array through which `value` can be changed; `memory` is what was sent for it."""
    target, name = adopt(memory), type(value).__name__
    if not target.flags.writeable:
        raise WireError(f"it wrote into a read-only {name}; pass a writable array, such as np.array(value)")
    if not np.may_share_memory(target, adopt(value)):
        raise WireError(f"it wrote into a {name}, which gives only copies of its data; pass np.array(value)")
    return target


def items_of(elements: Array) -> list[Any]:
    """The elements of a Java array, for a list. Java's only unsigned type is `char`."""
    items: list[Any] = elements.tolist()
    return list(map(chr, items)) if elements.dtype.kind == "u" else items


def apply(target: Array, places: Any, elements: Array) -> None:
    """Writes elements into `target`, counting in row-major order."""
    flat = target.reshape(-1) if target.flags.c_contiguous else target.flat
    flat[places] = _exactly(elements, target.dtype)


def _signed(elements: Array | bytearray) -> Array:
    return np.frombuffer(elements, np.int8) if isinstance(elements, bytearray) else elements


def _exactly(values: Array, dtype: np.dtype[Any]) -> Array:
    if values.dtype == dtype or (values.dtype == np.int8 and dtype == np.uint8):
        return values.view(dtype)
    with warnings.catch_warnings(), np.errstate(all="ignore"):
        warnings.simplefilter("ignore")  # The comparison finds whatever a cast would warn of.
        converted = values.astype(dtype)
        kept = (converted == values) & (converted.astype(values.dtype) == values)
    lost = np.flatnonzero(~(kept | (np.isnan(converted) & np.isnan(values))))
    if len(lost):
        raise WireError(f"it wrote {values[lost[0]]} into an array of {dtype}; pass an array of {values.dtype}")
    return converted
