"""Infos as Java's `InfoColumns` sends them: for each key, a mask of the rows that have it, and their values."""

from typing import Any

import numpy as np
from gymnasium.vector import VectorEnv

#: The values are an array with one part for each of those rows, a list, or the columns of nested infos.
Columns = dict[Any, Any]


def by_row(columns: Columns, rows: int) -> list[dict[Any, Any]]:
    infos: list[dict[Any, Any]] = [{} for _ in range(rows)]
    for key, (mask, values) in columns.items():
        having = np.flatnonzero(mask).tolist()
        if issubclass(type(values), dict):
            nested = by_row(values, rows)
            values = [nested[row] for row in having]
        elif type(values) is np.ndarray and values.ndim == 1:
            values = values.tolist()
        for row, value in zip(having, values, strict=True):
            infos[row][key] = value
    return infos


def add_batched(env: VectorEnv[Any, Any, Any], infos: dict[Any, Any], columns: Columns, first: int) -> dict[Any, Any]:
    """Adds the infos of the rows from `first` on, as Gymnasium does: an array for each key, and a mask `_key`."""
    for key, (mask, values) in columns.items():
        having = np.flatnonzero(mask) + first
        if issubclass(type(values), list):
            for row, value in zip(having.tolist(), values, strict=True):
                env._add_info(infos, {key: value}, row)
            continue
        if issubclass(type(values), dict):
            infos[key] = add_batched(env, infos.get(key, {}), values, first)
        else:
            earlier = infos[key] if key in infos else np.zeros((env.num_envs, *values.shape[1:]), values.dtype)
            infos[key] = earlier.astype(np.result_type(earlier, values), copy=False)
            infos[key][having] = values
        infos.setdefault(f"_{key}", np.zeros(env.num_envs, np.bool_))[having] = True
    return infos
