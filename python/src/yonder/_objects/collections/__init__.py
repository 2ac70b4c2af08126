"""Java's collections as `collections.abc` has them. Where both have a method of one name, Python's meaning wins."""

from collections.abc import Set

from .base import JavaCollection, JavaIterable, JavaObject
from .iterators import JavaIterator
from .lists import JavaList
from .maps import JavaEntry, JavaMap
from .sets import JavaSet

__all__ = ["NOT_THE_JDKS", "JavaCollection", "JavaMap", "base_for"]

#: Those of Python's methods that the JDK's interfaces lack, so that a Java class which has one means something else.
NOT_THE_JDKS = frozenset({"append", "count", "discard", "extend", "index", "insert", "pop", "reverse", "update"})

_BASES: dict[str, type[JavaObject]] = {
    "java.util.Map": JavaMap,
    "java.util.List": JavaList,
    "java.util.Set": JavaSet,
    "java.util.Collection": JavaCollection,
    "java.util.Iterator": JavaIterator,
    "java.util.Map$Entry": JavaEntry,
    "java.lang.Iterable": JavaIterable,
    "java.util.stream.BaseStream": JavaIterable,
}


def base_for(supertypes: Set[str]) -> type[JavaObject]:
    return next((base for name, base in _BASES.items() if name in supertypes), JavaObject)
