"""A child JVM's process: its start, its output and its end."""

import atexit
import codecs
import os
import subprocess
import sys
import threading
from collections.abc import Mapping
from contextlib import suppress
from time import sleep
from typing import IO

from .. import _fork
from .._concurrent.pool import MEMORY_PAUSE
from .._errors import NotRunError, printable

START_SECONDS = 60.0

_READY = b"yonder worker ready\n"
_CLOSE_SECONDS = 12.0
#: How many of the last bytes of output are kept for an error message.
_TAIL = 4096

StrPath = str | os.PathLike[str]


class SpawnError(NotRunError):
    """The JVM did not start."""


class ChildProcess:
    """The process. It ends when the pipe to its input closes, which happens however this process ends."""

    def __init__(self, command: list[str], env: Mapping[str, str] | None, cwd: StrPath | None) -> None:
        pipe = subprocess.PIPE
        # In a session of its own, it does not get the terminal's Ctrl-C.
        self.process = subprocess.Popen(
            command, bufsize=0, stdin=pipe, stdout=pipe, stderr=pipe, env=env, cwd=cwd, start_new_session=True
        )
        self._parent = os.getpid()
        self._ready = False
        self._ready_or_ended = threading.Event()
        self._tail = b""
        self._forwarders = [
            threading.Thread(target=self._forward, args=stream, name="yonder-output", daemon=True)
            for stream in ((self.process.stdout, "stdout"), (self.process.stderr, "stderr"))
        ]
        _fork.register(self)
        atexit.register(self.stop)
        for forwarder in self._forwarders:
            forwarder.start()

    def await_ready(self) -> None:
        in_time = self._ready_or_ended.wait(START_SECONDS)
        if not self._ready:
            self.stop()
            what = f"exited with code {self.process.returncode}" if in_time else f"was silent for {START_SECONDS:g} s"
            output = printable(self._tail.decode(errors="replace")).rstrip()
            raise SpawnError(f"The JVM did not start: it {what}. Its last output was:\n{output}")

    def describe_exit(self) -> str:
        with suppress(subprocess.TimeoutExpired):
            code = self.process.wait(1)
            how = f"exited with code {code}" if code >= 0 else f"was killed by signal {-code}"
            return f"; the worker (pid {self.process.pid}) {how}"
        return ""

    def stop(self) -> None:
        atexit.unregister(self.stop)
        self._close_input()
        if os.getpid() != self._parent:
            return
        try:
            self.process.wait(_CLOSE_SECONDS)
        except subprocess.TimeoutExpired:
            self.process.kill()
            self.process.wait()
        for forwarder in self._forwarders:
            forwarder.join(1)  # A process of its own may still hold the pipe.

    def close_after_fork(self) -> None:
        self._close_input()

    def _close_input(self) -> None:
        assert self.process.stdin is not None
        self.process.stdin.close()

    def _forward(self, source: IO[bytes], name: str) -> None:
        """Copies output to `sys.stdout` or `sys.stderr`, so that it reaches a notebook too.

        If this thread died, the JVM would lose its output. So after a MemoryError it repeats the step that failed.
        """
        decoder = codecs.getincrementaldecoder("utf-8")("replace")
        awaits_ready = name == "stdout"
        data, text = b"", ""
        with source:
            while True:
                try:
                    if not (data or text or (data := source.readline() if awaits_ready else source.read(1 << 16))):
                        break
                    if awaits_ready and data.endswith(_READY):
                        data, awaits_ready, self._ready = data.removesuffix(_READY), False, True
                        self._ready_or_ended.set()
                    if data:
                        self._tail, text, data = (self._tail + data)[-_TAIL:], decoder.decode(data), b""
                    with suppress(OSError, ValueError, AttributeError):  # Nobody is listening.
                        getattr(sys, name).write(text)
                        text = ""
                        getattr(sys, name).flush()
                    text = ""
                except MemoryError:
                    sleep(MEMORY_PAUSE)
        if awaits_ready:
            self._ready_or_ended.set()
