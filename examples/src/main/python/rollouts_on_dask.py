"""Plays episodes of the Java cart-pole on a Dask cluster. Each task gets the env's recipe, and starts a JVM from it.

It needs `pip install "./python[gym]" "dask[distributed]"`.
"""

import gymnasium
import numpy as np
from dask.distributed import Client, LocalCluster

import yonder.gym

#: Dask serves HTTP on every interface unless its dashboard has an address too.
ON_LOOPBACK = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "worker_dashboard_address": "127.0.0.1:0"}


def play(env: gymnasium.Env, seed: int) -> float:
    """Returns the points that one episode earns, if the cart is pushed to where the pole leans."""
    observation, _ = env.reset(seed=seed)
    points, done = 0.0, False
    while not done:
        observation, reward, terminated, truncated, _ = env.step(int(observation[2] > 0))
        points += float(reward)
        done = terminated or truncated
    return points


def rollouts(seeds: range, env: gymnasium.Env) -> list[float]:
    with env:
        return [play(env, seed) for seed in seeds]


def on_cluster(client: Client, env: gymnasium.Env, tasks: int, episodes: int) -> list[float]:
    """A JVM takes a moment to start, so each task plays many episodes."""
    futures = [client.submit(rollouts, range(task * episodes, (task + 1) * episodes), env) for task in range(tasks)]
    return [points for returns in client.gather(futures) for points in returns]


if __name__ == "__main__":
    with (
        LocalCluster(n_workers=2, **ON_LOOPBACK) as cluster,
        Client(cluster) as client,
        yonder.gym.make("dev.yonder.examples.CartPole") as cartpole,
    ):
        print(f"mean return {np.mean(on_cluster(client, cartpole, tasks=4, episodes=25)):.1f} over 100 episodes")
