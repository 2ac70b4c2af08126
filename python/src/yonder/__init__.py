"""Use Java objects as Python's own, and let Java use Python's.

>>> with yonder.start() as jvm:
...     stock = jvm.java.util.TreeMap()
...     stock["bolt"] = 3
"""

from importlib import import_module

from ._concurrent.deadlines import timeout
from ._endpoint.connection import Connection, connect
from ._endpoint.server import Server, serve
from ._errors import MayHaveRunError, NotRunError, OverloadedError, RefusedError, TimedOutError, YonderError
from ._objects.exposure import implementing
from ._objects.futures import JavaFuture
from ._objects.java_class import JavaClass, cast
from ._objects.proxy import Proxy, call, release
from ._objects.snapshot import snapshot
from ._objects.streams import as_file
from ._objects.tables import to_arrow, to_columns, to_pandas
from ._values.exceptions import JavaError, exception
from ._values.java import JavaEnum, JavaValue
from ._values.spaces import JavaGraph, JavaSpace
from ._worker.process import SpawnError
from ._worker.spawn import Worker, start
from ._worker.typed import spawn

__all__ = [
    "Connection",
    "JavaClass",
    "JavaEnum",
    "JavaError",
    "JavaFuture",
    "JavaGraph",
    "JavaSpace",
    "JavaValue",
    "MayHaveRunError",
    "NotRunError",
    "OverloadedError",
    "Proxy",
    "RefusedError",
    "Server",
    "SpawnError",
    "TimedOutError",
    "Worker",
    "YonderError",
    "as_file",
    "call",
    "cast",
    "connect",
    "exception",
    "implementing",
    "release",
    "serve",
    "snapshot",
    "spawn",
    "start",
    "timeout",
    "to_arrow",
    "to_columns",
    "to_pandas",
]


def __getattr__(name: str) -> object:
    """Imports `yonder.gym` when it is first used, since it needs Gymnasium."""
    if name != "gym":
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return import_module(f"{__name__}.gym")


for _name in __all__:
    globals()[_name].__module__ = __name__  # As tracebacks and help() name them.
