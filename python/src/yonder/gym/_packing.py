"""The packed form of actions and results. Java's `PackedRows`, `Results` and `Payloads` are the other half.

Each array of a space is one column, which holds that array for all rows. The columns follow each other in the order of
the space, each at a multiple of 8. Parts that have no fixed size are "loose", and cross in an ordinary frame.
"""

import math
from binascii import a2b_base64, b2a_base64
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
from gymnasium import spaces

from .._values.spaces import JavaSpace
from .._wire import codec
from ._spaces import Document, Space, to_gymnasium
from ._values import ARRAY_SPACES, as_array, from_wire, parts_of, to_wire

#: Reads a value from the columns and the loose values.
Reader = Callable[[Any, Any], Any]


def payload_of(value: object) -> str:
    return b2a_base64(codec.dumps(value), newline=False).decode()


def value_in(payload: Any) -> Any:
    return codec.loads(bytes(bytes_in(payload)))


def bytes_in(payload: Any) -> Any:
    """Writable memory that nothing else uses, so that the arrays over it never change."""
    return bytearray(a2b_base64(payload)) if type(payload) is str else payload


class Layout:
    """Where the values of a space lie. With `rows` None there is one row, and values have no axis for it."""

    def __init__(self, space: JavaSpace, action: bool = False) -> None:
        self.space = to_gymnasium(space, action=action)
        self._document = space.document

    def reader(self, rows: int | None, header: int = 0) -> Reader:
        batch = () if rows is None else (rows,)
        offset, loose_count = _aligned(header), 0

        def build(space: Space, document: Document) -> Reader:
            nonlocal offset, loose_count
            if isinstance(space, spaces.Dict):
                named = [(key, build(space[key], part)) for key, part in document["spaces"].items()]
                return lambda buffer, loose: {key: read(buffer, loose) for key, read in named}
            if isinstance(space, spaces.Tuple):
                parts = list(map(build, space.spaces, document["spaces"]))
                return lambda buffer, loose: tuple(read(buffer, loose) for read in parts)
            if not isinstance(space, ARRAY_SPACES):
                index, loose_count = loose_count, loose_count + 1
                if rows is None:
                    return lambda _, loose: from_wire(space, loose[index][0])
                return lambda _, loose: tuple(from_wire(space, value) for value in loose[index])
            dtype, shape, start = _dtype(document), (*batch, *(space.shape or ())), offset
            offset = _aligned(start + math.prod(shape) * dtype.itemsize)
            if dtype == space.dtype and (shape or isinstance(space, spaces.Box)):
                return lambda buffer, _: np.ndarray(shape, dtype, buffer, start)
            # Indexing with () turns an array with no axes into a scalar, and leaves any other as it is.
            return lambda buffer, _: np.ndarray(shape, dtype, buffer, start).astype(space.dtype)[()]

        return build(self.space, self._document)

    def writer(self, rows: int | None) -> Callable[[Any], str]:
        """A function that gives the payload of a value."""
        batch = () if rows is None else (rows,)
        leaves = list(_leaves(self.space, self._document))
        columns = [
            (index, _dtype(document), (*batch, *(space.shape or ())))
            for index, (space, document) in enumerate(leaves)
            if isinstance(space, ARRAY_SPACES)
        ]
        loose = [(index, space) for index, (space, _) in enumerate(leaves) if not isinstance(space, ARRAY_SPACES)]

        def write(value: Any) -> str:
            parts = list(_split(self.space, value))
            packed = b"".join(
                _padded(as_array(parts[index], dtype, shape).tobytes()) for index, dtype, shape in columns
            )
            if not loose:
                return b2a_base64(packed, newline=False).decode()
            return payload_of(
                [packed, *([to_wire(space, row) for row in each_row(parts[index], rows)] for index, space in loose)]
            )

        if not isinstance(self.space, ARRAY_SPACES):
            return write
        _, dtype, shape = columns[0]
        return lambda value: b2a_base64(_padded(as_array(value, dtype, shape).tobytes()), newline=False).decode()


def each_row(batch: Any, rows: int | None) -> Any:
    if rows is not None and len(batch) != rows:
        raise ValueError(f"expected a value for each of {rows} copies, but found {len(batch)}")
    return [batch] if rows is None else batch


def _leaves(space: Space, document: Document) -> Iterator[tuple[Space, Document]]:
    if isinstance(space, spaces.Dict):
        for key, part in document["spaces"].items():
            yield from _leaves(space[key], part)
    elif isinstance(space, spaces.Tuple):
        for inner, part in zip(space.spaces, document["spaces"], strict=True):
            yield from _leaves(inner, part)
    else:
        yield space, document


def _split(space: Space, value: Any) -> Iterator[Any]:
    """The parts of `value`, in the order of `_leaves`. Java and Gymnasium both sort a dict's keys by code point."""
    if isinstance(space, spaces.Dict | spaces.Tuple):
        inner = space.spaces.values() if isinstance(space, spaces.Dict) else space.spaces
        for part in zip(inner, parts_of(space, value), strict=True):
            yield from _split(*part)
    else:
        yield value


def _dtype(document: Document) -> np.dtype[Any]:
    return np.dtype("<" + np.dtype(document["dtype"]).str[1:])


def _aligned(size: int) -> int:
    return size + -size % 8


def _padded(data: bytes) -> bytes:
    return data + bytes(-len(data) % 8) if len(data) % 8 else data
