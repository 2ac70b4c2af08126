"""Steps the cart-pole at the given address beside Gymnasium's, from the same states and with the same actions."""

import sys
from collections import Counter

import gymnasium
import numpy as np
from unienv_interface.remote import RemoteClient

gymnasium.logger.min_level = gymnasium.logger.ERROR
random = np.random.default_rng(0)
theirs = gymnasium.make("CartPole-v1")
endings: Counter[str] = Counter()
steps = 0

with RemoteClient.connect(sys.argv[1], timeout=60) as client:
    ours = client.env("cartpole")
    np.testing.assert_array_equal(ours.observation_space.high, theirs.observation_space.high)
    np.testing.assert_array_equal(ours.observation_space.low, theirs.observation_space.low)

    for episode in range(12):
        expected, _ = theirs.reset(seed=episode)
        # Chance drops the pole; the first controller keeps it up, and the second runs off the track with it.
        lean = (None, 0.0, 0.08)[episode % 3]
        after_the_end = 0
        step = 0
        while after_the_end < 3:
            # An upright pole doubles any error every dozen steps, even one in the last bit of a sine.
            if step % 100 == 0:
                ours.reset(state=theirs.unwrapped.state)
            tilt = expected[2] + 0.3 * expected[3]
            centre = 0.02 * expected[0] + 0.05 * expected[1] if lean == 0 else 0
            action = int(random.integers(2) if lean is None else tilt + centre > lean)
            expected, reward, terminated, truncated, _ = theirs.step(action)
            actual = ours.step(action)
            np.testing.assert_allclose(actual[0], expected, rtol=2e-7, atol=1e-9)
            assert actual[0].dtype == np.float32
            assert actual[1:3] == (reward, terminated), (actual, reward, terminated)
            step += 1
            if after_the_end == 0 and (terminated or truncated):
                endings["time" if truncated else "track" if abs(expected[0]) > 2.4 else "pole"] += 1
            after_the_end += bool(after_the_end or terminated or truncated)
        steps += step

    observation = ours.reset(seed=0)[1]
    cuts = []
    for _ in range(500):
        observation, _, _, truncated, _ = ours.step(int(observation @ [0.02, 0.05, 1, 0.3] > 0))
        cuts.append(truncated)
    assert cuts.index(True) + 1 == theirs.spec.max_episode_steps

    frame = ours.render()
    assert (frame.shape, frame.dtype) == ((400, 600, 3), np.uint8)
    ours.reset(state=(2.0, 0, 0, 0))
    blue = np.nonzero(np.diff(ours.render().astype(int)[..., ::2])[..., 0] > 100)[1]
    assert 480 < blue.min() < blue.max() < 560, "the cart is drawn, in RGB, where it is"

assert set(endings) == {"time", "track", "pole"}, endings
print(f"{steps} steps agree")
