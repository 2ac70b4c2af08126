"""Many values for many declared types. Wherever JPype accepts one without loss, Java gets the same from us."""

import json
import subprocess
import sys
from collections.abc import Iterator
from typing import Any

import jpype_oracle
import pytest
from conftest import CLASSES, QUICK_START
from jpype_oracle import VALUES, is_back

import yonder

NOT_ZERO_OR_ONE = {
    *("7", "-1", "200", "70000", "IntEnum", "array without axes", str(2**31), str(2**53 + 1), str(2**63), str(2**70)),
    *(f"{sign}{size}(7)" for sign in "iu" for size in "1248"),
}
ROUNDED = {str(2**53 + 1), "Fraction(1, 3)"}
NO_TEXT = {repr(b"\1\xff")}

#: JPype accepts these and changes them, or guesses. We refuse them.
REFUSED = {
    "asBoolean": NOT_ZERO_OR_ONE,
    "asBoxedBoolean": NOT_ZERO_OR_ONE,
    "asBooleanArray": {
        *map(repr, (b"a", b"\1\xff", bytearray(b"ab"), [1, 2], (1, 2))),
        *("deque([1, 2])", "strided", "big-endian", "array.array", "memoryview"),
    },
    "asDouble": ROUNDED,
    "asBoxedDouble": ROUNDED,
    "asFloat": {*ROUNDED, "1e+39"},
    "asBoxedFloat": {*ROUNDED, "1e+39"},
    "asNumber": {"Fraction(1, 3)"},
    "asString": NO_TEXT,
    "asCharSequence": NO_TEXT,
    "asInstant": {"naive"},  # It takes a local time for one in UTC.
    "asSqlDate": {"naive", "in UTC"},  # It drops the time of day.
}

BYTES = {repr(b"a"), *NO_TEXT}
#: We accept these, but keep more of what they are: JPype makes text of bytes, and a double of any other number.
KEPT = {
    "asObject": {
        *BYTES,
        repr(b""),
        "Decimal('7')",
        "Fraction(1, 2)",
        "Fraction(1, 3)",
        "np.True_",
        "array without axes",
    },
    "asObjectArray": {"? array"},
    "asNumber": {"Decimal('7')", "np.True_"},
    "asCollection": BYTES,
    "asIterable": BYTES,
    "asCharArray": NO_TEXT,
}

#: A `char` comes back as text, a `char[]` as numbers, and a `Timestamp` as a local time.
COME_BACK_OTHERWISE = {"asChar", "asBoxedCharacter", "asCharArray", "asTimestamp"}


@pytest.fixture(scope="module")
def accepted() -> dict[str, dict[str, tuple[str, bool]]]:
    oracle = subprocess.run([sys.executable, jpype_oracle.__file__, CLASSES], capture_output=True, timeout=100)
    assert oracle.returncode == 0, oracle.stderr.decode()
    return json.loads(oracle.stdout)


@pytest.fixture(scope="module")
def declared() -> Iterator[Any]:
    with yonder.spawn("lab.Lab", classpath=CLASSES, jvm_flags=[*QUICK_START, "-Duser.timezone=UTC"]) as worker:
        yield worker.root.declared()


def test_java_gets_what_it_gets_from_jpype(declared: Any, accepted: dict[str, dict[str, tuple[str, bool]]]) -> None:
    refused, different, not_back = ({}, {}, set())
    for method, outcomes in accepted.items():
        for name, (seen, comes_back) in outcomes.items():
            try:
                result = yonder.call(declared, method, VALUES[name])
            except yonder.RefusedError:
                refused.setdefault(method, set()).add(name)
                continue
            if declared.seen() != seen:
                different.setdefault(method, set()).add(name)
            elif comes_back and not is_back(result, VALUES[name]):
                not_back.add(method)

    assert sum(map(len, accepted.values())) > 800
    assert refused == REFUSED
    assert different == KEPT
    assert not_back == COME_BACK_OTHERWISE


def test_every_result_goes_back_as_what_it_was(declared: Any, accepted: dict[str, Any]) -> None:
    """This covers the pairs that only we accept, too. Any other pair is refused before the method runs."""
    changed = []
    for method in accepted:
        for name, value in VALUES.items():
            try:
                result = yonder.call(declared, method, value)
            except yonder.RefusedError as refusal:
                assert not refusal.may_have_run, (method, name)
                continue
            seen = declared.seen()
            yonder.call(declared, method, result)
            # A list in a set can be only a tuple in Python.
            if declared.seen() != seen and not (method == "asSet" and seen.startswith("[[")):
                changed.append((method, name, seen, declared.seen()))

    assert changed == []
