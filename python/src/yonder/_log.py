"""The package's logger, and ways to use it that neither a peer nor a full heap can turn against it."""

import logging
import threading
from contextlib import suppress
from time import monotonic

from ._errors import printable

log = logging.getLogger("yonder")

_LINES_PER_PERIOD = 10
_PERIOD = 60.0
_LONGEST_LINE = 400


def log_failure(what: str) -> None:
    """Logs the exception that is being handled, unless there is no memory for that either."""
    with suppress(MemoryError):
        log.exception(what)


class ThrottledLog:
    """Logs something that a stranger can cause: a few short lines a minute, and then how many were left out."""

    def __init__(self, level: int) -> None:
        self._level = level
        self._lock = threading.Lock()
        self._period_end = 0.0
        self._lines_left = 0
        self._omitted = 0

    def write(self, text: str) -> None:
        with self._lock:
            if (now := monotonic()) >= self._period_end:
                self._period_end, self._lines_left = now + _PERIOD, _LINES_PER_PERIOD
            if not self._lines_left:
                self._omitted += 1
                return
            self._lines_left -= 1
            note = f" ({self._omitted} like it were not logged)" if self._omitted else ""
            if not self._lines_left:
                note += " (more like it in this minute are only counted)"
            self._omitted = 0
        line = printable(text[:_LONGEST_LINE]).replace("\n", "\\n")
        log.log(self._level, "%s%s", line, note)
