"""Carries what a callee changed in its array arguments back to the caller's."""

from itertools import groupby
from typing import Any

from ._boxer import Boxer
from ._errors import RefusedError
from ._unboxer import Loan


def apply(changes: list[Any], loans: dict[int, tuple[Any, Any]]) -> None:
    """The caller's side."""
    from . import _arrays

    try:
        for slot, runs, elements, _ in changes:
            memory = loans[slot][1]
            _arrays.apply(_arrays.adopt(memory), runs, elements)
    except (ValueError, LookupError, TypeError) as problem:
        raise RefusedError(str(problem)) from None


def collect(loans: dict[int, Loan], boxer: Boxer) -> list[Any]:
    """The callee's side: `[slot, runs, elements, state]` for each loan that was changed."""
    from . import _arrays

    changes = []
    for slot, (value, pristine, state) in loans.items():
        if isinstance(value, list | bytearray) and len(value) != len(pristine):
            raise RefusedError("it changed the length of an array that it was given")
        if isinstance(value, list):
            runs, items = _changed_items(pristine, value)
            if runs:
                changes.append([slot, boxer.array(_arrays.adopt(runs).astype("i4")), boxer.box(items, 4), None])
        elif found := _arrays.changes(_arrays.adopt(pristine), _arrays.adopt(value)):
            found[0][::2] += state[0] if state else 0
            changes.append([slot, boxer.array(found[0]), boxer.array(found[1]), state])
    return changes


def _changed_items(before: list[Any], after: list[Any]) -> tuple[list[int], list[Any]]:
    runs: list[int] = []
    items: list[Any] = []
    for changed, group in groupby(range(len(after)), lambda index: after[index] is not before[index]):
        if changed:
            indexes = list(group)
            runs += (indexes[0], len(indexes))
            items += after[indexes[0] : indexes[-1] + 1]
    return runs, items
