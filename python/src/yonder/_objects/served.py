"""One call from the peer, from its arguments to its answer. Whatever goes wrong fails that call alone."""

import inspect
from collections.abc import Callable, Iterable
from concurrent.futures import Future
from functools import partial
from typing import Any

from .._errors import MayHaveRunError, OverloadedError, RefusedError, TimedOutError, YonderError, printable, within
from .._link.incoming import Request
from .._link.messages import FAILURE, RESULT
from .._values import exceptions
from .._wire.codec import SCALARS
from . import copy_back
from .boxer import Boxer
from .collections import JavaCollection, JavaMap
from .exports import Export
from .exposure import CALL, exposed_type_of
from .futures import CANCELLATION, as_future
from .proxy import call
from .unboxer import Unboxer


class ServedCall:
    def __init__(
        self, request: Request, root: object, new_boxer: Callable[..., Boxer], new_unboxer: Callable[..., Unboxer]
    ) -> None:
        self._root = root
        self._new_boxer = new_boxer
        self._new_unboxer = new_unboxer
        self._request = request
        self._unboxer = new_unboxer(lending=True)

    def run(self) -> None:
        request = self._request
        try:
            if (request.target, request.method) == ("", "root"):
                self._answer(self._box_root)
                return
            export = request.export
            if export is None:
                raise RefusedError(f"object {request.target!r:.80} was released, or was never sent on this connection")
            if request.method == "@batch":
                action: Callable[[], Any] = partial(self._run_batch, export, _calls_of_batch(request.args))
            else:
                action = _action(self._unboxer, export, request.method, request.args, request.kwargs)
        except RefusedError as refusal:
            request.table.refuse(request, refusal)
            return
        except MemoryError:
            request.table.refuse(request, OverloadedError("Python has no memory for its arguments now"))
            return
        try:
            result = action()
            if type(result) not in SCALARS and (inspect.isawaitable(result) or isinstance(result, Future)):
                if not request.stack:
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

    def _box_root(self, boxer: Boxer) -> Any:
        root = self._root
        if root is None:
            raise RefusedError("the peer is a client, and serves no root")
        return boxer.reference(root, root, exposed_type_of(root, is_root=True))

    def _run_batch(self, export: Export, calls: Iterable[tuple[Any, list[Any]]]) -> None:
        """One-way calls all run, in order, and the first failure is the answer."""
        first: Exception | None = None
        for method, nodes in calls:
            try:
                unboxer = self._new_unboxer(lending=True)
                result = _action(unboxer, export, method, nodes, {})()
                if inspect.iscoroutine(result):
                    as_future(result, None).result()
                copy_back.require_unchanged(unboxer.watched, None)
                copy_back.require_unwritten(unboxer.loans)
            except Exception as failure:
                first = failure if first is None else first
        if first is not None:
            raise first

    def _answer_when_done(self, future: Future[Any]) -> None:
        def answer() -> None:
            if future.cancelled():
                self._fail(CANCELLATION())
            elif (thrown := future.exception()) is not None:
                self._fail(thrown)
            else:
                self._answer(lambda boxer: boxer.box(future.result(), 1))

        request = self._request
        request.on_cancel = future.cancel
        # The future may be completed by an event loop, which must not wait for room in the socket.
        future.add_done_callback(lambda _: request.table.answer_in_background(request, answer))
        if request.cancelled:
            future.cancel()

    def _fail(self, thrown: BaseException) -> None:
        if isinstance(thrown, YonderError):
            self._request.table.refuse(self._request, _escaped(thrown))
        else:
            self._answer(lambda _: [exceptions.name_of(thrown), str(thrown)[:2000], ""], thrown)

    def _answer(self, outcome: Callable[[Boxer], Any], thrown: BaseException | None = None) -> None:
        request, loans = self._request, self._unboxer.loans
        boxer = self._new_boxer(lent={slot: loan.value for slot, loan in loans.items()} if loans else None)
        try:
            extra: dict[str, Any] = {}
            if self._unboxer.watched:
                copy_back.require_unchanged(self._unboxer.watched, thrown)
            if loans and (changes := copy_back.collect(loans, boxer)):
                extra["changes"] = changes
            if thrown is not None:
                extra["thrown"] = boxer.thrown(thrown, 2, returnable=request.stack != 0)
            message = [request.id, RESULT if thrown is None else FAILURE, outcome(boxer)]
            request.table.answer(request, [*message, extra] if extra else message, boxer.buffers, boxer.unsent)
        except Exception as problem:
            if request.answered:  # The answer is queued, and the read watchdog writes it.
                raise
            reason = str(problem) if isinstance(problem, RefusedError) else repr(problem)
            request.table.refuse(request, RefusedError(f"its outcome cannot be sent: {reason}", may_have_run=True))
        finally:
            if boxer.unsent:
                boxer.undo()


def _action(
    unboxer: Unboxer, export: Export, method: Any, nodes: list[Any], named: dict[str, Any]
) -> Callable[[], Any]:
    """Checks and prepares a call. This is the only way in, and it reaches only what the export's type lists."""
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
