"""One Java env as a `gymnasium.Env`."""

import struct
from typing import Any

import gymnasium

from ._infos import by_row
from ._packing import Layout, bytes_in, payload_of, value_in
from ._simulation import Simulation, WithOwnMembers
from ._values import reset_arguments

#: The reward and the two flags.
_HEADER = struct.Struct("<d??")


class JavaEnv(WithOwnMembers, gymnasium.Env[Any, Any]):
    """What `make` returns. It also has the public methods and fields of the Java env."""

    def __init__(self, simulation: Simulation) -> None:
        observations = Layout(simulation.description["observation_space"])
        actions = Layout(simulation.description["action_space"], action=True)
        self.observation_space, self.action_space = observations.space, actions.space
        self.metadata = simulation.metadata()
        self.render_mode = simulation.description["render_mode"]
        self._read, self._write = observations.reader(None, _HEADER.size), actions.writer(None)
        self._simulation = simulation

    def reset(self, *, seed: int | None = None, options: dict[str, Any] | None = None) -> tuple[Any, dict[str, Any]]:
        arguments = payload_of([reset_arguments(seed, options)])
        super().reset(seed=None if seed is None else int(seed))
        self._simulation.reopen()
        observation, *_, info = self._unpack(self._simulation.drivers()[0].call("reset", arguments))
        return observation, info

    def step(self, action: Any) -> tuple[Any, float, bool, bool, dict[str, Any]]:
        return self._unpack(self._simulation.drivers()[0].step(self._write(action)))

    def render(self) -> Any:
        return self._simulation.render()[0]

    def close(self) -> None:
        self._simulation.close()

    def __str__(self) -> str:
        return f"<JavaEnv of {self._simulation.recipe.name}>"

    def _unpack(self, reply: Any) -> tuple[Any, float, bool, bool, dict[str, Any]]:
        loose, info = None, {}
        if isinstance(reply, list):
            loose, columns, _ = value_in(reply[1])
            reply, info = reply[0], by_row(columns, 1)[0]
        buffer = bytes_in(reply)
        reward, terminated, truncated = _HEADER.unpack_from(buffer)
        return self._read(buffer, loose), reward, terminated, truncated, info
