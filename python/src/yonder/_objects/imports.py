"""The peer's objects that this end holds."""

from collections import deque
from collections.abc import Callable
from typing import Any

from .._errors import WireError, printable
from .proxy import Caller, Import, Proxy

_RELEASES_PER_NOTICE = 400
_RELEASED = "this proxy was released; get the object again"


class ImportTable:
    def __init__(self, caller: Caller, send_notice: Callable[[str, object], None]) -> None:
        self._caller = caller
        self._send_notice = send_notice
        # Every entry shares this one bound method.
        self._release = self._release_now
        self._table: dict[int, Import] = {}
        self._dropped: deque[Import] = deque()

    def __len__(self) -> int:
        return len(self._table)

    def proxy(self, number: int, identity: object, kind: type[Proxy], description: dict[str, Any]) -> Proxy:
        """Finds or makes the proxy for a reference that has arrived. The router then counts the receipt."""
        if type(number) is not int or type(identity) is not int:
            raise WireError(f"{printable(number):.80} is no object id")
        known = self._table.get(number)
        proxy = known() if known is not None and known.unusable is not _RELEASED else None
        if proxy is None:
            proxy = object.__new__(kind)
            # The callback is C code. In a Python function, the garbage collector would swallow a Ctrl-C.
            held = Import(proxy, self._dropped.append)
            held.id, held.identity, held.count, held.unusable = number, identity, 0, None
            held.caller, held.release, held.description = self._caller, self._release, description
            object.__setattr__(proxy, "_yonder", held)
            self._table[number] = held
        return proxy

    def send_releases(self) -> None:
        """Tells the peer of the proxies that were collected or released."""
        while releases := self._take_releases():
            self._send_notice("release", releases)

    def _release_now(self, held: Import) -> None:
        held.unusable = _RELEASED
        self._dropped.append(held)
        self.send_releases()

    def _take_releases(self) -> list[int]:
        """Ids and counts in turn, few enough for the smallest frame."""
        releases: list[int] = []
        while self._dropped and len(releases) < 2 * _RELEASES_PER_NOTICE:
            try:
                held = self._dropped.popleft()
            except IndexError:
                break
            count, held.count = held.count, 0
            if count:
                releases += (held.id, count)
            if self._table.get(held.id) is held:
                self._table.pop(held.id, None)
        return releases
