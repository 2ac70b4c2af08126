"""Java's classes as Python's."""

from abc import ABCMeta
from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple, Protocol

from .._errors import RefusedError, YonderError
from .._values.java import JavaValue
from . import extensions

OBJECT = "java.lang.Object"


class Details(NamedTuple):
    """What takes a request to learn of a class. Only a JVM that trusts this end tells it."""

    #: The proxy whose members are the class's constructors and static members.
    target: Any
    #: By name, what gives each static member or nested class.
    statics: dict[str, Callable[[], Any]]
    #: The members of its instances, for any receiver.
    methods: dict[str, Any]
    supertypes: frozenset[str]


class Jvm(extensions.Jvm, Protocol):
    """What a class needs of its connection."""

    def details(self, name: str) -> Details: ...

    def construct(self, name: str, args: Sequence[Any], kwargs: dict[str, Any]) -> Any: ...

    def is_instance(self, value: object, name: str) -> bool: ...

    def class_value(self, name: str) -> Any: ...


class JavaClass(ABCMeta):
    """A class of one JVM. Calling it constructs, and its attributes are its static members and nested classes.

    It works in `isinstance`, `issubclass` and `except`, as a `Class` argument, and as the base of a Python class.
    """

    _yonder_name: str
    _yonder_jvm: Jvm
    #: Those of `Details`, once they are known. Python's subclasses have none of their own.
    _yonder_statics: dict[str, Callable[[], Any]]

    def __new__(cls, name: str, bases: tuple[type, ...], members: dict[str, Any], /, **options: Any) -> "JavaClass":
        if "_yonder_name" in members or any(issubclass(base, BaseException) for base in bases):
            return super().__new__(cls, name, bases, members, **options)
        made = super().__new__(cls, name, extensions.bases_for(bases, members), members, **options)
        extensions.prepare(made)
        return made

    def __call__(cls, /, *args: Any, **kwargs: Any) -> Any:
        if not is_javas_own(cls):
            return extensions.finish(super().__call__(*args, **kwargs))
        return cls._yonder_jvm.construct(cls._yonder_name, args, kwargs)

    def __getattribute__(cls, name: str) -> Any:
        # A static method comes before an instance method of the same name, as in `Integer.toString(5)`.
        if name[:1] != "_" and (static := vars(cls).get("_yonder_statics", {}).get(name)):
            return static()
        return super().__getattribute__(name)

    def __getattr__(cls, name: str) -> Any:
        for details in all_details(cls, name):
            if name in details.statics:
                return details.statics[name]()
            if name in details.methods:
                return details.methods[name]
        raise AttributeError(f"{cls.__name__} has no public member {name!r}", name=name, obj=cls)

    def __setattr__(cls, name: str, value: object) -> None:
        if name.startswith("_") or not is_javas_own(cls):
            super().__setattr__(name, value)
            if name in extensions.SPECIAL_METHODS and "_yonder_overrides" in vars(cls):
                extensions.prepare(cls)  # `dataclass` adds its methods to the finished class.
        else:
            setattr(cls._yonder_jvm.details(cls._yonder_name).target, name, value)

    def __dir__(cls) -> list[str]:
        details = cls._yonder_jvm.details(cls._yonder_name) if "_yonder_statics" in vars(cls) else None
        return sorted({*super().__dir__(), *(details.statics | details.methods if details else ())})

    def __instancecheck__(cls, value: object) -> bool:
        if cls.__subclasscheck__(type(value)):
            return True
        return is_javas_own(cls) and cls._yonder_jvm.is_instance(value, cls._yonder_name)

    def __subclasscheck__(cls, other: type) -> bool:
        if type.__subclasscheck__(cls, other):
            return True
        name = vars(cls).get("_yonder_name")
        return any(name in vars(base).get("_yonder_supertypes", ()) for base in other.__mro__)

    def __matmul__(cls, value: object) -> Any:
        return cast(cls, value)

    @property
    def class_(cls) -> Any:
        """What Java writes as `Name.class`, with the methods of `Class`."""
        return cls._yonder_jvm.class_value(name_of(cls))


class Cast(NamedTuple):
    type_name: str
    value: object


def cast(java_type: type | str, value: object, /) -> Any:
    """`value` as an argument of that Java type, to choose an overload: `cast("long", 1)`, `cast(String, None)`."""
    return Cast(name_of(java_type), value)


def is_javas_own(kind: type) -> bool:
    """Whether it stands for a Java class, and is no Python class that extends one."""
    return "_yonder_name" in vars(kind) or "java_class" in vars(kind)


def name_of(java_type: object) -> str:
    """Takes a Java class, a `Class` value or a name."""
    if isinstance(java_type, type) and is_javas_own(java_type):
        return str(vars(java_type).get("_yonder_name") or vars(java_type)["java_class"])
    if isinstance(java_type, JavaValue) and java_type.kind == "java.lang.Class":
        return str(java_type.data)
    if not isinstance(java_type, str):
        raise TypeError(f"{java_type!r:.80} is neither a Java class nor the name of one")
    return java_type


def look_up(jvm: Any, java_class: str, attribute: str) -> Details | None:
    """Where to look for an attribute that Python did not find. Libraries probe for many, and expect no other error."""
    try:
        return None if attribute.startswith("_") else jvm.details(java_class)
    except RefusedError:
        return None
    except YonderError as problem:
        raise AttributeError(f"{java_class}.{attribute} cannot be looked up: {problem}") from problem


def all_details(kind: type, attribute: str) -> Iterator[Details]:
    """Those of the Java classes that `kind` is or extends."""
    parents = extensions.java_parents(kind)
    return filter(None, (look_up(parent._yonder_jvm, parent._yonder_name, attribute) for parent in parents))


def static_of_instance(self: object, name: str) -> Any:
    """As in Java, an instance has its class's static members."""
    if name in ("_yonder", "_yonder_inner"):
        raise RuntimeError(f"{type(self).__name__}.__init__ must call super().__init__() before it uses its Java half")
    for details in all_details(type(self), name):
        if name in details.statics:
            return details.statics[name]()
    raise AttributeError(f"{type(self).__name__} has no public member {name!r}", name=name, obj=self)
