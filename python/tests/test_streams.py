"""Python's files as Java's streams, and the other way round."""

import gzip
import io
import json
import os
import shutil
import tempfile
from pathlib import Path
from typing import Any

import pandas as pd
import pytest

import yonder

DATA = bytes(range(256)) * 9000
TEXT = "né 😀\r\nzwei\n"


@pytest.fixture(scope="module")
def everyday(jvm: Any) -> Any:
    return jvm.lab.Everyday()


def test_memory_outlives_javas_close(everyday: Any) -> None:
    copy = io.BytesIO()

    assert everyday.copy(io.BytesIO(DATA), copy) == len(DATA)
    assert copy.getvalue() == DATA


@pytest.mark.parametrize("buffering", [0, -1])
def test_java_reads_writes_and_closes_files(everyday: Any, tmp_path: Path, buffering: int) -> None:
    (tmp_path / "a.gz").write_bytes(gzip.compress(DATA[:50_000]))
    with gzip.open(tmp_path / "a.gz") as source, open(tmp_path / "b", "wb", buffering) as target:
        everyday.copy(source, target)

        assert source.closed and target.closed
    assert (tmp_path / "b").read_bytes() == DATA[:50_000]


def test_a_character_may_cross_in_halves(everyday: Any) -> None:
    with tempfile.NamedTemporaryFile("w+", encoding="utf-8", newline="") as target:
        assert everyday.copy(io.StringIO(TEXT, newline=""), target) == len(TEXT) + 1
        target.seek(0)
        assert target.read() == TEXT


def test_java_takes_no_more_than_it_reads(everyday: Any) -> None:
    source = io.BytesIO(b"\1\2\3\4\5")

    assert (everyday.head(source, 2), source.read(1)) == ("[1, 2]3", b"\3")


def test_a_buffered_type_keeps_nothing_back(everyday: Any) -> None:
    data, copy, text, written = io.BytesIO(b"abcde"), io.BytesIO(), io.StringIO(TEXT), io.StringIO()
    everyday.copyFirst(data, copy)
    everyday.copyFirst(text, written)

    assert (copy.getvalue(), data.read(), written.getvalue(), text.read()) == (b"abc", b"de", "né 😀!", "zwei\n")


def test_a_pipe_gives_what_it_has(jvm: Any) -> None:
    reading, writing = os.pipe()
    with open(reading, "rb") as source, open(writing, "wb", 0) as target:
        target.write(b"one\n")

        assert jvm.java.util.Scanner(source).nextLine() == "one"


def test_a_file_chooses_the_overload_and_can_be_kept(jvm: Any) -> None:
    packed, trace, settings = io.BytesIO(), io.StringIO(), jvm.java.util.Properties()
    with jvm.java.util.zip.GZIPOutputStream(packed) as stream:
        stream.write(b"kept")
    settings.load(io.StringIO("a=é"))
    settings.load(io.BytesIO(b"b=c"))
    settings.list(trace)

    assert gzip.decompress(packed.getvalue()) == b"kept"
    assert trace.getvalue().splitlines()[1:] == ["a=é", "b=c"]


def test_a_file_is_itself_where_no_stream_is_declared(shop: Any) -> None:
    file = io.BytesIO()
    assert shop.echo(file) is file


def test_a_file_in_the_wrong_mode_is_refused_before_the_call(everyday: Any) -> None:
    with pytest.raises(yonder.RefusedError, match="no InputStream; open it in mode 'rb'") as refused:
        everyday.head(io.StringIO("a"), 1)
    assert not refused.value.may_have_run


def test_a_files_failure_is_an_io_exception(everyday: Any) -> None:
    class Broken(io.RawIOBase):
        def readable(self) -> bool:
            return True

        def readinto(self, buffer: Any) -> int:
            raise OSError("the disk is gone")

    assert "caught" in (answer := everyday.head(Broken(), 1)) and "the disk is gone" in answer


def test_python_reads_javas_streams(jvm: Any) -> None:
    java = jvm.java.io
    with yonder.as_file(java.ByteArrayInputStream(DATA)) as file:
        assert file.read(300) + file.readline() + file.read() == DATA
    assert list(yonder.as_file(java.StringReader(TEXT * 9000))) == TEXT.splitlines(keepends=True) * 9000
    assert yonder.as_file(java.StringReader(TEXT)).read() == TEXT
    assert json.load(yonder.as_file(java.ByteArrayInputStream('"é"'.encode()), "utf-8")) == "é"
    assert pd.read_csv(yonder.as_file(java.ByteArrayInputStream(b"a\n1\n"))).to_dict("list") == {"a": [1]}


def test_python_writes_flushes_and_closes_javas_streams(jvm: Any) -> None:
    java = jvm.java.io
    data, text = java.ByteArrayOutputStream(), java.StringWriter()
    binary, buffered = yonder.as_file(data), java.BufferedWriter(text)
    shutil.copyfileobj(io.BytesIO(DATA), binary)
    binary.close()
    with yonder.as_file(buffered) as file:
        print(TEXT, end="", file=file, flush=True)
        assert text.toString() == TEXT

    assert data.toByteArray() == DATA
    with pytest.raises(OSError, match="closed"):
        buffered.write("more")
    with pytest.raises(TypeError, match="no InputStream"):
        yonder.as_file(jvm.java.util.ArrayList())


def test_a_closed_file_says_that_it_is_closed(jvm: Any) -> None:
    with io.BytesIO(DATA) as data, open(__file__, encoding="utf-8") as text:
        pass

    for use in (jvm.java.util.Properties().load, lambda file: jvm.java.io.InputStreamReader(file).read()):
        with pytest.raises(OSError, match="the file is closed"):
            use(data)
    with pytest.raises(OSError, match="the file is closed"):
        jvm.java.util.Properties().load(text)
