"""The frames that UniEnv's own code wrote or refused."""

import base64
import json
import random
import socket
from typing import Any

import numpy as np
import pytest
from conftest import CHECKOUT

from yonder._errors import WireError
from yonder._transport.framing import Inbox
from yonder._wire import codec

UNSUPPORTED = b'"c":"jpeg"'


def vectors(name: str) -> list[dict[str, Any]]:
    lines = (CHECKOUT / f"yonder-wire/src/test/resources/vectors/{name}.jsonl").read_text().splitlines()
    return [{**row, "frame": base64.b64decode(row["frame"])} for row in map(json.loads, lines)]


def is_supported(vector: dict[str, Any]) -> bool:
    return UNSUPPORTED not in vector["frame"]


def respelled(frame: bytes) -> tuple[str, list[bytearray]]:
    """JSON libraries differ in how they spell a number or a character, and in nothing else."""
    header = codec.read_header(frame, 0, len(frame))
    assert header is not None
    document, buffers = codec.split(frame, *header)
    return json.dumps(json.loads(document)), list(buffers)


def by_name(rows: list[dict[str, Any]]) -> Any:
    return pytest.mark.parametrize("vector", rows, ids=[row["name"] for row in rows])


VALID = [vector for vector in vectors("valid") if is_supported(vector)]


@by_name(VALID)
def test_a_valid_frame_is_read_and_written_again(vector: dict[str, Any]) -> None:
    value = codec.loads(vector["frame"])

    canonical = vector["frame"] if vector["canonical"] else base64.b64decode(vector["reencoded"])
    assert respelled(codec.dumps(value)) == respelled(canonical)
    if isinstance(value, np.ndarray):
        assert vector["python"].startswith(f"array({value.dtype.str}, shape={value.shape}")
    elif (
        not respelled(canonical)[1]
        and b'"space"' not in canonical
        and "..." not in vector["python"]
        and len(repr(value)) < 200
    ):
        assert vector["python"] in (repr(value), ascii(value))


@by_name(vectors("invalid") + [vector for vector in vectors("valid") if not is_supported(vector)])
def test_any_other_frame_is_rejected(vector: dict[str, Any]) -> None:
    with pytest.raises(WireError):
        codec.loads(vector["frame"])


def test_frames_are_found_however_the_stream_is_chopped() -> None:
    frames = [vector["frame"] for vector in VALID] + [codec.dumps([b"", np.arange(50_000), b"end"])] * 2
    stream, chop, found = b"".join(frames), random.Random(1), []
    near, far = socket.socketpair()
    with near, far:
        near.setblocking(False)
        inbox = Inbox(near, 1 << 20)
        while stream:
            stream = stream[far.send(stream[: chop.choice([1, 7, 300, 9000])]) :]
            inbox.receive()
            while inbox.cut():
                found.append(codec.dumps(codec.Decoder(codec.Frame(*inbox.frame)).decode()))
                inbox.frame = None

    assert found == [codec.dumps(codec.loads(frame)) for frame in frames]
