"""Resets and steps the rows of a vector env, which one driver has or several share."""

from concurrent.futures import wait
from itertools import accumulate, chain
from typing import Any

import numpy as np
from gymnasium import spaces
from gymnasium.error import ResetNeeded

from ._infos import Columns
from ._packing import Layout, bytes_in, each_row, payload_of, value_in
from ._simulation import Simulation
from ._spaces import Space
from ._values import map_parts

#: The observations, rewards, terminations and truncations, and the infos of each driver that has any, by its first row.
Results = tuple[Any, Any, Any, Any, dict[int, Columns]]

_FLOAT, _BOOL = np.dtype("<f8"), np.dtype(np.bool_)


class _Share:
    """The rows of one driver."""

    def __init__(self, first: int, rows: int, observations: Layout, actions: Layout) -> None:
        self.first, self.end = first, first + rows
        self.write = actions.writer(rows)
        self._rows = rows
        self._observations = observations
        self._read = observations.reader(rows, 10 * rows)

    def unpack(self, reply: Any) -> Results:
        loose, infos = None, {}
        if isinstance(reply, list):
            loose, columns, finals = value_in(reply[1])
            reply, infos = reply[0], {self.first: columns}
        buffer, rows = bytes_in(reply), self._rows
        terminations, truncations = np.ndarray(rows, _BOOL, buffer, 8 * rows), np.ndarray(rows, _BOOL, buffer, 9 * rows)
        if infos and finals:
            ended = terminations | truncations
            columns.update(
                final_obs=(ended, self._final_observations(int(ended.sum()), *finals[:2])),
                final_info=(ended, finals[2]),
            )
        return self._read(buffer, loose), np.ndarray(rows, _FLOAT, buffer), terminations, truncations, infos

    def _final_observations(self, count: int, buffer: Any, loose: Any) -> list[Any]:
        batch = self._observations.reader(count)(buffer, loose)
        return [_row(self._observations.space, batch, row) for row in range(count)]


class Rows:
    def __init__(self, simulation: Simulation) -> None:
        description = simulation.description
        observations, actions = Layout(description["observation_space"]), Layout(description["action_space"], True)
        self.observation_space, self.action_space = observations.space, actions.space
        self.count: int = sum(description["shares"])
        firsts = accumulate(description["shares"], initial=0)
        self._shares = [
            _Share(*share, observations, actions) for share in zip(firsts, description["shares"], strict=False)
        ]
        self._simulation = simulation
        #: Whether some drivers may have taken a step that others have not.
        self._out_of_step = False

    def reset(self, arguments: list[Any]) -> Results:
        """Takes the `reset_arguments` of each row, or None for one that stays as it is."""
        self._simulation.reopen()
        self._out_of_step &= None in arguments
        return self._call_all("reset", [payload_of(arguments[share.first : share.end]) for share in self._shares])

    def step(self, actions: Any) -> Results:
        if len(self._shares) == 1:
            share = self._shares[0]
            return share.unpack(self._simulation.drivers()[0].step(share.write(actions)))
        return self._call_all(
            "step", [share.write(self._part(self.action_space, actions, share)) for share in self._shares]
        )

    def _call_all(self, method: str, payloads: list[str]) -> Results:
        drivers = self._simulation.drivers()
        if len(drivers) == 1:
            return self._shares[0].unpack(drivers[0].call(method, payloads[0]))
        if self._out_of_step:
            raise ResetNeeded("a call has failed when only some copies had moved; reset them all")
        self._out_of_step = True
        futures = [driver.begin(method, payload) for driver, payload in zip(drivers, payloads, strict=True)]
        try:
            wait(futures)
        except BaseException:
            for future in futures:
                future.cancel()
            raise
        parts = [share.unpack(future.result()) for share, future in zip(self._shares, futures, strict=True)]
        self._out_of_step = False
        observations, rewards, terminations, truncations, infos = zip(*parts, strict=True)
        return (
            _joined(self.observation_space, *observations),
            np.concatenate(rewards),
            np.concatenate(terminations),
            np.concatenate(truncations),
            {first: columns for own in infos for first, columns in own.items()},
        )

    def _part(self, space: Space, batch: Any, share: _Share) -> Any:
        if isinstance(space, spaces.Dict | spaces.Tuple):
            return map_parts(space, lambda inner, part: self._part(inner, part, share), batch)
        return each_row(batch, self.count)[share.first : share.end]


def _row(space: Space, batch: Any, row: int) -> Any:
    if isinstance(space, spaces.Dict | spaces.Tuple):
        return map_parts(space, lambda inner, part: _row(inner, part, row), batch)
    return batch[row, ...] if isinstance(space, spaces.Box) else batch[row]


def _joined(space: Space, *batches: Any) -> Any:
    if isinstance(space, spaces.Dict | spaces.Tuple):
        return map_parts(space, _joined, *batches)
    return tuple(chain(*batches)) if type(batches[0]) is tuple else np.concatenate(batches)
