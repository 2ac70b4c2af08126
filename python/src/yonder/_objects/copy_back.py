"""Carries what a callee changed in its array arguments back to the caller's."""

from collections.abc import Iterable, MutableSequence
from itertools import chain, groupby
from typing import Any

from .._errors import RefusedError
from .._wire.codec import is_ndarray
from .boxer import Boxer
from .unboxer import Loan, Unboxer


def apply(changes: list[Any], loans: dict[int, tuple[Any, Any]], unboxer: Unboxer) -> None:
    """Writes the changes that a reply lists into the caller's arguments."""
    from .._wire import arrays

    try:
        for slot, runs, elements, _, unchanged in changes:
            value, memory = loans[slot]
            if not len(runs):
                continue
            if is_ndarray(memory) or isinstance(memory, bytearray):
                arrays.apply(arrays.writable(value, memory), *arrays.changed_only(runs, elements, unchanged))
            elif isinstance(value, MutableSequence) and (is_ndarray(elements) or type(elements) is bytearray):
                places, numbers = arrays.changed_only(runs, elements, unchanged)
                indexes = range(places.start, places.stop) if type(places) is slice else places.tolist()
                _set_items(value, indexes, arrays.items_of(numbers))
            elif isinstance(value, MutableSequence):
                spans = (range(start, start + length) for start, length in runs.reshape(-1, 2).tolist())
                _set_items(value, chain.from_iterable(spans), unboxer.unbox(elements))
            else:
                mutable = "bytearray" if isinstance(value, bytes) else "list"
                raise RefusedError(
                    f"it wrote into a {type(value).__name__} object, which cannot change; pass a {mutable}"
                )
    except (ValueError, LookupError, TypeError) as problem:
        raise RefusedError(str(problem)) from None


def collect(loans: dict[int, Loan], boxer: Boxer) -> list[Any]:
    """Lists `[slot, runs, elements, state, unchanged]` for each loan that was changed."""
    from .._wire import arrays

    changes = []
    for slot, (value, before, state) in loans.items():
        if isinstance(value, list | bytearray) and len(value) != len(before):
            raise RefusedError("it changed the length of an array or list that it was given; have it return a new one")
        if isinstance(value, list):
            runs, items = _changed_items(before, value)
            if runs:
                changes.append([slot, boxer.array(arrays.adopt(runs).astype("i4")), boxer.box(items, 4), None, None])
        elif found := arrays.changes(arrays.adopt(before), arrays.adopt(value)):
            spans, elements, unchanged = found
            spans[::2] += state[0] if state else 0
            changes.append([slot, boxer.array(spans), boxer.array(elements), state, unchanged and boxer.raw(unchanged)])
    return changes


def require_unwritten(loans: dict[int, Loan]) -> None:
    """Refuses a one-way call that wrote into an argument. Its caller has gone on, and may be using the array again."""
    for value, before, _ in loans.values():
        if _is_written(before, value):
            raise RefusedError(
                "it wrote into an argument, which a one-way call cannot copy back; call this method on the plain proxy",
                may_have_run=True,
            )


def _is_written(before: Any, value: Any) -> bool:
    from .._wire import arrays

    if isinstance(value, list | bytearray) and len(value) != len(before):
        return True
    if isinstance(value, list):
        return bool(_changed_items(before, value)[0])
    return arrays.changes(arrays.adopt(before), arrays.adopt(value)) is not None


def require_unchanged(watched: list[tuple[dict[Any, Any], dict[Any, Any]]], thrown: BaseException | None) -> None:
    """Refuses a call that changed a dict argument. That is a copy, so the change would be lost in silence."""
    for now, before in watched:
        if list(now) != list(before) or not all(map(_is_same, now.values(), before.values())):
            raised = "" if thrown is None else f". It then raised {thrown!r:.200}"
            raise RefusedError(f"it changed a dict argument, which is a copy; change dict(d) and return that{raised}")


def _is_same(one: object, other: object) -> bool:
    return one is other or (type(one) is type(other) and isinstance(one, int | str) and one == other)


def _set_items(target: MutableSequence[Any], indexes: Iterable[int], items: list[Any]) -> None:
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
