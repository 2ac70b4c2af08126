"""A child JVM that holds one object. docs/spawn.md has the steps."""

import atexit
import codecs
import os
import shutil
import subprocess
import sys
import tempfile
import threading
from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import IO, Any

from .. import _fork
from .._endpoint.connection import Connection, open_session, own_settings
from .._errors import NotRunError, printable
from .._link.calls import NEVER
from .._objects.session import Session
from .._transport import shm

_JAR = Path(__file__).parents[1] / "yonder.jar"
_READY = b"yonder worker ready\n"
_START_SECONDS = 60.0
_CLOSE_SECONDS = 12.0
_LARGEST_FRAME = (1 << 31) - 1
_TAIL = 4096
#: A socket's path has about 100 bytes, and the names below this directory need the rest.
_MAX_PARENT_BYTES = 60

StrPath = str | os.PathLike[str]


class SpawnError(NotRunError):
    """The JVM did not start."""


class _Child:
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
        in_time = self._ready_or_ended.wait(_START_SECONDS)
        if not self._ready:
            self.stop()
            what = f"exited with code {self.process.returncode}" if in_time else f"was silent for {_START_SECONDS:g} s"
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
        self.close_after_fork()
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
        assert self.process.stdin is not None
        self.process.stdin.close()

    def _forward(self, source: IO[bytes], name: str) -> None:
        """Goes through `sys`, so that the output reaches a notebook too."""
        decoder = codecs.getincrementaldecoder("utf-8")("replace")

        def emit(data: bytes) -> None:
            self._tail = (self._tail + data)[-_TAIL:]
            with suppress(OSError, ValueError, AttributeError):  # Nobody is listening.
                print(decoder.decode(data), end="", file=getattr(sys, name), flush=True)

        with source:
            if name == "stdout":
                while not self._ready and (line := source.readline()):
                    self._ready = line.endswith(_READY)
                    emit(line.removesuffix(_READY))
                self._ready_or_ended.set()
            while data := source.read(1 << 16):
                emit(data)


class Worker(Connection):
    """A connection to a child JVM. Closing it ends the child, and waits for that."""

    def __init__(self, session: Session, root: Any, child: _Child) -> None:
        super().__init__(session, root)
        self.pid = child.process.pid
        self._child = child

    def close(self) -> None:
        super().close()
        self._child.stop()


def spawn(
    class_name: str,
    /,
    *args: Any,
    classpath: StrPath | Iterable[StrPath] = (),
    jvm_flags: Iterable[str] = (),
    env: Mapping[str, str] | None = None,
    cwd: StrPath | None = None,
    timeout: float | None = None,
    **kwargs: Any,
) -> Worker:
    """Starts a JVM, and in it calls the constructor that fits `args` and `kwargs`. The result's `root` is the object.

    `classpath` is written as for `java`, or is a list. `env` adds to this process's variables, and `timeout`
    limits each call, in seconds.
    """
    entries = [classpath] if isinstance(classpath, str | os.PathLike) else classpath
    paths = [os.path.abspath(part) for entry in entries for part in os.fspath(entry).split(os.pathsep) if part]
    if isinstance(jvm_flags, str):
        raise TypeError("jvm_flags is a list of flags")
    with _socket_directory() as directory:
        address = f"{'shm' if shm.AVAILABLE else 'unix'}://{directory}/worker"
        command = [_java(), *jvm_flags, "-cp", os.pathsep.join([*paths, _jar()]), "dev.yonder.WorkerMain"]
        child = _Child([*command, address, class_name], None if env is None else {**os.environ, **env}, cwd)
        try:
            child.await_ready()
            session = open_session(address, None, None, timeout, _START_SECONDS, own_settings(_LARGEST_FRAME, NEVER))
            session.link.peer = f"{class_name} (pid {child.process.pid})"
            session.link.explain = child.describe_exit
            session.call(session.call(None, "root", (), {}), "new", args, kwargs)
            return Worker(session, session.call(None, "root", (), {}), child)
        except BaseException:
            child.stop()
            raise


def _socket_directory() -> "tempfile.TemporaryDirectory[str]":
    problems = []
    for parent in (tempfile.gettempdir(), "/tmp", "/var/tmp", "/dev/shm"):
        if (length := len(os.fsencode(parent))) > _MAX_PARENT_BYTES:
            problems.append(f"{parent} has {length} bytes")
            continue
        try:
            return tempfile.TemporaryDirectory(prefix="yonder-", dir=parent)
        except OSError as problem:
            problems.append(str(problem))
    raise SpawnError(
        f"There is no place for the worker's socket ({'; '.join(problems)}); "
        f"set TMPDIR to a writable directory whose path has at most {_MAX_PARENT_BYTES} bytes"
    )


def _java() -> str:
    home = os.environ.get("JAVA_HOME")
    java = shutil.which("java", path=os.path.join(home, "bin") if home else None)
    if java is None:
        where = f"JAVA_HOME ({home}) has no bin/java" if home else "JAVA_HOME is not set, and PATH has no java"
        raise SpawnError(f"{where}; install Java 17 or newer, and set one of them")
    return java


def _jar() -> str:
    jar = Path(os.environ.get("YONDER_JAR") or _JAR)
    if not jar.is_file():
        raise SpawnError(f"{jar} is missing; install the wheel, or set YONDER_JAR to a built yonder.jar")
    return str(jar.absolute())
