"""Messages on one connection: ids, deadlines, cancellation and the end. It knows nothing of objects."""

import itertools
import socket
import sys
import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from time import monotonic, sleep
from typing import Any, NamedTuple, Protocol

from .. import _fork
from .._concurrent.guard import Guard, Task
from .._errors import MayHaveRunError, NotRunError, RefusedError, TimedOutError, WireError, YonderError, to_failure
from .._transport.framing import MEMORY_PAUSE, Outbox, Transfer
from .._transport.shm import Stream
from .._wire import codec
from .._wire.codec import Part
from . import calls
from .calls import FAILURE, NEVER, NOTICE, Message, Receiver, Request, Waiter, chains, new_chain, serving
from .deadlines import Deadlines
from .quota import Quota
from .reader import Reader
from .watchdog import Keeper


class Expired(TimedOutError):
    may_have_run = False


class NegotiatedSettings(NamedTuple):
    """What one peer said in `hello`."""

    max_frame_size: int
    max_depth: int
    max_silence: float
    #: Whether it lacks Java's types.
    untyped: bool = True
    max_elements: int = sys.maxsize


class Handler(Protocol):
    def resolve(self, receipts: list[Any], tag: str, value: Any) -> object:
        """On the reader, perhaps twice. Each of `receipts` then has its `count` raised once."""

    def find(self, number: object) -> Any:
        """On the reader: the target of a request."""

    def notice(self, name: str, value: Any) -> Task | None:
        """On the reader, perhaps twice. Returns what is to be done once, on a worker."""

    def serve(self, request: Request) -> None:
        """Runs `request`, and answers it now or later."""

    def send_releases(self) -> None:
        """On the keeper."""

    def end(self) -> None:
        """Once, when the connection has ended."""


class Link:
    def __init__(
        self,
        sock: Stream,
        peer: str,
        own: NegotiatedSettings,
        theirs: NegotiatedSettings,
        guard: Guard,
        quota: Quota,
        handler: Handler,
    ) -> None:
        sock.setblocking(False)
        self.peer = peer
        self.settings = theirs
        self.handler = handler
        #: Runs the peer's calls that are not nested.
        self.guard = guard
        self.quota = quota
        #: Runs what must not wait behind those.
        self.callbacks = Guard(serial=False)
        #: Why the connection ended, once it has.
        self.closed: str | None = None
        #: Adds what is known of the peer's process to that.
        self.explain: Callable[[], str] = str
        self.activity = 0
        self.last_id = 0
        self.waiters: dict[int, Waiter] = {}
        self.receivers: dict[int, Receiver] = {}
        self.deadlines = Deadlines(self.receivers)
        self.requests: dict[int, Request] = {}
        self.outbox = Outbox(sock)
        self.reader = Reader(self, sock, own.max_frame_size)
        self.keeper = Keeper(self, sock, own.max_silence, theirs.max_silence)
        self._sock = sock
        self._ids = itertools.count(16)  # The handshake used the first few.
        self._all_answered = False
        #: Why this end said `bye`. The peer may hang up on that before `close` has finished.
        self._own_reason = ""
        _fork.register(self)

    def call(self, request: Message, buffers: Sequence[Part], deadline: float, unsent: list[Any] | None) -> Message:
        """Sends `[0, target, method, args, kwargs]`, runs the calls nested in it, and returns the reply.

        `unsent` is emptied in the same step that queues the request, so it tells even after Ctrl-C whether that went.
        """
        outer = serving.request
        if outer is None:
            chain = new_chain()
            request += (chain, 1, 0)
        else:
            chain = outer.chain
            request += (chain, outer.depth + 1, outer.id if outer.link is self else 0)
        transfers = self._prepare(request, buffers, deadline)
        number, reader, outbox = request[0], self.reader, self.outbox
        waiter = Waiter(reader.waker, request[6], chains.get(chain))
        try:
            self.waiters[number] = chains[chain] = waiter
            if unsent:
                del unsent[:]
            outbox.queue.extend(transfers)
            if not outbox.flush():
                outbox.finish(transfers, deadline)
            while reader.wait(waiter, deadline):
                if not waiter.nested:
                    reader.leave(waiter)
                    assert waiter.reply is not None
                    if _came_too_late(waiter.reply, deadline):
                        raise self._timed_out()
                    return waiter.reply
                reader.leave(waiter)
                waiter.nested[0].link.run(waiter.nested[0])
                del waiter.nested[0]
            raise self._timed_out() if self.closed is None else self._lost()
        except BaseException:
            waiter.gone = True
            if reader.baton.get(0) is waiter:  # Here too, since the stack may have no room for a call.
                del reader.baton[0]
            self._abandon(number, waiter, transfers)
            raise
        finally:
            waiter.gone = True
            self.waiters.pop(number, None)
            if waiter.outer is None:
                chains.pop(chain, None)
            else:
                chains[chain] = waiter.outer
            if waiter.nested:
                self.disown(waiter)

    def start(
        self, request: Message, buffers: Sequence[Part], deadline: float, unsent: list[Any], receiver: Receiver
    ) -> int:
        """Like `call`, but returns the request's id as soon as it is written."""
        if deadline != NEVER:
            request += (0, 0, 0)
            receiver = partial(self._in_time, receiver, deadline)
        transfers = self._prepare(request, buffers, deadline)
        number: int = request[0]
        keeper = self.keeper
        watching = keeper.resting and bool(self.receivers) and deadline == NEVER
        try:
            self.receivers[number] = receiver
            if deadline != NEVER:
                self.deadlines.add(deadline, number)
            del unsent[:]
            self.outbox.queue.extend(transfers)
            if not watching:
                keeper.rouse()
            self._write(transfers, deadline)
        except BaseException:
            self.cancel(number)
            raise
        if self.closed is not None:
            self.settle(number, self._lost())
        return number

    def cancel(self, number: int) -> None:
        if self.receivers.pop(number, None) is not None:
            self.notice("cancel", number)

    def settle(self, number: int, outcome: Message | YonderError) -> None:
        receiver = self.receivers.pop(number, None)
        if receiver is not None:
            receiver(outcome)

    def expire(self, number: int) -> None:
        if number in self.receivers:
            self.notice("cancel", number)
            self.callbacks.queue.append((partial(self.settle, number, self._timed_out()), None))

    def notice(self, name: str, value: object) -> None:
        """Never waits."""
        if self.closed is None:
            self.outbox.queue.extend(self._parcels([name, NOTICE, value], ()))
            if not self.outbox.flush():
                self.keeper.rouse()

    def run_queued(self, number: int) -> None:
        """Serves a request whose turn has come. The queue holds only its id, so that a close frees its arguments."""
        request = self.requests.get(number)
        if request is None:
            return
        try:
            if request.weight:
                self.quota.refund(self, request.weight)
            self.run(request)
        except BaseException as problem:
            self.fail_request(request, problem)
            raise

    def fail_request(self, request: Request, problem: BaseException) -> None:
        """Answers a request whose serving broke down, and waits for the memory to do so. Its caller would hang."""
        while not request.answered and self.closed is None:
            try:
                self.refuse(request, MayHaveRunError(f"serving it failed with a {type(problem).__name__}"))
            except MemoryError:
                sleep(MEMORY_PAUSE)

    def run(self, request: Request) -> None:
        """Serves a request on this thread."""
        if request.answered or self.closed is not None:
            return
        if request.refusal is not None or request.cancelled or request.deadline <= monotonic():
            self.refuse(request, request.refusal or NotRunError("its caller has stopped waiting"))
            return
        outer = serving.request
        outer_deadline = calls.deadline.get()
        try:
            serving.request = request if request.chain else None
            calls.deadline.set(min(outer_deadline, request.deadline))
            self.handler.serve(request)
        finally:
            serving.request = outer
            calls.deadline.set(outer_deadline)

    def answer(self, request: Request, message: Message, buffers: Sequence[Part], unsent: list[Any]) -> None:
        """Sends the first answer to a request, and ignores later ones."""
        transfers = self._parcels(message, buffers)
        if not request.answered and self.closed is None:
            request.answered = True
            del self.requests[request.id], unsent[:]
            self.outbox.queue.extend(transfers)
            self._write(transfers, NEVER)

    def refuse(self, request: Request, reason: YonderError) -> None:
        self.answer(request, [request.id, FAILURE, to_failure(reason)], (), [])

    def disown(self, waiter: Waiter) -> None:
        """Fails the nested requests that a thread which has stopped waiting will not answer."""
        with suppress(IndexError):
            while True:
                request = waiter.nested.pop()
                request.refusal = MayHaveRunError("the call that it is nested in has stopped waiting")
                request.link.callbacks.queue.append((partial(request.link.run_queued, request.id), None))
                request.link.keeper.rouse()

    def close(self, fault: str = "") -> None:
        """Tells the peer, and ends the connection."""
        self._own_reason = fault or "it was closed"
        try:
            self.notice("bye", [fault[:2000], False])
        finally:
            self.fail(self._own_reason)

    def fail(self, reason: str, all_answered: bool = False) -> None:
        if self.closed is None:
            self.closed, self._all_answered = self._own_reason or reason, all_answered
            with suppress(OSError):  # The peer was first.
                self._sock.shutdown(socket.SHUT_RDWR)
            self.reader.wake_all()
            self.keeper.rouse()

    def join(self) -> None:
        """Waits until a connection that has ended holds nothing more."""
        thread = self.keeper.thread
        if thread.is_alive() and thread is not threading.current_thread():
            thread.join(timeout=5)

    def dismantle(self) -> None:
        """The keeper's last act. It keeps the baton, so that nobody reads a descriptor that has been reused."""
        keeper = Waiter(self.reader.waker)
        while self.reader.baton.setdefault(0, keeper) is not keeper:
            sleep(0.001)
        self.outbox.close()
        self.reader.waker.close()
        self.keeper.waker.close()
        self.callbacks.queue.append((self._end, None))
        self.callbacks.schedule()

    def close_after_fork(self) -> None:
        self.closed = "it belongs to the process that this one was forked from; connect again after the fork"
        self.explain = str
        self._sock.close()
        self.reader.waker.close()
        self.keeper.waker.close()

    def _end(self) -> None:
        for request in list(self.requests.values()):
            if request.on_cancel is not None:
                request.on_cancel()
        self.requests.clear()
        self.quota.forget(self)
        self.handler.end()
        for number in list(self.receivers):
            self.callbacks.queue.append((partial(self.settle, number, self._lost()), None))
        self.callbacks.schedule()

    def _prepare(self, request: Message, buffers: Sequence[Part], deadline: float) -> list[Transfer]:
        if self.closed is not None:
            raise NotRunError(f"the connection to {self.peer} has ended: {self.closed}{self.explain()}")
        if deadline != NEVER:
            left = deadline - monotonic()
            if left <= 0:
                raise Expired("the deadline had passed before the call")
            request.append({"timeout": int(min(left, 1e9) * 1000) + 1})
        self.activity += 1
        request[0] = number = next(self._ids)
        if number > self.last_id:
            self.last_id = number
        return self._parcels(request, buffers)

    def _parcels(self, message: Message, buffers: Sequence[Part]) -> list[Transfer]:
        try:
            parts = codec.frame(message, buffers, self.settings.max_frame_size, self.settings.max_elements)
        except WireError as problem:
            raise RefusedError(str(problem)) from None
        return [[parts[0], 0]] if len(parts) == 1 else [[part, 0] for part in parts]

    def _write(self, transfers: list[Transfer], deadline: float) -> None:
        try:
            if not self.outbox.flush():
                self.outbox.finish(transfers, deadline)
        except BaseException:
            self.outbox.detach(transfers)
            self.keeper.rouse()
            raise

    def _abandon(self, number: int, waiter: Waiter, transfers: list[Transfer]) -> None:
        self.reader.leave(waiter)
        self.outbox.detach(transfers)
        if waiter.reply is None:
            self.notice("cancel", number)
        # An interrupt may have come between a delivery and its wake-up.
        self.reader.wake_all()
        self.keeper.rouse()

    def _in_time(self, receiver: Receiver, deadline: float, outcome: Message | YonderError) -> None:
        receiver(self._timed_out() if type(outcome) is list and _came_too_late(outcome, deadline) else outcome)

    def _timed_out(self) -> YonderError:
        return TimedOutError(f"no answer came from {self.peer} before the deadline")

    def _lost(self) -> YonderError:
        message = f"the connection to {self.peer} ended during the call: {self.closed}{self.explain()}"
        return NotRunError(message) if self._all_answered else MayHaveRunError(message)


def _came_too_late(reply: Message, deadline: float) -> bool:
    """A failure after the deadline may be only how the peer gave the call up."""
    return reply[1] == FAILURE and monotonic() >= deadline
