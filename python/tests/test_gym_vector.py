"""Vector envs, with Gymnasium's `SyncVectorEnv` as the oracle."""

import pickle
from contextlib import closing
from functools import partial
from typing import Any

import gymnasium
import numpy as np
import pytest
from conftest import IN_A_JVM
from gymnasium.utils.env_checker import data_equivalence
from gymnasium.vector import AutoresetMode, SyncVectorEnv

import yonder
import yonder.gym


class FromJavasStates(gymnasium.Wrapper):
    """Starts Gymnasium's cart-pole from the states that ours draws from the same seed."""

    def __init__(self, generator: Any) -> None:
        super().__init__(gymnasium.make("CartPole-v1", max_episode_steps=30))
        self._generator = generator

    def reset(self, *, seed: int | None = None, options: Any = None) -> tuple[Any, dict[str, Any]]:
        if seed is not None:
            self._random = self._generator(seed)
        _, info = super().reset()
        self.unwrapped.state = self._random.doubles(4, -0.05, 0.05).toArray()
        return self.unwrapped.state.astype(np.float32), info


def compare(ours: Any, theirs: Any, steps: int) -> tuple[int, int]:
    """Steps both with the same actions, and returns how many episodes terminated and how many were truncated."""
    assert (ours.observation_space, ours.action_space) == (theirs.observation_space, theirs.action_space)
    assert data_equivalence(ours.reset(seed=11), theirs.reset(seed=11))
    ours.action_space.seed(0)
    history = []
    for _ in range(steps):
        actions = ours.action_space.sample()
        history.append((ours.step(actions), expected := theirs.step(actions)))
        ended = expected[2] | expected[3]
        if ended.any() and ours.metadata["autoreset_mode"] == AutoresetMode.DISABLED:
            assert data_equivalence(
                ours.reset(options={"reset_mask": ended}), theirs.reset(options={"reset_mask": ended})
            )
    # Only now, to show also that later steps have left the earlier results alone.
    for step, (actual, expected) in enumerate(history):
        assert data_equivalence(actual, expected), (step, actual, expected)
    return sum(actual[2].sum() for actual, _ in history), sum(actual[3].sum() for actual, _ in history)


@pytest.mark.parametrize("threads", [None, 3])
@pytest.mark.parametrize("mode", AutoresetMode)
def test_the_cart_pole_matches_gymnasiums(arcade_host: Any, arcade: str, mode: AutoresetMode, threads: Any) -> None:
    theirs = SyncVectorEnv([partial(FromJavasStates, arcade_host.generator)] * 5, autoreset_mode=mode)
    options = {"autoreset_mode": mode, "max_episode_steps": 30, "threads": threads}

    with yonder.gym.make_vec(arcade, 5, resource="cartpole", **options) as ours:
        terminated, truncated = compare(ours, theirs, 150)

    assert terminated > 10
    assert truncated > 2


@pytest.mark.parametrize("mode", AutoresetMode)
@pytest.mark.parametrize("resource", ["maze", "mazes"])
def test_dicts_and_infos_are_batched_as_gymnasium_does(arcade: str, mode: AutoresetMode, resource: str) -> None:
    single = partial(yonder.gym.make, arcade, resource="maze")
    with (
        closing(SyncVectorEnv([single] * 4, autoreset_mode=mode)) as theirs,
        yonder.gym.make_vec(arcade, 4, resource=resource, autoreset_mode=mode) as ours,
    ):
        assert sum(compare(ours, theirs, 70)) > 10
        assert data_equivalence(ours.render(), theirs.render())


def test_a_shared_batch_does_not_step_rows_that_have_ended(arcade: str, arcade_host: Any) -> None:
    with (
        arcade_host.sharedMazes() as server,
        closing(SyncVectorEnv([partial(yonder.gym.make, arcade, resource="maze")] * 4)) as theirs,
        yonder.gym.make_vec(server.address()) as ours,
    ):
        assert sum(compare(ours, theirs, 45)) > 4


def test_many_copies_take_one_request_a_step(arcade: str) -> None:
    with yonder.gym.make_vec(arcade, 1024, resource="cartpole") as envs:
        first, _ = envs.reset(seed=0)
        pending = envs._simulation.running[0]._connection._session.link.pending
        before = pending.last_id
        endings = sum(envs.step(np.ones(1024, np.int32))[2] for _ in range(30))

        assert pending.last_id - before == 30
        assert endings.min() >= 2
        assert len(np.unique(first, axis=0)) == 1024


def test_copies_that_wait_do_so_together_from_the_first_step(arcade: str) -> None:
    with yonder.gym.make_vec(arcade, 8, resource="meeting") as envs:
        envs.reset()
        for _ in range(5):
            assert sorted(envs.step([0] * 8)[0]) == list(range(8))


def test_mistakes_say_what_to_do(arcade: str, arcade_host: Any) -> None:
    with pytest.raises(ValueError, match="maxCopies"):
        yonder.gym.make_vec(arcade, 2001, resource="maze")
    with pytest.raises(ValueError, match="has 4 rows"):
        yonder.gym.make_vec(arcade, 5, resource="mazes")
    with pytest.raises(ValueError, match="num_envs must be a positive integer"):
        yonder.gym.make_vec(arcade, 0, resource="maze")
    with arcade_host.sharedMaze() as server, pytest.raises(ValueError, match="host it per client"):
        yonder.gym.make_vec(server.address(), 2)
    with yonder.gym.make_vec(arcade, 2, resource="maze", autoreset_mode="Disabled", max_episode_steps=1) as envs:
        envs.reset()
        with pytest.raises(ValueError, match=r"shape \(2,\)"):
            envs.step([0, 0, 0])
        with pytest.raises(ValueError, match="from 0 to 3, not 9"):
            envs.step([0, 9])
        with pytest.raises(yonder.JavaError, match="reset them all"):
            envs.step([0, 0])
        envs.reset()
        envs.step([0, 0])
        with pytest.raises(yonder.JavaError, match="copy 0 has ended"):
            envs.step([0, 0])


def test_each_copy_has_its_own_members() -> None:
    with yonder.gym.make_vec("arcade.Maze", num_envs=3, **IN_A_JVM) as envs:
        observations, _ = envs.reset(seed=[4, None, 4])
        envs.set_attr("penalty", [1.0, 2.0, 3.0])
        envs.java[1].setDifficulty("HARD")

        assert np.array_equal(envs.call("action_masks"), observations["action_mask"])
        assert np.array_equal(observations["position"][0], observations["position"][2])
        _, rewards, *_, infos = envs.step([0, 0, 0])
        assert (rewards.tolist(), envs.get_attr("penalty")) == ([-1, -2, -3], (1, 2, 3))
        assert infos["progress"]["difficulty"].tolist() == ["EASY", "HARD", "EASY"]
        assert pickle.loads(pickle.dumps(envs)).observation_space == envs.observation_space


def test_static_state_is_named_in_a_warning(arcade: str) -> None:
    with pytest.warns(UserWarning, match=r"Tally\.RESETS, Tally\.total.*jvms=2"):
        yonder.gym.make_vec("arcade.Tally", 2, **IN_A_JVM).close()
    with pytest.warns(UserWarning, match=r"Tally\.total.*in place of the address"):
        yonder.gym.make_vec(arcade, 2, resource="tally").close()
    yonder.gym.make_vec(arcade, 2, resource="tally", jvms=1).close()


def test_several_jvms_keep_static_state_apart_and_a_crash_is_named() -> None:
    with yonder.gym.make_vec("arcade.Tally", 2, jvms=2, autoreset_mode="SameStep", **IN_A_JVM) as envs:
        envs.reset()
        envs.step([1, 2])
        observations, rewards, terminations, _, infos = envs.step([1, 2])

        assert (observations.tolist(), rewards.tolist(), terminations.tolist()) == ([2, 0], [1, 2], [False, True])
        assert (infos["total"].tolist(), infos["_total"].tolist()) == ([2, 0], [True, False])
        assert (infos["final_obs"].tolist(), infos["final_info"]["total"].tolist()) == ([None, 4], [0, 4])
        with pytest.raises(ArithmeticError, match="no debts"):
            envs.step([1, -1])
        with pytest.raises(gymnasium.error.ResetNeeded):
            envs.step([1, 1])
        envs.reset()
        with pytest.raises(yonder.MayHaveRunError, match=r"arcade\.Tally \(pid \d+\).*exited with code 7"):
            envs.step([1, -3])
