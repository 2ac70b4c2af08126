"""Pings the peer, and ends the connection when the peer has been silent for too long."""

from time import monotonic

from .._transport.framing import Inbox
from .channel import Channel

_CHECKS_PER_SILENCE = 10
_SHORTEST_PING_INTERVAL = 0.002


class Heartbeats:
    def __init__(self, channel: Channel, inbox: Inbox, max_silence: float) -> None:
        self._channel = channel
        self._inbox = inbox
        self._max_silence = max_silence
        self._ping_interval = max(channel.settings.max_silence * 2 / 5, _SHORTEST_PING_INTERVAL)
        self._next_ping = monotonic() + self._ping_interval
        self._next_check = monotonic() + max_silence / _CHECKS_PER_SILENCE
        #: Checks are counted rather than seconds, so that a pause of this process is not held against the peer.
        self._silent_checks = 0

    def tick(self, now: float) -> float:
        """Does what is due, and returns when the next thing is."""
        if now >= self._next_ping:
            self._next_ping = now + self._ping_interval
            self._channel.notice("ping", None)
        if now >= self._next_check:
            self._next_check = now + self._max_silence / _CHECKS_PER_SILENCE
            self._silent_checks = 0 if self._inbox.heard_from_peer() else self._silent_checks + 1
            if self._silent_checks >= _CHECKS_PER_SILENCE:
                self._channel.close(f"nothing came from the peer for max_silence ({self._max_silence:g} s)")
        return min(self._next_ping, self._next_check)
