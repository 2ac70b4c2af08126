"""Java's streams, readers and writers as Python's files."""

import codecs
import io
from typing import Any

from .proxy import Proxy, call, import_of

_BUFFER_SIZE = 1 << 16
#: Keeps a large buffer from becoming a frame above the limit.
_LONGEST_PIECE = 1 << 22


def as_file(stream: Proxy, encoding: str | None = None) -> Any:
    """A buffered file for an `InputStream`, an `OutputStream`, a `Reader` or a `Writer`. Closing it closes that.

    Like any file, it is also closed when it is collected.
    A reader or a writer gives a text file, and so does a stream for which an `encoding` is named.
    """
    import_of(stream)
    supertypes = stream._yonder_type["supertypes"]
    kind = next((kind for name, kind in _KINDS.items() if name in supertypes), None)
    if kind is None:
        raise TypeError(f"a {type(stream).__name__} is no InputStream, OutputStream, Reader or Writer")
    is_text = kind in (_Reader, _Writer)
    if is_text and encoding is not None:
        raise ValueError("a Reader or a Writer has characters, and so takes no encoding")
    raw = kind(stream)
    file: Any = io.BufferedReader(raw, _BUFFER_SIZE) if raw.readable() else _FlushingWriter(raw, _BUFFER_SIZE)
    if is_text:
        return io.TextIOWrapper(file, "utf-16-le", "surrogatepass", newline="")
    return file if encoding is None else io.TextIOWrapper(file, encoding, newline="")


class _Stream(io.RawIOBase):
    def __init__(self, stream: Proxy) -> None:
        self._stream = stream

    def close(self) -> None:
        if not self.closed:
            super().close()
            call(self._stream, "close")


class _Input(_Stream):
    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        room = memoryview(buffer).cast("B")[:_LONGEST_PIECE]
        return max(int(call(self._stream, "read", room, 0, len(room))), 0)

    def readall(self) -> bytes:
        return b"".join(iter(lambda: call(self._stream, "readNBytes", _LONGEST_PIECE), b""))


class _Reader(_Stream):
    """Its bytes are Java's chars."""

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        room = memoryview(buffer).cast("B")
        chars = room[: min(len(room), _LONGEST_PIECE) // 2 * 2].cast("H")
        return 2 * max(int(call(self._stream, "read", chars, 0, len(chars))), 0)


class _Output(_Stream):
    def writable(self) -> bool:
        return True

    def write(self, data: Any) -> int:
        piece = bytes(memoryview(data).cast("B")[:_LONGEST_PIECE])
        call(self._stream, "write", piece, 0, len(piece))
        return len(piece)

    def flush_stream(self) -> None:
        call(self._stream, "flush")


class _Writer(_Output):
    def write(self, data: Any) -> int:
        piece = memoryview(data).cast("B")[:_LONGEST_PIECE]
        call(self._stream, "write", codecs.decode(piece, "utf-16-le", "surrogatepass"))
        return len(piece)


class _FlushingWriter(io.BufferedWriter):
    """Python's own flushes only as far as the raw file, but Java's stream may have a buffer too."""

    def flush(self) -> None:
        super().flush()
        self.raw.flush_stream()  # type: ignore[attr-defined]


_KINDS: dict[str, type[_Stream]] = {
    "java.io.InputStream": _Input,
    "java.io.OutputStream": _Output,
    "java.io.Reader": _Reader,
    "java.io.Writer": _Writer,
}
