"""Use Java objects as Python's own, and let Java use Python's.

>>> with yonder.spawn("java.util.TreeMap") as jvm:
...     jvm.root["bolt"] = 3
"""

from ._calls import timeout
from ._connection import Connection, connect
from ._errors import MayHaveRunError, NotRunError, OverloadedError, RefusedError, TimedOutError, YonderError
from ._exceptions import JavaError, exception
from ._faces import implementing
from ._futures import JavaFuture
from ._references import Proxy, call, release
from ._server import Server, serve
from ._snapshot import snapshot
from ._values import JavaEnum, JavaValue
from ._worker import SpawnError, Worker, spawn

__all__ = [
    "Connection",
    "JavaEnum",
    "JavaError",
    "JavaFuture",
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
    "call",
    "connect",
    "exception",
    "implementing",
    "release",
    "serve",
    "snapshot",
    "spawn",
    "timeout",
]

for _name in __all__:
    globals()[_name].__module__ = __name__  # As tracebacks and help() name them.
