"""Spaces and their values, from Gymnasium to Java and back."""

from typing import Any

import numpy as np
import pytest
from gymnasium import spaces
from gymnasium.utils.env_checker import data_equivalence
from gymnasium.vector.utils import iterate

import yonder
import yonder.gym
from yonder.gym import from_gymnasium, to_gymnasium

BOX = spaces.Box(np.float32([-1, -np.inf, 0.1]), np.float32([1, 5, np.inf]))
SPACES = [
    spaces.Discrete(3),
    spaces.Discrete(4, start=-2, dtype=np.int8),
    spaces.MultiDiscrete([[2, 3], [4, 5]], start=[[0, 1], [-1, 0]]),
    spaces.MultiBinary(3),
    spaces.MultiBinary([2, 3]),
    BOX,
    spaces.Box(0, 1, (), np.float64),
    spaces.Box(0, 1, (3,), np.float16),
    spaces.Box(0, 255, (60, 60, 3), np.uint8),
    spaces.Box(-3, 3, (), np.int32),
    spaces.Box(0, 1, (2,), np.bool_),
    spaces.Text(6, min_length=2, charset="abé\U0001f600"),
    spaces.OneOf([spaces.Discrete(2), BOX, spaces.MultiBinary(2)]),
    spaces.Graph(BOX, spaces.Discrete(3)),
    spaces.Graph(spaces.Discrete(3), None),
    spaces.Sequence(BOX, stack=True),
    spaces.Sequence(spaces.Discrete(5)),
    spaces.Dict(
        z=spaces.Discrete(2), a=spaces.Tuple([spaces.MultiBinary(3), spaces.Text(3), BOX]), m=spaces.Dict(x=BOX)
    ),
]


@pytest.mark.parametrize("space", SPACES, ids=lambda space: type(space).__name__)
def test_a_space_and_its_values_come_back_as_they_went(arcade_host: Any, space: Any) -> None:
    with arcade_host.echo(from_gymnasium(space)) as server:
        with yonder.gym.make(server.address()) as env:
            assert env.observation_space == env.action_space == space
            assert env.reset()[0] in space
            env.action_space.seed(1)
            for action in (env.action_space.sample() for _ in range(5)):
                observation, reward, *_ = env.step(action)
                assert observation in space
                assert _same(observation, action)
                assert reward == 1, "Java's space has the action"

        with yonder.gym.make_vec(server.address(), 3, autoreset_mode="SameStep") as envs:
            envs.action_space.seed(1)
            actions = envs.action_space.sample()
            assert envs.reset()[0] in envs.observation_space
            finals = envs.step(actions)[4]["final_obs"]
            assert all(map(_same, finals, iterate(envs.action_space, actions)))


def _same(one: Any, other: Any) -> bool:
    if isinstance(one, spaces.GraphInstance):
        return all(map(np.array_equal, one, other))
    # Gymnasium iterates over a batch of boxes with no axes as scalars, which its box then warns of.
    return bool(data_equivalence(one, np.asarray(other) if isinstance(one, np.ndarray) else other, exact=True))


def test_javas_spaces_arrive_as_gymnasiums(arcade_host: Any) -> None:
    *known, integers, text, graph, ragged = arcade_host.shortForms()

    assert list(map(to_gymnasium, known)) == [
        spaces.Discrete(3),
        spaces.Discrete(256),
        spaces.MultiDiscrete([2, 5]),
        spaces.MultiBinary([2, 3]),
        spaces.Box(-1, 1, (2,)),
        spaces.Box(0, 255, (4, 4, 3), np.uint8),
    ]
    assert to_gymnasium(integers) == spaces.Box(-1, 1, (2,), np.int32)
    assert to_gymnasium(integers, action=True) == spaces.MultiDiscrete([3, 3], start=[-1, -1])
    assert "\N{SNOWMAN}" in to_gymnasium(text)
    assert to_gymnasium(graph) == spaces.Graph(spaces.Discrete(4), spaces.Discrete(1))
    with pytest.raises(TypeError, match="Gymnasium has no space like"):
        to_gymnasium(ragged)


def test_spaces_and_graphs_cross_as_arguments_and_results(arcade_host: Any) -> None:
    *_, graphs, _ = everything = arcade_host.shortForms()
    graph = arcade_host.sample(graphs)

    assert [arcade_host.same(space) for space in everything] == everything
    assert isinstance(graph, yonder.JavaGraph)
    assert arcade_host.contains(graphs, graph)
    assert not arcade_host.contains(graphs, graph._replace(nodes_features=graph.nodes_features + 4))


@pytest.mark.parametrize("space", [spaces.Dict({1: BOX}), spaces.Sequence(spaces.Dict(a=BOX)), spaces.Space()])
def test_a_space_that_java_lacks_is_refused(space: Any) -> None:
    with pytest.raises(TypeError, match="Java"):
        from_gymnasium(space)
