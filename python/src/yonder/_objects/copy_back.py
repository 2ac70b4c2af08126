"""Carries what a callee changed in its arrays and collections back to the caller's."""

import dataclasses
from collections import Counter, deque
from collections.abc import Iterable, Mapping, MutableMapping, MutableSequence, MutableSet, Set
from itertools import chain, groupby
from typing import Any

from .._errors import RefusedError
from .._wire.codec import is_ndarray
from .boxer import Boxer
from .unboxer import Loan, Unboxer, distinct, hashable


def apply(changes: list[Any], loans: dict[int, tuple[Any, Any]], unboxer: Unboxer) -> None:
    """Writes the changes that a reply lists into the caller's arguments."""
    from .._wire import arrays

    try:
        mentions = Counter(change[0] for change in changes)
        for slot, runs, elements, state, unchanged in changes:
            value, memory = loans[slot]
            if runs is None:
                if mentions[slot] > 1:
                    raise RefusedError(f"it changed one {type(value).__name__} under two types; pass a copy for one")
                _refill(value, memory, state.tolist(), unboxer.unbox(elements))
                continue
            if not len(runs):
                continue
            is_sequence = isinstance(value, MutableSequence) or is_ndarray(value)
            if (is_ndarray(memory) and type(elements) in (type(runs), bytearray)) or isinstance(memory, bytearray):
                arrays.apply(arrays.writable(value, memory), *arrays.changed_only(runs, elements, unchanged))
            elif is_sequence and (is_ndarray(elements) or type(elements) is bytearray):
                places, numbers = arrays.changed_only(runs, elements, unchanged)
                indexes = range(places.start, places.stop) if type(places) is slice else places.tolist()
                _set_items(value, indexes, arrays.items_of(numbers))
            elif is_sequence:
                spans = (range(start, start + length) for start, length in runs.reshape(-1, 2).tolist())
                _set_items(value, chain.from_iterable(spans), unboxer.unbox(elements))
            else:
                raise _cannot_change(value)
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
    return one is other or (type(one) is type(other) and isinstance(one, int | float | str) and one == other)


def _refill(target: Any, sent: Any, positions: list[int], added: list[Any]) -> None:
    """Each new item is the one that was sent at its position, or else the next that is added."""
    new = iter(added)
    items = [next(new) if position < 0 else sent[position] for position in positions]
    if is_ndarray(sent) or is_ndarray(target):
        from .._wire import arrays

        target = target if is_ndarray(target) else arrays.writable(target, sent)
        if len(items) != len(target):
            raise RefusedError("it changed the length of an array that it was given; pass a list")
        _set_items(target, range(len(items)), items)
        return
    if not isinstance(target, MutableMapping | MutableSet | MutableSequence):
        raise _cannot_change(target)
    now = list(chain.from_iterable(target.items()) if isinstance(target, Mapping) else target)
    if len(now) != len(sent) or not all(map(_is_same, now, sent)):
        raise RefusedError(f"both it and Python changed one {type(target).__name__} during the call; pass a copy")
    if isinstance(target, deque) and target.maxlen is not None and len(items) > target.maxlen:
        raise RefusedError(f"it left {len(items)} items in a deque whose maxlen is {target.maxlen}; pass a list")
    if isinstance(target, MutableSequence):
        target.clear()
        target.extend(items)
    elif isinstance(target, MutableSet):
        members = distinct(set(map(hashable, items)), len(items))
        target -= set(now) - members
        target |= members
    else:
        _refill_mapping(
            target, distinct(dict(zip(map(hashable, items[::2]), items[1::2], strict=True)), len(items) // 2)
        )


def _refill_mapping(target: MutableMapping[Any, Any], entries: dict[Any, Any]) -> None:
    for key in [key for key in target if key not in entries]:
        del target[key]
    for key, value in entries.items():
        if key not in target or target[key] is not value:
            target[key] = value
    if list(target) != list(entries):  # Java has removed a key and put it in again, or keeps its keys in order.
        for key in entries:
            target[key] = target.pop(key)


def _cannot_change(value: object) -> RefusedError:
    name = type(value).__name__
    if hasattr(value, "columns") or dataclasses.is_dataclass(value):
        return RefusedError(f"it changed what was made of a {name}, which cannot take that; have it return the result")
    kinds = ((bytes, "bytearray"), (Mapping, "dict"), (Set, "set"), (object, "list"))
    mutable = next(mutable for kind, mutable in kinds if isinstance(value, kind))
    return RefusedError(f"it wrote into a {name} object, which cannot change; pass a {mutable}")


def _set_items(target: Any, indexes: Iterable[int], items: list[Any]) -> None:
    if is_ndarray(target):
        from .._wire import arrays

        arrays.set_items(target, list(indexes), items)
        return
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
