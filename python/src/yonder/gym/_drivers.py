"""The Java objects that step an env's copies: in a JVM of their own, or on a server of envs."""

import re
from abc import ABC, abstractmethod
from contextlib import suppress
from functools import partial
from typing import Any, NamedTuple

from .._concurrent.deadlines import timeout
from .._endpoint.connection import Connection
from .._errors import YonderError
from .._objects.futures import JavaFuture
from ._packing import payload_of, value_in
from ._values import plain

_PACKAGE = "dev.yonder.env.gym"
_CLOSE_SECONDS = 10


class Stepping(NamedTuple):
    """The arguments of Java's `VectorDriver`. A 0 leaves the threads to it, and sets no limit on steps."""

    autoreset: str
    threads: int
    max_steps: int


class Driver(ABC):
    """One of Java's `Driver`s, and the connection to it."""

    #: How many instances of the env it has.
    copies: int
    #: The names of the env's own methods, and of its public fields.
    methods: list[str]
    fields: list[str]
    #: The static fields in which its instances seem to share state.
    shared_fields: list[str]
    #: Whether making the env again, while this one is open, gives another instance.
    is_private = True

    def __init__(self, connection: Connection, target: Any, prefix: str) -> None:
        self._connection = connection
        self._call = partial(connection._session.pipeline.call, target)
        self._prefix = prefix
        self._step = prefix + "step"

    def step(self, actions: str) -> Any:
        return self._call(self._step, (actions,), {})

    def call(self, method: str, *args: Any) -> Any:
        return self._call(self._prefix + method, args, {})

    def begin(self, method: str, *args: Any) -> JavaFuture:
        future = JavaFuture()
        self._call(self._prefix + method, args, {}, future=future)
        return future

    @abstractmethod
    def member(self, copy: int, name: str) -> Any:
        """One of `methods` as a function, or the value of one of `fields`."""

    def close(self) -> None:
        """Raises what the env's `close` throws. An env that is gone, or is stuck in a step, is only left."""
        try:
            with suppress(YonderError), timeout(_CLOSE_SECONDS):
                self.call("close")
        finally:
            self._connection.close()


class WorkerDriver(Driver):
    def __init__(self, jvm: Any, envs: list[Any], stepping: Stepping | None) -> None:
        """Takes the proxies of the envs. `stepping` is None for an env of several agents."""
        if stepping is None:
            driver = jvm.type(f"{_PACKAGE}.AgentsDriver")(envs[0])
        else:
            driver = jvm.type(f"{_PACKAGE}.VectorDriver")(envs, *stepping)
        driver.closeAtExit()
        super().__init__(jvm, driver, "")
        self.envs = envs
        self.copies = len(envs)
        self.shared_fields = list(driver.sharedFields()) if self.copies > 1 else []
        description = envs[0]._yonder_type
        self.methods = [method["name"] for method in description["methods"]]
        self.fields = [field["name"] for field in description["fields"]]

    @staticmethod
    def is_batch(jvm: Any, env: Any) -> bool:
        return bool(jvm.type(f"{_PACKAGE}.VectorDriver").isBatch(env))

    def member(self, copy: int, name: str) -> Any:
        return getattr(self.envs[copy], name)


class ServerDriver(Driver):
    def __init__(self, connection: Connection, resource: str | None, copies: int | None, stepping: Stepping) -> None:
        super().__init__(connection, None, "gym.")
        self.copies, self.is_private, self.methods, self.shared_fields = self.call("open", resource, copies, *stepping)
        self.fields = []

    def member(self, copy: int, name: str) -> Any:
        return lambda *args: value_in(self.call("call", payload_of([copy, name, plain(list(args))])))


def java_name(name: str, known: list[str]) -> str | None:
    """The member that `name` stands for: `action_masks` also finds `actionMasks`."""
    camel_case = re.sub(r"_([a-z\d])", lambda found: found[1].upper(), name)
    return None if name.startswith("_") else next((own for own in (name, camel_case) if own in known), None)
