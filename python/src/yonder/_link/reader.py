"""How threads take turns at reading a connection. `_transport.framing` says how this survives Ctrl-C."""

import select
from contextlib import suppress
from queue import Empty, SimpleQueue
from time import monotonic, sleep

from .._concurrent.deadlines import NEVER
from .._concurrent.guard import Consumer
from .._concurrent.pool import MEMORY_PAUSE
from .._errors import WireError
from .._transport.framing import Inbox, reentered
from .._transport.polling import Alarm, SpinPoller
from .._transport.shm import Stream
from .channel import Channel
from .pending import PendingCalls
from .read_token import ReadToken
from .router import Router
from .waiters import Waiter

#: The seconds for which a partner or a thread of the pool reads on after its job.
_IDLE_READ = 0.001
_MEMORY_TIMEOUT = 10.0


class Reader:
    def __init__(
        self,
        sock: Stream,
        max_frame_size: int,
        channel: Channel,
        token: ReadToken,
        router: Router,
        pending: PendingCalls,
        watchdog: Alarm,
    ) -> None:
        self.inbox = Inbox(sock, max_frame_size)
        self.token = token
        self._channel = channel
        self._router = router
        self._async_calls = pending.receivers
        self._watchdog = watchdog
        self._poller = SpinPoller(sock, select.POLLIN, token.waker)
        #: When to stop waiting for the memory that the next message needs.
        self._memory_deadline = NEVER
        router.when_idle = self._read_while_idle

    def wait(self, waiter: Waiter, deadline: float) -> bool:
        """Waits for a reply or for work. Returns false at the deadline or a close. `leave` must follow."""
        channel, holder = self._channel, self.token.holder
        while waiter.reply is None and not (waiter.nested or waiter.interrupted):
            if channel.closed is not None or monotonic() >= deadline:
                return False
            if holder.setdefault(0, waiter) is waiter:
                self._read_one(deadline)
            else:
                self._park(waiter, deadline)
        return True

    def leave(self, waiter: Waiter) -> None:
        """Releases the read token, if `waiter` has it, and makes sure that some thread goes on reading."""
        self.token.release(waiter)
        if self._watchdog.sleeping or self._async_calls:
            self._watchdog.wake()

    def read_available(self, waiter: Waiter) -> bool:
        """Reads a few messages for the read watchdog, without waiting. Returns whether there may be more."""
        if self.token.holder.setdefault(0, waiter) is not waiter:
            return False
        try:
            return all(self._channel.closed is None and self._read_one(None) for _ in range(64))
        finally:
            self.token.release(waiter)

    def stop(self) -> None:
        """Takes the read token for good, so that nobody reads a descriptor that has been closed and reused."""
        waiter = Waiter(self.token.waker)
        while self.token.holder.setdefault(0, waiter) is not waiter:
            sleep(0.001)

    def _read_while_idle(self, consumer: Consumer) -> None:
        """Lets a thread that has handled one message read the next itself, which saves a hand-over."""
        token = self.token
        waiter = Waiter(token.waker, consumer=consumer)
        deadline = monotonic() + _IDLE_READ
        token.uses += 1
        try:
            while not (consumer.queue or token.parked or self._channel.closed) and monotonic() < deadline:
                if token.holder.setdefault(0, waiter) is not waiter:
                    break
                self._read_one(deadline)
        finally:
            self.leave(waiter)

    def _park(self, waiter: Waiter, deadline: float) -> None:
        token = self.token
        holder = token.holder.get(0)
        if holder is not None and holder.thread == waiter.thread:
            raise reentered()
        wakeups = waiter.wakeups = waiter.wakeups or SimpleQueue()
        token.parked[waiter] = None
        # Only now can other threads wake this one, so it checks again for what they may have done before.
        has_news = waiter.reply is not None or waiter.nested or waiter.interrupted
        if token.holder and not has_news and self._channel.closed is None:
            with suppress(Empty):
                wakeups.get(timeout=min(max(deadline - monotonic(), 0), 0.5))
        del token.parked[waiter]

    def _read_one(self, deadline: float | None) -> bool:
        """Delivers one message, if it is there or comes soon. With no deadline it does not wait."""
        inbox, router = self.inbox, self._router
        try:
            if router.undelivered is None:
                if inbox.frame is None and not inbox.cut():
                    if deadline is not None and not self._poller.wait(deadline):
                        return False
                    inbox.receive()
                    if not inbox.cut():
                        return False
                router.decode(inbox)
            router.deliver()
            self._memory_deadline = NEVER
            return True
        except MemoryError:
            self._wait_for_memory()
        except EOFError:
            self._channel.fail("the peer closed the connection")
        except WireError as problem:
            self._channel.close(f"the peer broke the protocol: {problem}")
        except OSError as problem:
            if problem.errno is None:  # A signal handler raised this, as a TimeoutError for example.
                raise
            self._channel.fail(f"the connection was lost ({problem.strerror})")
        return False

    def _wait_for_memory(self) -> None:
        """The message stays where it is, so the next read tries it again."""
        self._memory_deadline = min(self._memory_deadline, monotonic() + _MEMORY_TIMEOUT)
        if monotonic() >= self._memory_deadline:
            self._channel.close(f"Python had no memory for a message for {_MEMORY_TIMEOUT:g} s; send less at once")
        else:
            sleep(MEMORY_PAUSE)
