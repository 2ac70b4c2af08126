"""A child JVM, which trusts this process. docs/spawn.md has the steps."""

import os
import shutil
import tempfile
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from .._concurrent.deadlines import NEVER
from .._endpoint.connection import Connection, open_session, own_settings
from .._objects.session import Session
from .._transport import shm
from .process import START_SECONDS, ChildProcess, SpawnError, StrPath

_JAR = Path(__file__).parents[1] / "yonder.jar"
#: Where it is for an editable install.
_BUILT_JAR = _JAR.resolve().parent.parent.parent.parent / "yonder-cli/target/yonder.jar"
_LARGEST_FRAME = (1 << 31) - 1
#: A socket's path has about 100 bytes, and the names below this directory need the rest.
_MAX_PARENT_BYTES = 60


class Worker(Connection):
    """A connection to a child JVM. Closing it ends the child, and waits for that."""

    def __init__(self, session: Session, root: Any, child: ChildProcess) -> None:
        super().__init__(session, root)
        self.pid = child.process.pid
        self._child = child

    def close(self) -> None:
        super().close()
        self._child.stop()


def start(
    *,
    classpath: StrPath | Iterable[StrPath] = (),
    jvm_flags: Iterable[str] = (),
    env: Mapping[str, str] | None = None,
    cwd: StrPath | None = None,
    timeout: float | None = None,
) -> Worker:
    """Starts a JVM. Its classes are `jvm.type("java.util.ArrayList")`, or `jvm.java.util.ArrayList`.

    `classpath` is written as for `java`, or is a list. `env` adds to this process's variables, and `timeout`
    limits each call, in seconds.
    """
    worker = _launch(None, classpath, jvm_flags, env, cwd, timeout)
    worker._session.classes.use()
    return worker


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

    The options are those of `start`.
    """
    worker = _launch(class_name, classpath, jvm_flags, env, cwd, timeout)
    try:
        session = worker._session
        session.pipeline.call(session.fetch_root(), "new", args, kwargs)
        worker.root = session.fetch_root()
        return worker
    except BaseException:
        worker._child.stop()
        raise


def _launch(
    class_name: str | None,
    classpath: StrPath | Iterable[StrPath],
    jvm_flags: Iterable[str],
    env: Mapping[str, str] | None,
    cwd: StrPath | None,
    timeout: float | None,
) -> Worker:
    if isinstance(jvm_flags, str):
        raise TypeError("jvm_flags is a list of flags")
    with _socket_directory() as directory:
        address = f"{'shm' if shm.AVAILABLE else 'unix'}://{directory}/worker"
        entries = os.pathsep.join(class_path(classpath))
        options = _argument_file(Path(directory, "worker.args"), f"-javaagent:{find_jar()}", "-cp", entries)
        command = [find_java(), *jvm_flags, options, "dev.yonder.WorkerMain", address, *filter(None, [class_name])]
        child = ChildProcess(command, None if env is None else {**os.environ, **env}, cwd)
        try:
            child.await_ready()
            session = open_session(address, None, None, timeout, START_SECONDS, own_settings(_LARGEST_FRAME, NEVER))
            session.link.channel.peer = f"{class_name or 'the JVM'} (pid {child.process.pid})"
            session.link.channel.explain = child.describe_exit
            session.classes.trusts = True
            return Worker(session, None, child)
        except BaseException:
            child.stop()
            raise


def class_path(classpath: StrPath | Iterable[StrPath]) -> list[str]:
    """The user's entries, made absolute, and then Yonder's jar."""
    entries = [classpath] if isinstance(classpath, str | os.PathLike) else classpath
    paths = [os.path.abspath(part) for entry in entries for part in os.fspath(entry).split(os.pathsep) if part]
    return [*paths, find_jar()]


def _argument_file(file: Path, *arguments: str) -> str:
    """Linux limits one word of a command line to 128 KiB, which a class path can pass. A file has no limit."""
    escapes = str.maketrans({"\\": "\\\\", '"': '\\"', "\n": "\\n", "\r": "\\r"})
    file.write_bytes(os.fsencode("".join(f'"{argument.translate(escapes)}"\n' for argument in arguments)))
    return f"@{file}"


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


def find_java() -> str:
    home = os.environ.get("JAVA_HOME")
    java = shutil.which("java", path=os.path.join(home, "bin") if home else None)
    if java is None:
        where = f"JAVA_HOME ({home}) has no bin/java" if home else "JAVA_HOME is not set, and PATH has no java"
        raise SpawnError(f"{where}; install Java 17 or newer, and set one of them")
    return java


def find_jar() -> str:
    jar = Path(os.environ.get("YONDER_JAR") or (_BUILT_JAR if _BUILT_JAR.is_file() and not _JAR.is_file() else _JAR))
    if not jar.is_file():
        raise SpawnError(f"{jar} is missing; install the wheel, or set YONDER_JAR to a built yonder.jar")
    return str(jar.absolute())
