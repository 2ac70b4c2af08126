"""Java's lists as Python's."""

import operator
from collections.abc import Callable, Iterable, Iterator, MutableSequence
from typing import Any

from ..proxy import Proxy, call, call_read_only
from .base import JavaCollection, as_java_would
from .cursors import is_passed_on

_ORDERINGS = (operator.lt, operator.le, operator.gt, operator.ge)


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

    def reverse(self) -> None:
        if is_passed_on(self):
            super().reverse()
        else:
            call(self, "@reorder", list(reversed(range(len(self)))))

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
        return as_java_would(self, True)

    def pop(self, index: int = -1) -> Any:
        return call(self, "remove", self._yonder_position(index))

    def _yonder_position(self, index: Any) -> int:
        position = operator.index(index)
        position += len(self) if position < 0 else 0
        if not 0 <= position < 1 << 31:
            raise IndexError(f"list index {index} is out of range")
        return position
