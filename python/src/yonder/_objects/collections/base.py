"""What all of Java's collections have in common."""

from collections.abc import Collection, Iterator
from typing import Any, ClassVar

from ..proxy import Proxy, call, call_read_only
from .cursors import traverse
from .preview import preview


class JavaObject(Proxy):
    #: The names that keep their Python meaning.
    _yonder_own: ClassVar[frozenset[str]] = frozenset()


class JavaIterable(JavaObject):
    def __iter__(self) -> Iterator[Any]:
        items: Iterator[Any] = iter(call(self, "iterator"))
        return items


class JavaCollection(JavaObject, Collection[Any]):
    def __len__(self) -> int:
        return int(call_read_only(self, "size"))

    def __contains__(self, item: object) -> bool:
        return bool(call_read_only(self, "contains", item))

    def __iter__(self) -> Iterator[Any]:
        return traverse(self, entries=False)

    def __repr__(self) -> str:
        return preview(self, "[]", lambda: map(repr, self))


def as_java_would(proxy: Proxy, result: object) -> object:
    """Python's `add` and `remove` return nothing. A program that names Java's classes expects Java's answer."""
    jvm = getattr(type(proxy), "_yonder_jvm", None)
    return result if jvm is not None and jvm.in_use else None
