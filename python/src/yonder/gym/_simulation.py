"""The running side of an env: what it is like, its drivers, and their end."""

import _thread
import os
import threading
import weakref
from contextlib import ExitStack
from typing import Any, NoReturn

from gymnasium.error import ClosedEnvironmentError

from ._drivers import Driver, WorkerDriver, java_name
from ._packing import value_in
from ._recipe import Recipe


class Simulation:
    """Pickling keeps the recipe and the description. The copy starts when it is first used, so that a scheduler which
    only passes it on starts no JVM."""

    def __init__(self, recipe: Recipe, description: dict[str, Any] | None = None) -> None:
        self.recipe = recipe
        #: Empty unless it is running.
        self.running: list[Driver] = []
        self._cleanup = ExitStack()
        self._finalizer: weakref.finalize[Any, Any] | None = None
        self._lock = threading.Lock()
        self._closed = False
        #: What Java's `describe` gives, with the rows of each driver as `shares`, and the names of the env's members.
        self.description = description or self._start()

    def drivers(self) -> list[Driver]:
        if not self.running:
            with self._lock:
                if self._closed:
                    raise ClosedEnvironmentError(f"{self.recipe.name} has been closed; a reset makes it anew")
                if not self.running and _layout(now := self._start()) != _layout(self.description):
                    self.close()
                    raise RuntimeError(
                        f"{self.recipe.name} was pickled with {_layout(self.description)}, but has {_layout(now)} here"
                    )
        return self.running

    def reopen(self) -> None:
        """Lets a closed env be made anew. Stable-Baselines3 resets envs after `close`, as Gymnasium's own allow."""
        self._closed = False

    def metadata(self) -> dict[str, Any]:
        """A Java env has one render mode, whatever others its class could have been built with."""
        own, fps = self.description["render_mode"], self.description["render_fps"]
        return {
            **self.description["metadata"],
            "render_modes": [own] if own else [],
            **({"render_fps": fps} if fps else {}),
        }

    def render(self) -> list[Any]:
        return [frame for driver in self.drivers() for frame in value_in(driver.call("render"))]

    def members(self) -> list[str]:
        return [*self.description["methods"], *self.description["fields"]]

    def member(self, instance: int, name: str) -> Any:
        """A method of one Java instance, or the value of its field."""
        own = java_name(name, self.members())
        if own is None:
            hint = "; a server shows them if it has allowOwnMethods()" if self.recipe.is_address else ""
            raise AttributeError(f"{self.recipe.name} has no public method or field {name!r}{hint}")
        driver, copy = self._find(instance)
        return driver.member(copy, own)

    def assign(self, instance: int, name: str, value: Any) -> bool:
        """Sets a field of one Java instance, and returns whether it has that field."""
        own = java_name(name, self.description["fields"])
        if own is not None:
            driver, copy = self._find(instance)
            assert isinstance(driver, WorkerDriver)
            setattr(driver.envs[copy], own, value)
        return own is not None

    def proxies(self) -> list[Any]:
        if self.recipe.is_address:
            raise AttributeError("an env that was made from an address has no proxy; call its methods on the env")
        return [env for driver in self.drivers() if isinstance(driver, WorkerDriver) for env in driver.envs]

    def close(self) -> None:
        self._closed, self.running = True, []
        if self._finalizer is not None and self._finalizer.detach():
            self._cleanup.close()

    def __reduce__(self) -> tuple[Any, ...]:
        return Simulation, (self.recipe, self.description)

    def _find(self, instance: int) -> tuple[Driver, int]:
        instance += sum(self.description["shares"]) if instance < 0 else 0
        for driver, rows in zip(self.drivers(), self.description["shares"], strict=True):
            if 0 <= instance < rows:
                if driver.copies < rows:
                    raise AttributeError("the rows of a BatchEnv are one object; call its methods on the env's `java`")
                return driver, instance
            instance -= rows
        raise IndexError("there is no such copy")

    def _start(self) -> dict[str, Any]:
        with ExitStack() as cleanup:
            drivers = self.recipe.open(cleanup)
            described = [value_in(driver.call("describe")) for driver in drivers]
            description: dict[str, Any] = {**described[0], "shares": [own.get("rows", 1) for own in described]}
            if any(_spaces(own) != _spaces(description) for own in described):
                raise RuntimeError(
                    f"the JVMs of {self.recipe.name} have different spaces: {list(map(_spaces, described))}"
                )
            first = drivers[0]
            description.update(methods=first.methods, fields=first.fields, is_private=first.is_private)
            self._cleanup = cleanup.pop_all()
        self._finalizer = weakref.finalize(self, _close_dropped, self._cleanup, os.getpid())
        self._finalizer.atexit = False  # The JVM then closes its envs itself.
        self.running = drivers
        return description


class Simulated:
    """What the kinds of env share: they are pickled as their recipe, and cannot be copied."""

    _simulation: Simulation

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self._simulation,), {"spec": vars(self).get("spec")}

    def __copy__(self) -> NoReturn:
        raise TypeError("a Java env's state cannot be copied; pickle the env to get a new one from the same recipe")

    def __deepcopy__(self, memo: object) -> NoReturn:
        self.__copy__()


class WithOwnMembers(Simulated):
    """An env that is one Java object, whose public methods and fields it has as its own. `java` is its proxy."""

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(f"{type(self).__name__} has no attribute {name!r}")
        return self._simulation.proxies()[0] if name == "java" else self._simulation.member(0, name)

    def __setattr__(self, name: str, value: Any) -> None:
        # Until `_simulation` is set, which comes last, the names are those that Gymnasium or PettingZoo give every env.
        is_python = name in vars(self) or hasattr(type(self), name) or "_simulation" not in vars(self)
        if is_python or not self._simulation.assign(0, name, value):
            if not (is_python or name.startswith("_")):
                self._refuse_if_meant_for_java(name)
            super().__setattr__(name, value)

    def _refuse_if_meant_for_java(self, name: str) -> None:
        """As an attribute of the Python env, the value would be read back, and yet change nothing."""
        recipe = self._simulation.recipe
        if setter := java_name(f"set_{name}", self._simulation.members()):
            raise AttributeError(f"{recipe.name} has no field {name!r} that can be reached; call {setter}")
        if recipe.is_address:
            raise AttributeError(f"{name!r} cannot be set on the env at {recipe.name}; call a method of the Java env")

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *self._simulation.members()]


def _spaces(description: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in description.items() if "space" in key}


def _layout(description: dict[str, Any]) -> tuple[Any, ...]:
    return _spaces(description), description["shares"]


def _close_dropped(cleanup: ExitStack, pid: int) -> None:
    """A collection can run on any thread and under any lock, so another thread does the work."""
    if os.getpid() == pid:
        _thread.start_new_thread(cleanup.close, ())
