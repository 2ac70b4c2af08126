"""Tells whether a thread waits for another's signal: for a lock, an event, a semaphore or a queue."""

import dis
import sys
from types import FrameType
from typing import NamedTuple

_SYNCHRONIZERS = ("threading", "queue")
#: These wait for work that is under way.
_FOR_WORK = ("concurrent.futures", "subprocess", "multiprocessing", "asyncio")
_ENTERS = {"SETUP_WITH", "BEFORE_WITH", "LOAD_SPECIAL"}


class SignalWait(NamedTuple):
    """Two are equal only if the thread has stayed in one wait."""

    place: str
    frame: FrameType
    instruction: int


def signal_wait_of(thread: int) -> SignalWait | None:
    innermost = sys._current_frames().get(thread)
    if innermost is None or not _takes_lock(innermost):
        return None
    frame, called = innermost, None
    while frame.f_globals.get("__name__") in _SYNCHRONIZERS and frame.f_back is not None:
        frame, called = frame.f_back, frame
    is_join = called is not None and called.f_code.co_name == "join"
    if is_join or str(frame.f_globals.get("__name__")).startswith(_FOR_WORK):
        return None
    return SignalWait(f"{frame.f_code.co_name}, line {frame.f_lineno}", innermost, innermost.f_lasti)


def _takes_lock(frame: FrameType) -> bool:
    """A lock's methods are not Python's and have no frame, so this reads the line that called them."""
    offsets = {at for start, end, line in frame.f_code.co_lines() if line == frame.f_lineno for at in range(start, end)}
    return any(
        step.offset in offsets and (step.opname in _ENTERS or step.argval == "acquire")
        for step in dis.get_instructions(frame.f_code)
    )
