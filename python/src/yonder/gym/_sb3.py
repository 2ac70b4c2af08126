"""Copies of a Java env as a `VecEnv` of Stable-Baselines3."""

from typing import Any

import numpy as np
from stable_baselines3.common.vec_env import VecEnv

from ._infos import Columns, by_row
from ._simulation import Simulated, Simulation
from ._values import reset_arguments
from ._vector import JavaVectorEnv


class JavaVecEnv(Simulated, VecEnv):  # type: ignore[misc,unused-ignore]
    """What `make_sb3` returns. It behaves as a `DummyVecEnv` does."""

    def __init__(self, simulation: Simulation) -> None:
        self._simulation = simulation
        self._envs = envs = JavaVectorEnv(simulation)
        self._actions: Any = None
        super().__init__(envs.num_envs, envs.single_observation_space, envs.single_action_space)
        self.metadata = envs.metadata

    def reset(self) -> Any:
        observations, *_, infos = self._envs._rows.reset(list(map(reset_arguments, self._seeds, self._options)))
        self.reset_infos = self._by_row(infos)
        self._reset_seeds()
        self._reset_options()
        return observations

    def step_async(self, actions: Any) -> None:
        self._actions = actions

    def step_wait(self) -> tuple[Any, Any, Any, list[dict[str, Any]]]:
        observations, rewards, terminations, truncations, columns = self._envs._rows.step(self._actions)
        infos, dones = self._by_row(columns), terminations | truncations
        for row in np.flatnonzero(dones).tolist():
            first = self.reset_infos[row] = infos[row]
            infos[row] = {**first.pop("final_info"), "terminal_observation": first.pop("final_obs")}
        for info, is_cut_short in zip(infos, (truncations & ~terminations).tolist(), strict=True):
            info["TimeLimit.truncated"] = is_cut_short
        return observations, rewards.astype(np.float32), dones, infos

    def close(self) -> None:
        self._simulation.close()

    def get_images(self) -> list[Any]:
        return list(self._envs.render())

    def get_attr(self, attr_name: str, indices: Any = None) -> list[Any]:
        return [self._envs.attribute(copy, attr_name) for copy in self._get_indices(indices)]

    def set_attr(self, attr_name: str, value: Any, indices: Any = None) -> None:
        for copy in self._get_indices(indices):
            self._envs.set_attribute(copy, attr_name, value)

    def env_method(self, method_name: str, *method_args: Any, indices: Any = None, **method_kwargs: Any) -> list[Any]:
        return [method(*method_args, **method_kwargs) for method in self.get_attr(method_name, indices)]

    def env_is_wrapped(self, wrapper_class: type, indices: Any = None) -> list[bool]:
        return [False for _ in self._get_indices(indices)]

    def _by_row(self, shares: dict[int, Columns]) -> list[dict[str, Any]]:
        infos: list[dict[str, Any]] = []
        for rows in self._simulation.description["shares"]:
            infos += by_row(shares.get(len(infos), {}), rows)
        return infos
