"""Maps spaces between UniEnv's, which Java has, and Gymnasium's.

UniEnv has one space where Gymnasium has several, such as an integer box for `Box` and `MultiDiscrete`. The metadata key
`gymnasium` then says which is meant.
"""

import string
from typing import Any

import numpy as np
from gymnasium import spaces

from .._values.spaces import JavaSpace

Document = dict[str, Any]
Space = spaces.Space[Any]

_MARK = "gymnasium"
#: A `Sequence` has no greatest length, and a dynamic box needs one.
_LONGEST = (1 << 31) - 1


class AnyText(spaces.Text):
    """Text of any characters. It samples printable ASCII."""

    def __init__(self, max_length: int, min_length: int) -> None:
        super().__init__(max_length, min_length=min_length, charset=string.printable)

    def contains(self, x: Any) -> bool:
        return isinstance(x, str) and self.min_length <= len(x) <= self.max_length


def to_gymnasium(space: JavaSpace, *, action: bool = False) -> Space:
    """Gymnasium's form of a space that came from Java.

    An integer box of shape `()` is `Discrete`. One with axes is a `Box`, such as an image, unless it is an `action`
    space: as a `Box` a trainer would take it for a continuous one, so there it is `MultiDiscrete`.
    """
    return _read(space.document, action)


def from_gymnasium(space: Space) -> JavaSpace:
    """The form in which a space of Gymnasium's can be passed to Java. `to_gymnasium` gives an equal one back."""
    return JavaSpace(_write(space))


def _read(document: Document, action: bool) -> Space:
    mark = document.get("metadata", {}).get(_MARK)
    match document["type"]:
        case "BoxSpace":
            return _read_box(document, tuple(document["shape"]), mark, action)
        case "BinarySpace":
            shape = tuple(document["shape"])
            if mark == "Box":
                return spaces.Box(0, 1, shape, np.bool_)
            return spaces.MultiBinary(shape[0] if len(shape) == 1 else shape) if shape else spaces.Discrete(2)
        case "TextSpace":
            longest, shortest, charset = document["max_length"], document["min_length"], document["charset"]
            return (
                AnyText(longest, shortest)
                if charset is None
                else spaces.Text(longest, min_length=shortest, charset=charset)
            )
        case "DictSpace":
            return spaces.Dict({key: _read(part, action) for key, part in document["spaces"].items()})
        case "TupleSpace":
            return spaces.Tuple(_read(part, action) for part in document["spaces"])
        case "UnionSpace":
            return spaces.OneOf(_read(part, action) for part in document["spaces"])
        case "GraphSpace" if not document["batch_shape"]:
            edges = document["edge_feature_space"]
            # Gymnasium has no links without features, so those get the only value of a space that has one.
            edge_space = _read(edges, action) if edges else spaces.Discrete(1) if document["is_edge"] else None
            return spaces.Graph(_read(document["node_feature_space"], action), edge_space)
        case "DynamicBoxSpace" if document["shape_low"][1:] == document["shape_high"][1:]:
            item = {**document, "low": document["low"][0], "high": document["high"][0]}
            feature = _read_box(item, tuple(document["shape_low"][1:]), mark, action)
            return spaces.Sequence(feature, stack=document.get("metadata", {}).get("stack", True))
    raise TypeError(
        f"Gymnasium has no space like {document!r:.300}; of arrays that vary it has only those whose first axis does,"
        " and it has no batches of text or graphs"
    )


def _read_box(document: Document, shape: tuple[int, ...], mark: object, action: bool) -> Space:
    dtype: np.dtype[Any] = np.dtype(document["dtype"])
    low, high = (np.broadcast_to(np.array(document[end], dtype), shape).copy() for end in ("low", "high"))
    if dtype.kind in "iu" and mark != "Box" and (action or not shape or mark == "MultiDiscrete"):
        counts = np.array(high.astype(object) - low.astype(object) + 1, object)
        # Trainers expect int64, which only a space that came from Gymnasium has a reason to differ from.
        choice = dtype if mark else np.dtype(np.int64)
        if max(np.max(counts, initial=0), int(np.max(high, initial=0))) <= np.iinfo(choice).max:
            if not shape:
                return spaces.Discrete(int(counts), start=int(low), dtype=choice)
            return spaces.MultiDiscrete(counts.astype(choice), choice.type, start=low)
    return spaces.Box(low, high, shape, dtype.type)


def _write(space: Space) -> Document:
    match space:
        case spaces.Box() if space.dtype == np.bool_:
            return {"type": "BinarySpace", "shape": space.shape, "dtype": "bool", "metadata": {_MARK: "Box"}}
        case spaces.Box():
            return _write_box(space.low, space.high, "Box" if space.low.dtype.kind in "iu" else None)
        case spaces.Discrete():
            mark = None if space.dtype == np.int64 else "Discrete"
            return _write_box(np.array(space.start), np.array(space.start + (space.n - 1)), mark)
        case spaces.MultiDiscrete():
            return _write_box(space.start, space.start + (space.nvec - 1), "MultiDiscrete")
        case spaces.MultiBinary():
            return {"type": "BinarySpace", "shape": space.shape, "dtype": "bool"}
        case spaces.Text():
            charset = None if isinstance(space, AnyText) else "".join(sorted(space.character_set))
            return {
                "type": "TextSpace",
                "min_length": space.min_length,
                "max_length": space.max_length,
                "charset": charset,
            }
        case spaces.Dict() if all(isinstance(key, str) for key in space.spaces):
            return {"type": "DictSpace", "spaces": {key: _write(space[key]) for key in sorted(space.spaces)}}
        case spaces.Tuple():
            return {"type": "TupleSpace", "spaces": [_write(part) for part in space.spaces]}
        case spaces.OneOf():
            return {"type": "UnionSpace", "spaces": [_write(part) for part in space.spaces]}
        case spaces.Graph():
            return {
                "type": "GraphSpace",
                **{"max_nodes": None, "min_nodes": 1, "max_edges": None, "min_edges": 1},
                "is_edge": space.edge_space is not None,
                "node_feature_space": _write_feature(space.node_space),
                "edge_feature_space": None if space.edge_space is None else _write_feature(space.edge_space),
                "batch_shape": (),
            }
        case spaces.Sequence():
            item = _write_feature(space.feature_space)
            return {
                "type": "DynamicBoxSpace",
                **{"low": [item["low"]], "high": [item["high"]]},
                **{"shape_low": (0, *item["shape"]), "shape_high": (_LONGEST, *item["shape"])},
                "dtype": item["dtype"],
                "fill_value": 0,
                "metadata": {**item.get("metadata", {}), "stack": space.stack},
            }
    raise TypeError(f"Java has no space like {space!r:.300}; build it from Gymnasium's own, with strings as keys")


def _write_feature(space: Space) -> Document:
    document = _write(space)
    if document["type"] != "BoxSpace":
        raise TypeError(f"in Java the items of a graph or a sequence are numbers or arrays of them, not {space!r:.300}")
    return document


def _write_box(low: Any, high: Any, mark: str | None) -> Document:
    document = {
        "type": "BoxSpace",
        "shape": low.shape,
        "low": _bound(low),
        "high": _bound(high),
        "dtype": low.dtype.name,
    }
    return {**document, "metadata": {_MARK: mark}} if mark else document


def _bound(bound: Any) -> Any:
    """Axes along which a bound is constant shrink to one element, so that an image's bounds are two numbers."""
    for axis in range(bound.ndim):
        if bound.size and (bound == (first := bound.take([0], axis))).all():
            bound = first
    return bound.tolist()
