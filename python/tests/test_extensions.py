"""Python classes that extend Java's."""

import gc
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pytest
from conftest import eventually

import yonder


@pytest.fixture(scope="module")
def square(shapes: Any) -> Any:
    class Square(shapes.Shape):
        def __init__(self, side: float, *args: Any) -> None:
            self.side = side
            super().__init__(*args)

        def area(self) -> float:
            return self.side**2

        def decorate(self, name: str) -> str:
            return f"{super().decorate(name)} of {self.side}"

    return Square


def test_java_calls_the_overrides_even_from_its_constructor(shapes: Any, square: Any) -> None:
    assert shapes.describe(square(3, "square")) == "a <square> of 3 9.0"
    assert square(2, 4, "al", "!").describe() == "<4-gonal!> of 2 4.0"


def test_protected_members_are_the_subclass_s_own(square: Any) -> None:
    shape = square(1, "unit")
    shape.scale = shape.twice(2)
    shape.addIds([1, 2])

    assert (shape.describe(), shape.sumOfIds(), shape.KIND, shape.ids) == ("<unit> of 1 4.0", 3, "shape", [1, 2])


def test_an_override_replaces_the_overloads_with_as_many_parameters(shapes: Any, square: Any) -> None:
    class Loud(square):
        def describe(self) -> str:
            return shapes.Shape.describe(self).upper()

        async def later(self) -> str:
            return "soon"

    assert shapes.describe(Loud(1, "x")) == "a <X> OF 1 1.0"
    assert shapes.await_(Loud(1, "x")) == "soon"


def test_an_instance_comes_back_as_itself(jvm: Any, shapes: Any, square: Any) -> None:
    shape = square(1, "x")
    kept = jvm.java.util.ArrayList([shape])

    assert kept.get(0) is shape and list(kept) == [shape] and shape in kept
    assert isinstance(shape, shapes.Shape) and isinstance(shape, square) and not isinstance(kept, square)
    assert shape.getClass().getSuperclass() == shapes.Shape


def test_an_instance_lives_while_either_side_holds_it_and_no_longer(jvm: Any, square: Any) -> None:
    def is_freed() -> bool:
        gc.collect()
        jvm._session.send_releases()
        jvm.java.lang.System.gc()
        return all(getattr(e.original, "_class", None) is not Brief for e in list(jvm._session.exports.by_id.values()))

    class Brief(square):
        pass

    kept = jvm.java.util.ArrayList([Brief(5, "x")])

    assert not is_freed()
    assert (kept.get(0).side, kept.get(0).describe()) == (5, "<x> of 5 25.0")
    kept.clear()
    eventually(is_freed)


def test_the_classes_of_the_jdk_are_extended(jvm: Any, tmp_path: Path) -> None:
    java = jvm.java

    class Squares(java.util.AbstractList):
        def get(self, index: int) -> int:
            return index * index

        def size(self) -> int:
            return 4

    class Recent(java.util.LinkedHashMap):
        def removeEldestEntry(self, eldest: Any) -> bool:
            return len(self) > 2

    class Lower(java.util.HashSet):
        def add(self, text: str) -> bool:
            return super().add(text.lower())

    class Finder(java.nio.file.SimpleFileVisitor):
        found: tuple[str, ...] = ()

        def visit_file(self, file: Path, attributes: Any) -> Any:
            self.found += (file.name,)
            return super().visitFile(file, attributes)

    assert (list(Squares()), java.util.Collections.max(Squares()), str(Squares())) == ([0, 1, 4, 9], 9, "[0, 1, 4, 9]")
    recent = Recent()
    recent.update(a=1, b=2, c=3)
    assert recent == {"b": 2, "c": 3}
    assert Lower(["A", "a", "B"]) == {"a", "b"}
    (tmp_path / "note").touch()
    java.nio.file.Files.walkFileTree(tmp_path, finder := Finder())
    assert finder.found == ("note",)


def test_interfaces_are_implemented_with_their_default_methods(jvm: Any) -> None:
    class ByLength(jvm.java.util.Comparator, jvm.java.lang.AutoCloseable):
        closed = False

        def compare(self, first: str, second: str) -> int:
            return len(first) - len(second)

        def close(self) -> None:
            self.closed = True

    words = jvm.java.util.ArrayList(["bb", "a", "ccc"])
    with ByLength() as order:
        words.sort(order.reversed())

    assert words == ["ccc", "bb", "a"] and order.closed


def test_an_exception_passes_through_java_and_back(shapes: Any, square: Any) -> None:
    with pytest.raises(TypeError, match="unsupported operand"):
        shapes.describe(square("wide", "x"))


def test_what_javac_would_refuse_is_refused(jvm: Any, shapes: Any, square: Any) -> None:
    def subclass(*bases: type, **members: Any) -> Any:
        return type(bases[0])("Mine", bases, members)

    with pytest.raises(yonder.RefusedError, match=r"Mine must implement.*float area\(\)"):
        subclass(shapes.Shape)("x")
    with pytest.raises(yonder.RefusedError, match="final method long sumOfIds"):
        subclass(square, sumOfIds=lambda self: 0)(1, "x")
    with pytest.raises(yonder.RefusedError, match="final or sealed"):
        subclass(jvm.java.lang.StringBuilder)()
    with pytest.raises(yonder.RefusedError, match="only one of"):
        subclass(jvm.java.lang.Thread, jvm.java.util.Random)()
    with pytest.raises(TypeError, match=r"Mine\.area must take 0 arguments"):
        subclass(shapes.Shape, area=lambda self, unit: 0)
    with pytest.raises(yonder.RefusedError, match="abstract"):
        shapes.Shape.area(square(1, "x"))
    with pytest.raises(RuntimeError, match=r"must call super\(\).__init__"):
        subclass(square, __init__=lambda self: self.describe())()


def test_java_calls_the_special_methods(jvm: Any, square: Any) -> None:
    class Tile(square):
        def __eq__(self, other: object) -> bool:
            return self.side == other.side if isinstance(other, Tile) else NotImplemented

        def __hash__(self) -> int:
            return hash(("tile", self.side))

        def __str__(self) -> str:
            return f"tile {self.side}"

    tiles = jvm.java.util.LinkedHashSet([Tile(1, "a"), Tile(1, "b"), Tile(2, "c")])

    assert tiles.toString() == "[tile 1, tile 2]" and tiles.contains(Tile(2, "d"))
    assert not any(jvm.java.util.Objects.equals(Tile(1, "a"), other) for other in ("a", None, Tile(2, "a")))


def test_a_special_method_can_use_the_one_that_it_overrides(jvm: Any) -> None:
    class Labelled(jvm.java.util.ArrayList):
        def __eq__(self, other: object) -> bool:
            return isinstance(other, Labelled) and bool(super().__eq__(other))

        def __hash__(self) -> int:
            return int(super().__hash__()) + 1

        def __str__(self) -> str:
            return f"list {super().toString()}"

    objects, one = jvm.java.util.Objects, Labelled([1])

    assert (objects.toString(one), objects.hashCode(one)) == (str(one), hash(one)) == ("list [1]", 33)
    assert objects.equals(one, Labelled([1])) and not objects.equals(one, jvm.java.util.ArrayList([1]))


def test_a_dataclass_is_equal_and_unhashable_in_java_too(jvm: Any) -> None:
    @dataclass
    class Seeded(jvm.java.util.Random):
        name: str

    assert jvm.java.util.ArrayList([Seeded("a"), Seeded("b")]).indexOf(Seeded("b")) == 1
    with pytest.raises(TypeError, match="define __hash__"):
        jvm.java.util.HashSet().add(Seeded("a"))
