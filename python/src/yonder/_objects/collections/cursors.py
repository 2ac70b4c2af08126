"""Loops over the peer's collections."""

from collections.abc import Iterator
from typing import Any

from ..._wire.codec import Tagged
from ..proxy import Proxy, call, call_read_only

LONGEST_BATCH = 65536

_FIRST_BATCH = 256


def is_passed_on(proxy: Proxy) -> bool:
    """Whether its calls go through another Python process, which serves no cursors."""
    return bool(proxy._yonder_type.get("untyped"))


def traverse(collection: Proxy, entries: bool) -> Iterator[Any]:
    """Reads in growing batches, until a call is made that could change the collection."""
    if is_passed_on(collection):
        yield from call(collection, "iterator")
        return
    caller = collection._yonder.caller
    changes, size = caller.changes, _FIRST_BATCH
    cursor, weak, (items, previews, more) = call_read_only(collection, "@iterate", None, size)
    while True:
        if entries and previews is not None:
            items = [preview or item for item, preview in zip(items, previews, strict=False)] + items[len(previews) :]
        raised = items.pop() if items and type(items[-1]) is Tagged else None
        for used, item in enumerate(items, 1):
            yield item
            if changes != caller.changes and not weak:
                call_read_only(cursor, "@rewind", used)
                yield from _one_by_one(cursor, entries)
                return
        if raised is not None:
            raise raised.value
        if not more:
            return
        size = min(8 * size, LONGEST_BATCH)
        items, previews, more = call_read_only(cursor, "@take", size)


def _one_by_one(cursor: Proxy, entries: bool) -> Iterator[Any]:
    more = False
    # The loop's body may have added to the end, since a batch said that there was no more.
    while more or call_read_only(cursor, "hasNext"):
        items, previews, more = call_read_only(cursor, "@take", 1)
        yield (entries and previews and previews[0]) or element(items[0])


def element(item: Any) -> Any:
    if type(item) is Tagged:
        raise item.value
    return item
