"""The types and schemas that each end of a connection has described to the other."""

import itertools
from collections.abc import Callable
from typing import Any

from .._errors import RefusedError, WireError, printable
from .._values.java import Schema
from .classes import ClassTable
from .exposure import ExposedType
from .proxy import Proxy

#: The names of the notices that carry a description.
TYPE, SCHEMA = "type", "shape"

_MAX_DESCRIPTIONS = 20_000


class DescriptionTable:
    def __init__(self, send_notice: Callable[[str, object], None], java_classes: ClassTable) -> None:
        self.java_classes = java_classes
        #: What the peer has described, by the id that it chose.
        self.classes: dict[int, tuple[type[Proxy], dict[str, Any]]] = {}
        self.schemas: dict[int, Schema] = {}
        self._send_notice = send_notice
        self._sent: dict[ExposedType | Schema, int] = {}
        self._ids = itertools.count(1)

    def type_id(self, exposed: ExposedType) -> int:
        return self._sent.get(exposed) or self._send(exposed, TYPE, exposed.describe())

    def schema_id(self, schema: Schema) -> int:
        # Every Java value here is a stand-in, whose class may have been named by any peer.
        return self._sent.get(schema) or self._send(schema, SCHEMA, {**schema._asdict(), "stand_in": True})

    def receive(self, notice: str, value: Any) -> None:
        if len(self.classes) + len(self.schemas) >= _MAX_DESCRIPTIONS:
            raise WireError(f"more than {_MAX_DESCRIPTIONS} descriptions")
        try:
            number, description = value
            if notice == TYPE:
                self.classes[number] = self.java_classes.proxy_class(description), description
            else:
                self.schemas[number] = Schema(str(description["name"]), tuple(map(str, description["parts"])))
        except (TypeError, ValueError, LookupError, AttributeError) as problem:
            raise WireError(f"a malformed description: {printable(repr(problem)):.200}") from None

    def _send(self, key: ExposedType | Schema, notice: str, description: object) -> int:
        """The notice is queued before any thread can learn the id. Two threads that race merely describe it twice."""
        if len(self._sent) + len(self.classes) >= _MAX_DESCRIPTIONS:
            raise RefusedError(f"this connection already carries {_MAX_DESCRIPTIONS} types")
        number = next(self._ids)
        self._send_notice(notice, [number, description])
        self._sent[key] = number
        return number
