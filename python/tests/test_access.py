"""TLS and the token."""

import logging
import socket
import ssl
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from types import SimpleNamespace
from typing import Any

import numpy as np
import pytest
import trustme
from conftest import eventually
from cryptography.hazmat.primitives import serialization

import yonder
from yonder import _log
from yonder._wire import codec

AUTHORITY = trustme.CA()
TOKEN = "0123456789abcdef"


def context(purpose: ssl.Purpose, name: str | None) -> ssl.SSLContext:
    made = ssl.create_default_context(purpose)
    made.verify_mode = ssl.CERT_REQUIRED
    AUTHORITY.configure_trust(made)
    if name is not None:
        AUTHORITY.issue_cert(name).configure_cert(made)
    return made


@pytest.fixture
def address() -> Iterator[str]:
    service = SimpleNamespace(echo=lambda value: value)
    with yonder.serve("tls://127.0.0.1:0", service, tls=context(ssl.Purpose.CLIENT_AUTH, "127.0.0.1")) as server:
        yield server.address


def test_large_arrays_cross_with_certificates_on_both_sides(address: str) -> None:
    block = np.arange(2_000_000)
    with yonder.connect(address, tls=context(ssl.Purpose.SERVER_AUTH, "client")) as connection:
        assert np.array_equal(connection.root.echo(block), block)


def test_each_failure_names_its_cause(address: str) -> None:
    with pytest.raises(yonder.NotRunError, match="certificate verify failed"):
        yonder.connect(address)
    with pytest.raises(yonder.NotRunError, match="not valid for 'localhost'"):
        yonder.connect(address.replace("127.0.0.1", "localhost"), tls=context(ssl.Purpose.SERVER_AUTH, "client"))
    with pytest.raises(yonder.NotRunError, match="certificate"):
        yonder.connect(address, tls=context(ssl.Purpose.SERVER_AUTH, None))
    with pytest.raises(ValueError, match="write tls://"):
        yonder.connect(address.replace("tls", "tcp"), tls=ssl.create_default_context())


def test_java_admits_the_token_over_tls(lab: Any, tmp_path: Path) -> None:
    identity, trust = tmp_path / "identity.pem", context(ssl.Purpose.SERVER_AUTH, None)
    issued = AUTHORITY.issue_cert("127.0.0.1")
    issued.cert_chain_pems[0].write_to_path(identity)
    key = serialization.load_pem_private_key(issued.private_key_pem.bytes(), None)
    pkcs8 = key.private_bytes(
        serialization.Encoding.PEM, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
    )
    (tmp_path / "key.pem").write_bytes(pkcs8)

    with lab.openGuarded(TOKEN, identity, tmp_path / "key.pem") as site:
        with yonder.connect(site.address(), token=TOKEN + "\n", tls=trust) as connection:
            assert connection.root.echo(bytes(1 << 20)) == bytes(1 << 20)
        for token in (None, TOKEN[::-1]):
            with pytest.raises(yonder.RefusedError, match="token"):
                yonder.connect(site.address(), token=token, tls=trust)


def test_python_admits_only_the_token(lab: Any) -> None:
    with yonder.serve("tcp://127.0.0.1:0", SimpleNamespace(count_words=len), token=TOKEN) as server:
        assert lab.countWords(server.address, TOKEN) == 3
        with pytest.raises(yonder.RefusedError, match="token is wrong"):
            lab.countWords(server.address, TOKEN[::-1])
        with pytest.raises(yonder.RefusedError, match="needs a token"):
            yonder.connect(server.address)


def test_a_client_with_a_token_wants_a_server_with_it(site: Any) -> None:
    with pytest.raises(yonder.RefusedError, match="server has no token"):
        yonder.connect(site.address(), token=TOKEN)
    with pytest.raises(ValueError, match="16 characters"):
        yonder.connect(site.address(), token="short")


def test_failed_logins_are_logged_but_cannot_flood_the_log(caplog: pytest.LogCaptureFixture) -> None:
    with yonder.serve("tcp://127.0.0.1:0", SimpleNamespace(), token=TOKEN) as server:
        for _ in range(25):
            with pytest.raises(yonder.RefusedError, match="token is wrong"):
                yonder.connect(server.address, token=TOKEN[::-1])
        eventually(lambda: len(caplog.records) == 10 and server._refusals._omitted == 15)
        assert all(record.levelname == "WARNING" for record in caplog.records)
        assert all("turned 127.0.0.1:" in line and "token is wrong" in line for line in caplog.messages)

        server._refusals._period_end = 0
        with pytest.raises(yonder.RefusedError, match="needs a token"):
            yonder.connect(server.address)
        eventually(lambda: "has none (15 like it were not logged)" in caplog.text)
    assert TOKEN not in caplog.text


def test_a_peers_text_is_one_short_harmless_line_in_the_log(caplog: pytest.LogCaptureFixture) -> None:
    _log.ThrottledLog(logging.WARNING).write("a\nWARNING forged\r\x1b[2J" + "x" * 10_000)

    (line,) = caplog.messages
    assert line.startswith("a\\nWARNING forged\\r\\x1b[2J")
    assert len(line) < 500


@pytest.mark.parametrize("challenged", [False, True])
def test_a_client_reads_no_large_frame_before_the_proof(challenged: bool) -> None:
    with socket.create_server(("127.0.0.1", 0)) as listener, ThreadPoolExecutor(1) as pool:
        client = pool.submit(yonder.connect, f"tcp://127.0.0.1:{listener.getsockname()[1]}", token=TOKEN)
        with listener.accept()[0] as server:
            if challenged:
                server.sendall(codec.dumps([1, 0, {"version": 2, "auth": {"challenge": "f" * 64}}]))
            server.sendall(codec.HEAD.pack(0, 1 << 20))
            with pytest.raises(yonder.RefusedError, match="16384"):
                client.result()
