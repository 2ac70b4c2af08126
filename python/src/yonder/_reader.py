"""Who reads a connection, and where each message goes. See `_pipe` for how this survives Ctrl-C.

The right to read is a baton. A caller takes it and reads its own reply, since passing a message between threads
costs more than the rest of a small call.
"""

from __future__ import annotations

import select
import threading
from contextlib import suppress
from functools import partial
from queue import Empty, SimpleQueue
from time import monotonic
from typing import TYPE_CHECKING, Any

from . import _wire
from ._calls import FAILURE, NOTICE, RESULT, Message, Request, Waiter, waiter_in_ring
from ._errors import NotRunError, OverloadedError, WireError, printable
from ._lanes import Job, Lane
from ._pipe import Bell, Inbox, Watch, reentered
from ._shm import Stream

if TYPE_CHECKING:
    from ._link import Link

MAX_DEPTH = 200
_MAX_UNANSWERED = 65536
_LINGER = 0.001


class Reader:
    def __init__(self, link: Link, sock: Stream, max_frame_size: int) -> None:
        self.inbox = Inbox(sock, max_frame_size)
        #: Wakes the holder for a request that came round a ring, on another connection.
        self.bell = Bell()
        #: `{0: holder}`, since `setdefault` takes it and names the holder in one step.
        self.baton: dict[int, Waiter] = {}
        self.parked: dict[Waiter, None] = {}
        self._link = link
        self._watch = Watch(sock, select.POLLIN, self.bell)
        self._undelivered: Message | None = None

    def wait(self, waiter: Waiter, deadline: float) -> bool:
        """Waits for a reply or a nested request; false at the deadline or a close. `leave` must follow."""
        link, baton = self._link, self.baton
        while waiter.reply is None and not waiter.nested:
            if link.closed is not None or monotonic() >= deadline:
                return False
            if baton.setdefault(0, waiter) is waiter:
                self._advance(deadline)
            else:
                self._park(waiter, deadline)
        return True

    def leave(self, waiter: Waiter) -> None:
        """Puts the baton down, if `waiter` has it, and sees to it that whoever needs a message gets one."""
        if self.baton.get(0) is waiter:
            del self.baton[0]
        if self.parked:
            self.parked.pop(waiter, None)
            for other in list(self.parked)[:1]:
                other.wake()
        keeper = self._link.keeper
        if keeper.resting or self._link.receivers:
            keeper.rouse()

    def wake_all(self) -> None:
        for waiter in list(self.parked):
            waiter.wake()

    def read_available(self, waiter: Waiter) -> bool:
        """The keeper's turn, which never waits and is never long. Returns whether there may be more."""
        if self.baton.setdefault(0, waiter) is not waiter:
            return False
        try:
            return all(self._link.closed is None and self._advance(None) for _ in range(64))
        finally:
            del self.baton[0]
            for other in list(self.parked)[:1]:
                other.wake()

    def linger(self, lane: Lane) -> None:
        """Lets a worker that has answered one request read the next itself."""
        link = self._link
        waiter = Waiter(self.bell, lane=lane)
        deadline = monotonic() + _LINGER
        link.activity += 1
        try:
            while not (lane.queue or self.parked or link.closed) and monotonic() < deadline:
                if self.baton.setdefault(0, waiter) is not waiter:
                    break
                self._advance(deadline)
        finally:
            self.leave(waiter)

    def _park(self, waiter: Waiter, deadline: float) -> None:
        holder = self.baton.get(0)
        if holder is not None and holder.thread == waiter.thread:
            raise reentered()
        wakeups = waiter.wakeups = waiter.wakeups or SimpleQueue()
        self.parked[waiter] = None
        if self.baton and waiter.reply is None and not waiter.nested and self._link.closed is None:
            with suppress(Empty):
                wakeups.get(timeout=min(max(deadline - monotonic(), 0), 0.5))
        del self.parked[waiter]

    def _advance(self, deadline: float | None) -> bool:
        """Delivers one message, if it is there or comes soon. With no deadline it does not wait."""
        inbox = self.inbox
        try:
            if self._undelivered is None:
                if inbox.frame is None and not inbox.cut():
                    if deadline is not None and not self._watch.wait(deadline):
                        return False
                    inbox.receive()
                    if not inbox.cut():
                        return False
                self._decode()
            self._deliver(self._undelivered)
            return True
        except EOFError:
            self._link.fail("the peer closed the connection")
        except WireError as problem:
            self._link.close(f"the peer broke the protocol: {problem}")
        except OSError as problem:
            if problem.errno is None:  # A signal handler's own TimeoutError.
                raise
            self._link.fail(f"the connection was lost ({problem.strerror})")
        return False

    def _decode(self) -> None:
        inbox = self.inbox
        assert inbox.frame is not None
        document, buffers = inbox.frame
        receipts: list[Any] = []
        if len(document) <= 2 * MAX_DEPTH and not buffers and b"{" not in document:
            message = _wire.parse(document)
        else:
            resolve = partial(self._link.handler.resolve, receipts)
            message = _wire.Decoder(_wire.Frame(document, buffers), MAX_DEPTH, resolve).decode()
        if type(message) is not list or len(message) < 3:
            raise WireError("a message is no list of three or more")
        inbox.frame, self._undelivered = None, message
        # Counting last means that an interrupt can leak a reference, but never release one twice.
        for receipt in receipts:
            receipt.count += 1

    def _deliver(self, message: Any) -> None:
        link = self._link
        if len(message) >= 5:
            self._deliver_request(Request(link, message))
            return
        number, kind = message[0], message[1]
        if type(number) is int and (kind == RESULT or (kind == FAILURE and _is_failure(message[2]))):
            waiter = link.waiters.get(number)
            if waiter is not None:
                waiter.reply = message
                if waiter.wakeups is not None:
                    waiter.wake()
            elif number in link.receivers:
                self._queue(link.errands, (partial(link.settle, number, message), self.linger))
            elif not 0 < number <= link.last_id:
                raise WireError(f"a reply to request {number}, which was never sent")
        elif type(number) is str and kind == NOTICE:
            self._deliver_notice(number, message[2])
        else:
            raise WireError("a message of no known kind")
        self._undelivered = None

    def _deliver_notice(self, name: str, value: Any) -> None:
        link = self._link
        if name == "bye":
            if type(value) is not list or len(value) != 2:
                raise WireError("a malformed bye")
            fault = f": {printable(value[0])}" if value[0] else ""
            link.fail(f"the peer closed the connection{fault}", all_answered=value[1] is True)
        elif name == "cancel":
            request = link.requests.get(value) if type(value) is int else None
            if request is not None:
                request.cancelled = True
                if request.on_cancel is not None:
                    self._queue(link.errands, (request.on_cancel, None))
        elif (task := link.handler.notice(name, value)) is not None:
            self._queue(link.errands, (task, None))

    def _deliver_request(self, request: Request) -> None:
        link = self._link
        if request.id in link.requests:
            raise WireError(f"request {request.id} is still unanswered")
        waiter = link.waiters.get(request.within) if request.within else waiter_in_ring(request)
        if waiter is None:
            if request.within:
                request.refusal = NotRunError("the call that it is nested in has stopped waiting")
            elif len(link.requests) >= _MAX_UNANSWERED:
                request.refusal = OverloadedError(f"{_MAX_UNANSWERED} calls are unanswered; wait for some of them")
            lane = link.lane if request.refusal is None else link.errands
            self._queue(lane, (partial(link.run, request), self.linger), request)
            return
        link.requests[request.id], self._undelivered = request, None
        waiter.nested.append(request)
        waiter.wake()
        if waiter.bell is not self.bell:
            waiter.bell.ring()
        if waiter.gone:
            link.disown(waiter)

    def _queue(self, lane: Lane, job: Job, request: Request | None = None) -> None:
        if request is None:
            self._undelivered = None
            lane.queue.append(job)
        else:
            self._link.requests[request.id], self._undelivered = request, None
            lane.queue.append(job)
        if threading.current_thread() is threading.main_thread():
            self._link.keeper.rouse()  # Starting a worker does not survive Ctrl-C.
        elif self.baton[0].lane is not lane:
            lane.summon()


def _is_failure(value: object) -> bool:
    return type(value) is list and len(value) == 3 and all(type(text) is str for text in value)
