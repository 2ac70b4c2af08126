"""The library's own errors, sorted by what the caller can do about them."""

import re

_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


class YonderError(Exception):
    """A call failed on its way, rather than in the called code."""

    may_have_run = False


class NotRunError(YonderError):
    """The call never ran, and might another time."""


class OverloadedError(NotRunError):
    """The call never ran, because the peer is at a limit."""


class MayHaveRunError(YonderError):
    """The call was sent, and its outcome is unknown."""

    may_have_run = True


class TimedOutError(MayHaveRunError, TimeoutError):
    """The deadline passed before the answer came."""


class RefusedError(YonderError):
    """The call, or with `may_have_run` its outcome, cannot cross. It would be refused again."""

    def __init__(self, message: str, may_have_run: bool = False) -> None:
        super().__init__(message)
        self.may_have_run = may_have_run


class WireError(ValueError):
    """A frame is malformed, or a value cannot be written as one."""


_OUTCOME_REFUSED = "yonder.OutcomeRefused"
_BY_NAME: dict[str, type[YonderError]] = {
    "yonder.Overloaded": OverloadedError,
    "yonder.NotRun": NotRunError,
    "yonder.Expired": NotRunError,
    "yonder.TimedOut": TimedOutError,
    "yonder.MayHaveRun": MayHaveRunError,
    "yonder.Refused": RefusedError,
}


def from_failure(name: str, message: str) -> YonderError | None:
    """The error that a failure's type stands for; None if the called code threw."""
    if name == _OUTCOME_REFUSED:
        return RefusedError(printable(message), may_have_run=True)
    return _BY_NAME[name](printable(message)) if name in _BY_NAME else None


def to_failure(error: YonderError) -> list[str]:
    if isinstance(error, RefusedError) and error.may_have_run:
        name = _OUTCOME_REFUSED
    else:
        name = next(name for name, kind in _BY_NAME.items() if isinstance(error, kind))
    return [name, str(error)[:2000], ""]


def within(place: str, error: YonderError) -> YonderError:
    """The same error, said of `place`."""
    placed = type(error)(f"{place}: {error}")
    placed.may_have_run = error.may_have_run
    return placed


def printable(text: object) -> str:
    """A peer's text, with nothing in it that a terminal would obey."""
    return _CONTROL.sub(lambda found: ascii(found[0])[1:-1], str(text))
