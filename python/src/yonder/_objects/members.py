"""Makes methods and fields from a description, so that `dir`, `help` and completion ask nothing."""

import inspect
import keyword
import operator
from collections.abc import Callable, Sequence, Set
from contextlib import suppress
from typing import Any

from .._errors import RefusedError, printable
from .futures import JavaFuture
from .proxy import Proxy

Description = dict[str, Any]

#: Makes a call whose receiver is no plain proxy of the member's class. It takes that, a name and the arguments.
Detour = Callable[[Any, str, Sequence[Any], dict[str, Any]], Any]

#: Given the simple name of a declared result, says what to do to each such result, if anything.
Finishers = Callable[[str], Callable[[Any], Any] | None]

_SELF = inspect.Parameter("self", inspect.Parameter.POSITIONAL_ONLY)
#: The only methods of `Iterable`, `Comparable` and `AutoCloseable`.
_NOT_FUNCTIONS = ("iterator", "compareTo", "close")
_RESERVED = ("__", "_yonder", "_abc", "@")


def members_of(description: Description, owner: type | None, detour: Detour, finishers: Finishers) -> dict[str, Any]:
    members = {field["name"]: _field(field, owner, detour, finishers) for field in description["fields"]}
    for name, overloads in overloads_of(description).items():
        members[name] = _method(name, overloads, owner, detour, finishers)
    functional = members.get(description.get("functional") or "")
    members.update({name + "_": member for name, member in members.items() if keyword.iskeyword(name)})
    members = {name: member for name, member in members.items() if not name.startswith(_RESERVED)}
    return members if functional is None else {**members, "__call__": functional}


def for_any_declaration(description: Description) -> Description:
    """Leaves out what holds only under the type that this object was declared as, since others will share its class."""

    def general(member: Description) -> Description:
        if not member.get("generic"):
            return member
        _, bracket, parameters = member["declaration"].partition("(")
        return {**member, "async": False, "declaration": f"Object {member['name']}{bracket}{parameters}"}

    functional = description.get("functional")
    return {
        "methods": list(map(general, description["methods"])),
        "fields": list(map(general, description["fields"])),
        "functional": None if functional in _NOT_FUNCTIONS else functional,
    }


def overloads_of(description: Description) -> dict[str, list[Description]]:
    overloads: dict[str, list[Description]] = {}
    for method in description["methods"]:
        overloads.setdefault(method["name"], []).append(method)
    return overloads


def call_directly(proxy: Proxy, name: str, args: Sequence[Any], kwargs: dict[str, Any]) -> Any:
    return proxy._yonder.caller.call(proxy, name, args, kwargs)


def protocols_of(supertypes: Set[str]) -> dict[str, Any]:
    """Python's special methods for the JDK's types that mean the same."""
    return {name: method for kind in supertypes & _PROTOCOLS.keys() for name, method in _PROTOCOLS[kind].items()}


def _method(name: str, overloads: list[Description], owner: type | None, detour: Detour, finishers: Finishers) -> Any:
    def blocking(self: Proxy, /, *args: Any, **kwargs: Any) -> Any:
        if type(self) is owner:
            return self._yonder.caller.call(self, name, args, kwargs)
        return detour(self, name, args, kwargs)

    def asynchronous(self: Proxy, /, *args: Any, **kwargs: Any) -> Any:
        if type(self) is owner:
            return self._yonder.caller.call(self, name, args, kwargs, future=JavaFuture())
        return detour(self, name, args, kwargs)

    # Where only some overloads return a future, the call waits for the method and gets its future as a value.
    is_async = name != "new" and all(overload.get("async") for overload in overloads)
    method: Any = asynchronous if is_async else blocking
    results = {_first_word(overload["declaration"]) for overload in overloads}
    method = _finished(method, finishers(results.pop()) if len(results) == 1 else None)
    method.__name__ = method.__qualname__ = printable(name)
    method.__doc__ = printable("\n".join(overload["declaration"] for overload in overloads))
    only = overloads[0]
    if len(overloads) == 1 and len(only.get("names", "?")) == len(only["parameters"]):
        with suppress(ValueError):  # Not every name in Java is one in Python.
            method.__signature__ = _signature(only)
    return method


def _signature(method: Description) -> inspect.Signature:
    parameters = [
        inspect.Parameter(name + "_" * keyword.iskeyword(name), inspect.Parameter.POSITIONAL_OR_KEYWORD)
        for name in method["names"]
    ]
    if parameters and method.get("varargs"):
        parameters[-1] = parameters[-1].replace(kind=inspect.Parameter.VAR_POSITIONAL)
    return inspect.Signature([_SELF, *parameters])


def _field(field: Description, owner: type | None, detour: Detour, finishers: Finishers) -> Any:
    name = field["name"]

    def use(self: Any, operation: str, *args: Any) -> Any:
        return (call_directly if type(self) is owner else detour)(self, operation, (name, *args), {})

    finish = finishers(_first_word(field["declaration"].removeprefix("final ")))
    return property(
        _finished(lambda self: use(self, "@get"), finish),
        lambda self, value: use(self, "@set", value),
        doc=printable(field["declaration"]),
    )


def _first_word(declaration: str) -> str:
    return declaration.partition(" ")[0].partition("<")[0]


def _finished(function: Any, finish: Callable[[Any], Any] | None) -> Any:
    return function if finish is None else lambda *args, **kwargs: finish(function(*args, **kwargs))


def _comparison(compare: Callable[[int, int], bool]) -> Callable[[Any, Any], bool]:
    def method(self: Any, other: Any) -> bool:
        try:
            return compare(self.compareTo(other), 0)
        except RefusedError as misfit:
            raise TypeError(str(misfit)) from None

    return method


def _enumerate(self: Any) -> Any:
    while self.hasMoreElements():
        yield self.nextElement()


def _close(self: Any, *_: object) -> None:
    self.close()


_PROTOCOLS: dict[str, dict[str, Any]] = {
    "java.lang.AutoCloseable": {"__enter__": lambda self: self, "__exit__": _close},
    "java.lang.Comparable": {
        f"__{compare.__name__}__": _comparison(compare)
        for compare in (operator.lt, operator.le, operator.gt, operator.ge)
    },
    "java.lang.Number": {"__int__": lambda self: self.longValue(), "__float__": lambda self: self.doubleValue()},
    "java.util.Enumeration": {"__iter__": _enumerate},
}
