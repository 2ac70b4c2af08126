"""Futures in both directions."""

import os
import sys
import threading
from collections.abc import Awaitable, Callable, Generator
from concurrent.futures import Future, InvalidStateError
from contextlib import suppress
from typing import TYPE_CHECKING, Any

from ._references import Proxy

if TYPE_CHECKING:
    from asyncio import AbstractEventLoop


class JavaFuture(Future[Any]):
    """The outcome of a Java future. Await it, or wait with `result()`. Cancelling it cancels the original."""

    #: What goes home in its place, if it arrived as a value.
    _original: Proxy | None = None

    def __await__(self) -> Generator[Any, None, Any]:
        import asyncio

        return asyncio.wrap_future(self).__await__()

    def _settle(self, outcome: Callable[[], Any]) -> None:
        with suppress(InvalidStateError):  # It was cancelled meanwhile.
            try:
                value = outcome()
            except BaseException as failure:
                self.set_exception(failure)
            else:
                self.set_result(value)


_shared_loop: list["AbstractEventLoop"] = []
os.register_at_fork(after_in_child=_shared_loop.clear)


def running_loop() -> "AbstractEventLoop | None":
    with suppress(KeyError, RuntimeError, AttributeError):
        return sys.modules["asyncio"].get_running_loop()  # type: ignore[no-any-return]
    return None


def as_future(pending: Awaitable[Any] | Future[Any], loop: "AbstractEventLoop | None") -> Future[Any]:
    """Starts an awaitable: on its own loop if it has one, else on `loop` if that runs, else on the library's."""
    if isinstance(pending, Future):
        return pending
    import asyncio

    async def outcome() -> Any:
        return await pending

    if isinstance(pending, asyncio.Future):
        loop = pending.get_loop()
    elif loop is None or not loop.is_running():
        if not _shared_loop:
            _shared_loop.append(fresh := asyncio.new_event_loop())
            threading.Thread(target=fresh.run_forever, name="yonder-loop", daemon=True).start()
        loop = _shared_loop[0]
    return asyncio.run_coroutine_threadsafe(outcome(), loop)
