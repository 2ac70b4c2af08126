"""Numbers and characters whose class Java did not declare. They go back as that class, since 7L does not equal 7."""

import functools
import sys
from collections.abc import Callable
from typing import Any, ClassVar


class Box:
    """It acts as its plain value wherever a library lets a subclass do so."""

    __slots__ = ()
    _java_tag: ClassVar[str]
    _plain_type: ClassVar[type]

    def __array_ufunc__(self, ufunc: Any, method: str, *inputs: Any, **options: Any) -> Any:
        """NumPy gives an exact `int` or `float` the dtype of the other operand, but widens that for a subclass."""
        return _call_with_plain_values(getattr(ufunc, method), inputs, options)

    def __array_function__(self, function: Any, types: Any, args: Any, options: Any) -> Any:
        import numpy

        # The function itself would come back here for a box inside a sequence, but other libraries' arrays need it.
        is_numpys = all(kind is numpy.ndarray or issubclass(kind, Box) for kind in types)
        return _call_with_plain_values(function._implementation if is_numpys else function, args, options)

    def __reduce_ex__(self, protocol: object) -> Any:
        return self._plain_type, (plain(self),)

    def __copy__(self) -> "Box":
        return self

    def __deepcopy__(self, memo: object) -> "Box":
        return self


class Long(Box, int):
    __slots__ = ()
    _java_tag, _plain_type = "long", int


class Short(Box, int):
    __slots__ = ()
    _java_tag, _plain_type = "short", int


class Byte(Box, int):
    __slots__ = ()
    _java_tag, _plain_type = "byte", int


class BigInteger(Box, int):
    __slots__ = ()
    _java_tag, _plain_type = "bigint", int


class Float(Box, float):
    __slots__ = ()
    _java_tag, _plain_type = "float32", float


class Character(Box, str):
    __slots__ = ()
    _java_tag, _plain_type = "char", str


def read(kind: Any, content: Any) -> Any:
    """The value of a box's tag. Only content that is wrapped in a list must remember its class."""
    if type(content) is not list:
        return int.from_bytes(content, "big", signed=True) if kind is BigInteger else content
    if "yaml" in sys.modules:
        _register_with_yaml()
    return kind(content[0])


def plain(value: Any) -> Any:
    return value._plain_type(value) if isinstance(value, Box) else value


def _call_with_plain_values(function: Callable[..., Any], args: Any, options: dict[str, Any]) -> Any:
    return function(*map(plain, args), **{name: plain(value) for name, value in options.items()})


@functools.cache
def _register_with_yaml() -> None:
    """PyYAML goes by the exact type, and would write a box as a Python object."""
    from yaml.representer import Representer, SafeRepresenter  # type: ignore[import-untyped]

    for representer in (Representer, SafeRepresenter):
        representer.add_multi_representer(Box, lambda dumper, box: dumper.represent_data(plain(box)))
