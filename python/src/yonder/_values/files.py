"""Python's open files, for Java to use as streams, readers and writers."""

import io
import os
from typing import Any


def mode_of(value: Any) -> str:
    """A file's mode, such as `rb` or `rwt`; empty for anything that is no file."""
    is_file = isinstance(value, io.IOBase) or isinstance(getattr(value, "__dict__", {}).get("file"), io.IOBase)
    if not is_file:
        return ""
    is_text = isinstance(value, io.TextIOBase) or isinstance(getattr(value, "encoding", None), str)
    return _directions(value) + ("t" if is_text else "b")


def _directions(file: Any) -> str:
    """A closed file fits the streams that it did, and like one of Java's says at its first use that it is closed."""
    if not file.closed:
        return "r" * bool(file.readable()) + "w" * bool(file.writable())
    mode = getattr(file, "mode", None)
    return "rw" if not isinstance(mode, str) or "+" in mode else "r" if "r" in mode else "w"


class FileAdapter:
    """The few methods that Java's streams are built on. docs/protocol.md lists them."""

    def __init__(self, file: Any, mode: str) -> None:
        self._file = file
        self._is_binary = "b" in mode

    def read(self, count: int) -> bytes | str:
        # Like Java's, `read1` waits only until it has something.
        file = self._open()
        read = getattr(file, "read1", None) if self._is_binary else None
        try:
            data = (read or file.read)(count)
        except io.UnsupportedOperation:
            data = file.read(count)
        if data is None:
            raise OSError("the file does not block, and has nothing to read; Java needs one that blocks")
        return data  # type: ignore[no-any-return]

    def readline(self, count: int) -> str:
        return self._open().readline(count)  # type: ignore[no-any-return]

    def available(self) -> int:
        """What is left in a file that can tell so cheaply."""
        file = self._open()
        if not isinstance(file, io.BytesIO | io.StringIO | io.BufferedReader | io.BufferedRandom | io.FileIO):
            return 0
        if not file.seekable():
            return 0
        position = file.tell()
        end = file.seek(0, os.SEEK_END)
        file.seek(position)
        return max(end - position, 0)

    def write(self, data: bytearray | str) -> None:
        file = self._open()
        rest = data if isinstance(data, str) else bytes(data)
        written = file.write(rest)
        while isinstance(file, io.RawIOBase) and written != len(rest):
            if written is None:
                raise OSError("the file does not block, and is full; Java needs one that blocks")
            rest = rest[written:]
            written = file.write(rest)  # type: ignore[arg-type]

    def flush(self) -> None:
        self._open().flush()

    def close(self) -> None:
        """Closing a `BytesIO` would throw away what was written, which closing Java's in-memory streams never does."""
        if not isinstance(self._file, io.BytesIO | io.StringIO):
            self._file.close()

    def _open(self) -> Any:
        if self._file.closed:
            raise OSError("the file is closed")
        return self._file
