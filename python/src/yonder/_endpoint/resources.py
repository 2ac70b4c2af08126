"""Serves named resources as UniEnv's protocol has them: plain values both ways, and no references."""

import traceback
from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Any

from .._errors import RefusedError, to_failure
from .._link.incoming import Request
from .._link.link import Link
from .._link.messages import FAILURE, RESULT
from .._wire.codec import Encoder, plain_tag

_LONGEST_TEXT = 8000


class Resources(ABC):
    """What `serve` takes in place of an object, to be a server for Java's `Envs.connect`."""

    @abstractmethod
    def descriptors(self) -> dict[str, Any]:
        """The descriptor of each resource, by name."""

    @abstractmethod
    def call(self, client: Link, resource: str, method: str, args: list[Any], kwargs: dict[str, Any]) -> Any:
        """Runs one request, and returns a plain value."""


class ResourceSession:
    """The `Handler` of one client's link."""

    def __init__(self, resources: Resources, new_link: Callable[["ResourceSession"], Link]) -> None:
        self._resources = resources
        self.link = new_link(self)
        self.link.start()

    def serve(self, request: Request) -> None:
        encoder = Encoder()
        try:
            result = self._resources.call(
                self.link, str(request.target), str(request.method), request.args, request.kwargs
            )
            request.table.answer(request, [request.id, RESULT, encoder.encode(result, 1)], encoder.buffers, [])
        except Exception as problem:
            request.table.answer(request, [request.id, FAILURE, _failure(problem)], (), [])

    def resolve(self, receipts: list[Any], tag: str, value: Any) -> object:
        return plain_tag(tag, value)

    def find(self, number: object) -> None:
        """Resources are found by name, when their request runs."""

    def notice(self, name: str, value: Any) -> None:
        """All notices that reach a handler are about references."""

    def send_releases(self) -> None:
        """There are no references to release."""

    def end(self) -> None:
        """The resources outlive a connection."""


def _failure(problem: Exception) -> list[str]:
    if isinstance(problem, RefusedError):
        return to_failure(problem)
    trace = "".join(traceback.format_exception(problem))
    return [type(problem).__name__, str(problem)[:_LONGEST_TEXT], trace[-_LONGEST_TEXT:]]
