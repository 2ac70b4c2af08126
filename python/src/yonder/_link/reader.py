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
from time import monotonic, sleep
from typing import TYPE_CHECKING, Any

from .._concurrent.guard import Guard, Job
from .._errors import NotRunError, OverloadedError, WireError, YonderError, printable, to_failure
from .._transport.framing import MEMORY_PAUSE, Inbox, SpinPoller, Waker, reentered
from .._transport.shm import Stream
from .._wire import codec
from .calls import FAILURE, NEVER, NOTICE, RESULT, Message, Request, Waiter, waiter_in_ring
from .quota import weigh

if TYPE_CHECKING:
    from .link import Link

MAX_DEPTH = 200
_MAX_UNANSWERED = 65536
_MAX_UNSENT = 2 * _MAX_UNANSWERED
_LINGER = 0.001
_MEMORY_TIMEOUT = 10.0


class Reader:
    def __init__(self, link: Link, sock: Stream, max_frame_size: int) -> None:
        self.inbox = Inbox(sock, max_frame_size)
        #: Wakes the holder for a request that came round a ring, on another connection.
        self.waker = Waker()
        #: `{0: holder}`, since `setdefault` takes it and names the holder in one step.
        self.baton: dict[int, Waiter] = {}
        self.parked: dict[Waiter, None] = {}
        self._link = link
        self._watch = SpinPoller(sock, select.POLLIN, self.waker)
        self._undelivered: Message | None = None
        #: The references in `_undelivered` whose receipt is yet to be counted.
        self._uncounted: list[Any] = []
        #: What `_undelivered` counts in the quota, if it is a request that has to wait.
        self._weight = 0
        #: When to stop waiting for the memory that the next message needs.
        self._patience_end = NEVER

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

    def linger(self, guard: Guard) -> None:
        """Lets a worker that has answered one request read the next itself."""
        link = self._link
        waiter = Waiter(self.waker, guard=guard)
        deadline = monotonic() + _LINGER
        link.activity += 1
        try:
            while not (guard.queue or self.parked or link.closed) and monotonic() < deadline:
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
            while self._uncounted:
                self._uncounted[-1].count += 1
                del self._uncounted[-1]
            self._deliver(self._undelivered)
            self._patience_end = NEVER
            return True
        except MemoryError:
            self._wait_for_memory()
        except EOFError:
            self._link.fail("the peer closed the connection")
        except WireError as problem:
            self._link.close(f"the peer broke the protocol: {problem}")
        except OSError as problem:
            if problem.errno is None:  # A signal handler's own TimeoutError.
                raise
            self._link.fail(f"the connection was lost ({problem.strerror})")
        return False

    def _wait_for_memory(self) -> None:
        """The message stays where it is, so the next turn tries it again."""
        self._patience_end = min(self._patience_end, monotonic() + _MEMORY_TIMEOUT)
        if monotonic() >= self._patience_end:
            self._link.close(f"Python had no memory for a message for {_MEMORY_TIMEOUT:g} s; send less at once")
        else:
            sleep(MEMORY_PAUSE)

    def _decode(self) -> None:
        inbox = self.inbox
        assert inbox.frame is not None
        document, buffers = inbox.frame
        receipts: list[Any] = []
        if len(document) <= 2 * MAX_DEPTH and not buffers and b"{" not in document:
            message = codec.parse(document)
        else:
            resolve = partial(self._link.handler.resolve, receipts)
            message = codec.Decoder(codec.Frame(document, buffers), MAX_DEPTH, resolve).decode()
        if type(message) is not list or len(message) < 3:
            raise WireError("a message is no list of three or more")
        # A connection's only call is never refused, and so costs no bookkeeping.
        self._weight = weigh(document, buffers) if self._link.requests and len(message) >= 5 else 0
        inbox.frame, self._undelivered, self._uncounted = None, message, receipts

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
                self._queue(link.callbacks, (partial(link.settle, number, message), self.linger))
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
                    self._queue(link.callbacks, (request.on_cancel, None))
        elif (task := link.handler.notice(name, value)) is not None:
            self._queue(link.callbacks, (task, None))

    def _deliver_request(self, request: Request) -> None:
        link = self._link
        if request.id in link.requests:
            raise WireError(f"request {request.id} is still unanswered")
        waiter = link.waiters.get(request.within) if request.within else waiter_in_ring(request)
        if waiter is None:
            if (objection := self._objection(request)) is not None:
                self._refuse(request, objection)
                return
            if self._weight:
                # This is cleared first, so that a second try does not charge it again.
                request.weight, self._weight = self._weight, 0
                link.quota.charge(link, request.weight)
            self._queue(link.guard, (partial(link.run_queued, request.id), self.linger), request)
            return
        link.requests[request.id], self._undelivered = request, None
        waiter.nested.append(request)
        waiter.wake()
        if waiter.waker is not self.waker:
            waiter.waker.wake()
        if waiter.gone:
            link.disown(waiter)

    def _objection(self, request: Request) -> YonderError | None:
        link = self._link
        if request.within:
            return NotRunError("the call that it is nested in has stopped waiting")
        if len(link.requests) >= _MAX_UNANSWERED:
            return OverloadedError(f"{_MAX_UNANSWERED} calls are unanswered; wait for some of them")
        if self._weight and link.quota.is_full_for(link):
            return OverloadedError(
                f"the calls that wait at the peer already hold its max_queued_bytes ({link.quota.limit});"
                " have fewer in flight, or raise it"
            )
        return None

    def _refuse(self, request: Request, reason: YonderError) -> None:
        """Answers at once, since a refusal that waited for a thread would be a queue without a limit too."""
        link = self._link
        if len(link.outbox.queue) >= _MAX_UNSENT:
            raise WireError(f"it goes on calling with {_MAX_UNSENT} answers unread")
        transfer = [codec.dumps([request.id, FAILURE, to_failure(reason)]), 0]
        self._undelivered = None
        link.outbox.queue.append(transfer)
        if not link.outbox.flush():
            link.keeper.rouse()

    def _queue(self, guard: Guard, job: Job, request: Request | None = None) -> None:
        if request is None:
            self._undelivered = None
            guard.queue.append(job)
        else:
            self._link.requests[request.id], self._undelivered = request, None
            guard.queue.append(job)
        if threading.current_thread() is threading.main_thread():
            self._link.keeper.rouse()  # Starting a worker does not survive Ctrl-C.
        elif self.baton[0].guard is not guard:
            guard.schedule()


def _is_failure(value: object) -> bool:
    return type(value) is list and len(value) == 3 and all(type(text) is str for text in value)
