"""One of Gymnasium's envs, hosted for Java's `Env` interface."""

import weakref
from typing import Any

import gymnasium

from .._endpoint import server
from .._endpoint.resources import Resources
from .._errors import RefusedError
from .._link.link import Link
from .._wire.codec import SCALARS
from ._spaces import from_gymnasium
from ._values import from_wire, plain, to_wire


def serve(address: str, env: gymnasium.Env[Any, Any] | str, name: str = "env", **options: Any) -> server.Server:
    """Hosts an env, or the one that `gymnasium.make` gives for an id, for Java's `Envs.connect(address).env(name)`.

    One client at a time may step it. The options are those of `yonder.serve`.
    """
    made = gymnasium.make(env) if isinstance(env, str) else env
    if not isinstance(made, gymnasium.Env):
        raise TypeError(f"a {type(made).__name__} is no gymnasium.Env; host single envs, and join them with Envs.batch")
    return server.serve(address, _HostedEnv(name, made), **options)


class _HostedEnv(Resources):
    def __init__(self, name: str, env: gymnasium.Env[Any, Any]) -> None:
        self._name = name
        self._env = env
        self._user: weakref.ref[Link] | None = None
        spaces = {
            "observation_space": from_gymnasium(env.observation_space),
            "action_space": from_gymnasium(env.action_space),
        }
        notes = {key: plain(note) for key, note in env.metadata.items() if _is_plain(note)}
        attributes = {"batch_size": None, "render_mode": env.render_mode, "render_fps": notes.get("render_fps")}
        self._descriptor = {
            "kind": "env",
            "methods": ["render", "reset", "step"],
            "attributes": {**attributes, "metadata": notes},
            "spaces": [0, {**spaces, "context_space": None}],
        }

    def descriptors(self) -> dict[str, Any]:
        return {self._name: self._descriptor}

    def call(self, client: Link, resource: str, method: str, args: list[Any], kwargs: dict[str, Any]) -> Any:
        env = self._env
        if not resource:
            raise RefusedError("the server hosts one of Gymnasium's envs for Java's Envs.connect, and nothing else")
        if resource != self._name:
            raise KeyError(f"No resource named {resource!r:.80}")
        if method == "render":
            return plain(env.render())
        if method == "reset":
            self._admit(client)
            options = dict(kwargs)
            if options.pop("mask", None) is not None:
                raise ValueError("a mask selects rows, but there is no batch")
            seed = options.pop("seed", None)
            observation, info = env.reset(seed=None if seed is None else seed % (1 << 64), options=options or None)
            return None, to_wire(env.observation_space, observation), plain(info)
        if method == "step":
            self._admit(client)
            (action,) = args
            observation, reward, terminated, truncated, info = env.step(from_wire(env.action_space, action))
            return (
                to_wire(env.observation_space, observation),
                float(reward),
                bool(terminated),
                bool(truncated),
                plain(info),
            )
        raise AttributeError(f"env {self._name!r} does not expose {method!r:.80}")

    def _admit(self, client: Link) -> None:
        user = self._user() if self._user else None
        if user is not None and user is not client and user.channel.closed is None:
            raise RuntimeError(f"another client is stepping {self._name!r}; close that one, or host an env for each")
        self._user = weakref.ref(client)


def _is_plain(note: object) -> bool:
    """Metadata is only for information, so what cannot cross is left out."""
    return all(map(_is_plain, note)) if isinstance(note, list | tuple) else type(plain(note)) in SCALARS
