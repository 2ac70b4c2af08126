"""Puts the object tables of one connection together, and hands them what arrives on its link."""

from typing import Any

from .._concurrent.guard import Guard
from .._concurrent.pool import Task
from .._errors import WireError
from .._link.incoming import Request
from .._link.link import Link
from .._link.messages import NegotiatedSettings
from .._link.partners import PartnerLimit
from .._link.quota import Quota
from .._transport.shm import Stream
from .._wire.codec import Tagged
from .classes import ClassTable
from .descriptions import SCHEMA, TYPE, DescriptionTable
from .exports import ExportTable
from .imports import ImportTable
from .pipeline import CallPipeline
from .releases import ReleaseHandler
from .served import ServedCall
from .unboxer import TAGS


class Session:
    """The link's `Handler`."""

    def __init__(
        self,
        sock: Stream,
        peer: str,
        own: NegotiatedSettings,
        theirs: NegotiatedSettings,
        guard: Guard,
        quota: Quota,
        partner_limit: PartnerLimit,
        root: object,
        timeout: float | None,
    ) -> None:
        self.link = Link(sock, peer, own, theirs, guard, quota, partner_limit, self)
        channel = self.link.channel
        self._root = root
        self.classes = ClassTable(lambda: self.pipeline)
        self._descriptions = DescriptionTable(channel.notice, self.classes)
        self.exports = ExportTable(lambda: channel.notice("collect", None))
        self.pipeline: CallPipeline = CallPipeline(
            channel, self.link.outgoing, self.exports, self._descriptions, timeout
        )
        self.imports = ImportTable(self.pipeline, channel.notice)
        self._releases = ReleaseHandler(channel, self.imports, self.exports)
        self.link.start()

    def fetch_root(self) -> Any:
        return self.pipeline.call(None, "root", (), {})

    def resolve(self, receipts: list[Any], tag: str, value: Any) -> object:
        if tag == "ref":
            classes = self._descriptions.classes
            if type(value) is not list or len(value) < 2 or type(value[1]) is not int or value[1] not in classes:
                raise WireError("a reference is malformed, or its type was never described")
            proxy = self.imports.proxy(value[0], value[2] if len(value) > 2 else value[0], *classes[value[1]])
            receipts.append(proxy._yonder)
            return proxy
        if tag not in TAGS:
            raise WireError(f"the tag {tag!r:.80} is unknown")
        return Tagged(tag, self.find(value) if tag == "home" else value)

    def find(self, number: object) -> Any:
        return self.exports.by_id.get(number) if type(number) is int else None

    def notice(self, name: str, value: Any) -> Task | None:
        if name in (TYPE, SCHEMA):
            self._descriptions.receive(name, value)
            return None
        return self._releases.task_for(name, value)

    def serve(self, request: Request) -> None:
        pipeline = self.pipeline
        pipeline.changes += 1
        ServedCall(request, self._root, pipeline.new_boxer, pipeline.new_unboxer).run()

    def send_releases(self) -> None:
        self.imports.send_releases()

    def end(self) -> None:
        self.exports.close()
