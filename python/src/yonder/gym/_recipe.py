"""How an env is made, which is all that pickling keeps of it."""

import atexit
import os
import re
import shutil
import subprocess
import tempfile
import warnings
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from .._endpoint.connection import CONNECT_TIMEOUT, MAX_SILENCE, Connection, open_session, own_settings
from .._errors import RefusedError
from .._objects.proxy import Proxy
from .._wire.codec import MAX_FRAME_SIZE
from .._worker.process import SpawnError
from .._worker.spawn import class_path, find_java, start
from ._drivers import Driver, ServerDriver, Stepping, WorkerDriver

_OF_A_JVM = ("classpath", "jvm_flags", "env", "cwd", "timeout")
_OF_AN_ADDRESS = ("resource", "token", "tls", "timeout", "max_frame_size")


@dataclass(frozen=True)
class Recipe:
    #: A class, a source file or an address.
    name: str
    args: tuple[Any, ...]
    #: The options of the JVM or the connection, and the constructor's named arguments.
    keywords: dict[str, Any]
    #: None for an env of several agents.
    stepping: Stepping | None
    #: None for one instance, however many rows that has.
    copies: int | None = None
    #: None for one JVM, when the caller has not thought about it.
    jvms: int | None = None

    @property
    def is_address(self) -> bool:
        return "://" in self.name

    def open(self, cleanup: ExitStack) -> list[Driver]:
        """Makes the envs. Whatever must be closed goes to `cleanup`, also when this fails."""
        drivers = [self._connect(cleanup)] if self.is_address else self._start(cleanup)
        if self.jvms is None and (shared := drivers[0].shared_fields):
            remedy = "Name the class in place of the address, with" if self.is_address else "Pass"
            warnings.warn(
                f"The copies of {self.name} run in one JVM, and so share the static fields {', '.join(shared)}."
                f" {remedy} jvms={self.copies} to give each its own, or pass jvms=1 if they are meant to be shared.",
                stacklevel=1,
            )
        return drivers

    def _connect(self, cleanup: ExitStack) -> Driver:
        options = self.keywords
        if self.args or self.jvms not in (None, 1) or self.stepping is None or options.keys() - _OF_AN_ADDRESS:
            raise TypeError(
                f"the server at {self.name} makes its own envs, of one agent each; the options of an address are"
                f" {', '.join(_OF_AN_ADDRESS)}"
            )
        own = own_settings(options.get("max_frame_size", MAX_FRAME_SIZE), MAX_SILENCE)
        session = open_session(
            self.name, options.get("token"), options.get("tls"), options.get("timeout"), CONNECT_TIMEOUT, own
        )
        connection = cleanup.enter_context(Connection(session, None))
        try:
            driver = ServerDriver(connection, options.get("resource"), self.copies, self.stepping)
        except RefusedError as refusal:
            raise RefusedError(f"{self.name} hosts no Java envs; start it with Envs.serve or yonder serve") from refusal
        cleanup.callback(driver.close)
        return driver

    def _start(self, cleanup: ExitStack) -> list[Driver]:
        options = {key: value for key, value in self.keywords.items() if key in _OF_A_JVM}
        named = {key: value for key, value in self.keywords.items() if key not in _OF_A_JVM}
        name, count = self.name, self.jvms or 1
        if name.endswith(".java"):
            name, options["classpath"] = _compile(Path(name), class_path(options.get("classpath", ())), cleanup)
        with ThreadPoolExecutor() as starting:
            started = [starting.submit(lambda: cleanup.enter_context(start(**options))) for _ in range(count)]
        drivers: list[Driver] = []
        for index, jvm in enumerate(future.result() for future in started):
            jvm._session.link.channel.peer = f"{name} (pid {jvm.pid})"
            make = jvm.type(name)
            envs = [make(*self.args, **named)]
            if not isinstance(envs[0], Proxy):
                raise TypeError(f"{name} is a record or another value, which has no state of its own; make it a class")
            if self.copies and not WorkerDriver.is_batch(jvm, envs[0]):
                envs += [make(*self.args, **named) for _ in range(index + count, self.copies, count)]
            drivers.append(driver := WorkerDriver(jvm, envs, self.stepping))
            cleanup.callback(driver.close)
        return drivers


def _compile(source: Path, libraries: list[str], cleanup: ExitStack) -> tuple[str, list[str]]:
    """Compiles a file with the sources beside it that it uses, and returns its class and the class path for that."""
    package = re.search(r"^\s*package\s+([\w.]+)\s*;", source.read_text("utf-8"), re.MULTILINE)
    parts = package[1].split(".") if package else []
    parents = source.resolve().parents
    root = parents[len(parts)] if list(parents[0].parts[-len(parts) :]) == parts else parents[0]
    javac = shutil.which("javac", path=Path(find_java()).resolve().parent)
    if javac is None:
        raise SpawnError(f"{find_java()} has no javac beside it; install a JDK, or name a compiled class")
    classes = _temporary_directory(cleanup)
    jars = [str(jar) for entry in libraries for jar in _expanded(entry)]
    options = ["-parameters", "-g", "-encoding", "UTF-8", "-d", classes, "-sourcepath", str(root)]
    done = subprocess.run([javac, *options, "-cp", os.pathsep.join(jars), source], capture_output=True, text=True)
    if done.returncode:
        raise SpawnError(f"{source} does not compile:\n{done.stderr.rstrip()}")
    return ".".join([*parts, source.stem]), [classes, *libraries]


def _temporary_directory(cleanup: ExitStack) -> str:
    """A `TemporaryDirectory` would also be removed by a forked child, while the parent's JVM still loads from it."""
    path, owner = tempfile.mkdtemp(prefix="yonder-"), os.getpid()

    def remove() -> None:
        atexit.unregister(remove)
        if os.getpid() == owner:
            shutil.rmtree(path, ignore_errors=True)

    cleanup.callback(atexit.register(remove))
    return path


def _expanded(entry: str) -> list[Path]:
    return sorted(Path(entry).parent.glob("*.jar")) if entry.endswith("*") else [Path(entry)]
