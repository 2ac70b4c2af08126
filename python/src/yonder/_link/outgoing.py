"""Sends requests, and sees each to its reply, its deadline or the end of the connection."""

import itertools
from collections.abc import Sequence
from functools import partial
from time import monotonic
from typing import Any

from .._concurrent.deadlines import NEVER
from .._concurrent.guard import CallbackQueue
from .._errors import TimedOutError, YonderError
from .._transport.framing import Transfer
from .._transport.polling import Alarm
from .._wire.codec import Part
from .channel import Channel
from .incoming import IncomingCalls, thread_context
from .messages import FAILURE, Message
from .partners import Partner, thread_partner
from .pending import PendingCalls, Receiver
from .reader import Reader
from .thread_ids import ThreadIds
from .waiters import Waiter, new_stack_id, stacks


class Expired(TimedOutError):
    may_have_run = False


class OutgoingCalls:
    def __init__(
        self,
        channel: Channel,
        reader: Reader,
        pending: PendingCalls,
        incoming: IncomingCalls,
        threads: ThreadIds,
        callbacks: CallbackQueue,
        watchdog: Alarm,
    ) -> None:
        self._channel = channel
        self._reader = reader
        self._token = reader.token
        self._pending = pending
        self._incoming = incoming
        self._threads = threads
        self._callbacks = callbacks
        self._watchdog = watchdog
        self._ids = itertools.count(16)  # The handshake used the first few.

    def call(self, request: Message, buffers: Sequence[Part], deadline: float, unsent: list[Any] | None) -> Message:
        """Sends `[0, target, method, args, kwargs]`, runs the calls nested in it, and returns the reply.

        `unsent` is emptied in the same step that queues the request, so it tells even after Ctrl-C whether that went.
        """
        outer = thread_context.request
        if outer is None:
            stack, partner = new_stack_id(), None
            request += (self._threads.current(), stack, 1, 0)
        else:
            stack, partner = outer.stack, thread_partner.partner
            within = outer.id if outer.table is self._incoming else 0
            request += (self._threads.current(), stack, outer.depth + 1, within)
        transfers = self._prepare(request, buffers, deadline)
        number, channel, reader, waiters = request[0], self._channel, self._reader, self._pending.waiters
        waiter = Waiter(self._token.waker, request[7], stacks.get(stack))
        try:
            waiters[number] = stacks[stack] = waiter
            if unsent:
                del unsent[:]
            channel.outbox.queue.extend(transfers)
            if not channel.outbox.flush():
                channel.outbox.finish(transfers, deadline)
            while reader.wait(waiter, deadline) if partner is None else self._wait_as(partner, waiter, deadline):
                reader.leave(waiter)
                if not waiter.nested:
                    assert waiter.reply is not None
                    if deadline != NEVER and _came_too_late(waiter.reply, deadline):
                        raise channel.timed_out()
                    return waiter.reply
                waiter.nested[0].table.run(waiter.nested[0])
                del waiter.nested[0]
            raise channel.timed_out() if channel.closed is None else channel.ended_during_call()
        except BaseException:
            waiter.gone = True
            # After a RecursionError there may be no room for a Python call, so the token is freed here as well.
            if self._token.holder.get(0) is waiter:
                del self._token.holder[0]
            self._abandon(number, waiter, transfers)
            raise
        finally:
            waiter.gone = True
            waiters.pop(number, None)
            if waiter.outer is None:
                stacks.pop(stack, None)
            else:
                stacks[stack] = waiter.outer
            if waiter.nested:
                waiter.abandon_nested()

    def start(
        self, request: Message, buffers: Sequence[Part], deadline: float, unsent: list[Any] | None, receiver: Receiver
    ) -> int:
        """Like `call`, but returns the request's id as soon as it is written."""
        request.append(self._threads.current())
        if deadline != NEVER:
            request += (0, 0, 0)
            receiver = partial(self._receive_in_time, receiver, deadline)
        transfers = self._prepare(request, buffers, deadline)
        number: int = request[0]
        channel, pending = self._channel, self._pending
        is_watched = self._watchdog.sleeping and bool(pending.receivers) and deadline == NEVER
        try:
            pending.receivers[number] = receiver
            if deadline != NEVER:
                pending.deadlines.add(deadline, number)
            if unsent:
                del unsent[:]
            channel.outbox.queue.extend(transfers)
            if not is_watched:
                self._watchdog.wake()
            channel.write(transfers, deadline)
        except BaseException:
            self.cancel(number)
            raise
        if channel.closed is not None:
            pending.complete(number, channel.ended_during_call())
        return number

    def cancel(self, number: int) -> None:
        """Gives up an asynchronous call, unless it has its outcome already."""
        if self._pending.receivers.pop(number, None) is not None:
            self._channel.notice("cancel", number)

    def expire(self, number: int) -> None:
        """Fails an asynchronous call whose deadline has passed."""
        if number in self._pending.receivers:
            self._channel.notice("cancel", number)
            self._callbacks.add(partial(self._pending.complete, number, self._channel.timed_out()))

    def end(self) -> None:
        """Fails the asynchronous calls of a connection that has ended. Blocking calls notice that themselves."""
        for number in list(self._pending.receivers):
            self._callbacks.add(partial(self._pending.complete, number, self._channel.ended_during_call()))
        self._callbacks.schedule()

    def _wait_as(self, partner: Partner, waiter: Waiter, deadline: float) -> bool:
        """Like `Reader.wait`, but first runs all that was queued for the partner before the reply or nested request."""
        request = thread_context.request
        assert request is not None
        while True:
            waiter.interrupted, partner.waiter = False, waiter
            if partner.has_work_inside(request):
                waiter.interrupted = True
            try:
                if not self._reader.wait(waiter, deadline):
                    return False
            finally:
                partner.waiter = None
            is_over = waiter.reply is not None or bool(waiter.nested)
            while partner.has_work_inside(request):
                self._reader.leave(waiter)
                partner.run_next()
            if is_over:
                return True

    def _prepare(self, request: Message, buffers: Sequence[Part], deadline: float) -> list[Transfer]:
        if self._channel.closed is not None:
            raise self._channel.ended_before_call()
        if deadline != NEVER:
            left = deadline - monotonic()
            if left <= 0:
                raise Expired("the deadline had passed before the call")
            request.append({"timeout": int(min(left, 1e9) * 1000) + 1})
        self._token.uses += 1
        request[0] = number = next(self._ids)
        if number > self._pending.last_id:
            self._pending.last_id = number
        return self._channel.encode(request, buffers)

    def _abandon(self, number: int, waiter: Waiter, transfers: list[Transfer]) -> None:
        self._reader.leave(waiter)
        self._channel.outbox.detach(transfers)
        if waiter.reply is None:
            self._channel.notice("cancel", number)
        # Ctrl-C may have come after this thread delivered another's message, and before it woke that thread.
        self._token.wake_all()
        self._watchdog.wake()

    def _receive_in_time(self, receiver: Receiver, deadline: float, outcome: Message | YonderError) -> None:
        receiver(self._channel.timed_out() if type(outcome) is list and _came_too_late(outcome, deadline) else outcome)


def _came_too_late(reply: Message, deadline: float) -> bool:
    """A failure after the deadline counts as a timeout, since it may only show how the peer gave the call up."""
    return reply[1] == FAILURE and monotonic() >= deadline
