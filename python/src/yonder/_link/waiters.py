"""Threads that wait on a connection, and the call stacks that they are part of.

A call stack is a blocking call with all the calls that are nested in it, across any number of processes.
"""

import os
import struct
import threading
from contextlib import suppress
from queue import SimpleQueue

from .._concurrent.guard import Consumer
from .._transport.polling import Waker
from .incoming import Request
from .messages import Message


class Waiter:
    """A thread that waits on a connection: for a reply, or for the next job of `consumer`."""

    __slots__ = ("consumer", "depth", "gone", "interrupted", "nested", "outer", "reply", "thread", "waker", "wakeups")

    def __init__(
        self, waker: Waker, depth: int = 0, outer: "Waiter | None" = None, consumer: Consumer | None = None
    ) -> None:
        #: Wakes the thread while it holds the read token and polls the socket.
        self.waker = waker
        #: Wakes the thread while another one holds the read token. It is made when that first happens.
        self.wakeups: SimpleQueue[None] | None = None
        self.depth = depth
        #: The call of this process that waits further out in the same call stack.
        self.outer = outer
        self.consumer = consumer
        #: Whether the thread is a partner, and should look at its queue.
        self.interrupted = False
        #: Whether the thread has stopped waiting.
        self.gone = False
        self.thread = threading.get_ident()
        self.reply: Message | None = None
        #: Requests for this thread to run. Each stays here until it is answered.
        self.nested: list[Request] = []

    def wake(self) -> None:
        if self.wakeups is not None:
            self.wakeups.put(None)

    def interrupt(self) -> None:
        self.interrupted = True
        self.wake()
        self.waker.wake()

    def abandon_nested(self) -> None:
        """Fails the requests that are left when the thread is gone."""
        with suppress(IndexError):
            while True:
                request = self.nested.pop()
                request.table.abandon(request)


#: The innermost call of this process that waits in each call stack.
stacks: dict[int, Waiter] = {}

_unused_stack_ids: list[int] = []
os.register_at_fork(after_in_child=_unused_stack_ids.clear)


def new_stack_id() -> int:
    while True:
        try:
            return _unused_stack_ids.pop()
        except IndexError:
            _unused_stack_ids.extend([bits >> 1 or 1 for bits in struct.unpack("256Q", os.urandom(2048))])


def waiter_in_stack(request: Request) -> Waiter | None:
    """The thread that waits further out in the request's call stack, on any connection.

    If both ends of a connection are in this process, the request's own sender is skipped.
    """
    waiter = stacks.get(request.stack)
    while waiter is not None and (waiter.depth >= request.depth or waiter.nested):
        waiter = waiter.outer
    return waiter
