"""Java simulators as envs of Gymnasium, Stable-Baselines3 and PettingZoo, and Gymnasium's envs for Java.

>>> with yonder.gym.make("dev.yonder.examples.CartPole") as env:
...     observation, info = env.reset(seed=1)
"""

from importlib.util import find_spec

if find_spec("gymnasium") is None:
    raise ModuleNotFoundError("yonder.gym needs Gymnasium; install it, or this package's extra [gym]", name="gymnasium")

from ._env import JavaEnv
from ._hosting import serve
from ._making import make, make_parallel, make_sb3, make_vec, register
from ._spaces import from_gymnasium, to_gymnasium
from ._vector import JavaVectorEnv

__all__ = [
    "JavaEnv",
    "JavaVectorEnv",
    "from_gymnasium",
    "make",
    "make_parallel",
    "make_sb3",
    "make_vec",
    "register",
    "serve",
    "to_gymnasium",
]
