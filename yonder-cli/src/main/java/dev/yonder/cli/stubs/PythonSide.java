package dev.yonder.cli.stubs;

import java.util.List;
import java.util.Map;
import java.util.Set;

/** What the Python package adds to the JDK's types. In a member, {@code %1$s} is the type's first parameter. */
final class PythonSide {
    private static final String ITER = "def __iter__(self) -> _t.Iterator[%1$s]: ...";

    /** By Java's name, the Python class that its instances are. */
    static final Map<String, String> BASES = Map.ofEntries(
            Map.entry("java.lang.Object", "_yonder.Proxy"),
            Map.entry("java.lang.Enum", "_yonder.JavaEnum"),
            Map.entry("java.lang.Record", "_b.tuple[_t.Any, ...]"),
            Map.entry("java.lang.Throwable", "_yonder.JavaError"),
            Map.entry("java.lang.String", "_b.str"),
            Map.entry("java.math.BigDecimal", "_decimal.Decimal"),
            Map.entry("java.math.BigInteger", "_b.int"),
            Map.entry("java.nio.file.Path", "_pathlib.Path"),
            Map.entry("java.time.Duration", "_dt.timedelta"),
            Map.entry("java.time.Instant", "_dt.datetime"),
            Map.entry("java.time.LocalDate", "_dt.date"),
            Map.entry("java.time.LocalDateTime", "_dt.datetime"),
            Map.entry("java.time.LocalTime", "_dt.time"),
            Map.entry("java.time.OffsetDateTime", "_dt.datetime"),
            Map.entry("java.time.OffsetTime", "_dt.time"),
            Map.entry("java.util.UUID", "_uuid.UUID"),
            Map.entry("java.util.Collection", "_collections.JavaCollection"),
            Map.entry("java.util.List", "_collections.JavaList"),
            Map.entry("java.util.Map", "_collections.JavaMap"),
            Map.entry("java.util.Set", "_collections.JavaSet"));

    static final Map<String, List<String>> MEMBERS = Map.ofEntries(
            Map.entry(
                    "java.lang.AutoCloseable",
                    List.of(
                            "def __enter__(self) -> _te.Self: ...",
                            "def __exit__(self, *error: _b.object) -> None: ...")),
            Map.entry(
                    "java.lang.Comparable",
                    List.of("lt", "le", "gt", "ge").stream()
                            .map(name -> "def __" + name + "__(self, other: _t.Any, /) -> _b.bool: ...")
                            .toList()),
            Map.entry("java.lang.Iterable", List.of(ITER)),
            Map.entry(
                    "java.lang.Number",
                    List.of("def __int__(self) -> _b.int: ...", "def __float__(self) -> _b.float: ...")),
            Map.entry("java.util.Collection", List.of(ITER)),
            Map.entry("java.util.Enumeration", List.of(ITER)),
            Map.entry("java.util.Iterator", List.of(ITER, "def __next__(self) -> %1$s: ...")),
            Map.entry(
                    "java.util.List",
                    List.of(
                            "@_t.overload",
                            "def __getitem__(self, index: _t.SupportsIndex, /) -> %1$s: ...",
                            "@_t.overload",
                            "def __getitem__(self, index: _b.slice, /) -> _b.list[%1$s]: ...")),
            Map.entry(
                    "java.util.Map",
                    List.of(
                            ITER,
                            "def __getitem__(self, key: _t.Any, /) -> %2$s: ...",
                            "def items(self) -> _t.ItemsView[%1$s, %2$s]: ...",
                            "def values(self) -> _t.ValuesView[%2$s]: ...")),
            Map.entry("java.util.Map$Entry", List.of("def __iter__(self) -> _t.Iterator[_t.Any]: ...")),
            Map.entry("java.util.stream.BaseStream", List.of(ITER)));

    static final String IMPORTS = """
            import builtins as _b
            import datetime as _dt
            import decimal as _decimal
            import enum as _enum
            import pathlib as _pathlib
            import typing as _t
            import uuid as _uuid

            import numpy.typing as _npt
            import typing_extensions as _te

            import yonder as _yonder
            import yonder._objects.collections as _collections
            """;

    private PythonSide() {}

    /** Whether the method of that name is Python's in a class, and takes other arguments than Java's. */
    static boolean takesOver(Class<?> type, String method) {
        return (Map.class.isAssignableFrom(type)
                        && Set.of("get", "keys", "values").contains(method))
                || (List.class.isAssignableFrom(type) && Set.of("pop", "sort").contains(method));
    }
}
