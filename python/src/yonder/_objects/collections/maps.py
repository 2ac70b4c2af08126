"""Java's maps and their entries as Python's."""

from collections.abc import Callable, ItemsView, Iterable, Iterator, Mapping, MutableMapping, ValuesView
from typing import Any

from ..proxy import Proxy, call, call_read_only
from .base import JavaObject
from .cursors import traverse
from .preview import preview

_iter: Callable[[Any], Iterator[Any]] = iter
#: The class that a map reports. Libraries that refuse a map, as `json.dumps` does, print this name.
_MAP_CLASS = type("Java Map (a proxy; take a yonder.snapshot() of it)", (dict,), {})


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

    def __reversed__(self) -> Iterator[Any]:
        return iter(list(self)[::-1])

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

    def setdefault(self, key: Any, default: Any = None) -> Any:
        """Gives what Java holds. `default` itself may only have been copied, and changing it would change nothing."""
        if key not in self:
            self[key] = default
        return self[key]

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
