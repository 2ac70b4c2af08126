"""The one path of every call to the peer, from its arguments to its result."""

import keyword
from collections.abc import Sequence
from functools import partial
from time import monotonic
from typing import Any

from .._concurrent.deadlines import NEVER, current_deadline
from .._errors import RefusedError, YonderError, from_failure, printable, within
from .._link.channel import Channel
from .._link.messages import RESULT, Message
from .._link.outgoing import OutgoingCalls
from .._values.exceptions import from_strings
from .._wire.codec import SCALARS, Part, is_plain
from . import copy_back
from .boxer import Boxer
from .descriptions import DescriptionTable
from .exports import ExportTable
from .futures import JavaFuture
from .proxy import Proxy
from .unboxer import Unboxer


class CallPipeline:
    """The `Caller` behind the proxies of one connection."""

    def __init__(
        self,
        channel: Channel,
        outgoing: OutgoingCalls,
        exports: ExportTable,
        descriptions: DescriptionTable,
        timeout: float | None,
    ) -> None:
        self.changes = 0
        self.new_boxer = partial(Boxer, channel.settings, exports, descriptions, self)
        self.new_unboxer = partial(Unboxer, descriptions.schemas, descriptions.java_classes)
        self._channel = channel
        self._outgoing = outgoing
        self._timeout = timeout

    @property
    def peer(self) -> str:
        return self._channel.peer

    def call(
        self,
        proxy: Proxy | None,
        method: str,
        args: Sequence[Any],
        kwargs: dict[str, Any],
        mutating: bool = True,
        future: JavaFuture | None = None,
    ) -> Any:
        if mutating:
            self.changes += 1
        boxer = None
        buffers: Sequence[Part] = ()
        unsent = None
        try:
            request = [0, "" if proxy is None else proxy._yonder.usable_id(), method, args, kwargs]
            deadline = current_deadline.get()
            if self._timeout is not None and deadline == NEVER:
                deadline = monotonic() + self._timeout
            if kwargs or not is_plain(args):
                boxer = self.new_boxer(lending=True)
                boxer.callee = proxy, method
                buffers, unsent = boxer.buffers, boxer.unsent
                request[3:] = _box(boxer, args, kwargs)
            if future is not None:
                # A future that arrived as a value outlives the call that brought it, and so has no deadline.
                deadline = deadline if future._original is None else NEVER
                receiver = partial(self._complete, future, proxy, method, boxer)
                number = self._outgoing.start(request, buffers, deadline, unsent, receiver)
                future._follow(partial(self._outgoing.cancel, number))
                return future
            reply = self._outgoing.call(request, buffers, deadline, unsent)
        except YonderError as error:
            if future is None:
                raise within(_label(proxy, method), error) from error.__cause__
            future.set_exception(within(_label(proxy, method), error))
            return future
        finally:
            if boxer is not None and unsent:
                boxer.undo()
        if len(reply) == 3 and type(reply[2]) in SCALARS:
            return reply[2]
        return self._outcome(proxy, method, boxer, reply)

    def _complete(
        self, future: JavaFuture, proxy: Proxy | None, method: str, boxer: Boxer | None, reply: Message | YonderError
    ) -> None:
        future._complete(partial(self._outcome, proxy, method, boxer, reply))

    def _outcome(self, proxy: Proxy | None, method: str, boxer: Boxer | None, reply: Message | YonderError) -> Any:
        """Copies back what the call changed in its arguments, and then returns its result or raises its failure."""
        if isinstance(reply, YonderError):
            raise within(_label(proxy, method), reply)
        loans = boxer.loans if boxer else {}
        extra = reply[3] if len(reply) > 3 and type(reply[3]) is dict else {}
        unboxer = self.new_unboxer({slot: loan[0] for slot, loan in loans.items()} if loans else None)
        try:
            if extra.get("changes"):
                copy_back.apply(extra["changes"], loans, unboxer)
            if reply[1] == RESULT:
                return unboxer.unbox(reply[2])
            thrown = unboxer.unbox(extra.get("thrown"))
        except RefusedError as problem:
            message = f"{_label(proxy, method)} ran, but its outcome cannot be used: {problem}"
            raise RefusedError(message, may_have_run=True) from problem.__cause__
        own = from_failure(*reply[2][:2])
        if own is not None:
            raise within(_label(proxy, method), own)
        try:
            raise thrown if isinstance(thrown, BaseException) else from_strings(*reply[2])
        finally:
            del thrown  # Its traceback would make a cycle with this frame, and delay the release of proxies.


def _box(boxer: Boxer, args: Sequence[Any], kwargs: dict[str, Any]) -> tuple[list[Any], dict[str, Any]]:
    nodes: list[Any] = []
    named = {}
    place: object = None
    try:
        for place, value in enumerate(args, 1):  # noqa: B007 - the error names it
            nodes.append(boxer.box(value, 2))
        for place, value in kwargs.items():
            named[place[:-1] if keyword.iskeyword(place[:-1]) and place[-1] == "_" else place] = boxer.box(value, 2)
    except RefusedError as problem:
        raise within(f"argument {place}", problem) from problem.__cause__
    if "__t" in named:
        raise RefusedError("no argument can be named __t")
    return nodes, named


def _label(proxy: Proxy | None, method: str) -> str:
    return method if proxy is None else f"{type(proxy).__name__}.{printable(method)}"
