"""Handles the notices about the lifetime of objects: `release`, `collect` and `collected`."""

from functools import partial
from time import sleep
from typing import Any

from .._concurrent.pool import Task
from .._link.channel import Channel
from .exports import ExportTable
from .imports import ImportTable
from .memory import collector


class ReleaseHandler:
    def __init__(self, channel: Channel, imports: ImportTable, exports: ExportTable) -> None:
        self._channel = channel
        self._imports = imports
        self._exports = exports
        #: The identities of the `release` notices that have been read, and whose task has not finished yet.
        self._unfinished: set[int] = set()

    def task_for(self, notice: str, value: Any) -> Task | None:
        if notice == "release":
            self._unfinished.add(id(value))
            return partial(self._release, value)
        if notice == "collected":
            return partial(self._collected, set(self._unfinished))
        return self._collect if notice == "collect" else None

    def _release(self, releases: Any) -> None:
        try:
            for number, count in zip(releases[::2], releases[1::2], strict=True):
                self._exports.release(number, count)
        except (TypeError, ValueError, LookupError) as problem:
            self._channel.close(f"the peer broke the protocol: {problem}")
        finally:
            self._unfinished.discard(id(releases))

    def _collect(self) -> None:
        if len(self._imports):
            collector.collect()
        self._imports.send_releases()
        self._channel.notice("collected", None)

    def _collected(self, earlier_releases: set[int]) -> None:
        # Other threads run those. Measuring before they finish would count their objects as being in use.
        while earlier_releases := earlier_releases & self._unfinished:
            sleep(0.001)
        self._exports.holder.answered()
