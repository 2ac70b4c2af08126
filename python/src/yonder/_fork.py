"""Lets a forked child give up what it inherited, without sending anything to a peer."""

import os
import weakref
from typing import Protocol


class Inherited(Protocol):
    def close_after_fork(self) -> None:
        """Runs in the child, where no other thread exists and any lock may be held for ever."""


_inherited: weakref.WeakSet[Inherited] = weakref.WeakSet()


def register(thing: Inherited) -> None:
    _inherited.add(thing)


def _in_child() -> None:
    for thing in list(_inherited):
        thing.close_after_fork()


os.register_at_fork(after_in_child=_in_child)
