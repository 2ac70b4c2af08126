"""A Python server that runs out of file descriptors."""

import socket
import subprocess
import sys
from contextlib import ExitStack

import numpy as np

import yonder

SERVER = """
import resource, sys, yonder
class Adder:
    def total(self, numbers):
        return int(numbers.sum())
resource.setrlimit(resource.RLIMIT_NOFILE, (64, 64))
print(yonder.serve("tcp://127.0.0.1:0", Adder()).address, flush=True)
sys.stdin.read()
"""


def test_too_many_clients_leave_room_for_the_import_that_a_first_array_needs() -> None:
    pipe = subprocess.PIPE
    with subprocess.Popen([sys.executable, "-c", SERVER], stdin=pipe, stdout=pipe, stderr=pipe, text=True) as server:
        try:
            address = server.stdout.readline().strip()
            with yonder.connect(address, timeout=60) as old:
                with ExitStack() as crowd:
                    for _ in range(80):
                        crowd.enter_context(socket.create_connection(("127.0.0.1", int(address.rpartition(":")[2]))))
                    assert "Too many open files" in server.stderr.readline()
                    assert old.root.total(np.arange(5)) == 10
                with yonder.connect(address) as new:
                    assert new.root.total(np.arange(4)) == 6
        finally:
            server.kill()
