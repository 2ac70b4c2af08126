"""What a peer may reach of a Python object: its public members, and nothing that leads to code."""

import functools
import inspect
import re
import types
from collections.abc import Iterator
from typing import Any, NamedTuple

from .._errors import RefusedError
from .._values.exceptions import exception
from .proxy import Proxy

#: The name of the method that calls the object itself.
CALL = "@call"

_ANY_ARITY = (0, None)
_LEADS_TO_CODE = (types.FrameType, types.CodeType, types.TracebackType, types.ModuleType, types.CellType)
_ONLY_CALLED = (type, types.FunctionType, types.MethodType, types.BuiltinFunctionType, functools.partial)


class Method(NamedTuple):
    name: str
    #: The fewest and the most positional arguments.
    arity: tuple[int, int | None] = _ANY_ARITY
    is_async: bool = False


class ExposedType(NamedTuple):
    name: str
    methods: tuple[Method, ...] = ()
    fields: tuple[str, ...] = ()
    interfaces: tuple[str, ...] = ()

    def describe(self) -> dict[str, Any]:
        return {
            "name": self.name,
            "types": self.interfaces,
            "supertypes": self.interfaces,
            "untyped": bool(self.methods),
            "functional": CALL if any(method.name == CALL for method in self.methods) else None,
            "methods": [
                {
                    "name": method.name,
                    "declaration": f"{method.name}(...)",
                    "parameters": [],
                    "signatures": list(dict.fromkeys((method.name, camel_case(method.name)))),
                    "arity": method.arity,
                    "async": method.is_async,
                }
                for method in self.methods
            ],
            "fields": [{"name": name, "declaration": name} for name in self.fields],
        }


OPAQUE = ExposedType("object")


class Implementing(NamedTuple):
    target: object
    interfaces: tuple[str, ...]


def implementing(target: object, interface: str, *more: str) -> object:
    """`target` as an instance of these Java interfaces only: to choose an overload, or where `Object` is declared."""
    return Implementing(target, (interface, *more))


class IteratorAdapter:
    """A Python iterator with the methods of a Java one."""

    def __init__(self, iterator: Iterator[Any]) -> None:
        self._iterator = iterator
        self._ahead: list[Any] = []

    def has_next(self) -> bool:
        if not self._ahead:
            for item in self._iterator:
                self._ahead.append(item)
                break
        return bool(self._ahead)

    def next(self) -> Any:
        if not self.has_next():
            raise exception("java.util.NoSuchElementException")()
        return self._ahead.pop()

    def iterator(self) -> "IteratorAdapter":
        return self


def exposed_type_of(target: object, is_root: bool = False) -> ExposedType:
    if isinstance(target, _LEADS_TO_CODE) and not (is_root and isinstance(target, types.ModuleType)):
        raise RefusedError(f"a {type(target).__name__} never crosses, since it would let the peer run any code")
    if isinstance(target, _ONLY_CALLED):
        return ExposedType("function", (method_of(CALL, target, bound=0),))
    exposed = _exposed_type_of_class(type(target))  # type: ignore[arg-type]  # Classes are hashable.
    if isinstance(target, Proxy):
        return exposed._replace(interfaces=tuple(target._yonder_type["supertypes"]))
    own = {name: callable(value) for name, value in list(getattr(target, "__dict__", {}).items()) if _is_public(name)}
    if not own:
        return exposed
    return exposed._replace(
        methods=(*(m for m in exposed.methods if m.name not in own), *(Method(name) for name in own if own[name])),
        fields=(*(name for name in exposed.fields if name not in own), *(name for name in own if not own[name])),
    )


@functools.lru_cache(maxsize=1024)
def _exposed_type_of_class(kind: type) -> ExposedType:
    methods, fields = [], []
    members = {name: member for base in reversed(kind.__mro__) for name, member in vars(base).items()}
    for name, member in members.items():
        if not (_is_public(name) or name == "__call__") or isinstance(member, type):
            continue
        shown = CALL if name == "__call__" else name
        if isinstance(member, staticmethod | classmethod):
            methods.append(method_of(shown, getattr(kind, name), bound=0))
        elif callable(member):
            methods.append(method_of(shown, member, bound=int(hasattr(member, "__get__"))))
        else:
            fields.append(name)
    return ExposedType(kind.__name__, tuple(methods), tuple(fields))


def method_of(name: str, function: Any, bound: int) -> Method:
    is_async = inspect.iscoroutinefunction(function)
    try:
        parameters = inspect.signature(function, follow_wrapped=False).parameters.values()
    except (TypeError, ValueError):
        return Method(name, _ANY_ARITY, is_async)
    positional = [p for p in parameters if p.kind in (p.POSITIONAL_ONLY, p.POSITIONAL_OR_KEYWORD)][bound:]
    most = None if any(p.kind == p.VAR_POSITIONAL for p in parameters) else len(positional)
    return Method(name, (sum(p.default is p.empty for p in positional), most), is_async)


def _is_public(name: object) -> bool:
    return isinstance(name, str) and name.isidentifier() and not name.startswith("_")


def camel_case(name: str) -> str:
    return re.sub(r"_(.?)", lambda found: found[1].upper(), name)
