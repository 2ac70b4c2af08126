"""Numbers the threads that call the peer, and tells it when they have ended."""

import itertools
import threading
from collections import deque
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from .._transport.polling import Alarm
from .channel import Channel

#: This many ids fit into the smallest frame that a peer may ask for.
_IDS_PER_NOTICE = 512


class _Caller(NamedTuple):
    id: int
    ident: int
    #: None for a thread that native code started, since Python takes such a thread to be alive for ever.
    thread: threading.Thread | None

    def is_alive(self) -> bool:
        return self.thread is not None and self.thread.is_alive()


class _Finalizer:
    """Kept in a thread-local, it runs `action` as the thread ends."""

    def __init__(self, action: Callable[[], None]) -> None:
        self._action = action

    def __del__(self) -> None:
        self._action()


class _Local(threading.local):
    id = 0
    finalizer: _Finalizer


class ThreadIds:
    def __init__(self, channel: Channel, watchdog: Alarm) -> None:
        #: The threads that have begun to end, and of which the peer has not been told.
        self.ending: deque[_Caller] = deque()
        self._channel = channel
        self._watchdog = watchdog
        self._has_partners = channel.settings.partners
        self._ids = itertools.count(1)
        self._local = _Local()
        self._by_ident: dict[int, _Caller] = {}

    def current(self) -> int:
        """This thread's id, or 0 if the peer has no partner threads."""
        return (self._local.id or self._register()) if self._has_partners else 0

    def send_ended(self) -> None:
        """Only the read watchdog calls this."""
        ended = [caller for caller in self.ending.copy() if not caller.is_alive()]
        for start in range(0, len(ended), _IDS_PER_NOTICE):
            self._channel.notice("ended", [caller.id for caller in ended[start : start + _IDS_PER_NOTICE]])
        for caller in ended:
            self.ending.remove(caller)
            if self._by_ident.get(caller.ident) is caller:
                del self._by_ident[caller.ident]

    def _register(self) -> int:
        ident = threading.get_ident()
        known = self._by_ident.get(ident)
        if known is not None and known.is_alive():
            return known.id  # The thread has lost its thread-locals as it ends, and a finalizer of one is calling.
        thread = threading.current_thread()
        caller = _Caller(next(self._ids), ident, None if isinstance(thread, threading._DummyThread) else thread)
        finalizer = _Finalizer(partial(_note_end, self.ending, caller, self._watchdog))
        self._local.id, self._local.finalizer, self._by_ident[ident] = caller.id, finalizer, caller
        return caller.id


def _note_end(ending: deque[_Caller], caller: _Caller, watchdog: Alarm) -> None:
    """Writes nothing to the peer, since it also runs in a forked child, for each thread that the fork left behind."""
    ending.append(caller)
    watchdog.wake()
