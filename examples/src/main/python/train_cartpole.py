"""Trains a linear controller for `./yonder demo cartpole ADDRESS` by the cross-entropy method.

It needs only `pip install unienv`.
"""

import argparse
import sys
from itertools import count

import numpy as np
from PIL import Image
from unienv_interface.remote import RemoteClient, RemoteEnv

GOAL = 475
POPULATION = 24
ELITE = 5
MOST_GENERATIONS = 50


def play(env: RemoteEnv, weights: np.ndarray, seed: int) -> float:
    """Returns the points that one episode earns."""
    _, observation, _ = env.reset(seed=seed)
    points, done = 0.0, False
    while not done:
        observation, reward, terminated, truncated, _ = env.step(int(observation @ weights > 0))
        points += reward
        done = terminated or truncated
    return points


def train(env: RemoteEnv, seed: int) -> float:
    """Returns the mean return of the last controller that was examined."""
    random = np.random.default_rng(seed)
    seeds = count(seed * 1_000_000)
    mean, spread, score = np.zeros(4), np.ones(4), 0.0
    for generation in range(1, MOST_GENERATIONS + 1):
        candidates = random.normal(mean, spread, (POPULATION, 4))
        returns = np.array([play(env, weights, next(seeds)) for weights in candidates])
        elite = candidates[np.argsort(returns)[-ELITE:]]
        mean, spread = elite.mean(axis=0), elite.std(axis=0) + 0.1
        print(f"generation {generation:2}  {returns.mean():5.1f}  {'#' * int(returns.mean() / 10)}", flush=True)
        if returns.mean() >= 0.8 * GOAL:
            score = float(np.mean([play(env, mean, next(seeds)) for _ in range(100)]))
            print(f"mean return {score:.1f} over 100 new episodes, with weights {mean.round(2)}")
            if score >= GOAL:
                break
    return score


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("address", help="as the server printed it")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--frame", metavar="PNG", help="save a picture of the last state")
    arguments = parser.parse_args()
    with RemoteClient.connect(arguments.address) as client:
        cartpole = client.env("cartpole")
        reached = train(cartpole, arguments.seed)
        if arguments.frame:
            Image.fromarray(cartpole.render()).save(arguments.frame)
    sys.exit(0 if reached >= GOAL else f"did not reach {GOAL}")
