"""Python classes that extend Java's.

An instance has two halves. Java's is an object of a generated subclass. Python's is a `State`, which Java holds. The
object that the program sees is a proxy of the first with the attributes of the second. Java does not hold that proxy,
so the halves form no cycle across the connection. If Java calls after it was collected, a new one takes its place.
"""

import inspect
import weakref
from collections.abc import Sequence
from functools import partialmethod
from typing import Any, Protocol

from .._errors import RefusedError
from .exposure import camel_case, method_of
from .members import Description
from .proxy import Caller, Proxy, call_as


class Jvm(Protocol):
    @property
    def caller(self) -> Caller: ...

    def inherit(self, parent: Any) -> dict[str, list[Description]]:
        """Gives `parent` its protected members too, and returns the overloads of all its instance methods."""


class State:
    """Its attributes are private, so that Java can do nothing but call it."""

    def __init__(self, instance: Proxy) -> None:
        self._class = type(instance)
        self._attributes = vars(instance)
        self._instance = weakref.ref(instance)

    def __call__(self, *args: Any) -> Any:
        *arguments, instance, name = args
        return getattr(instance, name)(*arguments)


def instance_of(state: object, java_half: object) -> Proxy:
    if not (isinstance(state, State) and isinstance(java_half, Proxy)):
        raise RefusedError("it is not an instance of a Python class that extends a Java one")
    instance = state._instance()
    if instance is not None and _is_constructed(instance) and instance._yonder.unusable is None:
        if instance._yonder.identity == java_half._yonder.identity:
            return instance
        instance = None  # Java has cloned its half.
    if instance is None:
        instance = object.__new__(state._class)
        object.__setattr__(instance, "__dict__", state._attributes)
        state._instance = weakref.ref(instance)
    object.__setattr__(instance, "_yonder_inner", java_half)
    object.__setattr__(instance, "_yonder", java_half._yonder)
    return instance


def java_parents(kind: type) -> list[Any]:
    return [base for base in kind.__mro__ if "_yonder_name" in vars(base)]


def is_extension(value: object) -> bool:
    return "_yonder_overrides" in vars(type(value))


def call_super(instance: Proxy, name: str, args: Sequence[Any], kwargs: dict[str, Any]) -> Any:
    return call_as(name, instance._yonder.caller, instance, "@super", (name, *args), kwargs)


def bases_for(bases: tuple[type, ...], members: dict[str, Any]) -> tuple[type, ...]:
    """A set's `add` and the like are Python's own, and call Java's. In an override, `super().add` must not do that."""
    first = next(index for index, base in enumerate(bases) if java_parents(base))
    parent = java_parents(bases[first])[0]
    inherited = {
        name: lambda self, *args, _name=name: call_super(self, _name, args, {})
        for name in members.keys() & parent._yonder_own & parent._yonder_jvm.inherit(parent).keys()
        if inspect.getattr_static(bases[first], name) is inspect.getattr_static(parent, name)
    }
    return (*bases[:first], type("Inherited", (), inherited), *bases[first:]) if inherited else bases


def prepare(kind: Any) -> None:
    """Finds which Java methods a new class overrides: those with the name of one of its own, and as many parameters."""
    parents = java_parents(kind)
    if len({id(parent._yonder_jvm) for parent in parents}) > 1:
        raise TypeError(f"{kind.__name__} cannot extend classes of different JVMs")
    counts: dict[str, set[int]] = {}
    for parent in parents:
        for name, overloads in parent._yonder_jvm.inherit(parent).items():
            counts.setdefault(name, set()).update(len(overload["parameters"]) for overload in overloads)
    own = _own_methods(kind, parents, counts)
    overrides = _adapt_special_methods(kind, parents, own)
    for name, function in own.items():
        setattr(kind, name, function)
        fewest, most = method_of(name, getattr(kind, name), bound=int(inspect.isfunction(function))).arity
        fitting = sorted(count for count in counts[name] if fewest <= count and (most is None or count <= most))
        if not fitting:
            wanted = " or ".join(map(str, sorted(counts[name])))
            raise TypeError(f"{kind.__name__}.{name} must take {wanted} arguments after self, as Java's does")
        overrides += [f"{name}/{count}" for count in fitting]
    kind._yonder_overrides = " ".join(overrides)
    if kind.__setattr__ is Proxy.__setattr__:
        kind.__setattr__ = object.__setattr__


def construct(self: Proxy, /, *args: Any, **kwargs: Any) -> None:
    """Runs the Java superclass's constructor."""
    if _is_constructed(self):
        raise TypeError(f"the Java half of this {type(self).__name__} has been constructed already")
    kind: Any = type(self)
    parents = " ".join(parent._yonder_name for parent in java_parents(kind))
    args = (kind.__name__, parents, kind._yonder_overrides, State(self), *args)
    call_as(f"{kind.__name__}.new", kind._yonder_jvm.caller, None, "extend", args, kwargs)


def finish(instance: Any) -> Any:
    """As in Java, the constructor without arguments runs unless the class has chosen one."""
    if is_extension(instance) and not _is_constructed(instance):
        construct(instance)
    return instance


def _is_constructed(instance: Proxy) -> bool:
    try:
        object.__getattribute__(instance, "_yonder")
    except AttributeError:
        return False
    return True


def _equals(self: Proxy, special: Any, other: object) -> bool:
    result = other is not None and special(self, other)
    return result is not NotImplemented and bool(result)


def _hash_code(self: Proxy, special: Any) -> int:
    if special is None:  # The inherited hash would keep equal objects apart in a HashSet.
        raise TypeError(f"Java needs the hashCode of a {type(self).__name__}, which is unhashable; define __hash__")
    code: int = special(self)
    return code if code.bit_length() < 32 else code % (2**31 - 1)


def _to_string(self: Proxy, special: Any) -> Any:
    return special(self)


#: For each of Python's special methods, Java's name for it, its number of parameters, and what adapts it.
SPECIAL_METHODS: dict[str, tuple[str, int, Any]] = {
    "__eq__": ("equals", 1, _equals),
    "__hash__": ("hashCode", 0, _hash_code),
    "__str__": ("toString", 0, _to_string),
}


def _adapt_special_methods(kind: Any, parents: list[Any], own: dict[str, Any]) -> list[str]:
    """Lets each special method override Java's, unless the class has one under Java's name too."""
    overrides = {}
    for special, (name, count, adapter) in SPECIAL_METHODS.items():
        owner = next(base for base in kind.__mro__ if special in vars(base))
        if name not in own and all(owner not in parent.__mro__ for parent in parents):
            setattr(kind, name, partialmethod(adapter, vars(owner)[special]))
            overrides[name] = f"{name}/{count}"
    kind._yonder_special = frozenset(overrides)
    return list(overrides.values())


def _own_methods(kind: type, parents: list[Any], java_names: dict[str, Any]) -> dict[str, Any]:
    """By Java's name for each, so `visit_file` is `visitFile`, and `from_` is `from`."""
    inherited = {base for parent in parents for base in parent.__mro__}
    methods: dict[str, Any] = {}
    for base in kind.__mro__:
        for name, member in () if base in inherited or base.__module__ == __name__ else vars(base).items():
            java_name = name if name in java_names or name.startswith("_") else camel_case(name)
            if java_name in java_names and (callable(member) or isinstance(member, classmethod)):
                methods.setdefault(java_name, member)
    return methods
