"""Single envs, from a class and from an address."""

import copy
import gc
import os
import pickle
import subprocess
import sys
from pathlib import Path
from typing import Any

import gymnasium
import numpy as np
import pytest
from conftest import CLASSES, IN_A_JVM, QUICK_START, eventually
from gymnasium.utils.env_checker import check_env, data_equivalence
from pettingzoo.test import parallel_api_test
from unienv_interface.remote import RemoteClient

import yonder
import yonder.gym


def check_maze(env: Any) -> None:
    first, info = env.reset(seed=3, options={"row": np.int64(1)})
    kept = copy.deepcopy((first, info))
    env.setDifficulty("HARD")
    second, reward, terminated, truncated, later = env.step(1)

    assert data_equivalence((first, info), kept, exact=True), "Java has written into its arrays again by now"
    assert first in env.observation_space
    assert second["position"].tolist() == [2, info["start"][1]]
    assert second["image"].max() == 200
    assert (reward, terminated, truncated) == (-0.25, False, False)
    assert later["progress"] == {"steps": 1, "difficulty": "HARD"}
    assert (later["visits"].shape, later["visits"].sum()) == ((5, 5), 2)
    assert np.array_equal(env.action_masks(), second["action_mask"])
    assert np.array_equal(env.render(), second["image"])
    assert "actionMasks" in dir(env)
    assert not hasattr(env, "fly")


def test_a_class_is_an_env_with_its_own_members(tmp_path: Path) -> None:
    with yonder.gym.make("arcade.Maze", farewell=tmp_path / "closed", **IN_A_JVM) as env:
        check_maze(env)
        env.penalty = 2.0
        assert (env.step(0)[1], env.java.penalty) == (-2, 2)
        with pytest.raises(AttributeError, match="call setDifficulty"):
            env.difficulty = "EASY"

    assert (tmp_path / "closed").exists()
    with pytest.raises(gymnasium.error.ClosedEnvironmentError):
        env.step(0)


def test_an_address_is_an_env_that_passes_gymnasiums_check(arcade: str) -> None:
    with yonder.gym.make(arcade, resource="maze") as env:
        check_maze(env)
        check_env(env)  # Any warning fails the test.
        with pytest.raises(AttributeError, match="'penalty' cannot be set"):
            env.penalty = 2.0
        env.close()
        env.reset()

        assert env.step(0)[4]["progress"]["difficulty"] == "EASY", "it has been made anew"


def test_a_registered_env_is_wrapped_and_vectorized_by_gymnasium(arcade: str) -> None:
    yonder.gym.register("Maze-v0", arcade, resource="maze", max_episode_steps=2)

    with gymnasium.make("Maze-v0", render_mode="rgb_array_list") as env, gymnasium.make_vec("Maze-v0", 3) as envs:
        env.reset(seed=0)
        envs.reset(seed=0)

        assert [env.step(2)[3] for _ in range(2)] == [False, True]
        assert [envs.step([2, 2, 2])[3].all() for _ in range(2)] == [False, True]
        assert len(env.render()) == 3
        assert env.get_wrapper_attr("actionMasks")().shape == (4,)
        assert isinstance(envs, yonder.gym.JavaVectorEnv)


@pytest.mark.parametrize("action", [0.5, [1], "1", None, 4, -1, 1 << 70, np.nan])
def test_an_action_that_does_not_fit_is_refused_and_changes_nothing(arcade: str, action: Any) -> None:
    with yonder.gym.make(arcade, resource="maze") as env:
        env.reset(seed=(1 << 64) - 1)
        with pytest.raises(ValueError, match=r"expected|from 0 to 3"):
            env.step(action)

        assert env.step(np.array(1.0))[4]["progress"]["steps"] == 1


def test_mistakes_say_what_to_do(arcade: str, site: Any) -> None:
    with pytest.raises(ValueError, match=r"maze.*choose one with resource="):
        yonder.gym.make(arcade)
    with pytest.raises(ValueError, match="use make_vec"):
        yonder.gym.make(arcade, resource="mazes")
    with pytest.raises(ValueError, match="render mode 'rgb_array', not 'ansi'"):
        yonder.gym.make(arcade, resource="maze", render_mode="ansi")
    with pytest.raises(TypeError, match="makes its own envs"):
        yonder.gym.make(arcade, resource="maze", size=3)
    with pytest.raises(yonder.RefusedError, match="hosts no Java envs"):
        yonder.gym.make(site.address())
    with yonder.gym.make(arcade, resource="tally") as env:
        with pytest.raises(yonder.JavaError, match="call reset before"):
            env.step(0)
        env.reset()
        with pytest.raises(yonder.JavaError, match=r"cannot be sent.*java\.lang\.Object"):
            env.step(-2)
        with pytest.raises(TypeError, match="cannot be copied"):
            copy.deepcopy(env)


def test_a_shared_env_has_one_driver_and_any_number_of_watchers(arcade_host: Any) -> None:
    with arcade_host.sharedMaze() as server, RemoteClient.connect(server.address()) as stock:
        with yonder.gym.make(server.address()) as env, stock.subscribe("maze") as events:
            with pytest.raises(yonder.JavaError, match="another client is stepping 'maze'"):
                yonder.gym.make(server.address())
            with pytest.raises(Exception, match="another client is stepping 'maze'"):
                stock.env("maze").reset()
            with pytest.raises(AttributeError, match="allowOwnMethods"):
                env.actionMasks()
            observation, _ = env.reset(seed=1)
            assert np.array_equal(events.next(timeout=30).value[1]["position"], observation["position"])

        assert np.array_equal(stock.env("maze").reset(seed=1)[1]["image"], observation["image"])
        assert stock.env("maze").step(1)[4]["progress"] == {"steps": 1, "difficulty": "EASY"}
        with pytest.raises(yonder.JavaError, match="another client is stepping 'maze'"):
            yonder.gym.make(server.address())


def test_stock_clients_cannot_step_one_env_as_if_each_had_its_own(arcade_host: Any) -> None:
    with (
        arcade_host.sharedMaze() as server,
        RemoteClient.connect(server.address()) as one,
        RemoteClient.connect(server.address()) as other,
    ):
        one.env("maze").reset(seed=0)
        other.env("maze").reset(seed=1)

        with pytest.raises(Exception, match="another client has reset or stepped 'maze'"):
            one.env("maze").step(0)
        assert other.env("maze").step(0)[4]["progress"]["steps"] == 1


def test_a_pickled_env_starts_anew_when_it_is_used_and_ends_when_it_is_dropped(tmp_path: Path) -> None:
    with yonder.gym.make("arcade.Maze", tmp_path / "closed", **IN_A_JVM) as env:
        expected = env.reset(seed=5)
        twin = pickle.loads(pickle.dumps(env))
    (tmp_path / "closed").unlink()

    assert twin.observation_space == env.observation_space
    assert not twin._simulation.running
    assert data_equivalence(twin.reset(seed=5), expected, exact=True)
    del twin
    gc.collect()
    eventually((tmp_path / "closed").exists)


def test_a_source_file_is_compiled_and_closed_when_python_ends(tmp_path: Path) -> None:
    maze = Path(__file__).parent / "java/arcade/Maze.java"
    code = f"import yonder; env = yonder.gym.make({str(maze)!r}, 'closed', jvm_flags={QUICK_START}); env.reset()"
    code = "from pathlib import Path; " + code.replace("'closed'", "Path('closed')")

    subprocess.run([sys.executable, "-c", code], cwd=tmp_path, check=True)

    assert (tmp_path / "closed").exists()


def test_a_forked_child_that_ends_leaves_the_parents_classes_alone() -> None:
    maze = Path(__file__).parent / "java/arcade/Maze.java"
    code = f"""
import os, sys, yonder.gym
env = yonder.gym.make({str(maze)!r}, jvm_flags={QUICK_START})
env.reset()
if not os.fork():
    env.close()
    sys.exit()
os.wait()
env.step(0)  # This loads a class.
"""
    subprocess.run([sys.executable, "-c", code], check=True)


def test_the_command_hosts_an_env_class_for_each_client() -> None:
    command = ["java", *QUICK_START, "-jar", os.environ["YONDER_JAR"], "serve", "arcade.Maze", "-cp", CLASSES]
    with subprocess.Popen([*command, "--per-client"], stdout=subprocess.PIPE, text=True) as server:
        try:
            assert server.stdout is not None
            address = server.stdout.readline().strip()
            with yonder.gym.make(address) as env, RemoteClient.connect(address) as stock:
                stock.env("maze").reset(seed=0)
                check_maze(env)
                assert stock.env("maze").step(0)[4]["progress"] == {"steps": 1, "difficulty": "EASY"}
        finally:
            server.kill()


def test_several_agents_pass_pettingzoos_check() -> None:
    with yonder.gym.make_parallel("arcade.Tag", **IN_A_JVM) as env:
        parallel_api_test(env, num_cycles=50)
        env.reset()
        rounds = [(env.step({agent: 2 for agent in env.agents}), env.agents) for _ in range(3)]

        assert [agents for _, agents in rounds] == [["red", "blue"], ["red"], ["red", "late"]]
        observations, rewards, terminations, _, infos = rounds[1][0]
        assert (rewards, terminations) == ({"red": 4, "blue": 8}, {"red": False, "blue": True})
        assert observations["red"] in env.observation_space("red")
        assert infos["red"] == {"move": "RUN"}
        assert data_equivalence(env.render(), np.uint8([[[255, 0, 3]]]), exact=True)
        assert (env.state().tolist(), env.runners()) == ([3], 2)


def test_an_agent_that_is_done_cannot_come_back() -> None:
    with yonder.gym.make_parallel("arcade.Ghost", **IN_A_JVM) as env:
        assert not hasattr(env, "state_space")
        with pytest.raises(gymnasium.error.ResetNeeded):
            env.step({"ghost": 0, "host": 0})
        env.reset()
        env.step({"ghost": 0, "host": 0})

        assert env.agents == ["host"]
        with pytest.raises(RuntimeError, match=r"\['ghost'\], which an earlier step has ended"):
            env.step({"host": 0})


@pytest.mark.parametrize("name", ["FrozenLake-v1", "CartPole-v1"])
def test_java_drives_an_env_of_gymnasiums(arcade_host: Any, name: str) -> None:
    local, actions = gymnasium.make(name), [1, 0, 1, 1]
    with yonder.gym.serve("tcp://127.0.0.1:0", name) as server, arcade_host.connect(server.address) as client:
        first, *steps, spaces = arcade_host.play(client, 7, actions)
        with arcade_host.connect(server.address) as other, pytest.raises(yonder.JavaError, match="another client"):
            arcade_host.play(other, 7, actions)
        with pytest.raises(yonder.RefusedError, match=r"Envs\.connect"):
            yonder.connect(server.address)

    assert list(map(yonder.gym.to_gymnasium, spaces)) == [local.observation_space, local.action_space]
    assert np.array_equal(first, local.reset(seed=7)[0])
    for action, (observation, *rest) in zip(actions, steps, strict=True):
        expected, reward, terminated, truncated, info = local.step(action)
        assert np.array_equal(observation, expected)
        assert rest == [reward, terminated or truncated, info]
