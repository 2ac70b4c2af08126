"""Java's exceptions in Python, and Python's in Java. Both cross as a table of entries."""

import traceback
from collections.abc import Callable
from typing import Any
from weakref import WeakValueDictionary

from .._errors import printable
from .java import simple_name

_MAX_ENTRIES = 256
_MAX_TEXT = 1 << 16

#: What an exception of one language also is in the other.
_KIN: dict[str, type[Exception]] = {
    "java.lang.IllegalArgumentException": ValueError,
    "java.lang.IndexOutOfBoundsException": IndexError,
    "java.lang.ArithmeticException": ArithmeticError,
    "java.lang.ClassCastException": TypeError,
    "java.lang.UnsupportedOperationException": NotImplementedError,
    "java.io.IOException": OSError,
}
_BY_BUILTIN_NAME = {kind.__name__: kind for kind in (*_KIN.values(), KeyError, AttributeError)}


class JavaError(Exception):
    """An exception that the peer's code threw. Its Java fields are attributes, and its cause is `__cause__`."""

    #: The binary name of its class.
    java_class = ""
    #: That, and its superclasses'.
    java_classes: tuple[str, ...] = ()

    def __init__(self, message: str | None = None) -> None:
        Exception.__init__(self, printable(message or ""))
        self.message = message
        self.fields: dict[str, Any] = {}
        self.suppressed: list[JavaError] = []
        #: As `printStackTrace` would print it, without the causes.
        self.java_trace = ""
        self._frames: list[str] = []
        #: The proxy of the peer's exception. Passing this back to the peer sends that.
        self._original: object = None

    def __getattr__(self, name: str) -> Any:
        try:
            return self.__dict__["fields"][name]
        except KeyError:
            raise AttributeError(f"{self.java_class} has no field {name!r}") from None

    def __str__(self) -> str:
        return str(self.args[0])

    def __reduce__(self) -> tuple[Any, ...]:
        return _blank, (self.java_classes, self.message), {**self.__dict__, "_original": None}


_named: WeakValueDictionary[str, type[JavaError]] = WeakValueDictionary()
_raised: WeakValueDictionary[tuple[str, ...], type[JavaError]] = WeakValueDictionary()


def exception(name: str) -> type[JavaError]:
    """The class that catches the Java class of that binary name, and its subclasses. It needs no connection."""
    return _named.get(name) or _named.setdefault(name, _new_class((name,), (JavaError,)))


def _new_class(names: tuple[str, ...], bases: tuple[type, ...]) -> type[JavaError]:
    shown = printable(names[0])
    members = {"java_class": names[0], "java_classes": names, "__module__": shown.rpartition(".")[0] or "yonder"}
    return type(simple_name(shown), bases, members)


def _blank(names: tuple[str, ...], message: str | None) -> JavaError:
    """Nobody knows a name's superclasses before one is thrown, so what is raised derives from each name's class."""
    kind = _raised.get(names)
    if kind is None:
        kin = [found for name in names if (found := _KIN.get(name) or _BY_BUILTIN_NAME.get(name))]
        kind = _raised[names] = _new_class(names, (*map(exception, dict.fromkeys(names)), *kin[:1]))
    return kind(message)


def from_strings(name: str, message: str, trace: str) -> BaseException:
    return read({"class": name, "message": message, "trace": trace}, lambda node: node)


def read(
    table: dict[str, Any], unbox: Callable[[Any], Any], adopt: Callable[[JavaError], JavaError] = lambda error: error
) -> BaseException:
    entries = [table, *table.get("others", ())]
    errors: list[Any] = [
        unbox(entry["home"])
        if entry.get("home")
        else adopt(_blank((entry["class"], *entry.get("supers", ())), entry.get("message")))
        for entry in entries
    ]
    if not all(isinstance(error, BaseException) for error in errors):
        raise TypeError("the object that the peer sent back is no exception")
    frames: list[str] = []
    for entry, error in zip(entries, errors, strict=True):
        if entry.get("home"):
            frames = []
        else:
            frames = (entry.get("frames") or "").splitlines() + frames[len(frames) - (entry.get("shared") or 0) :]
            _fill(error, entry, frames, errors, unbox)
        # A traceback shows notes, as Java's shows suppressed exceptions.
        for index in entry.get("suppressed") or ():
            _note(error, f"Suppressed: {name_of(errors[index])}: {errors[index]}")
    thrown: BaseException = errors[0]
    return thrown


def _fill(
    error: JavaError, entry: dict[str, Any], frames: list[str], table: list[Any], unbox: Callable[[Any], Any]
) -> None:
    error._frames = frames
    headline = error.java_class + (f": {error.message}" if error.message else "")
    lines = entry.get("trace") or "\n".join(f"\tat {frame}" for frame in frames)
    error.java_trace = printable(f"{headline}\n{lines}")
    if lines:
        _note(error, lines)
    error.fields = {name: unbox(node) for name, node in (entry.get("fields") or {}).items()}
    error.fields.update({name: table[index] for name, index in (entry.get("links") or {}).items()})
    error.suppressed = [table[index] for index in entry.get("suppressed") or ()]
    if entry.get("cause") is not None:
        error.__cause__ = table[entry["cause"]]


def _note(error: BaseException, text: str) -> None:
    vars(error).setdefault("__notes__", []).append(printable(text))


def write(thrown: BaseException, box: Callable[[Any], Any]) -> dict[str, Any]:
    chain = [thrown]
    while (cause := chain[-1].__cause__) is not None and cause not in chain and len(chain) < _MAX_ENTRIES:
        chain.append(cause)
    entries = [_java_entry(error, box) if isinstance(error, JavaError) else _python_entry(error) for error in chain]
    for index, entry in enumerate(entries[:-1]):
        entry["cause"] = index + 1
    return {**entries[0], "others": entries[1:]}


def name_of(thrown: BaseException) -> str:
    return thrown.java_class if isinstance(thrown, JavaError) and thrown.java_class else _python_name(type(thrown))


def _python_name(kind: type) -> str:
    return kind.__name__ if kind.__module__ == "builtins" else f"{kind.__module__}.{kind.__name__}"


def _java_entry(error: JavaError, box: Callable[[Any], Any]) -> dict[str, Any]:
    entry: dict[str, Any] = _python_entry(error) if not error._frames else {"frames": "\n".join(error._frames)}
    entry.update({"class": name_of(error), "message": error.message})
    entry["supers"] = [*error.java_classes[1:]] or ["java.lang.RuntimeException"]
    if error.fields:
        entry["fields"] = {name: box(value) for name, value in error.fields.items()}
    return entry


def _python_entry(error: BaseException) -> dict[str, Any]:
    supers = [_python_name(kind) for kind in type(error).__mro__[1:16] if issubclass(kind, Exception)]
    supers += [name for name, kind in _KIN.items() if isinstance(error, kind)][:1]
    return {
        "class": name_of(error),
        "supers": [*supers, "java.lang.RuntimeException"],
        "message": str(error)[:_MAX_TEXT],
        "trace": "".join(traceback.format_tb(error.__traceback__))[-_MAX_TEXT:].rstrip(),
    }


def unwrapped(failure: BaseException) -> BaseException:
    """What failed a future, as Java's `get` would name it."""
    wraps = isinstance(failure, JavaError) and failure.java_class == "java.util.concurrent.CompletionException"
    return failure.__cause__ if wraps and failure.__cause__ is not None else failure
