import errno
import io
import os
import re
import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from conftest import CHECKOUT, CLASSES, QUICK_START, eventually

import yonder
from yonder._transport import shm
from yonder._worker.spawn import find_jar


def is_running(pid: int) -> bool:
    state = subprocess.run(["ps", "-o", "stat=", "-p", str(pid)], capture_output=True, text=True).stdout
    return state.strip()[:1] not in ("", "Z")


def test_a_checkout_finds_its_jar_as_an_editable_install_must(monkeypatch: pytest.MonkeyPatch) -> None:
    built = os.environ["YONDER_JAR"]
    monkeypatch.delenv("YONDER_JAR")

    assert find_jar() == built


def test_twenty_workers_leave_nothing() -> None:
    def leftovers() -> tuple[int, int, int]:
        ours = [thread for thread in threading.enumerate() if thread.name in ("yonder-watchdog", "yonder-output")]
        rings = Path("/proc/self/maps").read_text().count("yonder-shm") if shm.AVAILABLE else 0
        return len(os.listdir("/dev/fd")), len(ours), rings

    before = leftovers()
    for number in range(20):
        with yonder.spawn("java.util.concurrent.atomic.AtomicInteger", number, jvm_flags=QUICK_START) as worker:
            assert worker.root.incrementAndGet() == number + 1
        with pytest.raises(ProcessLookupError):
            os.kill(worker.pid, 0)

    assert all(now <= then for now, then in zip(leftovers(), before, strict=True))


def test_a_worker_gets_arguments_prints_and_is_missed_when_it_crashes(capsys: pytest.CaptureFixture[str]) -> None:
    with yonder.spawn("lab.Lab", "mine", size=lambda: 1, classpath=[CLASSES], jvm_flags=QUICK_START) as worker:
        worker.root.say(worker.root.name())
        with pytest.raises(yonder.MayHaveRunError, match=r"Lab.halt: .* exited with code 9"):
            worker.root.halt(9)

    assert capsys.readouterr().out == "mine\n"


def test_calls_into_a_worker_overlap() -> None:
    with yonder.spawn("java.util.concurrent.CyclicBarrier", 4, jvm_flags=QUICK_START, timeout=30) as worker:
        meet = getattr(worker.root, "await")
        with ThreadPoolExecutor(4) as threads:
            assert sorted(threads.map(lambda _: meet(), range(4))) == [0, 1, 2, 3]


def test_a_class_path_may_be_too_long_for_a_command_line(tmp_path: Path) -> None:
    classes = tmp_path / 'a "lib" \\ #'
    classes.symlink_to(CLASSES)
    absent = [tmp_path / f"{'absent' * 30}{number}" for number in range(1000)]
    with yonder.spawn("lab.Lab", "mine", size=lambda: 1, classpath=[*absent, classes], jvm_flags=QUICK_START) as worker:
        assert worker.root.name() == "mine"


def test_output_outlives_a_moment_without_memory(monkeypatch: pytest.MonkeyPatch) -> None:
    failures = [MemoryError, MemoryError]

    class Output(io.StringIO):
        def write(self, text: str) -> int:
            if text and failures:
                raise failures.pop()
            return super().write(text)

    monkeypatch.setattr(sys, "stdout", output := Output())
    with yonder.spawn("lab.Lab", classpath=CLASSES, jvm_flags=QUICK_START) as worker:
        worker.root.say("first")
        eventually(lambda: not failures)
        worker.root.say("second")

    assert output.getvalue() == "first\nsecond\n"


def test_without_shared_memory_a_worker_uses_a_socket(monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setattr(shm, "AVAILABLE", False)
    with yonder.spawn("java.lang.StringBuilder", "ab", jvm_flags=QUICK_START) as worker:
        assert worker.root.length() == 2
    with pytest.raises(ValueError, match="use unix://"):
        yonder.connect("shm:///nowhere")


def test_a_worker_starts_with_a_very_long_temporary_directory(monkeypatch: pytest.MonkeyPatch, tmp_path: Path) -> None:
    deep = tmp_path / ("workspace" * 20)
    deep.mkdir()
    monkeypatch.setattr("tempfile.tempdir", str(deep))
    with yonder.spawn("java.util.Random", 42, jvm_flags=QUICK_START) as worker:
        assert worker.root.nextInt(100) == 30


@pytest.mark.skipif(not shm.AVAILABLE, reason="needs shared memory")
def test_nobody_can_shrink_the_rings() -> None:
    with yonder.spawn("java.util.Random", 42, jvm_flags=QUICK_START) as worker:
        (rings,) = (file for file in Path(f"/proc/{worker.pid}/fd").iterdir() if "yonder-shm" in str(file.resolve()))
        with pytest.raises(PermissionError):
            os.truncate(rings, 0)
        assert worker.root.nextInt(100) == 30


@pytest.mark.skipif(not shm.AVAILABLE, reason="needs shared memory")
def test_with_no_memory_for_rings_calls_go_over_the_socket(monkeypatch: pytest.MonkeyPatch) -> None:
    def no_room(*_: int) -> None:
        raise OSError(errno.ENOSPC, "scripted")

    monkeypatch.setattr(os, "posix_fallocate", no_room)
    with yonder.spawn("java.util.Random", 42, jvm_flags=QUICK_START) as worker:
        assert worker.root.nextInt(100) == 30
        assert "yonder-shm" not in Path(f"/proc/{worker.pid}/maps").read_text()


def test_a_failed_start_says_why(monkeypatch: pytest.MonkeyPatch, tmp_path: Path) -> None:
    with pytest.raises(yonder.SpawnError, match=r"(?s)code 2.*lab\.Missing"):
        yonder.spawn("lab.Missing", jvm_flags=QUICK_START)
    with pytest.raises(yonder.exception("java.lang.IllegalArgumentException"), match="negative size"):
        yonder.spawn("lab.Lab", "", lambda: -1, classpath=CLASSES, jvm_flags=QUICK_START)
    monkeypatch.setenv("JAVA_HOME", str(tmp_path))
    with pytest.raises(yonder.SpawnError, match="has no bin/java"):
        yonder.spawn("lab.Lab")


def test_the_child_ends_with_a_killed_python_even_if_a_fork_lives_on() -> None:
    program = """
import os, sys, yonder
worker = yonder.spawn("java.lang.StringBuilder")
if os.fork():
    print(worker.pid, flush=True)
sys.stdin.read()
"""
    with subprocess.Popen([sys.executable, "-c", program], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as python:
        jvm = int(python.stdout.readline())
        assert is_running(jvm)
        python.send_signal(signal.SIGKILL)

        eventually(lambda: not is_running(jvm))


def test_the_readmes_example_runs() -> None:
    example = re.search(r"```python\n(.*?)```", (CHECKOUT / "README.md").read_text(), re.DOTALL)[1]

    printed = subprocess.run([sys.executable, "-c", example], capture_output=True, text=True, check=True).stdout

    assert printed.splitlines() == re.findall(r"print\(.*# (.*)", example)


def test_a_server_of_environments_is_refused_at_connect() -> None:
    command = ["java", *QUICK_START, "-jar", os.environ["YONDER_JAR"], "demo", "cartpole", "tcp://127.0.0.1:0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            assert server.stdout is not None
            with pytest.raises(yonder.RefusedError, match="hosts environments"):
                yonder.connect(server.stdout.readline().strip(), connect_timeout=60)
        finally:
            server.kill()
