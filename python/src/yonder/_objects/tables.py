"""Reads many values from many objects in one request, into the table of pandas or of Arrow."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import partial
from importlib import import_module
from operator import itemgetter
from typing import TYPE_CHECKING, Any, NoReturn

from .._errors import RefusedError
from .._wire.codec import is_ndarray, is_plain
from .proxy import Proxy, call

if TYPE_CHECKING:
    from .._wire.columns import Column

#: The names of properties; a column's name for each; or a function from a row to a dict of its cells.
Columns = Iterable[str] | Mapping[str, Any] | Callable[[Any], Mapping[str, Any]] | None

_ROWS_PER_REQUEST = 1 << 18


def to_pandas(source: Any, columns: Columns = None, *, advance: str | None = None) -> Any:
    """A `DataFrame` of a collection, iterator or stream of rows, of a map of columns, or of a `ResultSet`.

    The source may also be the method that returns it, or a `functools.partial` of that. For a long list that cannot
    change this is several times faster, since no Python object is made for a row.

    `columns` names properties, as in `["id", "customer.name"]`, or is a function such as
    `lambda row: {"id": row.getLong(1)}`. That runs once, on a stand-in, and Java repeats its calls for every row.
    For a cursor that is itself the row, `advance` names the method that moves it on and says whether there is one.
    """
    pandas = import_module("pandas")
    read = _read(source, columns, advance)
    return pandas.DataFrame({name: column.to_pandas(pandas) for name, column in read.items()}, copy=False)


def to_arrow(source: Any, columns: Columns = None, *, advance: str | None = None) -> Any:
    """The same as `to_pandas`, but a `pyarrow.Table`."""
    arrow = import_module("pyarrow")
    arrays = {}
    for name, column in _read(source, columns, advance).items():
        try:
            arrays[name] = column.to_arrow(arrow)
        except (arrow.ArrowInvalid, arrow.ArrowTypeError, OverflowError) as problem:
            kinds = ", ".join(sorted({type(cell).__name__ for cell in column.to_list() if cell is not None}))
            raise TypeError(
                f"Arrow has no type for the column {name!r}, whose cells are {kinds:.200}; "
                "choose other columns, or use to_pandas or to_columns, which take any cell"
            ) from problem
    return arrow.table(arrays)


def to_columns(source: Any, columns: Columns = None, *, advance: str | None = None) -> dict[str, list[Any]]:
    """The same as `to_pandas`, but a dict of lists, which needs neither library."""
    return {name: column.to_list() for name, column in _read(source, columns, advance).items()}


class _Row:
    """Stands for every row, and notes the steps that are taken from it."""

    __slots__ = ("_yonder_steps",)

    def __init__(self, *steps: Any) -> None:
        self._yonder_steps = steps

    def __getattr__(self, name: str) -> "_Row":
        if name.startswith("__"):
            raise AttributeError(name)
        return _Row(*self._yonder_steps, name)

    def __getitem__(self, key: str | int) -> "_Row":
        return _Row(*self._yonder_steps, key)

    def __call__(self, *args: Any) -> "_Row":
        if any(isinstance(argument, _Row) for argument in args):
            self._refuse()
        return _Row(*self._yonder_steps[:-1], [self._yonder_steps[-1], *args])

    def _refuse(self, *_: object) -> NoReturn:
        raise TypeError("a column can only call methods and read fields of its row; compute the rest from the table")

    __bool__ = __eq__ = __ne__ = __str__ = __format__ = __iter__ = __contains__ = _refuse


def _read(source: Any, columns: Columns, advance: str | None) -> "dict[str, Column]":
    from .._wire.columns import of_items

    if not isinstance(source, Proxy) and callable(source):
        return _read_result(source, columns, advance)
    if isinstance(source, Proxy) and "java.sql.ResultSet" in source._yonder_type["supertypes"]:
        advance, columns = advance or "next", columns if callable(columns) else _sql_columns(source, columns)
    paths = None if columns is None else _paths(columns)
    if isinstance(source, Proxy):
        batches = list(_batches(source, paths, advance))
    elif isinstance(source, Mapping):
        read = {str(name): _single_column(items) for name, items in source.items()}
        batches = [(None, {name: read[steps[0]] for name, steps in paths.items()} if paths else read)]
    elif _has_proxies(rows := list(source)):
        batches = list(_batches_of_listed(rows, paths))
    else:
        batches = [(len(rows), {name: of_items(items) for name, items in _local_cells(rows, paths).items()})]
    return _join(batches)


def _read_result(source: Any, columns: Columns, advance: str | None) -> "dict[str, Column]":
    method, args = (source.func, source.args) if isinstance(source, partial) and not source.keywords else (source, ())
    target = getattr(method, "__self__", None)
    if not isinstance(target, Proxy) or not is_plain(args) or method.__name__ not in _method_names(target):
        return _read(source(), columns, advance)
    columns = columns if columns is None or isinstance(columns, Mapping | str) or callable(columns) else list(columns)
    paths = None if columns is None else _paths(columns)
    count, read, rest = _request(target, paths, {"call": [method.__name__, *args]})
    if count is None:  # It was no such list, and has arrived as any result does.
        return _read(rest, columns, advance)
    return _join([(count, read), *(() if rest is None else _batches(rest, paths, None))])


def _method_names(proxy: Proxy) -> set[str]:
    return {method["name"] for method in proxy._yonder_type["methods"]}


def _join(batches: list[tuple[Any, "dict[str, Column]"]]) -> "dict[str, Column]":
    from .._wire.columns import Column

    names = dict.fromkeys(name for _, batch in batches for name in batch)
    table = {
        name: Column.join([batch.get(name) or Column("values", [None] * count) for count, batch in batches])
        for name in names
    }
    if len(lengths := {len(column.data) for column in table.values()}) > 1:
        raise ValueError(f"the columns differ in length, from {min(lengths)} to {max(lengths)}")
    return table


def _sql_columns(result: Proxy, chosen: Any) -> dict[str, _Row]:
    """The labels take two calls and one for each column, however many rows there are."""
    meta = call(result, "getMetaData")
    labels = [call(meta, "getColumnLabel", i + 1) for i in range(call(meta, "getColumnCount"))]
    if chosen is not None:
        names = chosen if isinstance(chosen, Mapping) else {name: name for name in chosen}
        return {name: _Row().getObject(call(result, "findColumn", label)) for name, label in names.items()}
    if len(set(labels)) != len(labels):
        raise ValueError(f"the result has two columns named {max(labels, key=labels.count)}; rename one with AS")
    return {label: _Row().getObject(i + 1) for i, label in enumerate(labels)}


def _paths(columns: Any) -> dict[str, tuple[Any, ...]]:
    if isinstance(columns, str):
        raise TypeError(f"columns is a list of names, such as [{columns!r}]")
    named = columns(_Row()) if callable(columns) else columns
    if callable(columns) and not isinstance(named, Mapping):
        raise TypeError("the function must return a dict of the columns' names and their cells")
    paths = {}
    for name, cell in named.items() if isinstance(named, Mapping) else ((name, name) for name in named):
        if isinstance(cell, _Row):
            paths[str(name)] = cell._yonder_steps
        elif isinstance(cell, str) and not callable(columns):
            paths[str(name)] = tuple(cell.split("."))
        else:
            raise TypeError(f"the column {name!r} is not read from the row; add constants to the table afterwards")
    return paths


def _request(target: Proxy, paths: Any, rows: Any) -> tuple[Any, "dict[str, Column]", Any]:
    from .._wire.columns import Column

    chosen = None if paths is None else [[name, *steps] for name, steps in paths.items()]
    try:
        count, columns, rest = call(target, "@table", chosen, rows)
    except RefusedError as refusal:
        # Java reads the rows while it writes its answer, and so takes any fault in them for one of sending.
        message = re.sub(
            r"\.@table: (its result cannot be sent: )?", " cannot be read as a table: ", str(refusal), count=1
        )
        refusal.args = (message,)
        raise
    return count, {node["name"]: Column.read(node) for node in columns or ()}, rest


def _batches(source: Proxy, paths: Any, advance: str | None) -> Iterator[tuple[Any, "dict[str, Column]"]]:
    rest: Any = True
    while rest is not None:
        source = rest if isinstance(rest, Proxy) else source
        count, columns, rest = _request(source, paths, advance)
        yield count, columns


def _has_proxies(rows: list[Any]) -> bool:
    return any(issubclass(kind, Proxy) for kind in set(map(type, rows)))


def _batches_of_listed(rows: list[Any], paths: Any) -> Iterator[tuple[Any, "dict[str, Column]"]]:
    """The rows of an array, or of a list that cannot change, have arrived as proxies."""
    first = next(row for row in rows if isinstance(row, Proxy))
    if not all(row is None or (isinstance(row, Proxy) and row._yonder.caller is first._yonder.caller) for row in rows):
        raise TypeError("the rows must all be values, or all be objects of one connection")
    done = 0
    while done < len(rows):
        count, columns, _ = _request(first, paths, rows[done : done + _ROWS_PER_REQUEST])
        done += count
        yield count, columns


def _single_column(items: Any) -> "Column":
    from .._wire.columns import of_items

    if isinstance(items, Proxy):
        return _read(items, lambda row: {"": row}, None)[""]
    if not (is_ndarray(items) or isinstance(items, list | tuple)):
        raise TypeError(f"a map of columns holds a {type(items).__name__}; for a row for each entry, pass its items()")
    return of_items(items)


def _local_cells(rows: list[Any], paths: Any) -> dict[str, Any]:
    """The cells of rows that have arrived as copies."""
    if paths is not None:
        return {name: [_follow(row, steps) for row in rows] for name, steps in paths.items()}
    kinds = set(map(type, rows))
    if len(kinds) == 1 and hasattr(rows[0], "_fields"):
        return {name: list(map(itemgetter(i), rows)) for i, name in enumerate(_names_in(rows[0]))}
    cells = [dict(zip(_names_in(row), _cells_in(row), strict=True)) if row is not None else {} for row in rows]
    return {name: [row.get(name) for row in cells] for name in dict.fromkeys(name for row in cells for name in row)}


def _names_in(row: Any) -> Iterable[str]:
    if hasattr(row, "_java_schema"):
        return row._java_schema.parts  # type: ignore[no-any-return]
    return getattr(row, "_fields", None) or map(str, row if isinstance(row, Mapping) else _places_in(row))


def _places_in(row: Any) -> Iterable[object]:
    return range(len(row)) if isinstance(row, list | tuple) or is_ndarray(row) else ["value"]


def _cells_in(row: Any) -> Iterable[Any]:
    if isinstance(row, Mapping):
        return row.values()
    return row if isinstance(row, list | tuple) or is_ndarray(row) else [row]


def _loosely(name: str) -> str:
    return name.replace("_", "").lower()


def _follow(value: Any, steps: tuple[Any, ...]) -> Any:
    for step in steps:
        if value is None:
            break
        name, *args = step if isinstance(step, list) else [step]
        if isinstance(name, int):
            value = value[name]
        elif isinstance(value, Mapping) and not isinstance(step, list):
            value = value.get(name)
        else:
            alike = (part for part in getattr(value, "_fields", ()) if _loosely(part) == _loosely(name))
            value = _member(value, name if name in getattr(value, "_fields", ()) else next(alike, name))
            value = value(*args) if callable(value) and (args or not isinstance(value, Proxy)) else value
    return value


def _member(value: Any, name: str) -> Any:
    try:
        return getattr(value, name)
    except AttributeError:
        raise RefusedError(
            f"the rows have arrived as copies, and Python's {type(value).__name__} has no member {name!r}; "
            "for Java's, pass the method that returns the rows in place of its result, or jvm.java.util.ArrayList(rows)"
        ) from None
