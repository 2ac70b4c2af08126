"""Calls in both directions, and what a thread knows of the call that it is in."""

import math
import os
import struct
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from queue import SimpleQueue
from time import monotonic
from typing import Any

from .._concurrent.guard import Guard
from .._errors import WireError, YonderError
from .._transport.framing import Waker

RESULT, FAILURE, NOTICE = 0, 1, 3
NEVER = math.inf

Message = list[Any]

#: Takes the outcome of an asynchronous call, on a worker.
Receiver = Callable[[Message | YonderError], None]

deadline: ContextVar[float] = ContextVar("yonder.deadline", default=NEVER)


@contextmanager
def timeout(seconds: float) -> Iterator[None]:
    """Gives all the calls in a `with` block one deadline, which an inner block can only shorten."""
    if not seconds >= 0:
        raise ValueError(f"a timeout cannot be {seconds} seconds")
    outer = deadline.set(min(deadline.get(), monotonic() + seconds))
    try:
        yield
    finally:
        deadline.reset(outer)


class Request:
    """A call from the peer."""

    chain: int
    depth: int
    within: int
    answered = False
    cancelled = False
    #: What it counts in the quota while it is queued.
    weight = 0
    #: Why it must not run.
    refusal: YonderError | None = None
    on_cancel: Callable[[], object] | None = None

    def __init__(self, link: Any, message: Message) -> None:
        self.link = link
        self.id, self.target, self.method, self.args, self.kwargs = message[:5]
        # Found in arrival order, so that a release cannot overtake the call.
        self.export = link.handler.find(self.target)
        self.chain, self.depth, self.within = message[5:8] if len(message) >= 8 else (0, 0, 0)
        context = message[8] if len(message) > 8 else {}
        if not (
            len(message) not in (6, 7)
            and type(self.id) is type(self.chain) is type(self.depth) is type(self.within) is int
            and type(self.target) in (int, str)
            and type(self.method) in (int, str)
            and type(self.args) is list
            and type(self.kwargs) is type(context) is dict
            and type(milliseconds := context.get("timeout", NEVER)) in (int, float)
        ):
            raise WireError("a malformed request")
        self.deadline: float = monotonic() + min(milliseconds, 1e15) / 1000 if "timeout" in context else NEVER


class Waiter:
    """A thread that waits on a connection: for a reply, or as a worker of `guard` for any job."""

    __slots__ = ("depth", "gone", "guard", "nested", "outer", "reply", "thread", "waker", "wakeups")

    def __init__(self, waker: Waker, depth: int = 0, outer: "Waiter | None" = None, guard: Guard | None = None) -> None:
        self.waker = waker
        self.depth = depth
        #: The call of this process that waits further out in the same chain.
        self.outer = outer
        self.guard = guard
        self.gone = False
        self.thread = threading.get_ident()
        self.reply: Message | None = None
        #: Requests for this thread to run. Each stays here until it is answered.
        self.nested: list[Request] = []
        self.wakeups: SimpleQueue[None] | None = None

    def wake(self) -> None:
        if self.wakeups is not None:
            self.wakeups.put(None)


class _Serving(threading.local):
    #: The blocking request that this thread is running.
    request: Request | None = None


serving = _Serving()

#: The innermost call that waits in each chain.
chains: dict[int, Waiter] = {}

_unused_chain_ids: list[int] = []
os.register_at_fork(after_in_child=_unused_chain_ids.clear)


def waiter_in_ring(request: Request) -> Waiter | None:
    """The thread that a request has come round to. Where both ends are in this process, that is not its sender."""
    waiter = chains.get(request.chain)
    while waiter is not None and (waiter.depth >= request.depth or waiter.nested):
        waiter = waiter.outer
    return waiter


def new_chain() -> int:
    while True:
        try:
            return _unused_chain_ids.pop()
        except IndexError:
            _unused_chain_ids.extend([bits >> 1 or 1 for bits in struct.unpack("256Q", os.urandom(2048))])
