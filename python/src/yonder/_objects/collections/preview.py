"""The `repr` of a remote collection."""

from collections.abc import Callable, Iterable
from contextvars import ContextVar
from itertools import islice

from ..._errors import YonderError
from ..._values.exceptions import JavaError
from ..proxy import Proxy, call_read_only

_LENGTH = 10
_WIDTH = 200
_DEPTH = 2
_depth = ContextVar("yonder_preview_depth", default=0)


def preview(proxy: Proxy, brackets: str, elements: Callable[[], Iterable[str]]) -> str:
    """Shows the first elements, down to a depth that also ends a collection that contains itself."""
    depth = _depth.get()
    if depth == _DEPTH:
        return f"<{type(proxy).__name__} ...>"
    token = _depth.set(depth + 1)
    try:
        first = list(islice(elements(), _LENGTH + 1))
        if len(first) > _LENGTH:
            first[-1] = f"... {call_read_only(proxy, 'size')} in all"
        shown = (text if len(text) <= _WIDTH else text[:_WIDTH] + "..." for text in first)
        return f"<{type(proxy).__name__} {brackets[0]}{', '.join(shown)}{brackets[1]}>"
    except (YonderError, JavaError):
        return Proxy.__repr__(proxy)
    finally:
        _depth.reset(token)
