"""Lets the stubs that `yonder stubs` writes tell a type checker the class of a spawned root."""

from typing import TYPE_CHECKING

from .spawn import spawn as _spawn

if TYPE_CHECKING:
    from yonder_stubs import Spawn  # type: ignore[import-not-found, unused-ignore]

    class _WithoutStubs:
        __call__ = staticmethod(_spawn)

    class _Spawn(Spawn, _WithoutStubs): ...  # type: ignore[misc, unused-ignore]

    spawn: _Spawn
else:
    spawn = _spawn
