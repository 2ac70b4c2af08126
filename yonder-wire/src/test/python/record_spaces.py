"""Records what UniEnv makes of some spaces: their batches, samples and stacked samples.

With ``unienv`` installed: python record_spaces.py > ../resources/vectors/spaces.jsonl
"""

import base64
import json
from typing import Any

import numpy as np
from unienv_interface.backends.numpy import NumpyComputeBackend as NUMPY
from unienv_interface.remote import wire
from unienv_interface.space import Space, spaces
from unienv_interface.space.space_utils import batch_utils

BATCH_SIZE = 3
DTYPES = [
    "bool",
    "int8",
    "int16",
    "int32",
    "int64",
    "uint8",
    "uint16",
    "uint32",
    "uint64",
    "float16",
    "float32",
    "float64",
    "complex64",
]


def box(low: Any, high: Any, dtype: str, shape: tuple[int, ...], **options: Any) -> Space:
    return spaces.BoxSpace(NUMPY, low, high, np.dtype(dtype), shape=shape, **options)


def examples() -> dict[str, Space]:
    text = spaces.TextSpace(NUMPY, 5, min_length=1, charset="b\U0001f916a\uffff", metadata={"kind": "name"})
    choice = box(0, 4, "int64", ())
    features = box(1.0, 2.0, "float32", (2,))
    return {
        **{f"box-{dtype}": box(0, 1, dtype, (2,)) for dtype in DTYPES if "int" in dtype},
        "box-float32": box(-np.inf, 1.0, "float32", (2,)),
        "box-float64": box(np.array([0.0, -np.inf]), np.array([np.inf, np.inf]), "float64", (2,)),
        "box-constant-axis": box(np.zeros((2, 3)), np.ones((2, 1)), "float32", (2, 3)),
        "box-image": box(0, 255, "uint8", (2, 2, 3), metadata={"kind": "image"}),
        "choice": choice,
        "binary": spaces.BinarySpace(NUMPY, (2,)),
        "dynamic-box": spaces.DynamicBoxSpace(NUMPY, -1, 9, (0, 2), (4, 3), np.dtype("int16"), fill_value=-1),
        "dynamic-box-numpy-scalars": spaces.DynamicBoxSpace(
            NUMPY, 0.0, 1.0, (np.int64(1),), (np.int64(4),), np.dtype("float32"), fill_value=np.float32(0.5)
        ),
        "text": text,
        "tuple": spaces.TupleSpace(NUMPY, [choice, features], metadata={"n": [1, 2.5]}),
        "dict": spaces.DictSpace(NUMPY, {"\U0001f916": choice, "\uffff": features, "__t": choice, "a": text}),
        "union": spaces.UnionSpace(NUMPY, [choice, features]),
        "graph": spaces.GraphSpace(NUMPY, features, max_nodes=5),
        "graph-edges": spaces.GraphSpace(NUMPY, features, box(-3, -1, "int8", ()), True, 2, 4, 1, 6),
        "batched": spaces.BatchedSpace(text, (2,)),
    }


def sendable(value: Any) -> Any:
    """Object arrays cannot be sent, and are lists in Java."""
    if isinstance(value, np.ndarray) and value.dtype == object:
        return [sendable(item) for item in value]
    if isinstance(value, dict):
        return {key: sendable(item) for key, item in value.items()}
    return value


def record(space: Space) -> dict[str, Any]:
    random = np.random.default_rng(7)
    samples = [space.sample(random)[1] for _ in range(BATCH_SIZE)]
    batch = batch_utils.batch_space(space, BATCH_SIZE)
    stacked = batch_utils.concatenate(space, samples)
    probes = [np.full(2, value, dtype) for dtype in DTYPES for value in (1, 2)]
    return {
        "space": space,
        "batch": batch,
        "samples": [sendable(sample) for sample in samples],
        "stacked": sendable(stacked),
        "rows": [sendable(batch_utils.get_at(batch, stacked, row)) for row in range(BATCH_SIZE)],
        "probes": [(probe, bool(space.contains(probe))) for probe in probes if space.shape == (2,)],
    }


if __name__ == "__main__":
    for name, example in examples().items():
        print(json.dumps({"name": name, "frame": base64.b64encode(wire.dumps(record(example))).decode()}))
