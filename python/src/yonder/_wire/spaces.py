"""Checks the documents of spaces, and puts them in the form in which they are written."""

import re
from collections.abc import Callable
from typing import Any

_DTYPE = re.compile(r"u?int(8|16|32|64)|float(16|32|64)|bool")


def checked(document: Any) -> dict[str, Any]:
    """Raises a `TypeError`, `ValueError` or `KeyError` unless this is the document of a space."""
    kind = _of(dict)(document)["type"]
    fields = {"type": kind} | {name: check(document[name]) for name, check in _FIELDS[kind].items()}
    if "low" in fields:
        shape = fields.get("shape", fields.get("shape_low"))
        fields["low"], fields["high"] = _bounds(fields["low"], fields["high"], shape, fields["dtype"])
    if kind == "UnionSpace" and not fields["spaces"]:
        raise ValueError("a union has no member")
    return fields | {"metadata": _of(dict)(document["metadata"])} if document.get("metadata") else fields


def _of(*kinds: type) -> Callable[[Any], Any]:
    def check(value: Any) -> Any:
        if type(value) not in kinds:
            raise TypeError(f"{value!r:.80} is no {kinds[0].__name__}")
        return value

    return check


def _shape(axes: Any) -> tuple[int, ...]:
    if any(_of(int)(length) < 0 for length in _of(tuple, list)(axes)):
        raise ValueError(f"{axes!r:.80} is no shape")
    return tuple(axes)


def _dtype(name: Any) -> Any:
    if not _DTYPE.fullmatch(name):
        raise ValueError(f"{name!r:.80} is no name of a dtype")
    return name


def _bounds(low: Any, high: Any, shape: Any, dtype: str) -> tuple[Any, Any]:
    """Returns the bounds as numbers of their dtype."""
    import numpy as np

    lowest, highest = np.array(low, np.float64), np.array(high, np.float64)
    for bound in (lowest, highest):
        np.broadcast_to(bound, [length or 1 for length in shape] if bound.size else shape)
    # Bounds that vary along different axes are compared where they meet, so no array of the whole shape is made.
    rank = max(lowest.ndim, highest.ndim)
    lowest, highest = np.array(lowest, ndmin=rank), np.array(highest, ndmin=rank)
    largest_low = lowest.max(
        tuple(axis for axis in range(rank) if highest.shape[axis] == 1), keepdims=True, initial=-np.inf
    )
    least_high = highest.min(
        tuple(axis for axis in range(rank) if lowest.shape[axis] == 1), keepdims=True, initial=np.inf
    )
    if not (largest_low <= least_high).all():
        raise ValueError("a low bound is above its high one")
    with np.errstate(over="ignore"):
        return np.array(low, dtype).tolist(), np.array(high, dtype).tolist()


def _children(spaces: Any) -> list[dict[str, Any]]:
    return list(map(checked, _of(list)(spaces)))


_BOUND, _COUNT, _LIMIT = _of(list, int, float), _of(int), _of(int, type(None))
_FIELDS: dict[str, dict[str, Callable[[Any], Any]]] = {
    "BoxSpace": {"shape": _shape, "low": _BOUND, "high": _BOUND, "dtype": _dtype},
    "BinarySpace": {"shape": _shape, "dtype": _dtype},
    "DynamicBoxSpace": {
        **{"low": _BOUND, "high": _BOUND, "shape_low": _shape, "shape_high": _shape},
        **{"dtype": _dtype, "fill_value": _of(int, float)},
    },
    "TextSpace": {"min_length": _COUNT, "max_length": _COUNT, "charset": _of(str, type(None))},
    "TupleSpace": {"spaces": _children},
    "DictSpace": {"spaces": lambda spaces: {_of(str)(key): checked(spaces[key]) for key in sorted(_of(dict)(spaces))}},
    "UnionSpace": {"spaces": _children},
    "GraphSpace": {
        **{"max_nodes": _LIMIT, "min_nodes": _COUNT, "max_edges": _LIMIT, "min_edges": _COUNT, "is_edge": _of(bool)},
        "node_feature_space": checked,
        "edge_feature_space": lambda features: None if features is None else checked(features),
        "batch_shape": _shape,
    },
    "BatchedSpace": {"single_space": checked, "batch_shape": _shape},
}
