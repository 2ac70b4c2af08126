"""This end's objects that the peer holds."""

import threading
import types
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from ._errors import RefusedError, WireError
from ._faces import Face
from ._futures import running_loop

if TYPE_CHECKING:
    from asyncio import AbstractEventLoop

_MAX_EXPORTS = 1 << 22


@dataclass(slots=True)
class Export:
    id: int
    key: object
    #: What arrives when the peer sends it home.
    original: Any
    #: What the peer's calls go to.
    agent: Any
    face: Face
    #: Where its coroutines run.
    loop: "AbstractEventLoop | None"
    count: int = 0


class Exports:
    def __init__(self) -> None:
        self.by_id: dict[int, Export] = {}
        self._by_key: dict[object, Export] = {}
        self._last_id = 0
        self._lock = threading.RLock()

    def add(self, original: object, agent: object, face: Face, unsent: list[Export]) -> Export:
        """Counts one more sending, and notes it in `unsent`. An object keeps the face that it was first sent with."""
        key = (_identity(original), face.interfaces)
        with self._lock:
            export = self._by_key.get(key)
            if export is None:
                if len(self.by_id) >= _MAX_EXPORTS:
                    raise RefusedError(f"the peer already holds {_MAX_EXPORTS} objects of this process")
                self._last_id += 1
                export = Export(self._last_id, key, original, agent, face, running_loop())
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

    def clear(self) -> None:
        with self._lock:
            dropped, self.by_id, self._by_key = self.by_id, {}, {}
        dropped.clear()


def _identity(original: object) -> object:
    """Each `listener.on_change` is a new object, but Java must find it again to remove it."""
    return original if isinstance(original, types.MethodType | types.BuiltinMethodType) else id(original)
