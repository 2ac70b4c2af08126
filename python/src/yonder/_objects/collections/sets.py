"""Java's sets as Python's."""

from collections.abc import Iterable, MutableSet
from typing import Any

from ..proxy import Proxy, call
from .base import JavaCollection, as_java_would
from .preview import preview


class JavaSet(JavaCollection, MutableSet[Any]):
    _yonder_own = frozenset({"add", "discard", "isdisjoint", "pop", "remove"})
    __hash__ = Proxy.__hash__

    @classmethod
    def _from_iterable(cls, items: Iterable[Any]) -> Any:
        return set(items)

    def __eq__(self, other: object) -> bool:
        return set(self) == other if isinstance(other, set | frozenset) else Proxy.__eq__(self, other)

    def add(self, *args: Any) -> Any:
        return as_java_would(self, call(self, "add", *args))

    def remove(self, value: Any) -> Any:
        if not call(self, "remove", value):
            raise KeyError(value)
        return as_java_would(self, True)

    def discard(self, value: Any) -> None:
        call(self, "remove", value)

    def copy(self) -> set[Any]:
        return set(self)

    def union(self, *others: Iterable[Any]) -> set[Any]:
        return set(self).union(*others)

    def intersection(self, *others: Iterable[Any]) -> set[Any]:
        return set(self).intersection(*others)

    def difference(self, *others: Iterable[Any]) -> set[Any]:
        return set(self).difference(*others)

    def symmetric_difference(self, other: Iterable[Any]) -> set[Any]:
        return set(self).symmetric_difference(other)

    def issubset(self, other: Iterable[Any]) -> bool:
        return set(self).issubset(other)

    def issuperset(self, other: Iterable[Any]) -> bool:
        return all(item in self for item in other)

    def update(self, *others: Iterable[Any]) -> None:
        for other in others:
            for item in other:
                self.add(item)

    def intersection_update(self, *others: Iterable[Any]) -> None:
        JavaSet.difference_update(self, set(self) - JavaSet.intersection(self, *others))

    def difference_update(self, *others: Iterable[Any]) -> None:
        for other in others:
            for item in list(other):
                JavaSet.discard(self, item)

    def symmetric_difference_update(self, other: Iterable[Any]) -> None:
        self.__ixor__(set(other))

    def __repr__(self) -> str:
        return preview(self, "{}", lambda: map(repr, self))
