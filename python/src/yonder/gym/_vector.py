"""Copies of a Java env as one of Gymnasium's vector envs."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space

from ._infos import Columns, add_batched
from ._packing import each_row
from ._rows import Rows
from ._simulation import Simulated, Simulation
from ._values import reset_arguments


class JavaVectorEnv(Simulated, VectorEnv[Any, Any, Any]):
    """What `make_vec` returns. It behaves as Gymnasium's `SyncVectorEnv` does."""

    def __init__(self, simulation: Simulation) -> None:
        assert simulation.recipe.stepping is not None
        self._simulation = simulation
        self._rows = rows = Rows(simulation)
        self.num_envs = rows.count
        self.autoreset_mode = AutoresetMode[simulation.recipe.stepping.autoreset]
        self.metadata = {**simulation.metadata(), "autoreset_mode": self.autoreset_mode}
        self.render_mode = simulation.description["render_mode"]
        self.single_observation_space, self.single_action_space = rows.observation_space, rows.action_space
        self.observation_space = batch_space(rows.observation_space, rows.count)
        self.action_space = batch_space(rows.action_space, rows.count)

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Any, dict[str, Any]]:
        """Copy `i` gets the seed `seed + i`, or its own from a list. The option `reset_mask` selects copies."""
        rows = self.num_envs
        options = dict(options or {})
        mask = np.asarray(options.pop("reset_mask", np.ones(rows, np.bool_)))
        if mask.dtype != np.bool_ or mask.shape != (rows,):
            raise ValueError(
                f"reset_mask must be an array of {rows} bools, not of {mask.dtype} in the shape {mask.shape}"
            )
        if isinstance(seed, int | np.integer):
            super().reset(seed=int(seed))
            seed = range(int(seed), int(seed) + rows)
        seeds = [None] * rows if seed is None else each_row(seed, rows)
        arguments = [
            reset_arguments(own, options) if is_due else None for own, is_due in zip(seeds, mask.tolist(), strict=True)
        ]
        self.closed = False
        observations, *_, infos = self._rows.reset(arguments)
        return observations, self._batched(infos)

    def step(self, actions: Any) -> tuple[Any, Any, Any, Any, dict[str, Any]]:
        observations, rewards, terminations, truncations, infos = self._rows.step(actions)
        return observations, rewards, terminations, truncations, self._batched(infos) if infos else {}

    def render(self) -> tuple[Any, ...]:
        return tuple(self._simulation.render())

    @property
    def java(self) -> tuple[Any, ...]:
        """The proxy of each Java env."""
        return tuple(self._simulation.proxies())

    def call(self, name: str, *args: Any, **kwargs: Any) -> tuple[Any, ...]:
        """Calls a method of each copy, or reads a field."""
        if name == "render":
            return self.render()
        members = [self.attribute(copy, name) for copy in range(self.num_envs)]
        return tuple(member(*args, **kwargs) if callable(member) else member for member in members)

    def get_attr(self, name: str) -> tuple[Any, ...]:
        return self.call(name)

    def set_attr(self, name: str, values: Any) -> None:
        """Sets a public field of each copy, to one value or to its own from a list or a tuple."""
        each = each_row(values, self.num_envs) if isinstance(values, list | tuple) else [values] * self.num_envs
        for copy, value in enumerate(each):
            self.set_attribute(copy, name, value)

    def attribute(self, copy: int, name: str) -> Any:
        """What one copy has under this name: what every env has, or a method or field of the Java env."""
        if name in ("observation_space", "action_space"):
            return getattr(self, f"single_{name}")
        if name in ("render_mode", "metadata", "spec"):
            return getattr(self, name)
        return self._simulation.member(copy, name)

    def set_attribute(self, copy: int, name: str, value: Any) -> None:
        if not self._simulation.assign(copy, name, value):
            raise AttributeError(f"{self._simulation.recipe.name} has no public field {name!r} that can be reached")

    def close_extras(self, **kwargs: Any) -> None:
        self._simulation.close()

    def __enter__(self) -> "JavaVectorEnv":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _batched(self, shares: dict[int, Columns]) -> dict[str, Any]:
        infos: dict[str, Any] = {}
        for first, columns in shares.items():
            add_batched(self, infos, columns, first)
        return infos
