"""The objects on one connection: calls to the peer's, and the tables that both ends' are found in."""

import itertools
import keyword
from collections.abc import Sequence
from functools import partial
from time import monotonic, sleep
from typing import Any

from .. import _errors
from .._concurrent.guard import Guard, Task
from .._errors import RefusedError, WireError, YonderError, printable
from .._link import calls
from .._link.calls import NEVER, RESULT, Message, Request
from .._link.link import Link, NegotiatedSettings
from .._link.quota import Quota
from .._transport.shm import Stream
from .._values import exceptions
from .._values.java import Schema
from .._wire.codec import SCALARS, Tagged, is_plain
from . import copy_back, unboxer
from .boxer import Boxer
from .classes import proxy_class
from .exports import ExportTable
from .exposure import ExposedType
from .futures import JavaFuture
from .memory import collector
from .references import ImportTable, Proxy
from .served import ServedCall
from .unboxer import Unboxer

_MAX_DESCRIPTIONS = 20_000


class Session:
    def __init__(
        self,
        sock: Stream,
        peer: str,
        own: NegotiatedSettings,
        theirs: NegotiatedSettings,
        guard: Guard,
        quota: Quota,
        root: object,
        timeout: float | None,
    ) -> None:
        self.root = root
        self.imports = ImportTable(self)
        self.exports = ExportTable(lambda: self.link.notice("collect", None))
        self.shapes: dict[int, Schema] = {}
        #: Counts the calls that could have changed something that a loop has read ahead.
        self.changes = 0
        self._timeout = timeout
        #: The identities of the `release` notices that have been read, and that no worker has finished yet.
        self._releases_due: set[int] = set()
        self._classes: dict[int, type[Proxy]] = {}
        self._announced: dict[ExposedType | Schema, int] = {}
        self._description_ids = itertools.count(1)
        self.link = Link(sock, peer, own, theirs, guard, quota, self)
        self.link.keeper.thread.start()

    def call(self, proxy: Proxy | None, method: str, args: Sequence[Any], kwargs: dict[str, Any], loud: int = 1) -> Any:
        """Calls a method of `proxy`, or of the connection."""
        self.changes += loud
        boxer = None
        try:
            target = "" if proxy is None else proxy._yonder.usable_id()
            deadline = calls.deadline.get() if self._timeout is None else self._deadline()
            if not kwargs and is_plain(args):
                reply = self.link.call([0, target, method, args, kwargs], (), deadline, None)
                if len(reply) == 3 and type(reply[2]) in SCALARS:
                    return reply[2]
            else:
                boxer = Boxer(self, lending=True)
                request = [0, target, method, *_box(boxer, args, kwargs)]
                reply = self.link.call(request, boxer.buffers, deadline, boxer.unsent)
        except YonderError as error:
            raise _errors.within(_label(proxy, method), error) from error.__cause__
        finally:
            if boxer is not None and boxer.unsent:
                boxer.undo()
        return self._outcome(reply, proxy, method, boxer)

    def start(
        self, proxy: Proxy, method: str, args: Sequence[Any], kwargs: dict[str, Any], limited: bool = True
    ) -> JavaFuture:
        """Calls a method that returns a future. Whatever goes wrong goes to that future."""
        self.changes += 1
        future = JavaFuture()
        boxer = Boxer(self, lending=True)

        def outcome(reply: Message | YonderError) -> Any:
            if isinstance(reply, YonderError):
                raise _errors.within(_label(proxy, method), reply)
            try:
                return self._outcome(reply, proxy, method, boxer)
            except exceptions.JavaError as thrown:
                failure = exceptions.unwrapped(thrown)
            raise failure

        try:
            request = [0, proxy._yonder.usable_id(), method, *_box(boxer, args, kwargs)]
            deadline = self._deadline() if limited else NEVER
            link = self.link
            number = link.start(
                request, boxer.buffers, deadline, boxer.unsent, lambda got: future._settle(partial(outcome, got))
            )
        except YonderError as error:
            future.set_exception(_errors.within(_label(proxy, method), error))
        else:
            future._is_remote = True
            future.add_done_callback(lambda _: link.cancel(number))
        finally:
            boxer.undo()
        return future

    def type_id(self, exposed: ExposedType) -> int:
        return self._announced.get(exposed) or self._announce(exposed, "type", exposed.describe())

    def schema_id(self, shape: Schema) -> int:
        return self._announced.get(shape) or self._announce(shape, "shape", shape._asdict())

    def resolve(self, receipts: list[Any], tag: str, value: Any) -> object:
        if tag == "ref":
            if type(value) is not list or len(value) < 2 or type(value[1]) is not int or value[1] not in self._classes:
                raise WireError("a reference is malformed, or its type was never described")
            proxy = self.imports.proxy(value[0], value[2] if len(value) > 2 else value[0], self._classes[value[1]])
            receipts.append(proxy._yonder)
            return proxy
        if tag not in unboxer.TAGS:
            raise WireError(f"the tag {tag!r:.80} is unknown")
        return Tagged(tag, self.find(value) if tag == "home" else value)

    def find(self, number: object) -> Any:
        return self.exports.by_id.get(number) if type(number) is int else None

    def notice(self, name: str, value: Any) -> Task | None:
        if name == "release":
            self._releases_due.add(id(value))
            return partial(self._release, value)
        if name == "collect":
            return self._collect
        if name == "collected":
            return partial(self._collected, set(self._releases_due))
        if name in ("type", "shape"):
            if len(self._classes) + len(self.shapes) >= _MAX_DESCRIPTIONS:
                raise WireError(f"more than {_MAX_DESCRIPTIONS} descriptions")
            try:
                number, description = value
                if name == "type":
                    self._classes[number] = proxy_class(description)
                else:
                    self.shapes[number] = Schema(str(description["name"]), tuple(map(str, description["parts"])))
            except (TypeError, ValueError, LookupError, AttributeError) as problem:
                raise WireError(f"a malformed description: {printable(repr(problem)):.200}") from None
        return None

    def serve(self, request: Request) -> None:
        self.changes += 1
        ServedCall(self, request).run()

    def send_releases(self) -> None:
        while releases := self.imports.take_releases():
            self.link.notice("release", releases)

    def end(self) -> None:
        self.exports.close()

    def _release(self, releases: Any) -> None:
        try:
            for number, count in zip(releases[::2], releases[1::2], strict=True):
                self.exports.release(number, count)
        except (TypeError, ValueError, LookupError) as problem:
            self.link.close(f"the peer broke the protocol: {problem}")
        finally:
            self._releases_due.discard(id(releases))

    def _collect(self) -> None:
        if len(self.imports):
            collector.collect()
        self.send_releases()
        self.link.notice("collected", None)

    def _collected(self, earlier_releases: set[int]) -> None:
        # Other workers run those. Measuring before they finish would count their objects as being in use.
        while earlier_releases := earlier_releases & self._releases_due:
            sleep(0.001)
        self.exports.holder.answered()

    def _announce(self, key: ExposedType | Schema, notice: str, description: object) -> int:
        """The notice is queued before any thread can learn the id. Two that race merely describe it twice."""
        if len(self._announced) + len(self._classes) >= _MAX_DESCRIPTIONS:
            raise RefusedError(f"this connection already carries {_MAX_DESCRIPTIONS} types")
        number = next(self._description_ids)
        self.link.notice(notice, [number, description])
        self._announced[key] = number
        return number

    def _deadline(self) -> float:
        inherited = calls.deadline.get()
        return inherited if self._timeout is None or inherited != NEVER else monotonic() + self._timeout

    def _outcome(self, reply: Message, proxy: Proxy | None, method: str, boxer: Boxer | None) -> Any:
        loans = boxer.loans if boxer else {}
        extra = reply[3] if len(reply) > 3 and type(reply[3]) is dict else {}
        unboxer = Unboxer(self, {slot: loan[0] for slot, loan in loans.items()} if loans else None)
        try:
            if extra.get("changes"):
                copy_back.apply(extra["changes"], loans, unboxer)
            if reply[1] == RESULT:
                return unboxer.unbox(reply[2])
            thrown = unboxer.unbox(extra.get("thrown"))
        except RefusedError as problem:
            message = f"{_label(proxy, method)} ran, but its outcome cannot be used: {problem}"
            raise RefusedError(message, may_have_run=True) from problem.__cause__
        own = _errors.from_failure(*reply[2][:2])
        if own is not None:
            raise _errors.within(_label(proxy, method), own)
        try:
            raise thrown if isinstance(thrown, BaseException) else exceptions.from_strings(*reply[2])
        finally:
            del thrown  # Else its traceback is a cycle, which keeps the caller's proxies from their release.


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
        raise _errors.within(f"argument {place}", problem) from problem.__cause__
    if "__t" in named:
        raise RefusedError("no argument can be named __t")
    return nodes, named


def _label(proxy: Proxy | None, method: str) -> str:
    return method if proxy is None else f"{type(proxy).__name__}.{printable(method)}"
