"""Maps the values of a space, and free-form ones such as infos, between the wire's form and Gymnasium's."""

import dataclasses
import enum
from collections.abc import Mapping, Sequence, Set
from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from .._values.spaces import JavaGraph, JavaSpace
from .._wire.codec import MAX_DEPTH, SCALARS
from ._spaces import Space, from_gymnasium

Joined = spaces.Dict | spaces.Tuple  # type: ignore[type-arg]
#: The spaces whose values are arrays of one shape.
ARRAY_SPACES = (spaces.Box, spaces.Discrete, spaces.MultiDiscrete, spaces.MultiBinary)


def as_array(value: Any, dtype: Any, shape: tuple[int, ...] | None) -> NDArray[Any]:
    """`value` as an array. Another shape is refused, and so is any loss but rounding to a float type."""
    array = np.asarray(value)
    if array.shape != shape and shape is not None:
        raise ValueError(f"expected the shape {shape}, but {value!r:.80} has {array.shape}")
    if array.dtype == dtype:
        return array
    if array.dtype.kind in "biuf":
        with np.errstate(invalid="ignore"):
            cast: NDArray[Any] = array.astype(dtype)
        if cast.dtype.kind == "f" or (cast == array).all():
            return cast
    raise ValueError(f"expected values that fit {np.dtype(dtype)}, but found {value!r:.80}")


def parts_of(space: Joined, value: Any) -> list[Any]:
    """The parts of a dict or a tuple, in the order of its space."""
    if isinstance(space, spaces.Dict):
        if isinstance(value, Mapping) and value.keys() == space.spaces.keys():
            return [value[key] for key in space.spaces]
        raise ValueError(f"expected a dict with the keys {list(space.spaces)}, but found {value!r:.80}")
    if isinstance(value, Sequence | np.ndarray) and len(value) == len(space.spaces):
        return list(value)
    raise ValueError(f"expected a tuple of {len(space.spaces)}, but found {value!r:.80}")


def map_parts(space: Joined, convert: Any, *values: Any) -> Any:
    """The dict or tuple of `convert(part's space, *that part of each value)`."""
    inner = space.spaces.values() if isinstance(space, spaces.Dict) else space.spaces
    parts = map(convert, inner, *(parts_of(space, value) for value in values))
    return dict(zip(space.spaces, parts, strict=True)) if isinstance(space, spaces.Dict) else tuple(parts)


def to_wire(space: Space, value: Any) -> Any:
    """The value of `from_gymnasium(space)` that stands for a value of `space`."""
    match space:
        case spaces.Dict() | spaces.Tuple():
            return map_parts(space, to_wire, value)
        case spaces.OneOf():
            return int(value[0]), to_wire(space.spaces[value[0]], value[1])
        case spaces.Sequence():
            return _items(space.feature_space, value)
        case spaces.Graph():
            nodes = _items(space.node_space, value.nodes)
            if space.edge_space is None:
                return JavaGraph(np.array(len(nodes)), None, nodes, None, None)
            edges = _items(space.edge_space, () if value.edges is None else value.edges)
            links = as_array(value.edge_links, np.int64, (len(edges), 2)) if len(edges) else np.zeros((0, 2), np.int64)
            return JavaGraph(np.array(len(nodes)), np.array(len(edges)), nodes, edges, links)
        case spaces.Text():
            if not isinstance(value, str):
                raise ValueError(f"expected text, but found {value!r:.80}")
            return str(value)
    return as_array(value, np.bool_ if isinstance(space, spaces.MultiBinary) else space.dtype, space.shape)


def from_wire(space: Space, value: Any) -> Any:
    """The value of `space` that a value from Java stands for."""
    match space:
        case spaces.Dict() | spaces.Tuple():
            return map_parts(space, from_wire, value)
        case spaces.OneOf():
            return np.int64(value[0]), from_wire(space.spaces[int(value[0])], value[1])
        case spaces.Sequence():
            items = _items(space.feature_space, value)
            return items if space.stack else tuple(items)
        case spaces.Graph():
            nodes = _items(space.node_space, value.nodes_features)
            if space.edge_space is None or value.edges is None or not len(value.edges):
                return spaces.GraphInstance(nodes, None, None)
            features = np.zeros(len(value.edges)) if value.edges_features is None else value.edges_features
            return spaces.GraphInstance(nodes, _items(space.edge_space, features), value.edges)
        case spaces.Text():
            return value
    array = as_array(value, space.dtype, space.shape)
    return array[()] if isinstance(space, spaces.Discrete) else array


def plain(value: Any, depth: int = 0) -> Any:
    """An info, an option or an argument, made of what the wire has. What has no such form is left for the encoder."""
    if type(value) in SCALARS or depth > MAX_DEPTH or isinstance(value, bytes | bytearray | JavaGraph | JavaSpace):
        return value
    if isinstance(value, enum.Enum):
        return value.value if isinstance(value, int | float) else value.name
    if isinstance(value, np.generic):
        return value.item()
    if isinstance(value, spaces.Space):
        return from_gymnasium(value)
    if hasattr(value, "__array__"):
        array = np.asarray(value)
        return array if array.dtype.kind in "biufc" else plain(array.tolist(), depth + 1)
    if dataclasses.is_dataclass(value):
        value = {field.name: getattr(value, field.name) for field in dataclasses.fields(value)}
    if isinstance(value, Mapping):
        return {plain(key, depth + 1): plain(item, depth + 1) for key, item in value.items()}
    for kind in (str, int, float):
        if isinstance(value, kind):
            return kind(value)
    if isinstance(value, Sequence | Set):
        return (tuple if isinstance(value, tuple) else list)(plain(item, depth + 1) for item in value)
    return value


def reset_arguments(seed: Any, options: Mapping[str, Any] | None) -> list[Any]:
    """What a driver reads as one `Reset`. Java's `long` holds a seed of 64 bits with its top bit as the sign."""
    if seed is not None:
        if not isinstance(seed, int | np.integer) or not 0 <= int(seed) < 1 << 64:
            raise ValueError(f"a seed is an integer from 0 to 2**64 - 1, not {seed!r:.80}")
        seed = int(seed) - (int(seed) >> 63 << 64)
    if options and not all(isinstance(key, str) for key in options):
        raise TypeError(f"the keys of options must be strings, not {list(options)!r:.80}")
    return [seed, plain(options) if options else {}]


def _items(space: Space, items: Any) -> NDArray[Any]:
    shape = (len(items), *(space.shape or ()))
    return as_array(items, space.dtype, shape) if len(items) else np.zeros(shape, space.dtype)
