"""Java's classes, used with no Java code."""

import copy
import dataclasses
import datetime as dt
import io
import json
import pickle
import pydoc
import zipfile
from decimal import Decimal
from pathlib import Path
from typing import Any

import numpy as np
import pytest
from conftest import CLASSES, QUICK_START

import yonder


def test_a_class_constructs_and_has_its_static_members(jvm: Any, shapes: Any) -> None:
    assert jvm.type("java.util.ArrayDeque")([1, 2]).peekLast() == 2
    assert jvm.java.lang.Math.max(1, 2.5) == 2.5
    assert jvm.java.lang.Integer.toString(255, 16) == "ff"
    assert jvm.java.util.Calendar.getInstance().JANUARY == 0
    assert (shapes.SIDES, shapes.unit) == (4, "cm")

    shapes.unit = "mm"

    assert shapes.unit == "mm"
    with pytest.raises(yonder.RefusedError, match="final"):
        shapes.SIDES = 5
    with pytest.raises(AttributeError, match="no public field 'units'"):
        shapes.units = "m"
    with pytest.raises(AttributeError, match="Shapes has no public member 'SIDE'"):
        _ = shapes.SIDE
    with pytest.raises(TypeError, match="abstract"):
        jvm.java.util.List()


def test_every_name_of_a_class_gives_the_same_one(jvm: Any) -> None:
    entry = jvm.java.util.Map.Entry

    assert entry is jvm.type("java.util.Map.Entry") is jvm.type("java.util.Map$Entry") is jvm.java.util.HashMap.Entry
    assert entry is jvm.type(entry.class_)
    assert repr(entry) == "<class 'java.util.Map.Entry'>"
    with pytest.raises(yonder.RefusedError, match=r"^the peer has no class java\.util\.Lisp"):
        jvm.type("java.util.Lisp")


def test_packages_are_walked_and_completed(jvm: Any) -> None:
    assert {"java", "javax", "library", "type"} <= set(dir(jvm))
    assert {"ArrayList", "concurrent"} <= set(dir(jvm.java.util))
    assert "JumboEnumSet" not in dir(jvm.java.util)
    assert dir(jvm.library) == ["Shapes"]
    assert {"of", "size", "Entry"} <= set(dir(jvm.java.util.Map))
    assert "ArrayList new(int" in pydoc.render_doc(jvm.java.util.ArrayList)
    with pytest.raises(AttributeError, match=r"java\.utils is no package"):
        _ = jvm.java.utils


def test_an_object_shows_its_real_class(jvm: Any) -> None:
    util = jvm.java.util
    keys = util.Collections.synchronizedMap(util.TreeMap({"a": 1})).keySet()
    made = jvm.java.util.stream.Collectors.toList().supplier().get()

    assert type(made) is util.ArrayList
    assert made.getClass() == util.ArrayList == made.getClass()
    assert made.getClass().getSimpleName() == "ArrayList"
    assert keys.getClass().getName() == "java.util.Collections$SynchronizedSet"
    assert isinstance(keys, util.Set) and isinstance(keys, jvm.java.lang.Object) and not isinstance(keys, util.List)
    assert issubclass(util.ArrayList, util.RandomAccess) and not issubclass(util.List, util.ArrayList)
    assert isinstance(util.Comparator.comparing(len), util.Comparator)


def test_how_one_object_was_declared_does_not_change_others_of_its_class(shapes: Any) -> None:
    assert shapes.boxedFuture().get().result(30) == 10
    assert list(shapes.boxedWord()) == ["word"]

    box = shapes.Box(5)

    assert (box.get(), box.content, shapes.Box.Lid(box).peek()) == (5, 5, 5) and not callable(box)


def test_each_object_keeps_the_type_arguments_that_it_was_sent_with(shapes: Any) -> None:
    points, words = shapes.noPoints(), shapes.noWords()

    points.add(dataclasses.make_dataclass("Plain", ["x", "y"])(1, 2))

    assert type(points) is type(words) and points[0].moved(1) == (2, 3)


def test_values_are_instances_of_their_classes(jvm: Any, shapes: Any) -> None:
    lang = jvm.java.lang

    assert isinstance(shapes.Size.SMALL, shapes.Labelled) and not isinstance(shapes.Size.SMALL, lang.String)
    assert isinstance(shapes.Point(1, 2), lang.Record)
    assert isinstance(jvm.java.time.LocalDate.now(), jvm.java.time.temporal.Temporal)
    assert isinstance("a", lang.CharSequence) and isinstance(1, lang.Integer) and isinstance(1 << 40, lang.Long)
    assert not isinstance(None, lang.Object) and not isinstance(object(), lang.Object)


def test_a_class_is_a_class_argument(jvm: Any, shapes: Any) -> None:
    assert list(jvm.java.util.EnumSet.allOf(shapes.Size)) == ["SMALL", "MEDIUM", "LARGE"]
    assert jvm.java.lang.reflect.Array.newInstance(jvm.type("int[]"), 2) == [None, None]
    assert jvm.java.lang.Exception.class_.isAssignableFrom(shapes.Broken)


def test_a_class_of_another_loader_is_not_taken_for_its_namesake(jvm: Any, shapes: Any) -> None:
    with jvm.java.net.URLClassLoader([jvm.java.nio.file.Path.toUri(CLASSES).toURL()], None) as loader:
        other = loader.loadClass("library.Shapes")

        assert other.getClassLoader() == loader != shapes.class_.getClassLoader()


def test_an_exception_is_caught_by_its_classes_and_has_its_methods(jvm: Any, shapes: Any) -> None:
    with pytest.raises(jvm.java.lang.Exception) as caught:
        shapes.strike(2)

    error = caught.value
    assert isinstance(error, shapes.Broken) and isinstance(error, yonder.exception("library.Shapes$Broken"))
    assert not isinstance(error, jvm.java.lang.RuntimeException)
    assert (error.getMessage(), error.getCode(), error.getCause()) == ("cracked", shapes.Broken.WORN, None)
    assert pickle.loads(pickle.dumps(error)).message == "cracked"


def test_an_exception_is_constructed_and_thrown_into_java(jvm: Any, shapes: Any) -> None:
    def fail() -> None:
        raise shapes.Broken("worn", 3)

    task = jvm.java.util.concurrent.FutureTask(fail)
    task.run()

    with pytest.raises(jvm.java.util.concurrent.ExecutionException) as caught:
        task.get()
    assert caught.value.getCause().getCode() == 3


def test_an_enum_has_its_methods_and_its_order(shapes: Any) -> None:
    size = shapes.Size

    assert (size.LARGE.ordinal(), size.LARGE.name(), size.LARGE.weight) == (2, "LARGE", 9)
    assert size.LARGE.format("box") == "large box"
    assert sorted([size.LARGE, size.SMALL, size.MEDIUM]) == size.values() == ["SMALL", "MEDIUM", "LARGE"]
    assert shapes.smallest() == size.valueOf("SMALL")


def test_a_record_has_its_methods(shapes: Any) -> None:
    point = shapes.Point(1, y=2)

    assert point.moved(1) == (2, 3) and point.x == 1 and point.count() == 2
    assert point > shapes.Point(9, 0) >= point.ORIGIN


def test_the_values_of_the_jdk_have_their_methods(jvm: Any, tmp_path: Path) -> None:
    java = jvm.java

    assert java.time.LocalDate.of(2024, 2, 28).plusDays(2).getMonth().length(True) == 31
    assert java.time.Instant.ofEpochSecond(0).plusNanos(5).getNano() == 5
    assert str(java.time.Period.ofDays(3).multipliedBy(2)) == "P6D"
    assert java.math.BigDecimal("1.25").setScale(1, java.math.RoundingMode.HALF_UP).negate() == Decimal("-1.3")
    assert java.math.BigInteger("2").pow(100).add(java.math.BigInteger.ONE).mod(7).bitLength() == 2
    assert java.nio.file.Path.of(str(tmp_path)).resolve("a").resolve("b").getParent() == tmp_path / "a"
    assert java.nio.file.Path.of("a").resolve() == Path("a").resolve()
    assert java.net.URI("a://b/c").getPath() == "/c"
    assert java.util.UUID(0, 5).getLeastSignificantBits() == 5
    assert java.util.List.of(3, 4).stream().map(lambda x: x + 1).toList().get(1) == 5
    assert java.util.Map.of("a", 1).containsKey("a") and java.util.Map.entry("a", 1).getKey() == "a"
    assert java.util.Collections.emptySet().isEmpty()
    assert java.util.Optional.of(java.util.Map.of("a", java.util.List.of(1))).get("a").size() == 1
    assert java.util.Set.of(java.util.List.of(1)) == {(1,)}
    assert java.lang.String(java.lang.String.toCharArray("abc"), 1, 2) == "bc"
    with pytest.raises(IndexError):
        java.util.List.of(1, 2, 3).get(-1)


def test_a_method_is_called_through_its_class_on_any_value(jvm: Any) -> None:
    java = jvm.java

    assert java.lang.String.compareToIgnoreCase("a", "B") == -1
    assert java.time.LocalDate.getDayOfYear(dt.date(2024, 2, 1)) == 32
    assert java.util.Optional.orElse(None, 5) == 5
    assert java.util.stream.Stream.of("a", "bc").map(java.lang.String.length).toList() == [1, 2]


def test_a_method_that_would_change_a_copy_fails(jvm: Any) -> None:
    with pytest.raises(yonder.RefusedError, match="Date"):
        jvm.java.util.Date(0).setTime(5)
    with pytest.raises(NotImplementedError):
        jvm.java.util.List.of(1).add(2)


def test_what_a_constructor_makes_has_its_methods(jvm: Any) -> None:
    lang = jvm.java.lang

    assert lang.String("a1b").split("[0-9]") == ["a", "b"] and lang.String("a") == "a"
    assert (lang.Integer(5).compareTo(6), lang.Double(2.5).intValue(), lang.Long(7).toString()) == (-1, 2, "7")


def test_a_buffer_from_its_own_class_stays_in_java(jvm: Any) -> None:
    buffer = jvm.java.nio.ByteBuffer.allocate(8)
    buffer.putShort(0x6162).flip()

    assert buffer.remaining() == 2
    assert jvm.java.nio.charset.StandardCharsets.UTF_8.decode(buffer).tolist() == [ord("a"), ord("b")]


def test_a_value_that_cannot_be_copied_stays_in_java(jvm: Any, tmp_path: Path) -> None:
    files = jvm.java.nio.file
    with files.FileSystems.newFileSystem(tmp_path / "a.zip", {"create": "true"}) as archive:
        files.Files.writeString(archive.getPath("/").resolve("note"), "hello")

    assert zipfile.ZipFile(io.BytesIO((tmp_path / "a.zip").read_bytes())).read("note") == b"hello"


def test_a_future_is_pythons_and_has_javas_methods(jvm: Any) -> None:
    futures = jvm.java.util.concurrent.CompletableFuture
    first = futures()
    second = first.thenApply(lambda number: number + 1)

    assert first.complete(1) and second.result(30) == 2
    assert futures.supplyAsync(lambda: 2).thenApply(lambda number: number * 3).get() == 6


def test_the_methods_of_an_exception_and_its_cause_run_on_the_originals(jvm: Any) -> None:
    cause = jvm.java.net.URISyntaxException("a b", "Bad", 1)
    error = jvm.java.lang.RuntimeException(jvm.java.io.IOException(cause))
    identity = jvm.java.lang.System.identityHashCode

    assert error.__cause__.__cause__.getReason() == "Bad"
    assert error.__cause__.__cause__.hashCode() == identity(cause)


def test_a_collection_keeps_methods_of_its_own(jvm: Any) -> None:
    stack = jvm.java.util.LinkedList([1, 2, 3, 4])

    assert (stack.pop(), stack.pop(-1), stack.remove()) == (1, 4, 2)
    assert [jvm.java.util.HashSet([1]).add(number) for number in (1, 2)] == [False, True]


def test_a_refusal_gives_a_remedy_in_python(jvm: Any, shapes: Any) -> None:
    class Mine:
        def area(self) -> float:
            return 1.0

    with pytest.raises(yonder.RefusedError, match=r'have its class extend jvm.type\("library.Shapes\$Shape"\)'):
        shapes.describe(Mine())
    with pytest.raises(yonder.RefusedError, match=r'make one with jvm.type\("java.util.Locale"\)'):
        jvm.java.util.Locale.setDefault(Mine())
    with pytest.raises(yonder.RefusedError) as refusal:
        yonder.snapshot(jvm.java.util.ArrayList([shapes.Secret()]))
    assert "through its methods" in str(refusal.value) and "@ByValue" not in str(refusal.value)


def test_a_value_is_copied_and_pickled_as_its_plain_self(jvm: Any, shapes: Any) -> None:
    java = jvm.java
    values = {
        java.time.LocalDate.of(2024, 1, 2): dt.date(2024, 1, 2),
        java.math.BigDecimal("1.5"): Decimal("1.5"),
        java.nio.file.Path.of("a"): Path("a"),
        java.math.BigInteger.TWO.pow(70): 2**70,
        java.net.URI("a:b"): yonder.JavaValue("java.net.URI", "a:b"),
        shapes.Size.SMALL: yonder.JavaEnum("SMALL", "library.Shapes$Size"),
    }
    for value, plain in [*values.items(), (java.util.List.of(1), [1]), (java.util.Map.of("a", 1), {"a": 1})]:
        loaded = pickle.loads(pickle.dumps(value))
        assert value == plain == copy.deepcopy(value) == loaded
        assert (type(loaded), repr(value)) == (type(plain), repr(plain))
    assert json.dumps(java.util.List.of(shapes.Point(1, 2), shapes.Size.SMALL)) == '[[1, 2], "SMALL"]'


def test_a_cast_chooses_the_overload(jvm: Any, shapes: Any) -> None:
    lang = jvm.java.lang

    assert [shapes.kind(yonder.cast(kind, 1)) for kind in ("int", "long", lang.Integer, lang.Object, "short")] == [
        *("int", "long", "Integer", "Object", "int")
    ]
    assert (shapes.kind(lang.String @ None), shapes.kind(lang.StringBuilder @ None)) == ("String", "StringBuilder")
    assert shapes.classOf(yonder.cast("long[]", [1])) == "long[]"
    assert shapes.classOf(lang.Long(1)) == shapes.classOf(lang.Long.valueOf(1)) == "java.lang.Long"
    with pytest.raises(yonder.RefusedError, match=r"ambiguous.*yonder\.cast"):
        shapes.kind(None)
    with pytest.raises(yonder.RefusedError, match="300"):
        shapes.kind(yonder.cast("byte", 300))


def test_a_cast_has_nothing_built_for_an_untrusted_peer(shop: Any) -> None:
    assert shop.equals(yonder.cast("java.lang.String", None)) is False
    with pytest.raises(yonder.RefusedError, match="only a trusted peer"):
        shop.equals(yonder.cast("java.sql.Driver", lambda: None))


def test_comparable_compares_and_closeable_closes(jvm: Any) -> None:
    text = jvm.java.lang.StringBuilder

    assert [str(each) for each in sorted([text("b"), text("c"), text("a")])] == ["a", "b", "c"]
    with pytest.raises(TypeError, match="compareTo"):
        _ = text("a") < 5
    with jvm.java.io.StringReader("a") as reader:
        assert reader.read() == ord("a")
    with pytest.raises(jvm.java.io.IOException, match="closed"):
        reader.read()
    assert list(jvm.java.util.StringTokenizer("a b")) == ["a", "b"]


def test_a_program_that_names_no_class_gets_pythons_own_types() -> None:
    with yonder.spawn("java.util.ArrayList", classpath=CLASSES, jvm_flags=QUICK_START) as jvm:
        jvm.root.extend([dt.date(2024, 1, 2), Decimal(1), yonder.JavaEnum("MAY", "java.time.Month")])

        assert [type(value) for value in jvm.root[:2]] == [dt.date, Decimal]
        assert jvm.root[2].getValue() == 5
        assert type(jvm.root) is jvm.type("java.util.ArrayList")
        assert jvm.root[0].plusDays(1) == dt.date(2024, 1, 3)


def test_a_server_that_trusts_nobody_refuses_all_of_it(connection: Any) -> None:
    with pytest.raises(yonder.RefusedError, match="trustPeers"):
        connection.type("java.lang.Math")
    with pytest.raises(AttributeError, match="trustPeers"):
        _ = connection.java
    for operation in ("package", "instances", "apply", "extend"):
        with pytest.raises(yonder.RefusedError, match="trustPeers"):
            connection._session.classes.ask(operation, "java.lang.Object", "getClass", "a", 1)
    with pytest.raises(yonder.RefusedError, match="own subclasses"):
        yonder.call(connection.root, "@super", "clone")


def test_what_a_jvm_would_mirror_is_a_reference(jvm: Any) -> None:
    text, bits = jvm.java.lang.StringBuilder("a"), jvm.java.util.BitSet()
    counter = jvm.java.util.concurrent.atomic.AtomicInteger()
    days = jvm.java.util.EnumSet.noneOf(jvm.java.time.DayOfWeek.class_)

    jvm.java.util.Formatter(text).format("%d", counter.addAndGet(3))
    bits.set(counter.get())
    days.add(jvm.java.time.DayOfWeek.MONDAY)

    assert (str(text), bits.nextSetBit(0), list(days)) == ("a3", 3, ["MONDAY"])


def test_a_list_in_the_place_of_variable_arguments_is_their_array(jvm: Any) -> None:
    util, words = jvm.java.util, jvm.java.lang.String.split("a b", " ")

    assert list(util.Arrays.asList(words)) == list(util.stream.Stream.of(words)) == util.List.of(words) == ["a", "b"]
    assert jvm.java.lang.String.format("%d-%s", (1, "a")) == "1-a"
    assert util.List.of([[1, 2]]) == util.List.of(util.List.of(1, 2)) == [[1, 2]]
    assert util.List.of([1], [2]) == [[1], [2]]
    assert [jvm.lab.Everyday().row(cells) for cells in ([1], (1,), 1)] == ["Iterable", "Iterable", "Object..."]


def test_a_list_inside_a_record_comes_back_as_a_value(jvm: Any) -> None:
    route = jvm.lab.Everyday.Route("a", [(1, 2)], None)

    assert pickle.loads(pickle.dumps(route.points)) == [(1, 2)]


def test_a_callback_changes_the_list_that_was_passed(jvm: Any) -> None:
    groups: dict[str, list[int]] = {"a": []}
    jvm.lab.Everyday().visit(groups, lambda lent: lent["a"].append(1))

    assert groups == {"a": [1]}


def test_a_change_to_a_list_that_java_has_kept_is_loud(jvm: Any) -> None:
    groups = jvm.java.util.HashMap({"a": [1]})
    for change in (
        lambda: groups["a"].append(2),
        lambda: groups.setdefault("b", {}).update(c=1),
        lambda: jvm.java.util.Collections.sort(jvm.java.util.List.of(2, 1)),
    ):
        with pytest.raises(NotImplementedError):
            change()

    assert groups["a"] == [1] and yonder.snapshot(groups) == {"a": [1], "b": {}}


def test_a_tuple_is_a_list_where_object_is_declared(jvm: Any) -> None:
    cells = jvm.java.util.HashMap({(1, 2): ("a", (3,))})

    assert cells.toString() == "{[1, 2]=[a, [3]]}"
    assert dict(cells) == {(1, 2): ("a", (3,))} and cells.containsKey(jvm.java.util.List.of(1, 2))


@pytest.mark.parametrize(
    ("dtype", "element"),
    [
        ("?", "boolean"),
        ("i1", "byte"),
        ("u1", "short"),
        ("u2", "int"),
        ("u8", "long"),
        ("f2", "float"),
        ("f8", "double"),
    ],
)
def test_an_array_is_one_of_java_s_where_object_is_declared(jvm: Any, dtype: str, element: str) -> None:
    row, matrix = np.ones(2, dtype), np.zeros((2, 2), dtype)
    reflect = jvm.java.lang.reflect.Array
    reflect.set(matrix, 1, row)
    jvm.java.lang.System.arraycopy(np.zeros(1, dtype), 0, row, 1, 1)

    assert jvm.type(f"{element}[]").class_.isInstance(row) and jvm.type(f"{element}[][]").class_.isInstance(matrix)
    assert (row.tolist(), matrix.tolist()) == ([1, 0], [[0, 0], [1, 1]])


def test_a_program_that_names_no_class_passes_tuples_and_arrays_as_they_are(shop: Any) -> None:
    kinds = [shop.classOf(value) for value in ((1, 2), np.ones(2))]

    assert kinds == ["Tuple", "NdArray"]


def test_a_change_to_what_a_callback_has_returned_is_loud(jvm: Any) -> None:
    groups = jvm.java.util.HashMap()
    for change in (
        lambda: groups.computeIfAbsent("list", lambda _: []).append(1),
        lambda: groups.computeIfAbsent("set", lambda _: {1}).add(2),
        lambda: groups.computeIfAbsent("numbered", lambda _: {1: 2}).update({3: 4}),
        lambda: groups.computeIfAbsent("nested", lambda _: {"a": []})["a"].append(1),
    ):
        with pytest.raises(NotImplementedError, match="return a Java collection"):
            change()
    groups.computeIfAbsent("java", lambda _: jvm.java.util.ArrayList()).append(1)

    assert dict(groups) == {"list": [], "set": {1}, "numbered": {1: 2}, "nested": {"a": []}, "java": [1]}


def test_a_cast_makes_a_date_of_a_datetime(jvm: Any) -> None:
    when = jvm.java.util.Date @ dt.datetime(2024, 2, 29, 13)

    assert jvm.java.text.SimpleDateFormat("yyyy-MM-dd HH").format(when) == "2024-02-29 13"
