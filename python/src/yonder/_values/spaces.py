"""Spaces and graphs as the wire format has them. `yonder.gym` turns them into Gymnasium's."""

from dataclasses import dataclass
from typing import Any, NamedTuple


@dataclass(frozen=True)
class JavaSpace:
    """A `Space`, as the document that docs/wire.md describes."""

    document: dict[str, Any]


class JavaGraph(NamedTuple):
    """A `GraphInstance`. Each field is an array, and all but the first may be None."""

    n_nodes: Any
    n_edges: Any
    nodes_features: Any
    edges_features: Any
    edges: Any
