"""Python's side of MemoryTrial: warehouse.py fetch|pass|serve ADDRESS COUNT BYTES."""

import gc
import sys
from pathlib import Path

import yonder


class Parcel:
    def __init__(self, size: int) -> None:
        self._contents = b"x" * size

    def getAsInt(self) -> int:
        return len(self._contents)


class Store:
    def make(self, size: int) -> Parcel:
        return Parcel(size)


def peak_mebibytes() -> int:
    return int(Path("/proc/self/status").read_text().split("VmHWM:")[1].split()[0]) // 1024


def main(role: str, address: str, count: int, size: int) -> None:
    if role == "serve":
        with yonder.serve(address, Store()) as server:
            print(server.address, flush=True)
            sys.stdin.read()
        print(peak_mebibytes())
        return
    with yonder.connect(address) as connection:
        if role == "pass":
            for _ in range(count):
                assert connection.root.weigh(Parcel(size)) == size
            print(peak_mebibytes())
            return
        gc.disable()  # Only a request frees the cycles.
        total = 0
        for _ in range(count):
            cycle = [connection.root.make(size)]
            cycle.append(cycle)
            total += cycle[0].getAsInt()
        print(total)


main(sys.argv[1], sys.argv[2], int(sys.argv[3]), int(sys.argv[4]))
