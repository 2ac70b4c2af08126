"""Decodes each frame, and gives its message to the thread or queue that it is for.

Only the holder of the read token runs this. It keeps to the rules in `_transport.framing`: after Ctrl-C or a
MemoryError the next holder delivers the same message again, unless `undelivered` was cleared in the same step that
handed it over.
"""

import threading
from functools import partial
from typing import Any, Protocol

from .._concurrent.guard import CallbackQueue, Guard, Job, WhenIdle
from .._concurrent.pool import Task
from .._errors import WireError, YonderError, printable, to_failure
from .._transport.framing import Inbox
from .._transport.polling import Alarm
from .._wire import codec
from .channel import Channel
from .incoming import MAX_UNANSWERED, IncomingCalls, Request
from .messages import FAILURE, MAX_DEPTH, NOTICE, RESULT, Message
from .partners import Partner, PartnerTable
from .pending import PendingCalls
from .quota import weigh
from .read_token import ReadToken
from .waiters import waiter_in_stack

_MAX_UNSENT = 2 * MAX_UNANSWERED


class Resolver(Protocol):
    """What the object layer does with messages in their order of arrival. Each method may run twice for a message."""

    def resolve(self, receipts: list[Any], tag: str, value: Any) -> object:
        """Reads a tagged value. Whatever it adds to `receipts` has its `count` raised exactly once."""

    def find(self, number: object) -> Any:
        """Looks up the target of a request."""

    def notice(self, name: str, value: Any) -> Task | None:
        """Takes a notice, and returns what must be done exactly once, on a thread of the pool."""


class Router:
    def __init__(
        self,
        channel: Channel,
        token: ReadToken,
        pending: PendingCalls,
        incoming: IncomingCalls,
        partners: PartnerTable | None,
        callbacks: CallbackQueue,
        watchdog: Alarm,
        resolver: Resolver,
    ) -> None:
        """`partners` is None if this end runs the peer's calls on pooled threads."""
        self.undelivered: Message | None = None
        #: What a background thread does after it has handled a request or a reply. The reader sets this.
        self.when_idle: WhenIdle = lambda _: None
        self._channel = channel
        self._token = token
        self._pending = pending
        self._incoming = incoming
        self._partners = partners
        self._callbacks = callbacks
        self._watchdog = watchdog
        self._resolver = resolver
        #: The references in `undelivered` whose receipt is yet to be counted.
        self._uncounted: list[Any] = []
        #: What `undelivered` counts towards the quota, if it is a request that has to wait.
        self._weight = 0

    def decode(self, inbox: Inbox) -> None:
        """Takes the inbox's frame, and makes it the undelivered message."""
        assert inbox.frame is not None
        document, buffers = inbox.frame
        receipts: list[Any] = []
        # A short document with no JSON object in it has no tags, and cannot be nested too deeply.
        if len(document) <= 2 * MAX_DEPTH and not buffers and b"{" not in document:
            message = codec.parse(document)
        else:
            resolve = partial(self._resolver.resolve, receipts)
            message = codec.Decoder(codec.Frame(document, buffers), MAX_DEPTH, resolve).decode()
        if type(message) is not list or len(message) < 3:
            raise WireError("a message is no list of three or more")
        # A connection's only call is never refused, and so costs no bookkeeping.
        self._weight = weigh(document, buffers) if len(message) >= 5 and self._incoming.requests else 0
        inbox.frame, self.undelivered, self._uncounted = None, message, receipts

    def deliver(self) -> None:
        message = self.undelivered
        assert message is not None
        while self._uncounted:
            self._uncounted[-1].count += 1
            del self._uncounted[-1]
        if len(message) >= 5:
            self._deliver_request(Request(self._incoming, message, self._resolver.find(message[1])))
            return
        number, kind = message[0], message[1]
        if type(number) is int and (kind == RESULT or (kind == FAILURE and _is_failure(message[2]))):
            pending = self._pending
            waiter = pending.waiters.get(number)
            if waiter is not None:
                waiter.reply = message
                if waiter.wakeups is not None:
                    waiter.wake()
            elif number in pending.receivers:
                self._queue(self._callbacks, (partial(pending.complete, number, message), self.when_idle))
            elif not 0 < number <= pending.last_id:
                raise WireError(f"a reply to request {number}, which was never sent")
        elif type(number) is str and kind == NOTICE:
            self._deliver_notice(number, message[2])
        else:
            raise WireError("a message of no known kind")
        self.undelivered = None

    def _deliver_notice(self, name: str, value: Any) -> None:
        if name == "bye":
            if type(value) is not list or len(value) != 2:
                raise WireError("a malformed bye")
            fault = f": {printable(value[0])}" if value[0] else ""
            self._channel.fail(f"the peer closed the connection{fault}", all_answered=value[1] is True)
        elif name == "cancel":
            request = self._incoming.requests.get(value) if type(value) is int else None
            if request is not None:
                request.cancelled = True
                if request.on_cancel is not None:
                    self._queue(self._callbacks, (request.on_cancel, None))
        elif name == "ended":
            if type(value) is not list or any(type(thread) is not int for thread in value):
                raise WireError("a malformed list of ended threads")
            if self._partners is not None:
                for thread in value:
                    self._partners.end(thread)
                self._schedule(self._partners)
        elif (task := self._resolver.notice(name, value)) is not None:
            self._queue(self._callbacks, (task, None))

    def _deliver_request(self, request: Request) -> None:
        """A nested request runs on the thread that waits for the outer call, and any other on a partner or the pool."""
        incoming, partners = self._incoming, self._partners
        if request.id in incoming.requests:
            raise WireError(f"request {request.id} is still unanswered")
        waiter = self._pending.waiters.get(request.within) if request.within else waiter_in_stack(request)
        if waiter is not None:
            incoming.requests[request.id], self.undelivered = request, None
            waiter.nested.append(request)
            waiter.wake()
            if waiter.waker is not self._token.waker:
                waiter.waker.wake()
            if waiter.gone:
                waiter.abandon_nested()
        elif (objection := incoming.objection(request, self._weight)) is not None:
            self._refuse(request, objection)
        elif partners is None or not request.thread:
            self._queue_for_pool(request)
        elif (partner := partners.by_thread.get(request.thread)) is not None:
            self._queue_for_partner(partners, partner, request)
        elif not request.runs_user_code():
            self._queue_for_pool(request)
        elif (partner := partners.add(request.thread, self.when_idle)) is not None:
            self._queue_for_partner(partners, partner, request)
        else:
            self._refuse(request, partners.limit.refusal())

    def _queue_for_pool(self, request: Request) -> None:
        if self._weight:
            self._charge(request)
        self._queue(self._incoming.guard, (partial(self._incoming.run_queued, request.id), self.when_idle), request)

    def _queue_for_partner(self, partners: PartnerTable, partner: Partner, request: Request) -> None:
        if self._weight:
            self._charge(request)
        self._incoming.requests[request.id], self.undelivered = request, None
        partner.queue += (request.id,)  # Unlike a call of `append`, this lets no Ctrl-C in before the next line.
        if self._token.holder[0].consumer is not partner:  # Otherwise this thread is about to run the request itself.
            partners.due.append(partner)
            self._schedule(partners)

    def _charge(self, request: Request) -> None:
        # The weight is cleared first, so that a second try does not charge it again.
        request.weight, self._weight = self._weight, 0
        self._incoming.charge(request)

    def _refuse(self, request: Request, reason: YonderError) -> None:
        """Answers at once, since refusals that waited for a thread would be another queue without a limit."""
        unsent = self._channel.outbox.queue
        if len(unsent) >= _MAX_UNSENT:
            raise WireError(f"it goes on calling with {_MAX_UNSENT} answers unread")
        transfer = [codec.dumps([request.id, FAILURE, to_failure(reason)]), 0]
        self.undelivered = None
        unsent.append(transfer)
        self._channel.flush()

    def _queue(self, guard: Guard, job: Job, request: Request | None = None) -> None:
        if request is not None:
            self._incoming.requests[request.id] = request
        self.undelivered = None
        guard.queue.append(job)
        if self._token.holder[0].consumer is not guard:  # Otherwise this thread is about to run the job itself.
            self._schedule(guard)

    def _schedule(self, work: Guard | PartnerTable) -> None:
        if threading.current_thread() is threading.main_thread():
            self._watchdog.wake()  # Ctrl-C could interrupt this thread while it starts another, so the watchdog does.
        else:
            work.schedule()


def _is_failure(value: object) -> bool:
    return type(value) is list and len(value) == 3 and all(type(text) is str for text in value)
