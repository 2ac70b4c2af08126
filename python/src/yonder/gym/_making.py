"""The functions that make envs."""

import os
import re
from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar

import gymnasium
from gymnasium.envs.registration import EnvSpec
from gymnasium.vector import AutoresetMode
from gymnasium.wrappers import HumanRendering, RenderCollection

from .._worker.process import StrPath
from ._drivers import Stepping
from ._env import JavaEnv
from ._recipe import Recipe
from ._simulation import Simulation
from ._vector import JavaVectorEnv

_Env = TypeVar("_Env")

#: The modes that a wrapper makes of `rgb_array`.
_WRAPPED_MODES: dict[str | None, Any] = {"human": HumanRendering, "rgb_array_list": RenderCollection}


def make(
    name: StrPath, *args: Any, render_mode: str | None = None, max_episode_steps: int | None = None, **kwargs: Any
) -> gymnasium.Env[Any, Any]:
    """A Java `Env` as a `gymnasium.Env`.

    `name` is a class or a `.java` file, of which this makes a new instance in a new JVM, or the address of a server.
    `classpath`, `jvm_flags`, `env`, `cwd` and `timeout` are those of `yonder.start`, and all other arguments go to the
    constructor. An address takes `resource`, which chooses among several envs, and the `token`, `tls`, `timeout` and
    `max_frame_size` of `yonder.connect`.
    """
    wrapper = _WRAPPED_MODES.get(render_mode)
    recipe = Recipe(
        os.fspath(name), args, kwargs, Stepping("NONE", 1, _positive("max_episode_steps", max_episode_steps))
    )
    env = _build(JavaEnv, recipe, None if wrapper else render_mode)
    # A spec is for making the env again, and trackers of experiments write it to their logs.
    if env._simulation.description["is_private"] and not kwargs.keys() & {"token", "tls"}:
        keywords = {**kwargs, **({"max_episode_steps": max_episode_steps} if max_episode_steps else {})}
        entry_point: Any = partial(make, recipe.name, *args) if args else "yonder.gym:make"
        label = re.sub(r"[^\w.]+", "_", recipe.name).strip("_.")
        env.spec = EnvSpec(label, entry_point, kwargs=keywords if args else {"name": recipe.name, **keywords})
    return env if wrapper is None or render_mode == env.render_mode else wrapper(env)


def make_vec(
    name: StrPath,
    num_envs: int | None = None,
    *args: Any,
    autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
    threads: int | None = None,
    jvms: int | None = None,
    render_mode: str | None = None,
    max_episode_steps: int | None = None,
    **kwargs: Any,
) -> JavaVectorEnv:
    """`num_envs` copies of a Java `Env`, or the rows of a `BatchEnv`, as a vector env that takes one request a step.

    The copies share one JVM unless `jvms` spreads them over several, which a simulator with static state needs. In each
    JVM they step on as many threads as pay, or on `threads`. The other arguments are those of `make`.
    """
    recipe = _vector_recipe(
        name, num_envs, args, kwargs, AutoresetMode(autoreset_mode), threads, jvms, max_episode_steps
    )
    return _build(JavaVectorEnv, recipe, render_mode)


def make_sb3(
    name: StrPath,
    num_envs: int | None = None,
    *args: Any,
    threads: int | None = None,
    jvms: int | None = None,
    render_mode: str | None = None,
    max_episode_steps: int | None = None,
    **kwargs: Any,
) -> Any:
    """As `make_vec`, but returns a `VecEnv` of Stable-Baselines3."""
    from ._sb3 import JavaVecEnv

    recipe = _vector_recipe(name, num_envs, args, kwargs, AutoresetMode.SAME_STEP, threads, jvms, max_episode_steps)
    return _build(JavaVecEnv, recipe, render_mode)


def make_parallel(name: StrPath, *args: Any, render_mode: str | None = None, **kwargs: Any) -> Any:
    """A Java `MultiAgentEnv`, given as a class or a `.java` file, as a `ParallelEnv` of PettingZoo."""
    from ._parallel import JavaParallelEnv

    return _build(JavaParallelEnv, Recipe(os.fspath(name), args, kwargs, None), render_mode)


def register(
    id: str,
    name: StrPath,
    *,
    max_episode_steps: int | None = None,
    reward_threshold: float | None = None,
    **kwargs: Any,
) -> None:
    """Lets `gymnasium.make(id)` call `make(name, **kwargs)`, and `gymnasium.make_vec(id)` call `make_vec`."""
    gymnasium.register(
        id,
        entry_point="yonder.gym:make",
        vector_entry_point="yonder.gym:make_vec",
        max_episode_steps=max_episode_steps,
        reward_threshold=reward_threshold,
        kwargs={"name": os.fspath(name), **kwargs},
    )


def _vector_recipe(
    name: StrPath,
    num_envs: int | None,
    args: tuple[Any, ...],
    kwargs: dict[str, Any],
    mode: AutoresetMode,
    threads: int | None,
    jvms: int | None,
    max_episode_steps: int | None,
) -> Recipe:
    copies = _positive("num_envs", num_envs) or None
    if _positive("jvms", jvms) > (copies or 1):
        raise ValueError(f"jvms ({jvms}) must not be above num_envs ({num_envs})")
    stepping = Stepping(mode.name, _positive("threads", threads), _positive("max_episode_steps", max_episode_steps))
    return Recipe(os.fspath(name), args, kwargs, stepping, copies, jvms)


def _build(kind: Callable[[Simulation], _Env], recipe: Recipe, render_mode: str | None) -> _Env:
    simulation = Simulation(recipe)
    try:
        rows, own_mode = sum(simulation.description["shares"]), simulation.description["render_mode"]
        if recipe.copies not in (None, rows):
            raise ValueError(
                f"num_envs is {recipe.copies}, but this BatchEnv has {rows} rows; its constructor sets those"
            )
        if render_mode not in (None, own_mode):
            raise ValueError(f"{recipe.name} has the render mode {own_mode!r}, not {render_mode!r}")
        return kind(simulation)
    except BaseException:
        simulation.close()
        raise


def _positive(option: str, value: Any) -> int:
    """The value, or 0 for None."""
    if value is not None and not (hasattr(value, "__index__") and 0 < value < 1 << 31):
        raise ValueError(f"{option} must be a positive integer, not {value!r:.80}")
    return int(value or 0)
