"""UniEnv's own server and client as processes of the env suite."""

import math
import sys
from typing import Any

import numpy as np
from answering import Call, answer, check
from unienv_interface.backends.numpy import NumpyComputeBackend
from unienv_interface.env_base.env import Env
from unienv_interface.remote import RemoteClient, RemoteServer, wire
from unienv_interface.space import BoxSpace

SCENES = {
    "floats": (np.float32, (32,)),
    "image": (np.uint8, (84, 84, 3)),
    "images": (np.uint8, (64, 84, 84, 3)),
}


def observation(scene: str) -> np.ndarray:
    dtype, shape = SCENES[scene]
    return (np.arange(math.prod(shape)) % 251).astype(dtype).reshape(shape)


class Still(Env):
    """Always shows the same, and rewards the action's first number."""

    backend = NumpyComputeBackend
    device = None

    def __init__(self, scene: str) -> None:
        self.seen = observation(scene)
        self.observation_space = BoxSpace(self.backend, 0, 255, self.seen.dtype, shape=self.seen.shape)
        self.action_space = BoxSpace(self.backend, 0, 1024, np.float32, shape=(4,))

    def reset(self, **options: Any) -> tuple[None, np.ndarray, dict[str, Any]]:
        return None, self.seen, {}

    def step(self, action: np.ndarray) -> tuple[np.ndarray, float, bool, bool, dict[str, Any]]:
        return self.seen, float(action[0]), False, False, {}

    def render(self) -> None:
        return None


def stepping(client: RemoteClient, scene: str) -> Call:
    env = client.env(scene)
    env.reset()
    expected = observation(scene)
    actions = [np.full(4, n, np.float32) for n in range(1024)]

    def call(sequence: int, thorough: bool) -> None:
        seen, reward, _, _, _ = env.step(actions[sequence % 1024])
        check(reward == sequence % 1024 and (not thorough or np.array_equal(seen, expected)), "the step")

    return call


def coding() -> Call:
    expected = observation("floats")
    message = [1, 0, (expected, 1.5, False, False, {})]

    def call(sequence: int, thorough: bool) -> None:
        back = wire.loads(wire.dumps(message))
        if thorough:
            check(np.array_equal(back[2][0], expected) and back[2][1:] == message[2][1:], "the message")

    return call


def main() -> None:
    match sys.argv[1:]:
        case ["serve", address]:
            with RemoteServer() as server:
                for scene in SCENES:
                    server.register(scene, Still(scene))
                answer(server.listen(address))
        case ["call", address]:
            with RemoteClient.connect(address) as client:
                answer("ready", lambda scene: stepping(client, scene))
        case ["code"]:
            answer("ready", lambda workload: coding())


if __name__ == "__main__":
    main()
