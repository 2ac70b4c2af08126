"""Stable-Baselines3 on Java envs. It needs PyTorch, so `.ci/long training` runs it."""

import re
import subprocess
import sys
from contextlib import closing
from functools import partial
from pathlib import Path

import numpy as np
import torch
from conftest import CHECKOUT, IN_A_JVM
from gymnasium.utils import env_checker
from sb3_contrib import MaskablePPO
from stable_baselines3 import DQN, PPO
from stable_baselines3.common.env_checker import check_env
from stable_baselines3.common.evaluation import evaluate_policy
from stable_baselines3.common.vec_env import DummyVecEnv, VecMonitor

import yonder.gym

CART_POLE = "dev.yonder.examples.CartPole"

torch.set_num_threads(1)


def test_both_checks_pass_with_no_warning() -> None:
    with yonder.gym.make("arcade.Maze", **IN_A_JVM) as env:
        env_checker.check_env(env)
        check_env(env, skip_render_check=False)


def test_the_vec_env_matches_a_dummy_one(arcade: str) -> None:
    with (
        closing(DummyVecEnv([partial(yonder.gym.make, arcade, resource="maze")] * 3)) as theirs,
        closing(yonder.gym.make_sb3(arcade, 3, resource="maze")) as ours,
    ):
        for envs in (ours, theirs):
            envs.seed(4)
            envs.set_options([{}, {"row": 3}, {}])
            envs.env_method("setDifficulty", "HARD", indices=1)
        assert env_checker.data_equivalence(ours.reset(), dict(theirs.reset()), exact=True)
        cut_short = []
        for actions in np.random.default_rng(0).choice(4, (100, 3), p=[0.3, 0.3, 0.2, 0.2]):
            actual, (observations, *expected) = ours.step(actions), theirs.step(actions)
            assert env_checker.data_equivalence(actual, (dict(observations), *expected), exact=True)
            assert env_checker.data_equivalence(ours.reset_infos, theirs.reset_infos, exact=True)
            cut_short += [info["TimeLimit.truncated"] for info in actual[3] if "terminal_observation" in info]

        assert set(cut_short) == {True, False}
        assert np.array_equal(ours.render(), theirs.render())


def test_dqn_and_masked_ppo_take_the_envs() -> None:
    with yonder.gym.make(CART_POLE) as env:
        assert DQN("MlpPolicy", env).learn(300).num_timesteps == 300
    with closing(yonder.gym.make_sb3("arcade.Maze", 2, **IN_A_JVM)) as envs:
        model = MaskablePPO("MultiInputPolicy", envs, n_steps=32, n_epochs=1).learn(64)

    buffer = model.rollout_buffer
    assert not buffer.action_masks.all()
    assert np.take_along_axis(buffer.action_masks, buffer.actions.astype(int), axis=1).all()


def test_ppo_reaches_a_mean_return_of_475() -> None:
    with (
        closing(VecMonitor(yonder.gym.make_sb3(CART_POLE, 2))) as envs,
        closing(VecMonitor(yonder.gym.make_sb3(CART_POLE, 20))) as exam,
    ):
        model, mean = PPO("MlpPolicy", envs, seed=0), 0.0
        exam.seed(1000)
        while mean < 475 and model.num_timesteps < 200_000:
            model.learn(20_000, reset_num_timesteps=False)
            mean, _ = evaluate_policy(model, exam, n_eval_episodes=100)
            print(f"a mean return of {mean:.1f} over 100 episodes, after {model.num_timesteps} steps")

    assert mean >= 475


def test_the_guide_trains_an_agent_in_an_empty_directory(tmp_path: Path) -> None:
    guide = (CHECKOUT / "docs/gymnasium.md").read_text()
    for name, code in re.findall(r"as `(\w+\.\w+)`.*?```\w+\n(.*?)```", guide, re.DOTALL):
        (tmp_path / name).write_text(code)

    printed = subprocess.run([sys.executable, "train.py"], cwd=tmp_path, check=True, stdout=subprocess.PIPE, text=True)
    subprocess.run([sys.executable, "watch.py"], cwd=tmp_path, check=True)

    print(printed.stdout, tmp_path)
    assert float(printed.stdout.split()[-1]) > 0.9
    assert (tmp_path / "curve.png").stat().st_size > 1000
    assert [video.stat().st_size > 1000 for video in tmp_path.glob("videos/*.mp4")] == [True]
