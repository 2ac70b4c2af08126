"""Libraries that were not written for Yonder, used with no Java code. `.ci/long python-libraries` fetches them."""

import datetime as dt
import io
import json
import os
import re
import subprocess
import sys
import textwrap
from collections.abc import Iterator
from decimal import Decimal
from pathlib import Path
from typing import Any

import numpy as np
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


def beside_twin(home: Path, name: str, twin: str, check: str) -> list[str]:
    """Runs a program, and the shortest one that does the same with JPype. Each is followed by `check`."""
    programs = [(HERE / "programs" / name).read_text(), textwrap.dedent(twin)]
    ours, theirs = (len(list(filter(None, each.splitlines()))) for each in programs)
    assert ours <= theirs
    return [python(home, "-c", f"{each}\n{check}").splitlines()[-1] for each in programs]


def test_poi_writes_a_workbook_into_memory(home: Path) -> None:
    twin = """
        import io
        import jpype
        jpype.startJVM(classpath=["lib/*"])
        with jpype.JClass("org.apache.poi.xssf.usermodel.XSSFWorkbook")() as book:
            book.createSheet("prices").createRow(0).createCell(0).setCellValue(0.25)
            book.write(stream := jpype.JClass("java.io.ByteArrayOutputStream")())
        data = io.BytesIO(stream.toByteArray())
    """
    check = "import zipfile; print(zipfile.ZipFile(data).read('xl/worksheets/sheet1.xml'))"
    ours, theirs = beside_twin(home, "workbook.py", twin, check)

    assert "<v>0.25</v>" in ours
    assert ours == theirs


def test_h2_is_queried_into_a_frame(home: Path) -> None:
    twin = """
        import jpype.dbapi2, pandas
        jpype.startJVM(classpath=["lib/*"])
        with jpype.dbapi2.connect("jdbc:h2:mem:") as database:
            frame = pandas.read_sql("select x, 'n' || x n from system_range(1, 3)", database)
    """
    printed = beside_twin(home, "query.py", twin, "print(frame.to_dict('list'))")

    assert printed == [str({"X": [1, 2, 3], "N": ["n1", "n2", "n3"]})] * 2


def test_a_workbook_is_read_back_from_memory_into_a_frame(jvm: Any) -> None:
    poi, data, day = jvm.org.apache.poi, io.BytesIO(), dt.datetime(2020, 2, 29, 12)
    with poi.xssf.usermodel.XSSFWorkbook() as book:
        row = book.createSheet().createRow(0)
        row.createCell(0).setCellValue(7)
        row.createCell(1).setCellValue(day)
        book.write(data)
    data.seek(0)

    sheet = poi.ss.usermodel.WorkbookFactory.create(data).getSheetAt(0)
    columns = yonder.to_columns(
        sheet, lambda row: {"n": row.getCell(0).numericCellValue, "at": row.getCell(1).getLocalDateTimeCellValue()}
    )
    assert columns == {"n": [7], "at": [day]}


def test_sql_values_come_back_as_they_were_set(jvm: Any) -> None:
    moment = dt.datetime(2020, 2, 29, 12, 0, 0, 1)
    cells = {"D": moment.date(), "T": dt.time(1, 2), "S": moment, "N": Decimal("1.50"), "R": 0.5, "B": b"ab"}
    with jvm.java.sql.DriverManager.getConnection("jdbc:h2:mem:") as database:
        statement = database.createStatement()
        statement.execute("create table t (d date, t time, s timestamp, n decimal(9, 2), r real, b varbinary)")
        insert = database.prepareStatement(
            "insert into t values (?, ?, ?, ?, ?, ?), (null, null, null, null, null, null)"
        )
        setters = (insert.setDate, insert.setTime, insert.setTimestamp, insert.setBigDecimal, insert.setFloat)
        for number, (setter, cell) in enumerate(zip(setters, cells.values(), strict=False), 1):
            setter(number, cell)
        insert.setBinaryStream(6, io.BytesIO(b"ab"))
        insert.executeUpdate()

        columns = yonder.to_columns(statement.executeQuery("select * from t"))
    assert columns == {name: [cell, None] for name, cell in cells.items()}


def test_a_multimap_finds_an_integer_of_another_class(jvm: Any) -> None:
    index = jvm.com.google.common.collect.HashMultimap.create()
    index.put(np.int64(7), np.int16(8))

    assert (index.containsKey(7), index.containsEntry(7, 8), list(index.get(7))) == (True, True, [8])
