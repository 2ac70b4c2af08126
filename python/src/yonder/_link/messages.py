"""The kinds of message, and the limits that both ends keep to. docs/protocol.md describes them."""

import sys
from typing import Any, NamedTuple

RESULT, FAILURE, NOTICE = 0, 1, 3
MAX_DEPTH = 200

Message = list[Any]


class NegotiatedSettings(NamedTuple):
    """What one end offers in `hello`, or what has been agreed for the messages to it."""

    max_frame_size: int
    max_depth: int
    max_silence: float
    #: Whether that end lacks Java's types.
    untyped: bool = True
    max_elements: int = sys.maxsize
    #: Whether that end gives each calling thread a partner thread.
    partners: bool = False
