"""The peer's objects as this end holds them: the table, the counts and the releases."""

from __future__ import annotations

import weakref
from collections import deque
from typing import TYPE_CHECKING, Any, ClassVar

from .._errors import RefusedError, WireError, YonderError, printable

if TYPE_CHECKING:
    from .session import Session

_RELEASES_PER_NOTICE = 400
_RELEASED = "this proxy was released; get the object again"


class Import(weakref.ref["Proxy"]):
    """Outlives its proxy, to say how often that was received."""

    __slots__ = ("count", "id", "identity", "session", "unusable")
    count: int
    id: int
    identity: int
    session: Session
    #: Why the proxy cannot be used now.
    unusable: str | None

    def usable_id(self) -> int:
        if self.unusable is not None:
            raise RefusedError(self.unusable)
        return self.id


class Proxy:
    """An object of the peer. Each of the peer's types has a subclass, with its methods and fields."""

    __slots__ = ("__dict__", "__weakref__", "_yonder")
    _yonder: Import
    #: The peer's description of the type.
    _yonder_type: ClassVar[dict[str, Any]]

    def __setattr__(self, name: str, value: object) -> None:
        if not name.startswith("_yonder") and not isinstance(getattr(type(self), name, None), property):
            raise AttributeError(f"{type(self).__name__} has no public field {name!r}")
        object.__setattr__(self, name, value)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Proxy) or other._yonder.session is not self._yonder.session:
            return NotImplemented
        if other._yonder.identity == self._yonder.identity:
            return True
        return bool(self._yonder_type.get("equals") and call(self, "equals", other))

    def __hash__(self) -> int:
        return hash(call(self, "hashCode") if self._yonder_type.get("hashCode") else self._yonder.identity)

    def __repr__(self) -> str:
        return f"<{type(self).__name__} #{self._yonder.identity} at {self._yonder.session.link.peer}>"

    def __str__(self) -> str:
        try:
            return str(call(self, "toString")) if self._yonder_type.get("toString") else repr(self)
        except YonderError as problem:
            return f"{self!r} ({problem})"

    def __reduce_ex__(self, protocol: object) -> Any:
        raise TypeError(f"{self!r} is a proxy, and cannot be pickled or copied; take a yonder.snapshot() of it")


def call(proxy: Proxy, method: str, /, *args: Any, **kwargs: Any) -> Any:
    """Calls a Java method whose name Python has taken, such as a list's `remove`, or is known only at run time."""
    return import_of(proxy).session.call(proxy, method, args, kwargs)


def call_read_only(proxy: Proxy, method: str, *args: Any) -> Any:
    """A call that changes nothing, so that what a loop has read ahead stays good."""
    return proxy._yonder.session.call(proxy, method, args, {}, loud=0)


def release(proxy: Proxy) -> None:
    """Lets go of the object now, rather than when its proxy is collected."""
    held = import_of(proxy)
    held.session.imports.release(held)
    held.session.send_releases()


def import_of(proxy: object) -> Import:
    if not isinstance(proxy, Proxy):
        raise TypeError(f"a {type(proxy).__name__} is not a proxy")
    return proxy._yonder


class ImportTable:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._table: dict[int, Import] = {}
        self._done: deque[Import] = deque()

    def __len__(self) -> int:
        return len(self._table)

    def proxy(self, number: int, identity: object, kind: type[Proxy]) -> Proxy:
        """On the reader, which then counts the receipt."""
        if type(number) is not int or type(identity) is not int:
            raise WireError(f"{printable(number):.80} is no object id")
        known = self._table.get(number)
        proxy = known() if known is not None and known.unusable is not _RELEASED else None
        if proxy is None:
            proxy = object.__new__(kind)
            # The callback is C code, so the collector cannot swallow a Ctrl-C in it.
            held = Import(proxy, self._done.append)
            held.id, held.identity, held.count, held.unusable, held.session = number, identity, 0, None, self._session
            object.__setattr__(proxy, "_yonder", held)
            self._table[number] = held
        return proxy

    def release(self, held: Import) -> None:
        held.unusable = _RELEASED
        self._done.append(held)

    def take_releases(self) -> list[int]:
        """Ids and counts in turn, few enough for the smallest frame."""
        releases: list[int] = []
        while self._done and len(releases) < 2 * _RELEASES_PER_NOTICE:
            try:
                held = self._done.popleft()
            except IndexError:
                break
            count, held.count = held.count, 0
            if count:
                releases += (held.id, count)
            if self._table.get(held.id) is held:
                self._table.pop(held.id, None)
        return releases
