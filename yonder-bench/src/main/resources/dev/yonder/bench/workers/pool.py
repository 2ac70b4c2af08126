"""Times an empty task on a ProcessPoolExecutor, and answers the harness as the Java class Driver does."""

import sys
from collections import Counter
from concurrent.futures import Executor, ProcessPoolExecutor
from itertools import pairwise
from time import perf_counter_ns


def same(number: int) -> int:
    return number


def lap(pool: Executor, nanos: int) -> list[int]:
    """The clock's readings, before the first task and after each."""
    clock = [perf_counter_ns()]
    while len(clock) == 1 or clock[-1] - clock[0] < nanos:
        if pool.submit(same, len(clock)).result() != len(clock):
            raise SystemExit("wrong result")
        clock.append(perf_counter_ns())
    return clock


def main(size: str) -> None:
    with ProcessPoolExecutor(int(size)) as pool:
        clock = lap(pool, 0)
        print("@ ready", flush=True)
        for command, *words in map(str.split, sys.stdin):
            reply: object = 0  # CPython counts neither what it has allocated nor what it has compiled.
            if command == "run":
                clock = lap(pool, int(words[0]))
                reply = clock[-1] - clock[0]
            elif command == "latencies":
                counts = Counter(after - before for before, after in pairwise(clock))
                reply = " ".join(f"{nanos}:{count}" for nanos, count in counts.items())
            print("@", reply, flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
