"""Java's packages, as attributes."""

import keyword
from typing import Any

from .._errors import YonderError
from .classes import ClassTable


class Package:
    """Its attributes are its classes, and the packages below it."""

    def __init__(self, classes: ClassTable, name: str) -> None:
        self.__classes = classes
        self.__name = name

    def __getattr__(self, attribute: str) -> Any:
        if attribute.startswith("_"):
            raise AttributeError(attribute)
        simple = attribute[:-1] if keyword.iskeyword(attribute[:-1]) and attribute[-1] == "_" else attribute
        name = f"{self.__name}.{simple}" if self.__name else simple
        try:
            is_package = simple[:1].islower() and simple in self.__list(with_classes=False)
            found = Package(self.__classes, name) if is_package else self.__classes.named(name)
        except YonderError as problem:
            raise AttributeError(f"{name} is no package, and {problem}", name=attribute, obj=self) from None
        setattr(self, attribute, found)
        return found

    def __dir__(self) -> list[str]:
        return [name + "_" * keyword.iskeyword(name) for name in self.__list(with_classes=True)]

    def __repr__(self) -> str:
        return f"<Java package {self.__name}>"

    def __list(self, with_classes: bool) -> list[str]:
        packages, classes = self.__classes.ask("package", self.__name, with_classes)
        return [*packages, *classes]
