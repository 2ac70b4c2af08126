"""Lets a forked child give up what it inherited, without a word to any peer."""

import os
import weakref
from typing import Protocol


class Inheritable(Protocol):
    def forsake(self) -> None:
        """Runs in the child, where no other thread exists and any lock may be held for ever."""


_inheritable: weakref.WeakSet[Inheritable] = weakref.WeakSet()


def guard(thing: Inheritable) -> None:
    _inheritable.add(thing)


def _in_child() -> None:
    for thing in list(_inheritable):
        thing.forsake()


os.register_at_fork(after_in_child=_in_child)
