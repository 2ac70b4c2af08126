"""A Java `MultiAgentEnv` as one of PettingZoo's parallel envs."""

from typing import Any

from gymnasium.error import ResetNeeded
from pettingzoo import ParallelEnv

from ._packing import payload_of, value_in
from ._simulation import Simulation, WithOwnMembers
from ._spaces import Space, to_gymnasium
from ._values import from_wire, reset_arguments, to_wire

ByAgent = dict[str, Any]


class JavaParallelEnv(WithOwnMembers, ParallelEnv):  # type: ignore[misc,unused-ignore]
    """What `make_parallel` returns. It also has the public methods and fields of the Java env."""

    def __init__(self, simulation: Simulation) -> None:
        description = simulation.description
        self.metadata = {"name": simulation.recipe.name, **simulation.metadata()}
        self.render_mode = description["render_mode"]
        self.observation_spaces = {agent: to_gymnasium(own) for agent, own in description["observation_spaces"].items()}
        self.action_spaces = {
            agent: to_gymnasium(own, action=True) for agent, own in description["action_spaces"].items()
        }
        self.possible_agents = list(self.action_spaces)
        self.agents: list[str] = []
        #: The agents that are done in this episode, or None before the first.
        self._done: set[str] | None = None
        if description["state_space"] is not None:
            self.state_space = to_gymnasium(description["state_space"])
        self._simulation = simulation

    def observation_space(self, agent: str) -> Space:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Space:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> tuple[ByAgent, ByAgent]:
        self._simulation.reopen()
        observations, infos = self._call("reset", reset_arguments(seed, options), 2)
        self.agents, self._done = list(observations), set()
        return observations, infos

    def step(self, actions: ByAgent) -> tuple[ByAgent, ByAgent, ByAgent, ByAgent, ByAgent]:
        """The actions of agents that are not live are left out, since PettingZoo's wrappers pass some."""
        if unknown := actions.keys() - self.action_spaces.keys():
            raise ValueError(f"{unknown} are not among the possible agents {self.possible_agents}")
        if self._done is None:
            raise ResetNeeded("call reset before the first step")
        if not self.agents:
            return {}, {}, {}, {}, {}
        live = {agent: to_wire(self.action_spaces[agent], actions[agent]) for agent in self.agents if agent in actions}
        observations, rewards, terminations, truncations, infos = self._call("step", live, 5)
        ended = {agent for agent in observations if terminations[agent] or truncations[agent]}
        if revived := self._done & (observations.keys() - ended):
            raise RuntimeError(
                f"{self._simulation.recipe.name} has given a result for {sorted(revived)}, which an earlier step has"
                " ended; leave an agent out of the results once it is done"
            )
        self._done |= ended
        present = {*self.agents, *observations} - self._done
        self.agents = [agent for agent in self.possible_agents if agent in present]
        return observations, rewards, terminations, truncations, infos

    def render(self) -> Any:
        return self._simulation.render()[0]

    def state(self) -> Any:
        state = value_in(self._simulation.drivers()[0].call("state"))
        return from_wire(self.state_space, state) if "state_space" in vars(self) else state

    def close(self) -> None:
        self._simulation.close()

    def __getattr__(self, name: str) -> Any:
        # PettingZoo's wrappers look for this attribute, and would find the method `stateSpace`.
        if name == "state_space":
            raise AttributeError(f"{self._simulation.recipe.name} has no state space")
        return super().__getattr__(name)

    def __enter__(self) -> "JavaParallelEnv":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _call(self, method: str, argument: object, parts: int) -> list[ByAgent]:
        """Returns a dict for each part of the results, in the order of the possible agents, whatever Java's map has."""
        results = value_in(self._simulation.drivers()[0].call(method, payload_of(argument)))
        agents = [agent for agent in self.possible_agents if agent in results]
        for agent in agents:
            results[agent][0] = from_wire(self.observation_spaces[agent], results[agent][0])
        return [{agent: results[agent][part] for agent in agents} for part in range(parts)]
