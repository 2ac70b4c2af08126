"""Hosts the tests' resources with UniEnv's own server: prints each bound address, and serves until input ends."""

import sys
from typing import Any

import numpy as np
from unienv_interface.backends.numpy import NumpyComputeBackend as Numpy
from unienv_interface.env_base.env import Env
from unienv_interface.env_base.vec_env import SyncVecEnv
from unienv_interface.remote import RemoteServer
from unienv_interface.space import BoxSpace, DictSpace
from unienv_interface.world import World, WorldEnv, WorldNode


def box(limit: float, *shape: int) -> BoxSpace:
    return BoxSpace(Numpy, -limit, limit, np.float32, shape=shape)


def picture(time: int, height: int, width: int) -> np.ndarray:
    y, x = np.mgrid[:height, :width]
    return np.stack([200 - 3 * x - time, 30 + 4 * y + time, 60 + x + y + 2 * time], -1).astype(np.uint8)


class Rover(Env):
    """The twin of Rover.java."""

    backend, device, render_mode, render_fps = Numpy, None, "rgb_array", 20

    def __init__(self) -> None:
        camera = BoxSpace(Numpy, 0, 255, np.uint8, shape=(8, 8, 3))
        camera = camera.with_metadata(kind="image", format="rgb", layout="HWC")
        self.observation_space = DictSpace(Numpy, {"camera": camera, "position": box(np.inf, 2)})
        self.action_space, self.context_space = box(1.0, 2), None

    def reset(self, *, mask: Any = None, seed: int | None = None, top_speed: float | None = None) -> tuple:
        if top_speed is not None:
            self.action_space = box(top_speed, 2)
        self.time, self.position = 0, np.zeros(2, np.float32)
        return None, self.observe(), {"seed": seed}

    def step(self, action: np.ndarray) -> tuple:
        if action.shape != (2,):
            raise ValueError("action must have shape (2,)")
        if np.isnan(action).any():
            raise FloatingPointError("the rover is lost")
        self.time, self.position = self.time + 1, self.position + action
        return self.observe(), self.position[0], self.position[0] > 2, False, {"t": self.time}

    def render(self) -> np.ndarray:
        return picture(self.time, 4, 6)

    def observe(self) -> dict[str, np.ndarray]:
        return {"camera": picture(self.time, 8, 8), "position": self.position}


class Table(World):
    backend, device, world_timestep = Numpy, None, 0.02

    def step(self) -> float:
        return self.world_timestep

    def reset(self, **_: Any) -> None:
        pass


class Joint(WorldNode):
    """Turns at the speed of its action."""

    control_timestep, has_reward = 0.02, True

    def __init__(self, name: str, world: World) -> None:
        self.name, self.world = name, world
        self.observation_space = self.action_space = box(1.0, 1)
        self.reset_priorities, self.reload_priorities, self.post_environment_step_priorities = {0}, {0}, {10}
        self.reset()

    def reset(self, **_: Any) -> None:
        self.angle, self.speed = np.zeros(1, np.float32), np.zeros(1, np.float32)

    def set_next_action(self, action: np.ndarray) -> None:
        self.speed = action

    def post_environment_step(self, dt: float, *, priority: int = 0) -> None:
        assert priority == 10
        self.angle = self.angle + self.speed * dt

    def get_observation(self) -> np.ndarray:
        return self.angle

    def get_reward(self) -> np.float32:
        return self.angle[0]


with RemoteServer() as server:
    table = Table()
    server.register("rover", Rover())
    server.register("changing", Rover())
    server.register("rovers", SyncVecEnv([Rover] * 3))
    server.register_recursive("robot", WorldEnv(table, [Joint("left arm", table), Joint("right", table)]))
    for address in sys.argv[1:]:
        print(server.listen(address), flush=True)
    sys.stdin.read()
