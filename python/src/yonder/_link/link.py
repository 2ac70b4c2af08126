"""Puts the parts of one connection together, and takes them apart when it has ended."""

import threading
from time import monotonic
from typing import Protocol

from .. import _fork
from .._concurrent.guard import CallbackQueue, Guard
from .._transport.polling import Alarm
from .._transport.shm import Stream
from .channel import Channel
from .heartbeats import Heartbeats
from .incoming import IncomingCalls, Request
from .messages import NegotiatedSettings
from .outgoing import OutgoingCalls
from .partners import PartnerLimit, PartnerTable
from .pending import PendingCalls
from .quota import Quota
from .read_token import ReadToken
from .reader import Reader
from .router import Resolver, Router
from .stuck_calls import StuckCalls
from .thread_ids import ThreadIds
from .watchdog import ReadWatchdog

#: The seconds between looks at a calling thread that has begun to end.
_ENDING_PAUSE = 0.002


class Handler(Resolver, Protocol):
    """All that a link knows of the object layer."""

    def serve(self, request: Request) -> None:
        """Runs `request`, and answers it now or later."""

    def send_releases(self) -> None:
        """The read watchdog calls this regularly."""

    def end(self) -> None:
        """Runs once, when the connection has ended."""


class Link:
    def __init__(
        self,
        sock: Stream,
        peer: str,
        own: NegotiatedSettings,
        theirs: NegotiatedSettings,
        guard: Guard,
        quota: Quota,
        partner_limit: PartnerLimit,
        handler: Handler,
    ) -> None:
        """Nothing is read, and `handler` is not called, before `start`."""
        sock.setblocking(False)
        self._handler = handler
        self._alarm = alarm = Alarm()
        self._token = token = ReadToken()
        self._callbacks = callbacks = CallbackQueue()
        self.pending = pending = PendingCalls()
        self.channel = channel = Channel(sock, peer, theirs, alarm, token.wake_all)
        self.incoming = incoming = IncomingCalls(channel, guard, quota, callbacks, alarm, handler.serve)
        self.partners = partners = PartnerTable(incoming, partner_limit, lambda: channel.closed)
        self.threads = threads = ThreadIds(channel, alarm)
        router = Router(
            channel, token, pending, incoming, partners if own.partners else None, callbacks, alarm, handler
        )
        self._reader = reader = Reader(sock, own.max_frame_size, channel, token, router, pending, alarm)
        self.outgoing = OutgoingCalls(channel, reader, pending, incoming, threads, callbacks, alarm)
        self._heartbeats = Heartbeats(channel, reader.inbox, own.max_silence)
        self._stuck_calls = StuckCalls(incoming, partners, pending)
        self._watchdog = ReadWatchdog(sock, channel, reader, pending, alarm, self._housekeeping)
        self._thread = threading.Thread(target=self._run, name="yonder-watchdog", daemon=True)
        _fork.register(self)

    def start(self) -> None:
        self._thread.start()

    def join(self) -> None:
        """Waits until a connection that has ended has closed its descriptors."""
        if self._thread.is_alive() and self._thread is not threading.current_thread():
            self._thread.join(timeout=5)

    def close_after_fork(self) -> None:
        self.channel.close_after_fork()
        self._close_wakers()

    def _run(self) -> None:
        self._watchdog.run()
        self._reader.stop()
        self.partners.close()
        self.channel.outbox.close()
        self._close_wakers()
        self._callbacks.add(self._end)  # This runs user code, such as finalizers and the callbacks of futures.
        self._callbacks.schedule()

    def _housekeeping(self) -> float:
        now = monotonic()
        due = min(self._heartbeats.tick(now), self.pending.deadlines.expire(now, self.outgoing.expire))
        due = min(due, self._stuck_calls.tick(now))
        self._handler.send_releases()
        if self.threads.ending:
            self.threads.send_ended()
            due = min(due, now + _ENDING_PAUSE)
        # Even an empty outbox is flushed, since Ctrl-C may have come between a write and waking the peer.
        self.channel.outbox.flush()
        self.incoming.guard.schedule()
        self.partners.schedule()
        self._callbacks.schedule()
        return due

    def _close_wakers(self) -> None:
        self._token.waker.close()
        self._alarm.close()

    def _end(self) -> None:
        self.incoming.end()
        self._handler.end()
        self.outgoing.end()
