"""Reads each base64 frame of one file with UniEnv's wire.py, and writes the value to another."""

import sys
from base64 import b64decode, b64encode
from pathlib import Path

from unienv_interface.remote import wire

source, target = map(Path, sys.argv[1:])
echoes = (wire.dumps(wire.loads(b64decode(line))) for line in source.read_bytes().splitlines())
target.write_bytes(b"\n".join(map(b64encode, echoes)))
