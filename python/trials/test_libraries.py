"""Libraries that were not written for Yonder, used with no Java code. `.ci/long python-libraries` fetches them."""

import json
import os
import re
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pytest
import uses

import yonder

HERE = Path(__file__).resolve().parent
SOURCE = HERE.parent / "src"


@pytest.fixture(scope="module")
def home(tmp_path_factory: pytest.TempPathFactory) -> Path:
    """A directory with the libraries in `lib`."""
    directory = tmp_path_factory.mktemp("libraries")
    (directory / "lib").symlink_to(HERE.parent / "target/libraries")
    return directory


@pytest.fixture(scope="module")
def jvm(home: Path) -> Iterator[Any]:
    with yonder.start(classpath=home / "lib/*", timeout=120) as started:
        yield started


@pytest.fixture(scope="module")
def from_jpype(home: Path) -> Any:
    return json.loads(python(home, HERE / "uses.py"))


def python(directory: Path, *args: Any, status: int = 0) -> str:
    env = {**os.environ, "PYTHONPATH": str(SOURCE), "MYPYPATH": str(SOURCE)}
    done = subprocess.run([sys.executable, *args], cwd=directory, env=env, capture_output=True, text=True, timeout=600)
    assert done.returncode == status, done.stdout + done.stderr
    return done.stdout


def under_both(home: Path, name: str) -> list[str]:
    """Runs a program, and then the same under JPype, which needs no fewer lines."""
    program = (HERE / "programs" / name).read_text()
    start = 'import jpype\njpype.startJVM(classpath=["lib/*"])'
    twin = program.replace("import yonder", start).replace('jvm = yonder.start(classpath="lib/*")\n', "")
    twin = re.sub(r'(?:jvm|yonder.start\(classpath="lib/\*"\))\.(org|java)\b', r'jpype.JPackage("\1")', twin)
    assert len(program.splitlines()) <= len(twin.splitlines())
    return [python(home, "-c", each) for each in (program, twin)]


def test_lucene_indexes_and_searches(home: Path) -> None:
    assert under_both(home, "search.py") == ["the quick fox\nthe fox and the dog\n"] * 2


def test_pdfbox_extracts_text(home: Path, jvm: Any) -> None:
    model = jvm.org.apache.pdfbox.pdmodel
    with model.PDDocument() as pdf:
        pdf.addPage(page := model.PDPage())
        with model.PDPageContentStream(pdf, page) as content:
            content.beginText()
            content.setFont(model.font.PDType1Font(model.font.Standard14Fonts.FontName.HELVETICA), 12)
            content.newLineAtOffset(72.5, 700)
            content.showText("Hello from a page")
            content.endText()
        pdf.save(str(home / "paper.pdf"))

    assert [text.strip() for text in under_both(home, "pdf_text.py")] == ["Hello from a page"] * 2


@pytest.mark.parametrize("use", uses.USES, ids=lambda use: use.__name__)
def test_a_library_gives_what_it_gives_under_jpype(jvm: Any, from_jpype: Any, use: Any) -> None:
    assert uses.as_text(use(jvm)) == from_jpype[use.__name__]


def test_the_abstract_classes_of_libraries_are_extended(jvm: Any) -> None:
    cache, analysis = jvm.com.google.common.cache, jvm.org.apache.lucene.analysis

    class Doubler(cache.CacheLoader):
        def load(self, key: str) -> str:
            return key * 2

    class LongWords(analysis.FilteringTokenFilter):
        def __init__(self, source: Any) -> None:
            super().__init__(source)
            self.term = self.addAttribute(analysis.tokenattributes.CharTermAttribute)

        def accept(self) -> bool:
            return self.term.length() > 3

    class LongWordAnalyzer(analysis.Analyzer):
        def createComponents(self, field: str) -> Any:
            source = analysis.standard.StandardTokenizer()
            return self.TokenStreamComponents(source, LongWords(source))

    assert cache.CacheBuilder.newBuilder().build(Doubler()).get("ab") == "abab"
    parser = jvm.org.apache.lucene.queryparser.classic.QueryParser("body", LongWordAnalyzer())
    assert str(parser.parse("the quick fox jumps")) == "body:quick body:jumps"


def test_stubs_let_mypy_accept_the_search_and_reject_a_misspelt_method(home: Path) -> None:
    program = (HERE / "programs/search.py").read_text()
    (home / "right.py").write_text(program)
    (home / "wrong.py").write_text(program.replace("addDocument", "addDocumnet"))

    python(home, "-m", "yonder", "stubs", "org.apache.lucene", "--class-path", "lib/*")

    python(home, "-m", "mypy", "--strict", "right.py")
    assert 'has no attribute "addDocumnet"' in python(home, "-m", "mypy", "--strict", "wrong.py", status=1)
