"""One call from the peer, from its arguments to its answer. Whatever goes wrong fails that call alone."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Iterable
from concurrent.futures import Future
from functools import partial
from typing import TYPE_CHECKING, Any

from .._errors import MayHaveRunError, OverloadedError, RefusedError, TimedOutError, YonderError, printable, within
from .._link.calls import FAILURE, RESULT, Request
from .._values import exceptions
from .._wire.codec import SCALARS
from . import copy_back
from .boxer import Boxer
from .collections import JavaCollection, JavaMap
from .exports import Export
from .exposure import CALL, exposed_type_of
from .futures import as_future
from .references import call
from .unboxer import Unboxer

if TYPE_CHECKING:
    from .session import Session


class ServedCall:
    def __init__(self, session: Session, request: Request) -> None:
        self._session = session
        self._request = request
        self._unboxer = Unboxer(session, lending=True)

    def run(self) -> None:
        request = self._request
        try:
            if (request.target, request.method) == ("", "root"):
                self._answer(self._root)
                return
            export = request.export
            if export is None:
                raise RefusedError(f"object {request.target!r:.80} was released, or was never sent on this connection")
            if request.method == "@batch":
                action: Callable[[], Any] = partial(self._run_batch, export, _calls_of_batch(request.args))
            else:
                action = _action(self._unboxer, export, request.method, request.args, request.kwargs)
        except RefusedError as refusal:
            request.link.refuse(request, refusal)
            return
        except MemoryError:
            request.link.refuse(request, OverloadedError("Python has no memory for its arguments now"))
            return
        try:
            result = action()
            if type(result) not in SCALARS and (inspect.isawaitable(result) or isinstance(result, Future)):
                if not request.chain:
                    self._answer_when_done(as_future(result, export.loop))
                    return
                if inspect.iscoroutine(result):  # The caller expects a value, and may be blocking its own loop.
                    result = as_future(result, None).result()
        except BaseException as thrown:
            self._fail(thrown)
            if not isinstance(thrown, Exception):
                raise
        else:
            self._answer(lambda boxer: boxer.box(result, 1))

    def _root(self, boxer: Boxer) -> Any:
        root = self._session.root
        if root is None:
            raise RefusedError("the peer is a client, and serves no root")
        return boxer.reference(root, root, exposed_type_of(root, is_root=True))

    def _run_batch(self, export: Export, calls: Iterable[tuple[Any, list[Any]]]) -> None:
        """One-way calls all run, in order, and the first failure is the answer."""
        first: Exception | None = None
        for method, nodes in calls:
            try:
                unboxer = Unboxer(self._session, lending=True)
                result = _action(unboxer, export, method, nodes, {})()
                if inspect.iscoroutine(result):
                    as_future(result, None).result()
                copy_back.require_unchanged(unboxer.watched, None)
            except Exception as failure:
                first = failure if first is None else first
        if first is not None:
            raise first

    def _answer_when_done(self, future: Future[Any]) -> None:
        def answer() -> None:
            try:
                if future.cancelled():
                    self._fail(exceptions.exception("java.util.concurrent.CancellationException")())
                elif (thrown := future.exception()) is not None:
                    self._fail(thrown)
                else:
                    self._answer(lambda boxer: boxer.box(future.result(), 1))
            except BaseException as problem:
                request.link.fail_request(request, problem)
                raise

        def on_done(_: Future[Any]) -> None:
            # An event loop must not wait for a full pipe.
            callbacks.queue.append((answer, None))
            callbacks.schedule()

        request, callbacks = self._request, self._session.link.callbacks
        request.on_cancel = future.cancel
        future.add_done_callback(on_done)
        if request.cancelled:
            future.cancel()

    def _fail(self, thrown: BaseException) -> None:
        if isinstance(thrown, YonderError):
            self._request.link.refuse(self._request, _escaped(thrown))
        else:
            self._answer(lambda _: [exceptions.name_of(thrown), str(thrown)[:2000], ""], thrown)

    def _answer(self, outcome: Callable[[Boxer], Any], thrown: BaseException | None = None) -> None:
        request, loans = self._request, self._unboxer.loans
        boxer = Boxer(self._session, lent={slot: loan.value for slot, loan in loans.items()} if loans else None)
        try:
            extra: dict[str, Any] = {}
            if self._unboxer.watched:
                copy_back.require_unchanged(self._unboxer.watched, thrown)
            if loans and (changes := copy_back.collect(loans, boxer)):
                extra["changes"] = changes
            if thrown is not None:
                extra["thrown"] = boxer.thrown(thrown, 2, returnable=request.chain != 0)
            message = [request.id, RESULT if thrown is None else FAILURE, outcome(boxer)]
            request.link.answer(request, [*message, extra] if extra else message, boxer.buffers, boxer.unsent)
        except Exception as problem:
            if request.answered:  # The answer is queued, and the keeper writes it.
                raise
            reason = str(problem) if isinstance(problem, RefusedError) else repr(problem)
            request.link.refuse(request, RefusedError(f"its outcome cannot be sent: {reason}", may_have_run=True))
        finally:
            if boxer.unsent:
                boxer.undo()


def _action(
    unboxer: Unboxer, export: Export, method: Any, nodes: list[Any], named: dict[str, Any]
) -> Callable[[], Any]:
    """The one gate: only what the export's exposed lists can be reached."""
    exposed, callee = export.exposed, export.callee
    args, kwargs = unboxer.unbox(nodes), named and unboxer.unbox(named)
    if type(method) is int and 0 <= method < len(exposed.methods):
        method = exposed.methods[method].name
    elif all(method != shown.name for shown in exposed.methods):
        return _operation(export, method, args)
    if exposed.interfaces and _is_collection_method(callee, method):
        # The peer holds it as a Java collection, and so does not mean Python's method of that name, such as `remove`.
        return partial(call, callee, method, *args, **kwargs)
    return lambda: (callee if method == CALL else getattr(callee, method))(*args, **kwargs)


def _is_collection_method(callee: object, name: str) -> bool:
    return isinstance(callee, JavaCollection | JavaMap) and any(
        m["name"] == name for m in callee._yonder_type["methods"]
    )


def _operation(export: Export, name: object, args: list[Any]) -> Callable[[], Any]:
    exposed, callee = export.exposed, export.callee
    if (name, len(args)) in (("@get", 1), ("@set", 2)):
        if type(args[0]) is not str or args[0] not in exposed.fields:
            raise RefusedError(f"{exposed.name} has no public field {args[0]!r:.80}")
        return partial(getattr if name == "@get" else setattr, callee, *args)
    if name == "@members":
        return lambda: sorted([*exposed.fields, *(method.name for method in exposed.methods)])
    if name == "@inspect":
        return exposed.describe
    if isinstance(callee, Future) and name == "@await":
        return lambda: callee
    if name in ("@complete", "@fail", "@obtrude", "@obtrude_failure"):
        return lambda: None  # A Python future can only be watched.
    raise RefusedError(f"the Python {exposed.name} has no method {printable(name):.80}")


def _calls_of_batch(nodes: list[Any]) -> Iterable[tuple[Any, list[Any]]]:
    if len(nodes) % 2 or any(type(arguments) is not list for arguments in nodes[1::2]):
        raise RefusedError("the batch has a method that is not followed by a list of arguments")
    return zip(nodes[::2], nodes[1::2], strict=True)


def _escaped(inner: YonderError) -> YonderError:
    """A method that lets a failed call of its own escape did run, whatever that error says."""
    kept = inner if isinstance(inner, RefusedError | TimedOutError) else MayHaveRunError(str(inner))
    outer = within("it ran, but a call that it made failed", kept)
    outer.may_have_run = True
    return outer
