"""Answers the harness as Commands and Driver do in Java."""

import sys
import time
from collections import Counter
from collections.abc import Callable

#: Takes its number and whether to check its result in full. It returns how many steps it counts as, or None for one.
Call = Callable[[int, bool], int | None]


def check(right: bool, what: str) -> None:
    if not right:
        raise SystemExit(f"wrong result: {what}")


def run(call: Call, nanos: int) -> tuple[list[int], list[int | None]]:
    """Returns the time of each call, and what it returned."""
    latencies: list[int] = []
    counts: list[int | None] = []
    started = before = time.perf_counter_ns()
    while not counts or before - started < nanos or counts[-1] == 0:
        counts.append(call(len(counts), False))
        after = time.perf_counter_ns()
        latencies.append(after - before)
        before = after
    return latencies, counts


def histogram(latencies: list[int], counts: list[int | None]) -> str:
    steps: Counter[int] = Counter()
    for nanos, count in zip(latencies, counts, strict=True):
        if count != 0:
            steps[nanos // (count or 1)] += count or 1
    return " ".join(f"{nanos}:{count}" for nanos, count in steps.items())


def answer(greeting: str, load: Callable[[str], Call] | None = None) -> None:
    calls: dict[str, Call] = {}
    workload = ""
    lap: tuple[list[int], list[int | None]] = [], []
    print("@", greeting, flush=True)
    for line in sys.stdin:
        reply: object = 0
        match line.split():
            case ["prepare", workload] if load:
                if workload not in calls:
                    calls[workload] = load(workload)
                calls[workload](7, True)
            case ["run", nanos, "0"]:
                lap = run(calls[workload], int(nanos))
                reply = sum(lap[0])
            case ["latencies"]:
                reply = histogram(*lap)
            case ["allocated" | "compiling"]:
                pass  # CPython counts neither.
            case _:
                raise SystemExit(f"unknown command: {line}")
        print("@", reply, flush=True)
