"""Carries what a callee changed in its array arguments back to the caller's."""

from collections.abc import MutableSequence
from itertools import groupby
from typing import Any

from ._boxer import Boxer
from ._errors import RefusedError
from ._unboxer import Loan, Unboxer
from ._wire import is_ndarray


def apply(changes: list[Any], loans: dict[int, tuple[Any, Any]], unboxer: Unboxer) -> None:
    """The caller's side."""
    from . import _arrays

    try:
        for slot, runs, elements, _ in changes:
            value, memory = loans[slot]
            if not len(runs):
                continue
            if is_ndarray(memory) or isinstance(memory, bytearray):
                _arrays.apply(_arrays.writable(value, memory), runs, elements)
            elif isinstance(value, MutableSequence):
                is_block = is_ndarray(elements) or type(elements) is bytearray
                items = _arrays.items_of(elements) if is_block else unboxer.unbox(elements)
                _set_items(value, runs.tolist(), items)
            else:
                mutable = "bytearray" if isinstance(value, bytes) else "list"
                raise RefusedError(
                    f"it wrote into a {type(value).__name__} object, which cannot change; pass a {mutable}"
                )
    except (ValueError, LookupError, TypeError) as problem:
        raise RefusedError(str(problem)) from None


def collect(loans: dict[int, Loan], boxer: Boxer) -> list[Any]:
    """The callee's side: `[slot, runs, elements, state]` for each loan that was changed."""
    from . import _arrays

    changes = []
    for slot, (value, pristine, state) in loans.items():
        if isinstance(value, list | bytearray) and len(value) != len(pristine):
            raise RefusedError("it changed the length of an array or list that it was given; have it return a new one")
        if isinstance(value, list):
            runs, items = _changed_items(pristine, value)
            if runs:
                changes.append([slot, boxer.array(_arrays.adopt(runs).astype("i4")), boxer.box(items, 4), None])
        elif found := _arrays.changes(_arrays.adopt(pristine), _arrays.adopt(value)):
            found[0][::2] += state[0] if state else 0
            changes.append([slot, boxer.array(found[0]), boxer.array(found[1]), state])
    return changes


def _set_items(target: MutableSequence[Any], runs: list[int], items: list[Any]) -> None:
    indexes = (start + step for start, length in zip(runs[::2], runs[1::2], strict=True) for step in range(length))
    for index, item in zip(indexes, items, strict=True):
        target[index] = item


def _changed_items(before: list[Any], after: list[Any]) -> tuple[list[int], list[Any]]:
    runs: list[int] = []
    items: list[Any] = []
    for changed, group in groupby(range(len(after)), lambda index: after[index] is not before[index]):
        if changed:
            indexes = list(group)
            runs += (indexes[0], len(indexes))
            items += after[indexes[0] : indexes[-1] + 1]
    return runs, items
