"""Turns the wire values of one message into Python values. It runs on the thread that will use them."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, NamedTuple

from .._errors import RefusedError, printable
from .._values import boxes, exceptions, java
from .._values.java import JavaEnum, JavaValue, OrderedSet, Schema, record_class
from .._wire.codec import SCALARS, Tagged, is_ndarray, plain_tag
from .classes import CauseOf, ClassTable
from .extensions import instance_of
from .futures import JavaFuture
from .proxy import Proxy
from .value_methods import BIG_INTEGER, ENTRY, LIST, MAP, SET


class Loan(NamedTuple):
    """An argument whose changes go back to the caller."""

    value: Any
    before: Any
    #: A buffer's position, limit and byte order.
    state: list[Any] | None = None


class Unboxer:
    def __init__(
        self,
        schemas: Mapping[int, Schema],
        classes: ClassTable,
        slots: dict[int, Any] | None = None,
        lending: bool = False,
    ) -> None:
        self.loans: dict[int, Loan] = {}
        #: The dicts among the arguments, each with a copy as it arrived. Changes to them cannot go back.
        self.watched: list[tuple[dict[Any, Any], dict[Any, Any]]] = []
        self._schemas = schemas
        self._classes = classes
        self._slots = slots or {}
        self._lending = lending

    def unbox(self, node: Any) -> Any:
        """Raises `RefusedError` if the value cannot be used."""
        try:
            return self._unbox(node)
        except (TypeError, ValueError, LookupError, AttributeError) as problem:
            raise RefusedError(f"a value is malformed: {printable(repr(problem)):.200}") from problem

    def _unbox(self, node: Any) -> Any:
        kind = type(node)
        if kind is Tagged:
            return _BY_TAG[node.tag](self, node.value)
        if kind is list:
            return self._with_methods(self._all(node), LIST)
        if kind is dict:
            return self._watch(self._with_methods({key: self._unbox(value) for key, value in node.items()}, MAP))
        if kind is tuple:
            return tuple(self._all(node))
        return bytes(node) if kind is bytearray else node

    def _all(self, nodes: Any) -> Any:
        return nodes if SCALARS.issuperset(map(type, nodes)) else list(map(self._unbox, nodes))

    def _with_methods(self, copy: Any, java_class: str) -> Any:
        """Whether a method gives a copy or a proxy of a collection is up to its code, so both have Java's methods."""
        classes = self._classes
        return classes.values.attach(copy, java_class) if classes.in_use else copy

    def _watch(self, entries: dict[Any, Any]) -> dict[Any, Any]:
        if self._lending:
            self.watched.append((entries, entries.copy()))
        return entries

    def _home(self, export: Any) -> Any:
        if export is None:
            raise RefusedError("it is a proxy that was released, or was never sent on this connection")
        return export.original

    def _shared(self, parts: list[Any]) -> Any:
        slot, node = parts
        if slot not in self._slots:
            self._slots[slot] = self._unbox(node)
        return self._slots[slot]

    def _enum(self, parts: list[Any]) -> Any:
        java_class = self._schemas[parts[0]].name
        if not java_class:
            return self._unbox(parts[2])
        return self._classes.values.subclass(JavaEnum, java_class)(parts[1], java_class)

    def _record_class(self, shape: int) -> Any:
        schema = self._schemas[shape]
        return self._classes.values.subclass(record_class(schema), schema.name)

    def _record(self, parts: list[Any]) -> Any:
        return self._record_class(parts[0])._make(self._all(parts[1:]))

    def _records(self, parts: list[Any]) -> list[Any]:
        kind = self._record_class(parts[0])
        if len(parts) != 2 + len(kind._fields):
            raise ValueError("the columns do not match their schema")
        return list(map(partial(tuple.__new__, kind), zip(*map(self._column, parts[2:]), strict=True)))

    def _column(self, column: Any) -> Any:
        if type(column) is not dict:
            return column.tolist() if is_ndarray(column) else self._all(column)
        if type(column["data"]) is list:
            return self._all(column["data"])
        from .._wire.columns import JAVA_TIMES, Column

        return Column.read(column).to_times(partial(self._classes.values.attach, java_class=JAVA_TIMES[column["type"]]))

    def _object(self, parts: list[Any]) -> Any:
        copy = self._slots[parts[1]] = record_class(self._schemas[parts[0]], False)._make(self._all(parts[2:]))
        return copy

    def _set(self, nodes: list[Any]) -> OrderedSet:
        return distinct(OrderedSet(map(hashable, self._all(nodes))), len(nodes))  # type: ignore[no-any-return]

    def _map(self, nodes: list[Any]) -> dict[Any, Any]:
        parts = self._all(nodes)
        return distinct(dict(zip(map(hashable, parts[::2]), parts[1::2], strict=True)), len(parts) // 2)  # type: ignore[no-any-return]

    def _collection(self, parts: list[Any]) -> Any:
        slot, kind, _, nodes = parts
        is_map = kind.endswith("Map") or kind in ("Hashtable", "Properties")
        build = self._map if is_map else self._set if kind.endswith("Set") else self._all
        copy = self._slots[slot] = build(nodes)
        return copy

    def _array(self, parts: list[Any]) -> Any:
        slot, _, elements = parts
        if self._lending and slot in self._slots:
            return self._slots[slot]
        if type(elements) is list or type(elements) is Tagged:
            value = self._slots[slot] = []  # An array may contain itself.
            value += self._unbox(elements)
        else:
            value = self._slots[slot] = elements
        if self._lending:
            self.loans[slot] = Loan(value, value.copy())
        return value

    def _buffer(self, parts: list[Any]) -> Any:
        slot, elements, read_only, state = parts
        value = self._slots[slot] = elements[state[0] : state[1]]
        if self._lending and not read_only:
            self.loans[slot] = Loan(value, value.copy(), state)
        return value

    def _value(self, parts: list[Any]) -> Any:
        value = java.from_java(JavaValue(parts[0], hashable(self._unbox(parts[1]))), *parts[2:3])
        return self._classes.values.attach(value, parts[0])

    def _thrown(self, parts: list[Any]) -> BaseException:
        error = exceptions.read(parts[0], self._unbox, self._classes.adopt)
        if len(parts) > 1 and isinstance(error, exceptions.JavaError):
            error._original = parts[1]
            cause, depth = error.__cause__, 1
            while isinstance(cause, exceptions.JavaError) and cause._original is None:
                cause._original = CauseOf(parts[1], depth)
                cause, depth = cause.__cause__, depth + 1
        return error

    def _future(self, original: Proxy) -> JavaFuture:
        future = JavaFuture()
        future._original = original
        original._yonder.caller.call(original, "@await", (), {}, future=future)
        return future

    def _done(self, node: Any) -> JavaFuture:
        future = JavaFuture()
        future.set_result(self._unbox(node))
        return future

    def _failed(self, node: Any) -> JavaFuture:
        future = JavaFuture()
        future._fail(self._unbox(node))
        return future


def _unsupported(what: str) -> Callable[[Unboxer, Any], Any]:
    def refuse(_: Unboxer, _value: Any) -> Any:
        raise RefusedError(f"{what} cannot arrive in Python; send plain arrays and maps")

    return refuse


_BY_TAG: dict[str, Callable[[Unboxer, Any], Any]] = {
    "long": lambda _, content: boxes.read(boxes.Long, content),
    "short": lambda _, content: boxes.read(boxes.Short, content),
    "byte": lambda _, content: boxes.read(boxes.Byte, content),
    "bigint": lambda self, content: self._with_methods(boxes.read(boxes.BigInteger, content), BIG_INTEGER),
    "float32": lambda _, content: boxes.read(boxes.Float, content),
    "char": lambda _, content: boxes.read(boxes.Character, content),
    "optional": Unboxer._unbox,
    "home": Unboxer._home,
    "complex": lambda _, parts: complex(*parts),
    "value": Unboxer._value,
    "class": lambda self, name: self._classes.class_value(name),
    "cast": lambda self, parts: self._unbox(parts[1]),
    "extension": lambda self, parts: instance_of(self._unbox(parts[1]), parts[0]),
    "enum": Unboxer._enum,
    "record": Unboxer._record,
    "records": lambda self, parts: self._with_methods(self._records(parts), LIST),
    "set": lambda self, nodes: self._with_methods(self._set(nodes), SET),
    "map": lambda self, nodes: self._watch(self._with_methods(self._map(nodes), MAP)),
    "entry": lambda self, parts: self._with_methods(tuple(self._all(parts)), ENTRY),
    "array": Unboxer._array,
    "buffer": Unboxer._buffer,
    "same": lambda self, slot: self._slots[slot],
    "shared": Unboxer._shared,
    "object": Unboxer._object,
    "collection": Unboxer._collection,
    "adapted": lambda self, parts: self._unbox(parts[1]),
    "thrown": Unboxer._thrown,
    "future": Unboxer._future,
    "done": Unboxer._done,
    "failed": Unboxer._failed,
    "raised": lambda self, node: Tagged("raised", self._unbox(node)),
    "space": lambda _, document: plain_tag("space", document),
    "graph": lambda _, fields: plain_tag("graph", fields),
    "compressed array": _unsupported("a compressed array"),
}

#: The tags that wait for an `Unboxer`. A `ref` is a proxy by then.
TAGS = frozenset(_BY_TAG)


def hashable(value: Any) -> Any:
    if isinstance(value, list):
        return tuple(map(hashable, value))
    if isinstance(value, tuple) and not SCALARS.issuperset(map(type, value)):
        return tuple.__new__(type(value), map(hashable, value))
    if issubclass(type(value), dict | bytearray) or is_ndarray(value):
        raise RefusedError(f"a {type(value).__name__} cannot be a key or a set's member in Python; send a list")
    return value


def distinct(collection: Any, expected: int) -> Any:
    if len(collection) != expected:
        raise RefusedError("keys that differ in Java, such as 1 and 1L, are equal in Python; send a list of pairs")
    return collection
