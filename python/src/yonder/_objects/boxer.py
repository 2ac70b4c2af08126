"""Python values on their way out: things without a lifecycle are copied, and the others exported."""

import array
import dataclasses
import enum
import inspect
from collections.abc import Callable, Iterator, Mapping, MappingView, Set
from concurrent.futures import Future
from contextlib import suppress
from functools import cached_property
from itertools import chain
from typing import Any

from .._errors import RefusedError, WireError
from .._link.messages import NegotiatedSettings
from .._values import exceptions, files, java, lookalikes
from .._values.boxes import Box
from .._values.exceptions import JavaError
from .._values.java import JavaEnum, Schema
from .._values.spaces import JavaGraph, JavaSpace
from .._wire.codec import Encoder, is_ndarray, tag
from .descriptions import DescriptionTable
from .exports import Export, ExportTable
from .exposure import OPAQUE, ExposedType, Implementing, IteratorAdapter, exposed_type_of
from .futures import JavaFuture, as_future, running_loop
from .java_class import Cast, is_javas_own, name_of
from .proxy import Caller, Proxy

_ARRAY_PROTOCOLS = ("__array__", "__array_interface__", "__dlpack__")
_BOXES = {"i1": "byte", "i2": "short", "i8": "long", "f4": "float32"}
_PLAIN_KINDS = ("b1", "i4", "f8", "c16")
_CLASSLESS = Schema("", ())


class Boxer(Encoder):
    """Boxes the values of one message. If that is not sent after all, `undo` must follow.

    A request is `lending`: its arrays and lists get numbered slots, by which the reply names those that were changed.
    A reply is given the request's slots as `lent`.
    """

    def __init__(
        self,
        settings: NegotiatedSettings,
        exports: ExportTable,
        descriptions: DescriptionTable,
        caller: Caller,
        lending: bool = False,
        lent: Mapping[int, Any] | None = None,
    ) -> None:
        super().__init__(settings.max_depth)
        #: The object and the method that the message is for, if it is a call.
        self.callee: tuple[Proxy | None, str] = (None, "")
        #: By slot: each argument whose changes come back, and its memory, or its items as they were sent.
        self.loans: dict[int, tuple[Any, Any]] = {}
        self._exports = exports
        self._descriptions = descriptions
        #: A proxy with this caller stands for an object of the peer that the message goes to.
        self._caller = caller
        self._lending = lending
        self._slots = {id(value): slot for slot, value in (lent or {}).items()}
        self._list_slots: dict[int, int] = {}
        #: By id: each container among the arguments, with the node and the depth of its first mention.
        self._mentions: dict[int, tuple[object, dict[str, Any], int]] = {}
        self._shared_slots: dict[int, int] = {}
        #: Java converts a value by its declared type, so some values are sent in two forms.
        self._converts = not settings.untyped
        #: The ids of the dataclasses whose fields are being boxed.
        self._open: set[int] = set()
        # Java makes arrays of tuples and bytes too, and can change those.
        self._lent_kinds = (list,) if settings.untyped else (list, tuple, bytes)
        self._next_slot = max(lent or (), default=-1) + 1
        #: The exports to undo. The link empties this as it queues the message.
        self.unsent: list[Export] = []
        #: These are kept alive, so that their release cannot overtake this message.
        self._proxies: list[Proxy] = []

    def box(self, value: Any, depth: int) -> Any:
        try:
            return self.encode(value, depth)
        except WireError as problem:
            raise RefusedError(str(problem)) from problem.__cause__
        except RecursionError:
            raise RefusedError("it is nested deeper than Python's recursion limit allows, or contains itself") from None

    def undo(self, kept: int = 0) -> None:
        while len(self.unsent) > kept:
            self._exports.release(self.unsent.pop().id, 1)

    def encode(self, value: Any, depth: int) -> Any:
        kind = type(value)
        if kind is int and value.bit_length() >= 64 and value not in java.LONGS:
            return tag("bigint", self.raw(java.twos_complement(value)))
        if self._slots and id(value) in self._slots:
            return tag("same", self._slots[id(value)])
        if self._lending:
            if kind is list:
                return self._container(value, depth, self._lend_sequence, value, value)
            if kind is dict:
                return self._container(value, depth, self._lend_mapping, value, value)
            if kind in self._lent_kinds:
                return self._lend_sequence(value, value, depth)
        return super().encode(value, depth)

    def keyed(self, entries: dict[Any, Any], depth: int) -> Any:
        return self._tagged("map", [part for entry in entries.items() for part in entry], depth - 1)

    def other(self, value: Any, depth: int) -> Any:
        if isinstance(value, Proxy):
            return self._proxy(value)
        if isinstance(value, JavaSpace | JavaGraph):
            return super().other(value, depth)
        if isinstance(value, Box):
            return self._tagged(value._java_tag, [lookalikes.built_in(value)], depth)
        if isinstance(value, Implementing):
            return self._export(value.target, value.interfaces)
        if isinstance(value, Cast):
            self._may_take_names = True  # The type that is cast to may be a record.
            return self._tagged("cast", list(value), depth)
        if isinstance(value, type) and is_javas_own(value):
            return tag("class", name_of(value))
        if isinstance(value, bytearray):
            return self._lend(value, value, self.raw(value))
        if self._converts and lookalikes.is_table(value):
            return self._table(value, depth)
        if isinstance(value, memoryview | array.array) or any(hasattr(type(value), p) for p in _ARRAY_PROTOCOLS):
            return self._array(value, depth)
        if isinstance(value, JavaEnum) and value.java_class:
            return tag("enum", [self._descriptions.schema_id(Schema(value.java_class, ())), str(value)])
        if isinstance(value, enum.Enum) and isinstance(value, str | int | float) and value.name:
            return self._tagged(
                "enum", [self._descriptions.schema_id(_CLASSLESS), value.name, lookalikes.built_in(value)], depth
            )
        if isinstance(value, tuple) and hasattr(value, "_java_schema") and value._java_schema.name:
            return self._record(value, depth)
        if names := lookalikes.field_names(value):
            return self._named_tuple(value, names, depth)
        if java.is_missing(value):
            return None
        if isinstance(value, complex):
            return self._tagged("complex", [value.real, value.imag], depth)
        if (known := java.to_java(value)) is not None:
            return self._jdk_value(known, java.zone_of(value), depth)
        if isinstance(value, BaseException):
            return self.thrown(value, depth, returnable=False)
        if isinstance(value, Future) or inspect.isawaitable(value):
            return self._future(value)
        if isinstance(value, Set) and not isinstance(value, MappingView):
            return self._container(value, depth, self._lend_set, value)
        plain = lookalikes.built_in(value)
        if self._lending and type(plain) is list:
            return self._container(value, depth - 1, self._lend_sequence, value, plain)
        if type(plain) is dict:
            return self._container(value, depth - 1, self._lend_mapping, value, plain)
        if plain is not None:
            return self.encode(plain, depth - 1)
        return self._object(value, depth) if self._converts else self._export(value)

    def thrown(self, error: BaseException, depth: int, returnable: bool) -> Any:
        """If it is returnable and the peer lets it pass, the very same exception arrives back here."""
        original = error._original if isinstance(error, JavaError) else None
        if isinstance(original, Proxy) and original._yonder.caller is self._caller:
            return tag("thrown", [{"class": exceptions.name_of(error), "home": self._proxy(original)}])
        table = exceptions.write(error, lambda value: self.encode(value, depth + 5))
        return tag("thrown", [table, self.reference(error, error, OPAQUE)] if returnable else [table])

    def reference(self, original: object, callee: object, exposed: ExposedType) -> Any:
        export = self._exports.add(original, callee, exposed, self.unsent)
        return tag("ref", [export.id, self._descriptions.type_id(export.exposed)])

    def _tagged(self, name: str, parts: list[Any], depth: int) -> Any:
        return tag(name, super().encode(parts, depth + 1))

    def _container(self, value: object, depth: int, write: Callable[..., Any], *args: Any) -> Any:
        """Gives `write(*args, depth)`. If the arguments hold `value` again, each mention is marked as shared."""
        if not self._lending:
            return write(*args, depth)
        key = id(value)
        if key not in self._mentions:
            node = write(*args, depth)
            self._mentions[key] = (value, node, depth)
            return node
        _, first, first_depth = self._mentions[key]
        node = write(*args, max(depth, first_depth) + 2)
        if key not in self._shared_slots:
            self._shared_slots[key] = self._new_slot()
            marked = tag("shared", [self._shared_slots[key], first.copy()])
            first.clear()
            first.update(marked)
        return tag("shared", [self._shared_slots[key], node])

    def _named_tuple(self, value: Any, names: tuple[str, ...], depth: int) -> Any:
        """It is a record of no class, and is lent as any tuple is."""
        parts = [self._descriptions.schema_id(Schema("", names)), *value]
        if not (self._lending and tuple in self._lent_kinds):
            return self._tagged("record", parts, depth)
        slot = self._new_slot()
        self.loans[slot] = (value, value)
        return tag("array", [slot, None, self._tagged("record", parts, depth + 2)])

    def _object(self, value: Any, depth: int) -> Any:
        """A reference, unless Java declares something that only the value's contents can be."""
        if (memory := lookalikes.memory_of(value)) is not None:
            return self._array(memory, depth)
        reference = self._export(value)
        if mode := files.mode_of(value):
            return tag("stream", [reference, self._export(files.FileAdapter(value, mode)), mode])
        if dataclasses.is_dataclass(value) and not isinstance(value, type):
            fields = self._fields(value, depth) if self._may_take_names else None
            return reference if fields is None else tag("contents", [reference, fields])
        plain = lookalikes.number_or_path(value)
        return reference if plain is None else tag("contents", [reference, self.encode(plain, depth + 1)])

    def _fields(self, value: Any, depth: int) -> Any:
        """Null if they cannot cross, as in a dataclass that holds itself. It can then be only a reference."""
        if id(value) in self._open:
            raise WireError("it contains itself")
        is_outermost = not self._open
        buffers, exports, arrays = len(self.buffers), len(self.unsent), len(self._slots)
        self._open.add(id(value))
        try:
            fields = lookalikes.public_fields(value)
            if any(map(inspect.isawaitable, fields.values())):  # Sending one would start it.
                return None
            return super().encode(fields, depth + 1)
        except (WireError, RefusedError, RecursionError, AttributeError):
            if not is_outermost:
                raise
            del self.buffers[buffers:]
            self.undo(exports)
            return None
        finally:
            self._open.remove(id(value))
            # Java may never look at the fields, so no later part of the message can refer to an array among them.
            while len(self._slots) > arrays:
                self._slots.popitem()

    def _table(self, table: Any, depth: int) -> Any:
        """A table of numbers is also a matrix."""
        from .._wire import tables

        is_matrix = tables.is_matrix(table)
        if is_matrix and not self._may_take_names:
            return self._array(table, depth)
        matrix, buffers = None, len(self.buffers)
        if is_matrix:
            with suppress(WireError):  # An integer would be rounded.
                matrix = self._array(table, depth + 3)
                self._slots.pop(id(table), None)
        if matrix is None:
            del self.buffers[buffers:]
        count, columns = tables.columns_of(table)
        for column in columns:
            for name, part in column.items():
                column[name] = self.array(part) if is_ndarray(part) else Encoder.encode(self, part, depth + 5)
        return self._lent(table, (), tag("table", [count, columns, matrix]))

    @cached_property
    def _may_take_names(self) -> bool:
        """False for a method that declares no record and no map, and so has no use for fields or columns."""
        proxy, name = self.callee
        methods = [] if proxy is None else proxy._yonder_type["methods"]
        overloads = [method for method in methods if method["name"] == name]
        return not overloads or any(method.get("takes_names") for method in overloads)

    def _export(self, value: object, interfaces: tuple[str, ...] = ()) -> Any:
        adapts = isinstance(value, Iterator) and not isinstance(value, Proxy) and not hasattr(value, "close")
        callee = IteratorAdapter(value) if adapts or inspect.isgenerator(value) else value  # type: ignore[arg-type]
        exposed = exposed_type_of(callee)
        return self.reference(value, callee, exposed._replace(interfaces=interfaces) if interfaces else exposed)

    def _proxy(self, proxy: Proxy) -> Any:
        if proxy._yonder.caller is not self._caller:
            return self._export(proxy)
        self._proxies.append(proxy)
        return tag("home", proxy._yonder.usable_id())

    def _future(self, pending: Any) -> Any:
        original = pending._original if isinstance(pending, JavaFuture) else None
        if isinstance(original, Proxy) and original._yonder.caller is self._caller:
            return self._proxy(original)
        return tag("future", self.reference(pending, as_future(pending, running_loop()), OPAQUE))

    def _record(self, record: Any, depth: int) -> Any:
        schema = self._descriptions.schema_id(record._java_schema)
        if record._java_is_record:
            return self._tagged("record", [schema, *record], depth)
        return self._tagged("object", [schema, self._new_slot(), *record], depth)

    def _jdk_value(self, value: java.JavaValue, zone: str | None, depth: int) -> Any:
        if value.kind == "java.lang.Class":
            return tag("class", value.data)
        lending, self._lending = self._lending, False
        try:
            return self._tagged(
                "value", [value.kind, _lists(value.data), *([zone] if zone and self._converts else [])], depth
            )
        finally:
            self._lending = lending

    def _array(self, value: Any, depth: int) -> Any:
        from .._wire import arrays

        if arrays.is_scalar(value):
            kind = value.dtype.str[1:]
            if kind in _BOXES:
                return tag(_BOXES[kind], self.encode(value.item(), depth))
            if kind[0] in "Mm":
                time = java.to_java(arrays.time_of(value))
                return time and self._jdk_value(time, "Z" if kind[0] == "M" else None, depth)
            if kind in _PLAIN_KINDS or kind[0] in "US":
                return self.encode(value.item(), depth - 1)
            return self.array(arrays.adopt(value))
        memory = arrays.adopt(value)
        if memory.dtype.kind in arrays.ITEM_KINDS:
            if not memory.ndim:
                return self.encode(memory[()], depth)
            items = arrays.items_in(value, memory)
            return self._lend_sequence(value, items, depth - 1) if self._lending else self.encode(items, depth - 1)
        return self._lend(value, memory, self.array(memory))

    def _lend(self, value: Any, memory: Any, node: Any) -> Any:
        if not self._lending:
            return node
        slot = self._slots[id(value)] = self._new_slot()
        self.loans[slot] = (value, memory)
        return tag("array", [slot, None, node])

    def _lend_sequence(self, value: Any, items: Any, depth: int) -> Any:
        """Each mention has the items, since the peer may declare an array in one place and a list in another."""
        slot = self._new_slot()
        if type(items) is list:
            slot = self._list_slots.setdefault(id(value), slot)
        self.loans[slot] = (value, tuple(items) if type(items) is list else items)
        return self._loan_tag(slot, value, super().encode(items, depth + 2))

    def _lend_mapping(self, value: Any, entries: dict[Any, Any], depth: int) -> Any:
        if not (self._lending and self._converts):
            return super().encode(entries, depth)
        return self._lent(value, tuple(chain.from_iterable(entries.items())), super().encode(entries, depth + 2))

    def _lend_set(self, value: Any, depth: int) -> Any:
        items = list(value)
        if not (self._lending and self._converts):
            return self._tagged("set", items, depth)
        return self._lent(value, tuple(items), self._tagged("set", items, depth + 2))

    def _lent(self, value: Any, items: tuple[Any, ...], node: Any) -> Any:
        if not self._lending:
            return node
        slot = self._list_slots.setdefault(id(value), self._new_slot())
        self.loans[slot] = (value, items)
        return self._loan_tag(slot, value, node)

    def _loan_tag(self, slot: int, value: Any, node: Any) -> Any:
        """A collection that has come from Java says so. It could not change there, and was no array."""
        is_javas = self._converts and hasattr(type(value), "_yonder_value")
        return tag("array", [slot, None, node, True] if is_javas else [slot, None, node])

    def _new_slot(self) -> int:
        self._next_slot += 1
        return self._next_slot - 1


def _lists(data: Any) -> Any:
    return [_lists(part) for part in data] if isinstance(data, tuple | list) else data
