"""The stubs that `yonder stubs` writes, as mypy reads them."""

import os
import re
import subprocess
import sys
from pathlib import Path

from conftest import CHECKOUT, CLASSES

PROGRAM = """
import yonder

with yonder.start() as jvm:
    shapes = jvm.library.Shapes
    size = shapes.Size.valueOf("SMALL")
    weight: int = size.weight + shapes.SIDES + shapes.Point(1, y=2).moved(1).x
    text: str = size.format("box") + shapes.kind(1) + shapes.kind(yonder.cast("long", 1)) + size.lower()
    try:
        shapes.strike(2)
    except shapes.Broken as error:
        print(error.getCode(), error.message, jvm.java.util.zip.CRC32().getValue(), jvm.type("a.B").anything)
    for method in shapes.Secret().getClass().getMethods():
        print(sorted([shapes.Point.ORIGIN]), method.getName().upper())

    shapes.stirke(2)  # attr-defined
    shapes.strike("hard")  # arg-type
    jvm.library.Shape  # attr-defined
    jvm.type("library.Shapes").smallest().lable()  # attr-defined
    text = shapes.Secret().guess()  # assignment
with yonder.spawn("library.Shapes$Secret") as worker:
    worker.root.nosuch(1)  # attr-defined
"""


def test_mypy_accepts_what_works_and_rejects_the_rest(tmp_path: Path) -> None:
    def run(*args: str) -> str:
        env = {**os.environ, "MYPYPATH": str(CHECKOUT / "python/src")}
        done = subprocess.run([sys.executable, "-m", *args], cwd=tmp_path, env=env, capture_output=True, text=True)
        return done.stdout + done.stderr

    (tmp_path / "program.py").write_text(PROGRAM)

    assert "There are no classes in librery" in run("yonder", "stubs", "librery", "--class-path", str(CLASSES))
    assert run("yonder", "stubs", "library", "--class-path", str(CLASSES)).startswith("Wrote stubs")
    report = run("mypy", "--strict", "program.py")
    expected = [(str(n), line.partition("# ")[2]) for n, line in enumerate(PROGRAM.splitlines(), 1) if "# " in line]
    assert re.findall(r"^\S+?:(\d+): error: .*\[(\S+)\]$", report, re.MULTILINE) == expected, report
