"""Java's collections as `collections.abc` has them. Where both have a method of one name, Python's meaning wins."""

import operator
from collections import deque
from collections.abc import (
    Callable,
    Collection,
    ItemsView,
    Iterable,
    Iterator,
    Mapping,
    MutableMapping,
    MutableSequence,
    MutableSet,
    Set,
    ValuesView,
)
from time import monotonic
from typing import Any, ClassVar

from .cursors import LONGEST_BATCH, element, is_passed_on, traverse
from .preview import preview
from .proxy import Proxy, call, call_read_only

#: Those of Python's methods that the JDK's interfaces lack, so that a Java class which has one means something else.
NOT_THE_JDKS = frozenset({"append", "count", "discard", "extend", "index", "insert", "pop", "reverse", "update"})

_SLOW_BATCH = 0.02
_ORDERINGS = (operator.lt, operator.le, operator.gt, operator.ge)
_iter: Callable[[Any], Iterator[Any]] = iter
_READ_AHEAD = "a for loop or next() has read ahead in this iterator; use its hasNext() and next() methods instead"
#: The class that a map reports. Libraries that refuse a map, as `json.dumps` does, print this name.
_MAP_CLASS = type("Java Map (a proxy; take a yonder.snapshot() of it)", (dict,), {})


class JavaObject(Proxy):
    #: The names that keep their Python meaning.
    _yonder_own: ClassVar[frozenset[str]] = frozenset()


class JavaIterable(JavaObject):
    def __iter__(self) -> Iterator[Any]:
        return _iter(call(self, "iterator"))


class JavaIterator(JavaObject, Iterator[Any]):
    """`for` and `next()` read ahead, by at most what they have used. `hasNext()` and `next()` start no read-ahead."""

    _yonder_own = frozenset({"hasNext", "next"})
    _yonder_batch = 1
    _yonder_changes = -1

    @property
    def _yonder_ahead(self) -> deque[Any]:
        return self.__dict__.setdefault("_yonder_items", deque())  # type: ignore[no-any-return]

    def __next__(self) -> Any:
        if is_passed_on(self):
            if not call_read_only(self, "hasNext"):
                raise StopIteration
            return call(self, "next")
        ahead = self._yonder_ahead
        if not ahead:
            caller = self._yonder.caller
            size = self._yonder_batch if self._yonder_changes == caller.changes else 1
            started = monotonic()
            ahead.extend(call_read_only(self, "@iterate", None, size)[2][0])
            slow = monotonic() - started > _SLOW_BATCH
            self._yonder_batch = max(size // 2, 1) if slow else min(2 * size, LONGEST_BATCH)
            self._yonder_changes = caller.changes
            if not ahead:
                raise StopIteration
        self._yonder.unusable = _READ_AHEAD if len(ahead) > 1 else None
        return element(ahead.popleft())

    def hasNext(self) -> bool:
        return bool(self._yonder_ahead or call_read_only(self, "hasNext"))

    def next(self) -> Any:
        return self.__next__() if self._yonder_ahead else call(self, "next")


class JavaCollection(JavaObject, Collection[Any]):
    def __len__(self) -> int:
        return int(call_read_only(self, "size"))

    def __contains__(self, item: object) -> bool:
        return bool(call_read_only(self, "contains", item))

    def __iter__(self) -> Iterator[Any]:
        return traverse(self, entries=False)

    def __repr__(self) -> str:
        return preview(self, "[]", lambda: map(repr, self))


def _on_lists(operation: Callable[[Any, Any], Any]) -> Any:
    def method(self: "JavaList", other: object) -> Any:
        if operation in _ORDERINGS and "java.lang.Comparable" in self._yonder_type["supertypes"]:
            return operation(call(self, "compareTo", other), 0)
        return operation(list(self), list(other)) if isinstance(other, list | JavaList) else NotImplemented

    return method


class JavaList(JavaCollection, MutableSequence[Any]):
    _yonder_own = frozenset({"append", "count", "extend", "index", "insert", "pop", "remove", "reverse", "sort"})
    __hash__ = Proxy.__hash__

    def __getitem__(self, index: Any) -> Any:
        if not isinstance(index, slice):
            return call_read_only(self, "get", self._yonder_position(index))
        wanted = range(len(self))[index]
        if not wanted:
            return []
        first, last = sorted((wanted[0], wanted[-1]))
        return list(call(self, "subList", first, last + 1))[:: wanted.step]

    def __setitem__(self, index: Any, value: Any) -> None:
        if not isinstance(index, slice):
            call(self, "set", self._yonder_position(index), value)
            return
        wanted, values = range(len(self))[index], list(value)
        if wanted.step == 1:
            # Adding first leaves the list as it was if a value does not fit.
            call(self, "addAll", max(wanted.start, wanted.stop), values)
            del self[wanted.start : wanted.stop]
        elif len(values) != len(wanted):
            raise ValueError(f"{len(values)} values cannot replace a slice of {len(wanted)}")
        else:
            for position, item in zip(wanted, values, strict=True):
                self[position] = item

    def __delitem__(self, index: Any) -> None:
        if not isinstance(index, slice):
            JavaList.pop(self, index)
            return
        wanted = range(len(self))[index]
        if wanted.step != 1:
            for position in sorted(wanted, reverse=True):
                JavaList.pop(self, position)
        elif wanted:
            call(call(self, "subList", wanted.start, wanted.stop), "clear")

    def __reversed__(self) -> Iterator[Any]:
        return iter(list(self)[::-1])

    def __eq__(self, other: object) -> bool:
        return list(self) == other if isinstance(other, list) else Proxy.__eq__(self, other)

    __lt__, __le__, __gt__, __ge__ = map(_on_lists, _ORDERINGS)
    __add__ = _on_lists(operator.add)
    __radd__ = _on_lists(lambda own, other: other + own)

    def __mul__(self, count: int) -> list[Any]:
        return list(self) * count

    __rmul__ = __mul__

    def __iadd__(self, values: Iterable[Any]) -> "JavaList":  # type: ignore[misc]  # As in list.
        JavaList.extend(self, values)
        return self

    def __imul__(self, count: int) -> "JavaList":
        if count > 0:
            JavaList.extend(self, self * (count - 1))
        else:
            self.clear()
        return self

    def copy(self) -> list[Any]:
        return list(self)

    def sort(self, *args: Any, key: Callable[[Any], Any] | None = None, reverse: bool = False, **named: Any) -> Any:
        """Sorts as Python does. With a comparator, or `None` for the natural order, it is Java's `sort`."""
        has_own = any(method["name"] == "sort" and not method["parameters"] for method in self._yonder_type["methods"])
        if args or named or (has_own and key is None and not reverse):
            if key is not None or reverse:
                raise TypeError("sort takes either Java's comparator, or key and reverse")
            return call(self, "sort", *args, **named)
        keys = list(self if key is None else map(key, self))
        return call(self, "@reorder", sorted(range(len(keys)), key=keys.__getitem__, reverse=reverse))

    def insert(self, index: int, value: Any) -> None:
        call(self, "add", slice(index, None).indices(len(self))[0], value)

    def append(self, value: Any) -> None:
        call(self, "add", value)

    def extend(self, values: Iterable[Any]) -> None:
        call(self, "addAll", list(values))

    def index(self, value: Any, start: int = 0, stop: int | None = None) -> int:
        first, end, _ = slice(start, stop).indices(len(self))
        found: int = call(call(self, "subList", first, max(first, end)), "indexOf", value)
        if found < 0:
            raise ValueError(f"{value!r} is not in the list")
        return first + found

    def remove(self, *args: Any) -> Any:
        """Removes the first element that equals the argument. With any other number of arguments, it is Java's."""
        if len(args) != 1:
            return call(self, "remove", *args)
        del self[JavaList.index(self, args[0])]
        return _as_java_would(self, True)

    def pop(self, index: int = -1) -> Any:
        return call(self, "remove", self._yonder_position(index))

    def _yonder_position(self, index: Any) -> int:
        position = operator.index(index)
        position += len(self) if position < 0 else 0
        if not 0 <= position < 1 << 31:
            raise IndexError(f"list index {index} is out of range")
        return position


class JavaSet(JavaCollection, MutableSet[Any]):
    _yonder_own = frozenset({"add", "discard", "isdisjoint", "pop", "remove"})
    __hash__ = Proxy.__hash__

    @classmethod
    def _from_iterable(cls, items: Iterable[Any]) -> Any:
        return set(items)

    def __eq__(self, other: object) -> bool:
        return set(self) == other if isinstance(other, set | frozenset) else Proxy.__eq__(self, other)

    def add(self, *args: Any) -> Any:
        return _as_java_would(self, call(self, "add", *args))

    def remove(self, value: Any) -> Any:
        if not call(self, "remove", value):
            raise KeyError(value)
        return _as_java_would(self, True)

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

    def __repr__(self) -> str:
        return preview(self, "{}", lambda: map(repr, self))


class JavaMap(JavaObject, MutableMapping[Any, Any]):
    _yonder_own = frozenset({"get", "items", "keys", "pop", "popitem", "setdefault", "update", "values"})
    __hash__ = Proxy.__hash__

    @property  # type: ignore[misc]
    def __class__(self) -> type:
        """pandas takes any mapping but a `dict` for a list of its keys. To C code a real subclass would look empty."""
        return _MAP_CLASS

    def __dir__(self) -> Iterable[str]:
        return dir(type(self))

    def __len__(self) -> int:
        return int(call_read_only(self, "size"))

    def __contains__(self, key: object) -> bool:
        return bool(call_read_only(self, "containsKey", key))

    def __iter__(self) -> Iterator[Any]:
        return _iter(call_read_only(self, "keySet"))

    def __getitem__(self, key: Any) -> Any:
        value = call_read_only(self, "get", key)
        if value is None and key not in self:
            raise KeyError(key)
        return value

    def __setitem__(self, key: Any, value: Any) -> None:
        call(self, "put", key, value)

    def __delitem__(self, key: Any) -> None:
        if key not in self:
            raise KeyError(key)
        call(self, "remove", key)

    def __eq__(self, other: object) -> bool:
        return dict(self.items()) == other if issubclass(type(other), dict) else Proxy.__eq__(self, other)

    def __or__(self, other: Any) -> Any:
        return {**dict(self.items()), **dict(other.items())} if isinstance(other, Mapping) else NotImplemented

    def __ror__(self, other: Any) -> Any:
        return {**other, **dict(self.items())} if isinstance(other, Mapping) else NotImplemented

    def __ior__(self, other: Any) -> "JavaMap":
        JavaMap.update(self, other)
        return self

    def __repr__(self) -> str:
        return preview(self, "{}", lambda: (f"{key!r}: {value!r}" for key, value in self.items()))

    def copy(self) -> dict[Any, Any]:
        return dict(self.items())

    def items(self) -> ItemsView[Any, Any]:
        return _Items(self)

    def values(self) -> ValuesView[Any]:
        return _Values(self)

    def update(self, other: Any = (), /, **entries: Any) -> None:
        call(self, "putAll", dict(other.items() if isinstance(other, Mapping) else other, **entries))


class JavaEntry(JavaObject):
    def __iter__(self) -> Iterator[Any]:
        return iter((call(self, "getKey"), call(self, "getValue")))

    def __repr__(self) -> str:
        return preview(self, "()", lambda: map(repr, self))


class _Items(ItemsView[Any, Any]):
    _mapping: JavaMap

    def __iter__(self) -> Iterator[tuple[Any, Any]]:
        entries = call_read_only(self._mapping, "entrySet")
        return map(tuple, traverse(entries, entries=True) if isinstance(entries, Proxy) else entries)


class _Values(ValuesView[Any]):
    _mapping: JavaMap

    def __iter__(self) -> Iterator[Any]:
        return _iter(call_read_only(self._mapping, "values"))


_BASES: dict[str, type[JavaObject]] = {
    "java.util.Map": JavaMap,
    "java.util.List": JavaList,
    "java.util.Set": JavaSet,
    "java.util.Collection": JavaCollection,
    "java.util.Iterator": JavaIterator,
    "java.util.Map$Entry": JavaEntry,
    "java.lang.Iterable": JavaIterable,
    "java.util.stream.BaseStream": JavaIterable,
}


def base_for(supertypes: Set[str]) -> type[JavaObject]:
    return next((base for name, base in _BASES.items() if name in supertypes), JavaObject)


def _as_java_would(proxy: Proxy, result: object) -> object:
    """Python's `add` and `remove` return nothing. A program that names Java's classes expects Java's answer."""
    jvm = getattr(type(proxy), "_yonder_jvm", None)
    return result if jvm is not None and jvm.in_use else None
