"""The peer's calls, from their arrival to their answer."""

from __future__ import annotations

import threading
from collections.abc import Callable, Sequence
from functools import partial
from time import monotonic, sleep
from typing import Any

from .._concurrent.deadlines import NEVER, current_deadline
from .._concurrent.guard import CallbackQueue, Guard
from .._concurrent.pool import MEMORY_PAUSE, Task
from .._errors import MayHaveRunError, NotRunError, OverloadedError, WireError, YonderError, to_failure
from .._transport.polling import Alarm
from .._wire.codec import Part
from .channel import Channel
from .messages import FAILURE, Message
from .quota import Quota

MAX_UNANSWERED = 65536

_OUTER_CALL_GONE = "the call that it is nested in has stopped waiting"


class Request:
    """A call from the peer."""

    #: The id of the peer's thread that made it, or 0 if any thread may run it.
    thread: int
    #: The id of the call stack that it is part of, or 0 if no thread waits for it.
    stack: int
    depth: int
    #: The id of this end's request that it is nested in, or 0.
    within: int
    started = False
    answered = False
    cancelled = False
    #: What it counts towards the quota while it is queued.
    weight = 0
    #: Why it must not run.
    refusal: YonderError | None = None
    on_cancel: Task | None = None

    def __init__(self, table: IncomingCalls, message: Message, export: Any) -> None:
        self.table = table
        #: What `target` stood for on arrival. A release that arrives later cannot take that away.
        self.export = export
        self.id, self.target, self.method, self.args, self.kwargs = message[:5]
        size = len(message)
        self.thread = message[5] if size > 5 else 0
        self.stack, self.depth, self.within = message[6:9] if size >= 9 else (0, 0, 0)
        context = message[9] if size > 9 else {}
        if not (
            size not in (7, 8)
            and type(self.id) is type(self.thread) is type(self.stack) is type(self.depth) is type(self.within) is int
            and type(self.target) in (int, str)
            and type(self.method) in (int, str)
            and type(self.args) is list
            and type(self.kwargs) is type(context) is dict
            and type(milliseconds := context.get("timeout", NEVER)) in (int, float)
        ):
            raise WireError("a malformed request")
        self.deadline: float = monotonic() + min(milliseconds, 1e15) / 1000 if "timeout" in context else NEVER

    def runs_user_code(self) -> bool:
        """Python serves nothing but `root` without a target, and its root always exists."""
        return self.target != "" and self.method not in ("@inspect", "@members", "@await")


class ThreadContext(threading.local):
    #: The blocking request that this thread is running. Calls that the thread makes are nested in it.
    request: Request | None = None


thread_context = ThreadContext()


class IncomingCalls:
    """The requests of one connection that are not answered yet. Each is answered exactly once."""

    def __init__(
        self,
        channel: Channel,
        guard: Guard,
        quota: Quota,
        callbacks: CallbackQueue,
        watchdog: Alarm,
        serve: Callable[[Request], None],
    ) -> None:
        self.requests: dict[int, Request] = {}
        #: Decides which requests may overlap, and runs those that have neither a waiting thread nor a partner.
        self.guard = guard
        self._channel = channel
        self._quota = quota
        self._callbacks = callbacks
        self._watchdog = watchdog
        self._serve = serve

    def objection(self, request: Request, weight: int) -> YonderError | None:
        """Why a request that no waiting thread will run cannot be queued either."""
        if request.within:
            return NotRunError(_OUTER_CALL_GONE)
        if len(self.requests) >= MAX_UNANSWERED:
            return OverloadedError(f"{MAX_UNANSWERED} calls are unanswered; wait for some of them")
        if weight and self._quota.is_full_for(self):
            return OverloadedError(
                f"the calls that wait at the peer already hold its max_queued_bytes ({self._quota.limit});"
                " have fewer in flight, or raise it"
            )
        return None

    def charge(self, request: Request) -> None:
        self._quota.charge(self, request.weight)

    def run_queued(self, number: int) -> None:
        """Serves a request whose turn has come. The queue holds only its id, so that a close frees its arguments."""
        request = self.requests.get(number)
        if request is None:
            return
        try:
            if request.weight:
                weight, request.weight = request.weight, 0  # A call that was stuck comes here twice.
                self._quota.refund(self, weight)
            self.run(request)
        except BaseException as problem:
            self._fail(request, problem)
            raise

    def run(self, request: Request) -> None:
        """Serves a request on this thread."""
        if request.answered or self._channel.closed is not None:
            return
        request.started = True
        if request.refusal is not None or request.cancelled or request.deadline <= monotonic():
            self.refuse(request, request.refusal or NotRunError("its caller has stopped waiting"))
            return
        outer, outer_deadline = thread_context.request, current_deadline.get()
        try:
            thread_context.request = request if request.stack else None
            current_deadline.set(min(outer_deadline, request.deadline))
            self._serve(request)
        finally:
            thread_context.request = outer
            current_deadline.set(outer_deadline)

    def answer(self, request: Request, message: Message, buffers: Sequence[Part], unsent: list[Any]) -> None:
        """Sends the first answer to a request, and ignores later ones. `unsent` is emptied as the answer is queued."""
        channel = self._channel
        transfers = channel.encode(message, buffers)
        if not request.answered and channel.closed is None:
            request.answered = True
            del self.requests[request.id], unsent[:]
            channel.outbox.queue.extend(transfers)
            channel.write(transfers, NEVER)

    def answer_in_background(self, request: Request, answer: Task) -> None:
        """Runs `answer` on another thread, for a caller that must not wait for room in the socket."""

        def run() -> None:
            try:
                answer()
            except BaseException as problem:
                self._fail(request, problem)
                raise

        self._callbacks.add(run)
        self._callbacks.schedule()

    def refuse(self, request: Request, reason: YonderError) -> None:
        self.answer(request, [request.id, FAILURE, to_failure(reason)], (), [])

    def abandon(self, request: Request) -> None:
        """Fails a nested request whose thread has stopped waiting, perhaps in the middle of running it."""
        request.refusal = MayHaveRunError(_OUTER_CALL_GONE)
        self._callbacks.add(partial(self.run_queued, request.id))
        self._watchdog.wake()

    def end(self) -> None:
        """Cancels and forgets the requests of a connection that has ended."""
        for request in list(self.requests.values()):
            if request.on_cancel is not None:
                request.on_cancel()
        self.requests.clear()
        self._quota.forget(self)

    def _fail(self, request: Request, problem: BaseException) -> None:
        """Answers a request whose serving broke down. It waits for memory if it must, or the caller would hang."""
        while not request.answered and self._channel.closed is None:
            try:
                self.refuse(request, MayHaveRunError(f"serving it failed with a {type(problem).__name__}"))
            except MemoryError:
                sleep(MEMORY_PAUSE)
