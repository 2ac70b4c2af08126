"""One library's vector env as a process of the env suite: vector.py LIBRARY CHECKOUT CLASSPATH."""

import sys
import time
import warnings
from typing import Any

import numpy as np
from answering import Call, answer, check

#: The harness cannot see the compiler of a JVM that this process starts, so every library warms up for this long.
WARM_UP_SECONDS = 3


def make(library: str, workload: str, copies: int) -> Any:
    """Each is set up as its own docs do it, and resets a copy in the step after its last."""
    if library == "envpool":
        import envpool

        warnings.filterwarnings("ignore", ".*precision lowered")  # Gymnasium says this of its bounds.
        return envpool.make_gymnasium("CartPole-v1", num_envs=copies)
    import gymnasium

    if library == "gymnasium-sync":
        return gymnasium.make_vec("CartPole-v1", copies, vectorization_mode="sync")
    if library == "gymnasium-numpy":
        return gymnasium.make_vec("CartPole-v1", copies, vectorization_mode="vector_entry_point")
    sys.path.insert(0, f"{sys.argv[2]}/python/src")
    import yonder.gym

    classpath = [f"{sys.argv[2]}/yonder-cli/target/yonder.jar", sys.argv[3]]
    if workload == "waiting":
        return yonder.gym.make_vec("dev.yonder.bench.env.Waiting", copies, classpath=classpath)
    if workload == "batch":
        return yonder.gym.make_vec("dev.yonder.bench.env.CartPoles", copies, copies, classpath=classpath)
    return yonder.gym.make_vec("dev.yonder.examples.CartPole", copies)


def stepping(library: str, workload: str) -> Call:
    name, _, count = workload.partition("-")
    copies = int(count)
    envs = make(library, name, copies)
    envs.reset()
    actions = list(np.random.default_rng(0).integers(2, size=(256, copies)))

    def call(sequence: int, thorough: bool) -> int | None:
        observations, rewards, *_ = envs.step(actions[sequence % 256])
        check(not thorough or (observations.shape == (copies, 4) and set(rewards.tolist()) <= {0, 1}), "the step")
        # A real step earns a point, and one that only resets its copy earns none.
        return int(np.count_nonzero(rewards)) if name != "waiting" else None

    end, sequence = time.monotonic() + WARM_UP_SECONDS * (name != "waiting"), 0
    while time.monotonic() < end:
        call(sequence := sequence + 1, False)
    return call


if __name__ == "__main__":
    answer("ready", lambda workload: stepping(sys.argv[1], workload))
