"""The Python classes that stand for one peer's types."""

import keyword
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial, wraps
from typing import Any, NamedTuple
from weakref import WeakValueDictionary

from .._errors import RefusedError, YonderError, printable
from .._values.exceptions import JavaError, exception
from .._values.java import JavaValue, simple_name
from . import collections, extensions
from .java_class import OBJECT, Details, JavaClass, static_of_instance
from .members import Description, call_directly, for_any_declaration, members_of, overloads_of, protocols_of
from .proxy import Caller, Proxy, call_as
from .value_methods import CLASS, ValueMethods, java_class_of

_THROWABLE = "java.lang.Throwable"


class CauseOf(NamedTuple):
    """The original of an exception is the cause of this one, or of its cause, and so on."""

    effect: Proxy
    depth: int


class ClassTable:
    """Where the peer shows real classes, there is one Python class for each. Otherwise each description has its own."""

    def __init__(self, caller: Callable[[], Caller]) -> None:
        self.trusts = False
        self.in_use = False
        self.values = ValueMethods(self)
        self._caller = caller
        self._classes: dict[str, Any] = {}
        #: These are weak, since any peer can name ever new exceptions.
        self._errors: WeakValueDictionary[str | type, Any] = WeakValueDictionary()
        self._details: dict[str, Details] = {}
        self._absent: dict[str, str] = {}
        self._inherited: dict[str, dict[str, list[Description]]] = {}

    @property
    def caller(self) -> Caller:
        return self._caller()

    def ask(self, operation: str, *args: Any) -> Any:
        return self.caller.call(None, operation, args, {}, mutating=False)

    def named(self, name: str) -> Any:
        """The class that a program asks for."""
        self._absent.pop(name, None)
        details = self.details(name)
        self.use()
        return self._class_of(details)

    def use(self) -> None:
        """From now on the program names classes, and both ends go by Java's meanings."""
        if not self.in_use:
            self.ask("names_classes")
            self.in_use = True

    def details(self, name: str) -> Details:
        if name in self._absent:
            raise RefusedError(self._absent[name])
        return self._details.get(name) or self._load(name)

    def proxy_class(self, description: Description) -> type[Proxy]:
        """This runs on the reader, and so asks nothing."""
        supertypes = frozenset(description["supertypes"])
        real: Any = description.get("exact")
        kind: Any
        if self.trusts and real in description["types"] and _THROWABLE not in supertypes:
            kind = self._object_class(real, supertypes)
            self._add_members(kind, for_any_declaration(description), partial(self._send, real))
        else:
            name = printable(description["name"])
            kind = type(name, *_bases_and_members(supertypes, "yonder", f"A proxy of the peer's {name}."))
            self._add_members(kind, description, call_directly)
            if self.trusts and description["types"]:
                kind.getClass = self._get_class()
        return kind  # type: ignore[no-any-return]

    def adopt(self, error: JavaError) -> JavaError:
        """Makes an exception that has just arrived an instance of this JVM's classes too, which `except` goes by."""
        kind = type(error)
        adopted = self._errors.get(kind)
        if adopted is None:
            bases = (*map(self._error_class, dict.fromkeys(error.java_classes)), kind)
            adopted = self._errors[kind] = JavaClass(kind.__name__, bases, {"__module__": kind.__module__})
        return adopted(error.message)  # type: ignore[no-any-return]

    def inherit(self, parent: Any) -> dict[str, list[Description]]:
        name = parent._yonder_name
        if name not in self._inherited:
            description = self.ask("instances", name, True)
            self._add_members(parent, description, partial(self._send, name))
            self._inherited[name] = overloads_of(description)
        return self._inherited[name]

    def is_instance(self, value: object, name: str) -> bool:
        own = None if isinstance(value, Proxy) else java_class_of(value)
        try:
            return bool(own and (own == name or name in self.details(own).supertypes))
        except RefusedError:
            return False

    def construct(self, name: str, args: Sequence[Any], kwargs: dict[str, Any]) -> Any:
        constructor = getattr(self.details(name).target, "new", None)
        if constructor is None:
            raise TypeError(
                f"{name} is abstract, or has no public constructor; use a static method that makes one, or extend it "
                "with a Python class"
            )
        made = constructor(*args, **kwargs)
        return self.values.attach(made, name) if isinstance(made, str | int | float) else made

    def class_value(self, name: str) -> Any:
        return self.values.attach(JavaValue(CLASS, name), CLASS)

    def _load(self, name: str) -> Details:
        try:
            target = self.ask("type", name)
        except RefusedError as refusal:
            self._absent[name] = str(refusal).removeprefix("type: ")
            raise RefusedError(self._absent[name]) from None
        self.trusts = True
        about = target._yonder_type["class"]
        details = self._details.get(about["name"]) or self._new_details(target, about)
        details = self._details[name] = self._details.setdefault(about["name"], details)
        self._class_of(details)
        return details

    def _new_details(self, target: Any, about: Description) -> Details:
        name = about["name"]
        statics: dict[str, Callable[[], Any]] = {
            simple + "_" * keyword.iskeyword(simple): partial(self.named, binary)
            for simple, binary in about["nested"].items()
        }
        for member, value in vars(type(target)).items():
            if isinstance(value, property):
                statics[member] = partial(getattr, target, member)
            elif callable(value) and member != "new" and not member.startswith("__"):
                statics[member] = _constant(getattr(target, member))
        instances = self.ask("instances", name, False)
        methods = members_of(instances, None, partial(self._send, name), self.values.finisher)
        methods["getClass"] = self._get_class()
        return Details(target, statics, methods, frozenset({name, *about["supertypes"], OBJECT}))

    def _class_of(self, details: Details) -> Any:
        name = details.target._yonder_type["class"]["name"]
        is_error = _THROWABLE in details.supertypes
        kind = self._error_class(name) if is_error else self._object_class(name, details.supertypes)
        if "_yonder_statics" not in vars(kind):
            constructor = getattr(details.target, "new", None)
            kind.__doc__ += f"\n\n{constructor.__doc__}" if constructor else ""
            kind._yonder_supertypes = details.supertypes
            kind._yonder_statics = details.statics
        return kind

    def _object_class(self, name: str, supertypes: frozenset[str]) -> Any:
        if name not in self._classes:
            shown = printable(name)
            bases, members = _bases_and_members(supertypes, shown.rpartition(".")[0], f"The Java class {shown}.")
            members.update(__init__=extensions.construct, __getattr__=static_of_instance, getClass=self._get_class())
            self._classes.setdefault(name, self._new_class(name, bases, members))
        return self._classes[name]

    def _error_class(self, name: str) -> Any:
        def attribute(error: JavaError, member: str) -> Any:
            fields = vars(error).get("fields", {})
            if member in fields:
                return fields[member]
            if not member.startswith("_") and self.trusts:
                self._find_original(error)
            return self.values.member(error, error.java_class, member)

        base = exception(name)
        members = {
            "__module__": base.__module__,
            "__doc__": f"The Java class {printable(name)}.",
            "__getattr__": attribute,
        }
        return self._errors.get(name) or self._errors.setdefault(name, self._new_class(name, (base,), members))

    def _find_original(self, error: JavaError) -> None:
        """A cause arrives without a reference. Its methods are to run on the original, which its effect leads to."""
        if isinstance(error._original, CauseOf):
            found: Any
            found, depth = error._original
            error._original = None
            with suppress(YonderError):
                for _ in range(depth):
                    found = self.ask("apply", _THROWABLE, "getCause", found)
                if getattr(found, "java_class", None) == error.java_class:
                    error._original = found._original

    def _new_class(self, name: str, bases: tuple[type, ...], members: dict[str, Any]) -> JavaClass:
        in_package = printable(name.rpartition(".")[2])
        simple = simple_name(in_package)
        members.update(_yonder_name=name, _yonder_jvm=self, __qualname__=in_package.replace("$", "."))
        return JavaClass(simple if simple.isidentifier() else in_package, bases, members)

    def _add_members(self, kind: Any, description: Description, detour: Any) -> None:
        finishers = partial(self.values.finisher, in_class=description.get("class", {}).get("name", ""))
        for name, member in members_of(description, kind, detour, finishers).items():
            if name in vars(kind):
                continue
            if name not in kind._yonder_own:
                type.__setattr__(kind, name, member)
            elif name in collections.NOT_THE_JDKS and callable(member):
                counts = {len(method["parameters"]) for method in description["methods"] if method["name"] == name}
                type.__setattr__(kind, name, self._either(getattr(kind.__base__, name), member, counts))

    def _either(self, pythons: Any, javas: Any, counts: set[int]) -> Any:
        """A library's collection may have an `append` or a `reverse` of its own, which its users mean."""

        @wraps(javas)
        def method(receiver: Any, /, *args: Any, **kwargs: Any) -> Any:
            return (javas if self.in_use and len(args) in counts else pythons)(receiver, *args, **kwargs)

        return method

    def _send(self, java_class: str, receiver: Any, name: str, args: Sequence[Any], kwargs: dict[str, Any]) -> Any:
        """Calls a method of `java_class` on a value, on a proxy of a subclass, or as `super()` does."""
        if extensions.is_extension(receiver):
            return extensions.call_super(receiver, name, args, kwargs)
        if name == "@set":
            raise AttributeError(f"this {simple_name(java_class)} is a copy, so its field {args[0]} cannot be set")
        label = f"{simple_name(java_class)}.{name}"
        return call_as(label, self.caller, None, "apply", (java_class, name, receiver, *args), kwargs)

    def _get_class(self) -> Any:
        def getClass(receiver: object, /) -> Any:
            """Class getClass()"""
            return self.ask("apply", OBJECT, "getClass", receiver)

        return getClass


def _bases_and_members(supertypes: frozenset[str], module: str, doc: str) -> tuple[tuple[type, ...], dict[str, Any]]:
    base = collections.base_for(supertypes)
    # A set's `<` asks for a subset, whatever else the class is.
    members = {
        name: method
        for name, method in protocols_of(supertypes).items()
        if getattr(base, name, None) is getattr(object, name, None)
    }
    members.update(_yonder_supertypes=supertypes | {OBJECT}, __module__=module, __doc__=doc)
    return (base,), members


def _constant(value: Any) -> Callable[[], Any]:
    return lambda: value
