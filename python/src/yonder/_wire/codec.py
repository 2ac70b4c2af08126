"""Frames and plain values, as docs/wire.md has them. NumPy is loaded by the first array."""

import json
import math
import struct
import sys
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import msgspec

from .._errors import WireError
from .._values.spaces import JavaGraph, JavaSpace
from . import spaces

MAX_FRAME_SIZE = 256 << 20
MAX_BUFFERS = 65536
MAX_DEPTH = 64
HEAD = struct.Struct("<II")

#: The types that a document holds as they are.
SCALARS = frozenset({type(None), bool, int, float, str})

Part = bytes | bytearray | memoryview

_NON_FINITE = {"nan": math.nan, "inf": math.inf, "-inf": -math.inf}
_to_json = msgspec.json.Encoder().encode
_from_json = msgspec.json.Decoder().decode


class Frame(NamedTuple):
    document: bytes | bytearray
    buffers: Sequence[bytearray]


class Tagged:
    """A value of one of the protocol's own tags, before it is unboxed."""

    __slots__ = ("tag", "value")

    def __init__(self, tag: str, value: Any) -> None:
        self.tag = tag
        self.value = value


def tag(name: str, value: object) -> dict[str, object]:
    return {"__t": name, "v": value}


def is_plain(values: Sequence[Any]) -> bool:
    """Whether all of `values` are their own JSON."""
    for value in values:
        kind = type(value)
        if kind is int:
            if not -0x8000000000000000 <= value <= 0x7FFFFFFFFFFFFFFF:
                return False
        elif kind not in SCALARS or (kind is float and value - value):
            return False
    return True


class Encoder:
    """Turns the values of one frame into a JSON tree, and collects its buffers without copying them."""

    def __init__(self, max_depth: int = MAX_DEPTH) -> None:
        self.buffers: list[Part] = []
        self._max_depth = max_depth

    def encode(self, value: Any, depth: int) -> Any:
        """`depth` counts the containers around `value`."""
        kind = type(value)
        if kind in SCALARS and (kind is not float or math.isfinite(value)):
            return value
        if depth >= self._max_depth:
            raise WireError(f"it is nested deeper than {self._max_depth}, or contains itself")
        if kind is list:
            return self.items(value, depth + 1)
        if kind is dict:
            return self.entries(value, depth + 1)
        if kind is tuple:
            return tag("tuple", self.items(value, depth + 1))
        if kind is float:
            return tag("float", repr(value))
        if kind is bytes:
            return self.raw(value)
        return self.other(value, depth + 1)

    def items(self, values: Sequence[Any], depth: int) -> Sequence[Any]:
        return values if is_plain(values) else [self.encode(value, depth) for value in values]

    def entries(self, entries: dict[Any, Any], depth: int) -> Any:
        if all(type(key) is str for key in entries) and "__t" not in entries:
            return {key: self.encode(value, depth) for key, value in entries.items()}
        return self.keyed(entries, depth)

    def keyed(self, entries: dict[Any, Any], depth: int) -> Any:
        return tag("dict", [self.items(entry, depth) for entry in entries.items()])

    def raw(self, data: Part) -> dict[str, object]:
        self.buffers.append(data)
        return {"__t": "bytes", "b": len(self.buffers) - 1}

    def array(self, array: Any) -> dict[str, object]:
        from . import arrays

        self.buffers.append(arrays.memory_of(array))
        return {"__t": "nd", "d": array.dtype.str, "s": array.shape, "b": len(self.buffers) - 1}

    def other(self, value: Any, depth: int) -> Any:
        if isinstance(value, bytearray):
            return self.raw(value)
        if is_ndarray(value):
            return self.array(value)
        if isinstance(value, JavaSpace):
            return tag("space", Encoder(self._max_depth).encode(value.document, depth))
        if isinstance(value, JavaGraph):
            return tag(
                "graph", {name: part if part is None else self.array(part) for name, part in value._asdict().items()}
            )
        raise WireError(f"a {type(value).__name__} cannot be written")


def is_ndarray(value: object) -> bool:
    return isinstance(value, getattr(sys.modules.get("numpy"), "ndarray", ()))


def frame(tree: object, buffers: Sequence[Part], limit: int, max_elements: int = sys.maxsize) -> list[Part]:
    """The parts of a frame. Large buffers are borrowed."""
    try:
        document = _to_json(tree)
    except UnicodeEncodeError:  # Half a surrogate pair, which both Java and Python allow in a string.
        document = json.dumps(tree).encode()
    # Each element takes a byte, except for the rows of an empty array.
    if len(document) > max_elements or (buffers and not all(map(len, buffers))):
        _require_few_enough(1 + _elements_in(tree), max_elements)
    size = HEAD.size + len(document)
    if not buffers and size <= limit:
        return [HEAD.pack(0, len(document)) + document]
    lengths = [len(buffer) for buffer in buffers]
    size += 8 * len(lengths) + sum(lengths)
    _require_within(len(lengths), size, limit)
    head = struct.pack(f"<II{len(lengths)}Q", len(lengths), len(document), *lengths) + document
    return [b"".join((head, *buffers))] if size <= 1 << 16 else [head, *filter(len, buffers)]


def _elements_in(node: Any) -> int:
    """What the items of a JSON tree count towards a reader's limit, or for some tags a little more."""
    if type(node) is dict:
        if node.get("__t") == "nd":
            return math.prod(filter(None, node["s"])) if 0 in node["s"] else 0
        if "__t" in node:
            return 1 + _elements_in(node["v"]) if "v" in node else 0
        return len(node) + _elements_in(list(node.values()))
    if type(node) in SCALARS:
        return 0
    return len(node) + (0 if SCALARS.issuperset(map(type, node)) else sum(map(_elements_in, node)))


def read_header(data: bytes, start: int, limit: int) -> tuple[int, list[int]] | None:
    """Where the document starts and the length of each part, once `data` has the whole header."""
    if len(data) - start < HEAD.size:
        return None
    count, length = HEAD.unpack_from(data, start)
    size = HEAD.size + 8 * count
    _require_within(count, size + length, limit)
    if len(data) - start < size:
        return None
    lengths = [length, *struct.unpack_from(f"<{count}Q", data, start + HEAD.size)]
    _require_within(count, size + sum(lengths), limit)
    return start + size, lengths


def split(data: bytes, start: int, lengths: list[int]) -> Frame:
    view = memoryview(data)
    parts = []
    for length in lengths:
        parts.append(bytearray(view[start : start + length]))
        start += length
    return Frame(parts[0], parts[1:])


def parse(document: bytes | bytearray) -> Any:
    try:
        return _from_json(document)
    except (msgspec.DecodeError, UnicodeDecodeError):
        pass  # Only the standard parser reads half a surrogate pair.
    try:
        return json.loads(document.decode(), parse_constant=_finite, parse_float=_finite)
    except ValueError as problem:
        raise WireError(f"the document is no JSON: {problem}") from None


Resolver = Callable[[str, Any], object]


def plain_tag(name: str, value: Any) -> object:
    """Reads the tags that the format has besides those that a `Decoder` reads itself."""
    try:
        if name == "space":
            return JavaSpace(spaces.checked(value))
        if name == "graph":
            return JavaGraph(**value)
    except (TypeError, ValueError, KeyError, OverflowError) as problem:
        raise WireError(f"a malformed {name}: {problem!r:.200}") from None
    raise WireError(f"the tag {name!r:.80} is not supported")


class Decoder:
    """Restores the values of one frame. Arrays share its buffers; other tags go to `resolve`."""

    def __init__(self, source: Frame, max_depth: int = MAX_DEPTH, resolve: Resolver = plain_tag) -> None:
        self._document = source.document
        self._buffers = dict(enumerate(source.buffers))
        self._max_depth = max_depth
        self._resolve = resolve

    def decode(self) -> Any:
        value = self._restore(parse(self._document), 0)
        if self._buffers:
            raise WireError(f"buffer {min(self._buffers)} is not used")
        return value

    def _restore(self, node: Any, depth: int) -> Any:
        kind = type(node)
        if kind in SCALARS:
            return node
        if depth >= self._max_depth:
            raise WireError(f"the document is nested deeper than {self._max_depth}")
        if kind is list:
            return self._items(node, depth + 1)
        if "__t" in node:
            return self._tagged(node, depth + 1)
        return {key: self._restore(value, depth + 1) for key, value in node.items()}

    def _items(self, nodes: list[Any], depth: int) -> list[Any]:
        if SCALARS.issuperset(map(type, nodes)):
            return nodes
        return [self._restore(node, depth) for node in nodes]

    def _tagged(self, node: dict[str, Any], depth: int) -> Any:
        name, value = node["__t"], node.get("v")
        if type(name) is str and len(node) == 2 and "v" in node:
            if name == "tuple" and type(value) is list:
                return tuple(self._items(value, depth))
            if name == "dict" and type(value) is list:
                return self._keyed(value, depth)
            if name == "float" and type(value) is str and value in _NON_FINITE:
                return _NON_FINITE[value]
            if name == "graph":  # Its fields are on the level of the tag.
                return self._resolve(name, self._restore(value, depth - 1))
            if name not in ("tuple", "dict", "float", "bytes", "nd"):
                return self._resolve(name, self._restore(value, depth))
        elif name == "bytes" and node.keys() == {"__t", "b"}:
            return self._take(node["b"])
        elif name == "nd" and node.keys() == {"__t", "d", "s", "b"}:
            from . import arrays

            return arrays.over(self._take(node["b"]), node["d"], node["s"])
        elif name == "nd" and "c" in node and type(node.get("b")) is list:
            return self._resolve("compressed array", [self._take(index) for index in node["b"]])
        raise WireError(f"a malformed tag {name!r:.80}")

    def _keyed(self, pairs: list[Any], depth: int) -> dict[Any, Any]:
        entries = {}
        for pair in pairs:
            if type(pair) is not list or len(pair) != 2:
                raise WireError("a dict's entry is no pair")
            key, value = self._items(pair, depth)
            entries[_key(key)] = value
        if len(entries) != len(pairs):
            raise WireError("a dict holds one key twice")
        return entries

    def _take(self, index: object) -> bytearray:
        if type(index) is not int or index not in self._buffers:
            raise WireError(f"buffer {index!r:.80} is missing, or is used twice")
        return self._buffers.pop(index)


def dumps(value: object) -> bytes:
    encoder = Encoder()
    return b"".join(frame(encoder.encode(value, 0), encoder.buffers, MAX_FRAME_SIZE))


def loads(data: bytes) -> Any:
    header = read_header(data, 0, MAX_FRAME_SIZE)
    if header is None or header[0] + sum(header[1]) != len(data):
        raise WireError(f"the frame's {len(data)} bytes are not what its header says")
    try:
        return Decoder(split(data, *header)).decode()
    except RecursionError:
        raise WireError(f"the document is nested deeper than {MAX_DEPTH}") from None


def _key(value: Any) -> Any:
    if type(value) in SCALARS:
        return value
    if type(value) is bytearray:
        return bytes(value)
    if type(value) is tuple:
        return tuple(map(_key, value))
    raise WireError(f"a {type(value).__name__} cannot be a key")


def _finite(text: str) -> float:
    number = float(text)
    if not math.isfinite(number):
        raise ValueError(f"{text:.80} is not a double")
    return number


def _require_within(buffers: int, size: int, limit: int) -> None:
    if buffers > MAX_BUFFERS:
        raise WireError(f"{buffers} arrays are above the limit of {MAX_BUFFERS} in a frame; stack them")
    if size > limit:
        raise WireError(f"{size} bytes are above max_frame_size ({limit}); raise it on both peers")


def _require_few_enough(count: int, limit: int) -> None:
    if count > limit:
        raise WireError(f"{count} values are above the peer's maxElements ({limit}); send fewer at once, or raise it")
