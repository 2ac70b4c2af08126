"""The base class of proxies, and the functions that take one."""

from __future__ import annotations

import weakref
from collections.abc import Callable, Sequence
from typing import Any, Protocol

from .._errors import RefusedError, YonderError
from .futures import JavaFuture


class Caller(Protocol):
    """What a proxy needs of its connection."""

    #: Counts the calls in both directions that may have changed what a loop has read ahead.
    changes: int

    @property
    def peer(self) -> str: ...

    def call(
        self,
        proxy: Proxy | None,
        method: str,
        args: Sequence[Any],
        kwargs: dict[str, Any],
        mutating: bool = True,
        future: JavaFuture | None = None,
    ) -> Any:
        """Calls a method of `proxy`, or of the connection itself.

        Given a `future`, it returns that without waiting, and every outcome goes there.
        """


class Import(weakref.ref["Proxy"]):
    """A proxy's entry in the import table. It outlives the proxy, whose release must say how often it was received."""

    __slots__ = ("caller", "count", "description", "id", "identity", "release", "unusable")
    count: int
    #: The type that the peer sent it as. Proxies of one class can differ in this, by their type arguments.
    description: dict[str, Any]
    id: int
    identity: int
    caller: Caller
    release: Callable[[Import], None]
    #: Why the proxy cannot be used now.
    unusable: str | None

    def usable_id(self) -> int:
        if self.unusable is not None:
            raise RefusedError(self.unusable)
        return self.id


class Proxy:
    """An object of the peer. Each of the peer's types has a subclass, with its methods and fields."""

    __slots__ = ("__dict__", "__weakref__", "_yonder", "_yonder_inner")
    _yonder: Import
    #: In an instance of a Python subclass, the proxy that `_yonder` belongs to, which must live as long.
    _yonder_inner: Proxy
    #: In a Python subclass, those of Java's methods that call its `__eq__`, `__hash__` or `__str__`.
    _yonder_special: frozenset[str] = frozenset()

    @property
    def _yonder_type(self) -> dict[str, Any]:
        return self._yonder.description

    def __setattr__(self, name: str, value: object) -> None:
        if not name.startswith("_yonder") and not isinstance(getattr(type(self), name, None), property):
            raise AttributeError(f"{type(self).__name__} has no public field {name!r}")
        object.__setattr__(self, name, value)

    def __eq__(self, other: object) -> bool:
        if getattr(type(other), "_yonder_value", None) in self._yonder_type["supertypes"]:
            # Where an interface is declared, an enum or a record may have arrived as a proxy.
            return bool(_call_javas(self, "equals", other))
        if not isinstance(other, Proxy) or other._yonder.caller is not self._yonder.caller:
            return NotImplemented
        if other._yonder.identity == self._yonder.identity:
            return True
        return bool(self._yonder_type.get("equals") and _call_javas(self, "equals", other))

    def __hash__(self) -> int:
        return hash(_call_javas(self, "hashCode") if self._yonder_type.get("hashCode") else self._yonder.identity)

    def __repr__(self) -> str:
        return f"<{type(self).__name__} #{self._yonder.identity} at {self._yonder.caller.peer}>"

    def __str__(self) -> str:
        try:
            return str(_call_javas(self, "toString")) if self._yonder_type.get("toString") else repr(self)
        except YonderError as problem:
            return f"{Proxy.__repr__(self)} ({problem})"

    def __reduce_ex__(self, protocol: object) -> Any:
        raise TypeError(
            f"{Proxy.__repr__(self)} is a proxy, and cannot be pickled or copied; take a yonder.snapshot() of it"
        )


def call(proxy: Proxy, method: str, /, *args: Any, **kwargs: Any) -> Any:
    """Calls a Java method whose name Python has taken, such as a list's `remove`, or is known only at run time."""
    return import_of(proxy).caller.call(proxy, method, args, kwargs)


def _call_javas(proxy: Proxy, method: str, *args: Any) -> Any:
    """For `super().__str__()` and the like, which must not come back to the override that they are in."""
    return call(proxy, "@super", method, *args) if method in proxy._yonder_special else call(proxy, method, *args)


def call_read_only(proxy: Proxy, method: str, *args: Any) -> Any:
    """A call that changes nothing, so that what a loop has read ahead stays good."""
    return proxy._yonder.caller.call(proxy, method, args, {}, mutating=False)


def call_as(
    label: str, caller: Caller, proxy: Proxy | None, operation: str, args: Sequence[Any], kwargs: dict[str, Any]
) -> Any:
    """Asks for an operation that stands for a method, and names that method if it is refused."""
    try:
        return caller.call(proxy, operation, args, kwargs)
    except RefusedError as refusal:
        raise RefusedError(str(refusal).replace(operation, label, 1), refusal.may_have_run) from refusal.__cause__


def release(proxy: Proxy) -> None:
    """Lets go of the object now, rather than when its proxy is collected."""
    held = import_of(proxy)
    held.release(held)


def import_of(proxy: object) -> Import:
    if not isinstance(proxy, Proxy):
        raise TypeError(f"a {type(proxy).__name__} is not a proxy")
    return proxy._yonder
