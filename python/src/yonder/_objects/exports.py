"""This end's objects that the peer holds."""

import threading
import types
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from time import monotonic
from typing import TYPE_CHECKING, Any

from .._errors import RefusedError, WireError
from .exposure import ExposedType
from .futures import running_loop
from .memory import Holder, ask_to_collect, watch

if TYPE_CHECKING:
    from asyncio import AbstractEventLoop

_MAX_EXPORTS = 1 << 22


@dataclass(slots=True)
class Export:
    id: int
    key: object
    #: The object itself, which is what arrives when the peer passes its proxy back.
    original: Any
    #: What the peer's calls go to: the object, or an adapter around it.
    callee: Any
    exposed: ExposedType
    #: Where its coroutines run.
    loop: "AbstractEventLoop | None"
    count: int = 0


class ExportTable:
    def __init__(self, send_request_to_collect: Callable[[], None]) -> None:
        self.holder = Holder(send_request_to_collect, self)
        self.by_id: dict[int, Export] = {}
        self._by_key: dict[object, Export] = {}
        self._last_id = 0
        self._lock = threading.RLock()
        self._next_request_at_limit = 0.0
        watch.holders.add(self.holder)

    def __len__(self) -> int:
        return len(self.by_id)

    def add(self, original: object, callee: object, exposed: ExposedType, unsent: list[Export]) -> Export:
        """Counts one more sending, and notes it in `unsent`. An object keeps the type that it was first sent with."""
        key = (_identity(original), exposed.interfaces)
        if key not in self._by_key:
            watch.make_room(self.holder)
            if len(self.by_id) >= _MAX_EXPORTS:
                self._make_room_in_table()
        with self._lock:
            export = self._by_key.get(key)
            if export is None:
                if len(self.by_id) >= _MAX_EXPORTS:
                    raise self._refusal()
                self._last_id += 1
                export = Export(self._last_id, key, original, callee, exposed, running_loop())
                self.by_id[export.id] = self._by_key[key] = export
            export.count += 1
            unsent.append(export)  # Ctrl-C cannot come between these two lines.
        return export

    def release(self, number: object, count: object) -> None:
        with self._lock:
            export = self.by_id.get(number) if type(number) is int else None
            if export is None or type(count) is not int or not 0 < count <= export.count:
                raise WireError("a release of more than was sent")
            export.count -= count
            if not export.count:
                del self.by_id[export.id], self._by_key[export.key]

    def close(self) -> None:
        watch.holders.discard(self.holder)
        self.holder.close()
        with self._lock:
            dropped, self.by_id, self._by_key = self.by_id, {}, {}
        dropped.clear()

    def _make_room_in_table(self) -> None:
        start = monotonic()
        if start >= self._next_request_at_limit:
            ask_to_collect([self.holder])
            if len(self.by_id) >= _MAX_EXPORTS:
                # They are all in use, and the calls that are refused next should not each cost a collection.
                self._next_request_at_limit = monotonic() + 1 + 10 * (monotonic() - start)

    def _refusal(self) -> RefusedError:
        counts = Counter(export.exposed.name for export in list(self.by_id.values()))
        commonest = ", ".join(f"{name} ({count})" for name, count in counts.most_common(3))
        return RefusedError(
            f"the peer already holds {_MAX_EXPORTS} objects of this connection, most of them {commonest}; have it"
            " release some. Objects that refer to each other across the connection are freed only by a release or by"
            " closing it"
        )


def _identity(original: object) -> object:
    """Each `listener.on_change` is a new object, but Java must find it again to remove it."""
    return original if isinstance(original, types.MethodType | types.BuiltinMethodType) else id(original)
