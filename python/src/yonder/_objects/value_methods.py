"""Gives values their Java methods. A call sends the value back to the JVM that it came from, and runs there.

A value has the Python type that it would have anyway, or rather a subclass of that which knows the JVM and the class.
"""

import datetime as dt
from collections.abc import Callable
from decimal import Decimal
from pathlib import PurePath
from typing import Any, Protocol
from uuid import UUID

from .._errors import RefusedError, WireError
from .._values import boxes
from .._values.exceptions import JavaError
from .._values.java import LONGS, JavaEnum, JavaValue, to_java
from .futures import JavaFuture
from .java_class import Details, is_javas_own, look_up, name_of
from .members import protocols_of

CLASS = "java.lang.Class"
ENTRY = "java.util.Map$Entry"
BIG_INTEGER = "java.math.BigInteger"
LIST, SET, MAP = "java.util.List", "java.util.Set", "java.util.Map"

_FUTURE = "java.util.concurrent.CompletableFuture"
_BOXES = {kind.__name__: kind for kind in (boxes.Long, boxes.Short, boxes.Byte, boxes.Float, boxes.Character)}
_BUILT_IN: dict[type, str] = {
    **{kind: f"java.lang.{name}" for name, kind in _BOXES.items()},
    boxes.BigInteger: BIG_INTEGER,
    bool: "java.lang.Boolean",
    float: "java.lang.Double",
    str: "java.lang.String",
    list: LIST,
    frozenset: SET,
    dict: MAP,
}
#: How to copy a value into a subclass, for the types whose instances cannot change their class.
_COPIERS: dict[type, Callable[[Any, Any], Any]] = {
    dt.date: lambda kind, date: kind(date.year, date.month, date.day),
    **dict.fromkeys((Decimal, int, float, str, list, dict, tuple), lambda kind, value: kind(value)),
}


class Jvm(Protocol):
    #: Whether it is known to trust this end.
    trusts: bool
    #: Whether the program names its classes. Only then are Python's own types replaced by subclasses.
    in_use: bool

    def details(self, name: str) -> Details: ...


class ValueMethods:
    def __init__(self, jvm: Jvm) -> None:
        self._jvm = jvm
        self._subclasses: dict[tuple[type, str, bool], Any] = {}

    def attach(self, value: Any, java_class: str) -> Any:
        """Takes a value that has just been made."""
        kind = type(value)
        is_ours = kind.__module__.startswith("yonder")
        if not (self._jvm.trusts if is_ours else self._jvm.in_use):
            return value
        if kind in _COPIERS:
            return _COPIERS[kind](self.subclass(kind, java_class), value)
        if (is_ours or isinstance(value, PurePath | UUID)) and "_yonder_value" not in vars(kind):
            object.__setattr__(value, "__class__", self.subclass(kind, java_class))
        return value

    def finisher(self, result: str, in_class: str = "") -> Callable[[Any], Any] | None:
        """For the results that do not say their class, since it is declared: `Long(5)` arrives as a bare number."""
        if result == "BigInteger":
            return self._big_integer
        if result in ("CompletableFuture", "CompletionStage"):
            return self._future
        box = _BOXES.get(result) if in_class == f"java.lang.{result}" else None
        return box and (lambda value: value if value is None else box(value))

    def subclass(self, base: Any, java_class: str) -> Any:
        if not (self._jvm.trusts and java_class):
            return base
        key = (base, java_class, self._jvm.in_use)
        return self._subclasses.get(key) or self._subclasses.setdefault(key, self._new_subclass(base, java_class))

    def member(self, value: object, java_class: str, name: str) -> Any:
        """Raises `AttributeError` if the Java class lacks it too."""
        if self._jvm.trusts and (details := look_up(self._jvm, java_class, name)):
            if name in details.methods:
                return details.methods[name].__get__(value)
            if name in details.statics:
                return details.statics[name]()
        raise AttributeError(f"{java_class} has no public member {name!r}", name=name, obj=value)

    def _future(self, value: Any) -> Any:
        return self.attach(value, _FUTURE) if self._jvm.in_use and isinstance(value, JavaFuture) else value

    def _big_integer(self, value: Any) -> Any:
        if type(value) is not int or not self._jvm.in_use:
            return value
        return self.attach(boxes.BigInteger(value) if value in LONGS else value, BIG_INTEGER)

    def _new_subclass(self, base: Any, java_class: str) -> Any:
        def names(value: object) -> list[str]:
            return sorted({*dir(base), *getattr(value, "__dict__", ()), *self._jvm.details(java_class).methods})

        members = {
            "__slots__": (),
            "__module__": base.__module__,
            "__doc__": base.__doc__,
            "__class__": property(lambda _: base),
            "__getattr__": lambda value, name: self.member(value, java_class, name),
            "__dir__": names,
            "__reduce_ex__": _reduce_as_base,
            "_yonder_value": java_class,
            **_SPECIAL.get(java_class, {}),
        }
        if self._jvm.in_use and (base in (str, JavaEnum, JavaValue) or hasattr(base, "_java_schema")):
            members.update(self._java_first(base, java_class))
        name = "datetime.date" if base is dt.date else base.__name__  # Its repr takes the name from here.
        return type(base)(name, (base,), members)

    def _java_first(self, base: Any, java_class: str) -> dict[str, Any]:
        """An enum is a string and a record a tuple only by our choice, so `format`, `count` and `<` are Java's."""
        try:
            details = self._jvm.details(java_class)
        except RefusedError:
            return {}
        taken = {name for name in dir(base) if not name.startswith("_")}.difference(getattr(base, "_fields", ()))
        members = {name: details.methods[name] for name in taken & details.methods.keys()}
        if base is JavaValue:
            members["__str__"] = details.methods["toString"]
        return {**members, **protocols_of(details.supertypes)}


def java_class_of(value: Any) -> str | None:
    """The class that a value has in Java, or would have."""
    if name := getattr(type(value), "_yonder_value", None):
        return str(name)
    if isinstance(value, JavaEnum | JavaError):
        return value.java_class
    if schema := getattr(type(value), "_java_schema", None):
        return str(schema.name)
    if type(value) is int:
        bits = (value if value >= 0 else ~value).bit_length()
        return "java.lang.Integer" if bits < 32 else "java.lang.Long" if bits < 64 else BIG_INTEGER
    if name := next((_BUILT_IN[kind] for kind in type(value).__mro__ if kind in _BUILT_IN), None):
        return name
    try:
        known = to_java(value)
    except WireError:
        return None
    return known.kind if known else None


def _reduce_as_base(value: Any, protocol: int) -> Any:
    """A copy or a pickle is the plain value, with no JVM."""
    subclass, base = type(value), value.__class__
    make, args, *rest = base.__reduce_ex__(value, max(protocol, 2))
    return (base if make is subclass else make, tuple(base if arg is subclass else arg for arg in args), *rest)


def _resolve(path: Any, *args: Any, **kwargs: Any) -> Any:
    """Python's `resolve` would take Java's argument for `strict`."""
    if args and not isinstance(args[0], bool):
        return path.__getattr__("resolve")(*args)
    return path.__class__.resolve(path, *args, **kwargs)


def _get(items: list[Any], index: int) -> Any:
    return items[index] if 0 <= index < len(items) else items.__getattr__("get")(index)  # type: ignore[attr-defined]


def _is_same_class(value: JavaValue, other: object) -> Any:
    if isinstance(other, type) and is_javas_own(other):
        return value.data == name_of(other)
    return JavaValue.__eq__(value, other)


# A loop that sent a whole collection back for each of these would take quadratic time.
_SIZED = {"size": lambda items: len(items), "isEmpty": lambda items: not items}
_SPECIAL: dict[str, dict[str, Any]] = {
    LIST: {**_SIZED, "get": _get},
    SET: _SIZED,
    MAP: _SIZED,
    CLASS: {"__eq__": _is_same_class, "__hash__": JavaValue.__hash__},
    "java.nio.file.Path": {"resolve": _resolve},
}
