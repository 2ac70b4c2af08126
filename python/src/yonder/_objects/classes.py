"""Makes the class of a type's proxies from its description, so that `dir`, `help` and completion ask nothing."""

import inspect
import keyword
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from .._errors import printable
from . import collections
from .futures import JavaFuture
from .proxy import Proxy, call

Description = dict[str, Any]

_SELF = inspect.Parameter("self", inspect.Parameter.POSITIONAL_ONLY)


def proxy_class(description: Description) -> type[Proxy]:
    overloads: dict[str, list[Description]] = {}
    for method in description["methods"]:
        overloads.setdefault(method["name"], []).append(method)
    members: dict[str, Any] = {field["name"]: _field(field) for field in description["fields"]}
    members.update({name: _method(name, methods) for name, methods in overloads.items()})
    functional = members.get(description.get("functional") or "")
    members.update({name + "_": member for name, member in members.items() if keyword.iskeyword(name)})

    supertypes = set(description["supertypes"])
    base = collections.base_for(supertypes)
    members = {
        name: member
        for name, member in members.items()
        if not name.startswith(("__", "_yonder", "_abc", "@")) and name not in base._yonder_own
    }
    if functional is not None:
        members["__call__"] = functional
    if "java.lang.AutoCloseable" in supertypes:
        members.update(__enter__=_enter, __exit__=_exit)
    name = printable(description["name"])
    members.update(_yonder_type=description, __module__="yonder", __doc__=f"A proxy of the peer's {name}.")
    return type(name, (base,), members)


def _method(name: str, overloads: list[Description]) -> Callable[..., Any]:
    def blocking(self: Proxy, /, *args: Any, **kwargs: Any) -> Any:
        return self._yonder.caller.call(self, name, args, kwargs)

    def asynchronous(self: Proxy, /, *args: Any, **kwargs: Any) -> Any:
        return self._yonder.caller.call(self, name, args, kwargs, future=JavaFuture())

    # Where only some overloads return a future, the call waits for the method and gets its future as a value.
    method: Any = asynchronous if all(overload.get("async") for overload in overloads) else blocking
    method.__name__ = method.__qualname__ = printable(name)
    method.__doc__ = printable("\n".join(overload["declaration"] for overload in overloads))
    only = overloads[0]
    if len(overloads) == 1 and len(only.get("names", "?")) == len(only["parameters"]):
        with suppress(ValueError):  # Not every name in Java is one in Python.
            method.__signature__ = _signature(only)
    return method  # type: ignore[no-any-return]


def _signature(method: Description) -> inspect.Signature:
    parameters = [
        inspect.Parameter(name + "_" * keyword.iskeyword(name), inspect.Parameter.POSITIONAL_OR_KEYWORD)
        for name in method["names"]
    ]
    if parameters and method.get("varargs"):
        parameters[-1] = parameters[-1].replace(kind=inspect.Parameter.VAR_POSITIONAL)
    return inspect.Signature([_SELF, *parameters])


def _field(field: Description) -> property:
    name = field["name"]
    return property(
        lambda self: call(self, "@get", name),
        lambda self, value: call(self, "@set", name, value),
        doc=printable(field["declaration"]),
    )


def _enter(self: Proxy) -> Proxy:
    return self


def _exit(self: Proxy, *_: object) -> None:
    call(self, "close")
