"""Drives the Java server at the given address with UniEnv's own client. StockClientTest says what it hosts."""

import sys
import unittest

import numpy as np
from numpy.testing import assert_allclose, assert_array_equal
from unienv_interface.remote import RemoteClient, RemoteError
from unienv_interface.world import WorldEnv

ADDRESS = sys.argv[1]


def floats(*values: float) -> np.ndarray:
    return np.array(values, np.float32)


class StockClient(unittest.TestCase):
    def setUp(self) -> None:
        self.client = self.connect()
        self.rover = self.client.env("rover")
        self.rover.reset()

    def connect(self, compress: dict[str, str] | None = None) -> RemoteClient:
        client = RemoteClient.connect(ADDRESS, timeout=60, compress=compress)
        self.addCleanup(client.close)
        return client

    def test_dict_observation_with_an_image(self) -> None:
        self.assertEqual(self.rover.reset(seed=7)[::2], (None, {"seed": 7}))
        observation, *rest = self.rover.step(floats(0.5, -0.25))
        self.assertTrue(self.rover.observation_space.contains(observation))
        assert_array_equal(observation["position"], floats(0.5, -0.25), strict=True)
        assert_array_equal(observation["camera"][1, 2], np.array([193, 35, 65], np.uint8), strict=True)
        self.assertEqual(rest, [0.5, False, False, {"t": 1}])
        self.assertEqual((self.rover.render().shape, self.rover.render_fps), ((4, 6, 3), 20))

    def test_a_plain_list_is_an_action(self) -> None:
        assert_array_equal(self.rover.step([1, 0.5])[0]["position"], floats(1, 0.5))

    def test_batch_with_a_mask(self) -> None:
        rovers = self.client.env("rovers")
        self.assertEqual((rovers.batch_size, rovers.action_space.shape), (3, (3, 2)))
        rovers.reset()
        actions = np.array([[1.5, 0], [0.5, 0], [1.25, 0]], np.float32)
        rovers.step(actions)
        observations, rewards, terminated, _, _ = rovers.step(actions)
        self.assertTrue(rovers.observation_space.contains(observations))
        assert_array_equal(rewards, [3, 1, 2.5])
        _, started, info = rovers.reset(mask=terminated, seed=10)
        self.assertEqual((started["camera"].shape, list(info["seed"])), ((2, 8, 8, 3), [10, 12]))
        assert_array_equal(rovers.step(actions)[4]["t"], [1, 3, 1])
        self.assertEqual(rovers.reset(mask=np.zeros(3, bool))[1]["position"].shape, (0, 2))

    def test_jpeg(self) -> None:
        lossy = self.connect({"image": "jpeg:90"})
        for name in ("rover", "rovers"):
            exact, rough = self.client.env(name).reset()[1], lossy.env(name).reset()[1]
            self.assertIn(np.abs(exact["camera"].astype(int) - rough["camera"]).max(), range(1, 9))
            assert_array_equal(exact["position"], rough["position"])

    def test_subscription(self) -> None:
        with self.connect().subscribe("rover") as events:
            self.rover.reset()
            first = events.next(60)
            self.rover.step(floats(1, 0))
            second = events.next(60)
        self.assertEqual((first.kind, second.kind, second.sequence - first.sequence), ("reset", "step", 1))
        assert_array_equal(second.value[0]["position"], floats(1, 0))

    def test_space_that_changes(self) -> None:
        mine, other = self.client.env("changing"), self.connect().env("changing")
        mine.reset(top_speed=2.0)
        self.assertEqual((mine.action_space.high.max(), other.action_space.high.max()), (2, 1))
        other.step(floats(0, 0))
        self.assertEqual(other.action_space.high.max(), 2)

    def test_exceptions(self) -> None:
        with self.assertRaises(RemoteError) as raised:
            self.rover.step(floats(1))
        self.assertEqual(
            (raised.exception.type, raised.exception.message), ("ValueError", "action must have shape (2,)")
        )
        self.assertIn("Rover.step", raised.exception.remote_traceback)
        for name, method, error in [("ghost", "reset", "KeyError"), ("rover", "close", "AttributeError")]:
            with self.assertRaisesRegex(RemoteError, f"^{error}"):
                self.client.call(name, method)
        self.assertEqual(self.rover.step(floats(1, 0))[1], 1)

    def test_world_with_nodes(self) -> None:
        body = self.client.node("body")
        self.assertEqual([node.name for node in body.nodes], ["left arm", "right"])
        self.assertIs(body.get_node("left arm"), self.client.node("body/left%20arm"))
        robot = WorldEnv(body.world, body.nodes)
        robot.reset()
        observation, reward, *_ = robot.step({"left arm": floats(1), "right": floats(-0.5)})
        assert_allclose([observation["left arm"][0], observation["right"][0], reward], [0.02, -0.01, 0.01], rtol=1e-6)

    def test_policy_and_transformation(self) -> None:
        # This release has no proxies for either, but its client calls them by name.
        self.client.call("pilot", "reset", None, floats(0.5), seed=None, mask=None)
        assert_array_equal(self.client.call("pilot", "get_action"), floats(-0.5))
        self.client.call("pilot", "observe_transition", floats(-0.5), floats(0.25), 0.02)
        assert_array_equal(self.client.call("pilot", "get_action"), floats(-0.25))
        space = self.rover.observation_space
        self.assertEqual(self.client.call("same", "get_target_space_from_source", space), space)


unittest.main(argv=sys.argv[:1])
