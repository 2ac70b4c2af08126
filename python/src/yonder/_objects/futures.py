"""Futures in both directions."""

import os
import sys
import threading
from collections.abc import Awaitable, Callable, Generator
from concurrent.futures import Future, InvalidStateError
from contextlib import suppress
from typing import TYPE_CHECKING, Any

from .._concurrent.pool import run_logged
from .._errors import RefusedError
from .._values.exceptions import exception, unwrapped

if TYPE_CHECKING:
    from asyncio import AbstractEventLoop

#: A Java future that has failed with this, and not with a wrapper of it, is cancelled.
CANCELLATION = exception("java.util.concurrent.CancellationException")


class JavaFuture(Future[Any]):
    """The outcome of a Java future. Await it, or wait with `result()`. Cancelling it cancels the original."""

    #: The proxy of the peer's future, if this arrived as a value. Passing this back to the peer sends that.
    _original: object = None
    #: Whether only the peer may complete it.
    _is_remote = False

    def __init__(self) -> None:
        super().__init__()
        self._loop_callbacks: dict[Callable[[Any], object], AbstractEventLoop] = {}
        super().add_done_callback(_wake_waiters)

    def __await__(self) -> Generator[Any, None, Any]:
        import asyncio

        return asyncio.wrap_future(self).__await__()

    def add_done_callback(self, fn: Callable[[Future[Any]], object]) -> None:
        """`fn` runs on the thread that completes the future, except that asyncio's own run on their event loop."""
        # asyncio.wait takes any object for one of its own futures, and its callback is not thread-safe. Other
        # callbacks cannot go through the loop, since their caller may be blocking it, as a notebook's cell does.
        loop = running_loop() if str(getattr(fn, "__module__", "")).startswith("asyncio.") else None
        if loop is None:
            super().add_done_callback(fn)
            return
        self._loop_callbacks[fn] = loop
        if self.done():
            _call_on_loops(self)

    def remove_done_callback(self, fn: Callable[[Future[Any]], object]) -> int:
        """Removes a callback of asyncio's, and returns how many that were."""
        return int(self._loop_callbacks.pop(fn, None) is not None)

    def set_result(self, result: Any) -> None:
        self._require_local()
        super().set_result(result)

    def set_exception(self, exception: BaseException | None) -> None:
        self._require_local()
        super().set_exception(exception)

    def _require_local(self) -> None:
        if self._is_remote:
            raise RefusedError("the original of this future is the peer's, so it can be cancelled but not completed")

    def _follow(self, cancel_call: Callable[[], None]) -> None:
        """Ties this future to a call that has been sent."""
        self._is_remote = True
        self.add_done_callback(lambda _: cancel_call())

    def _complete(self, outcome: Callable[[], Any]) -> None:
        """Completes this future with what `outcome` returns or raises."""
        with suppress(InvalidStateError):  # It was cancelled meanwhile.
            try:
                value = outcome()
            except BaseException as failure:
                self._fail(failure)
            else:
                super().set_result(value)

    def _fail(self, failure: BaseException) -> None:
        if isinstance(failure, CANCELLATION):
            self.cancel()
        else:
            super().set_exception(unwrapped(failure))


def _wake_waiters(future: Any) -> None:
    if future.cancelled():
        # concurrent.futures.wait learns of a cancel only through this, which is otherwise an executor's job.
        future.set_running_or_notify_cancel()
    _call_on_loops(future)


def _call_on_loops(future: JavaFuture) -> None:
    with suppress(KeyError):  # Another thread took the last one.
        while future._loop_callbacks:
            callback, loop = future._loop_callbacks.popitem()
            with suppress(RuntimeError):  # The loop is closed.
                loop.call_soon_threadsafe(callback, future)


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
            fresh = asyncio.new_event_loop()
            threading.Thread(target=_run_for_good, args=(fresh,), name="yonder-loop", daemon=True).start()
            _shared_loop.append(fresh)
        loop = _shared_loop[0]
    return asyncio.run_coroutine_threadsafe(outcome(), loop)


def _run_for_good(loop: "AbstractEventLoop") -> None:
    """A coroutine can stop the loop, with `sys.exit()` for one, and the others still need it."""
    while True:
        run_logged(loop.run_forever)
