"""The Python processes of the python suite. They answer as Commands and Driver do in Java."""

import functools
import os
import socket
import sys
import threading
from collections import Counter
from collections.abc import Callable
from time import perf_counter_ns
from typing import Any

import numpy as np

PIXELS = (np.arange(64 * 84 * 84 * 3) % 251).astype(np.uint8)
COUNT = 100_000
COLUMNS = ["id", "symbol", "price", "open", "at"]
LOOPBACK = "127.0.0.1"


class Service:
    """As PythonMain.Service. Bytes are the one kind of array that these libraries copy in bulk."""

    def __init__(self) -> None:
        self._pixels = PIXELS.tobytes()
        self._numbers = list(range(COUNT))

    def add(self, a: int, b: int) -> int:
        return a + b

    def pixels(self) -> bytes:
        return self._pixels

    def pick(self, given: bytes, index: int) -> int:
        return given[index]

    def numbers(self) -> list[int]:
        return self._numbers


def place(address: str) -> tuple[str, int | None]:
    """A socket file and None, or a host and a port."""
    scheme, _, rest = address.partition("://")
    return (rest, None) if scheme != "tcp" else (LOOPBACK, int(rest.rpartition(":")[2]))


def tuned_rpyc() -> Any:
    import rpyc

    rpyc.Channel.COMPRESSION_THRESHOLD = sys.maxsize  # On one host, compressing costs more than it saves.
    return rpyc


def serve_rpyc(host: str, port: int | None) -> int | None:
    rpyc = tuned_rpyc()
    service = type("Root", (Service, rpyc.Service), {})()
    where = {"socket_path": host} if port is None else {"hostname": host, "port": port}
    server = rpyc.ThreadedServer(service, protocol_config={"allow_public_attrs": True}, **where)
    if port is not None:
        server.listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    server.listener.listen()
    threading.Thread(target=server.start, daemon=True).start()
    return None if port is None else server.port


def invisibles_framing(transport: Any) -> Any:
    from invisibles.netkit.framing import LengthPrefixedFraming

    return LengthPrefixedFraming(transport, max_frame_size=1 << 24)


def invisibles_over(link: Any, root: object = None) -> Any:
    from invisibles import InvisiblesConnection, Protocol
    from invisibles.config import AttributeAccessConfig, ConnectionConfig

    return InvisiblesConnection(
        link, Protocol(ConnectionConfig(attrs=AttributeAccessConfig(allow_all_attrs=True)), root)
    )


def serve_invisibles(host: str, port: int | None) -> int | None:
    from invisibles.netkit import SyncConnection
    from invisibles.netkit.transports import TCPListener, UnixSocketListener

    if port is not None:
        with socket.create_server((host, port)) as probe:  # Its listener does not tell which port it got.
            port = probe.getsockname()[1]
    listener = UnixSocketListener() if port is None else TCPListener()
    listener.bind(host, port)

    def serve_one_client() -> None:
        transport = listener.accept()
        connection = invisibles_over(SyncConnection(transport, invisibles_framing(transport)), Service())
        while connection.is_connected():
            connection._serve_one(timeout=1.0)

    threading.Thread(target=serve_one_client, daemon=True).start()
    return port


def connect(library: str, address: str) -> Any:
    host, port = place(address)
    if library == "yonder":
        import yonder

        return yonder.connect(address).root
    if library == "py4j":
        from py4j.clientserver import ClientServer, JavaParameters, PythonParameters

        return ClientServer(JavaParameters(port=port), PythonParameters(port=0, daemonize=True)).entry_point
    if library == "rpyc":
        rpyc = tuned_rpyc()
        streams = rpyc.SocketStream
        stream = streams.unix_connect(host) if port is None else streams.connect(host, port, nodelay=True)
        return rpyc.connect_stream(stream).root
    from invisibles.core.consts import HANDLE_GET_ROOT
    from invisibles.netkit import SyncConnector
    from invisibles.netkit.transports import TCPTransport, UnixSocketTransport

    connector = SyncConnector(UnixSocketTransport if port is None else TCPTransport, invisibles_framing)
    return invisibles_over(connector.connect(host, port)).sync_request(HANDLE_GET_ROOT)


def workloads(library: str, root: Any) -> dict[str, Callable[[int], bool]]:
    """Each makes one call, and says whether its result is right; for 0, in full."""
    # Looking a method up is a request of its own in some libraries, so it is done once.
    add, pixels, pick, numbers = root.add, root.pixels, root.pick, root.numbers
    sendable = (lambda array: array) if library == "yonder" else np.ndarray.tobytes
    elements: Callable[[Any], Any] = iter
    if library == "rpyc":
        from rpyc.utils.helpers import buffiter as elements

    def get_array(n: int) -> bool:
        array = np.frombuffer(pixels(), np.uint8)
        return bool(array[n] == n % 251) if n else np.array_equal(array, PIXELS)

    return {
        "small-call": lambda n: add(n, 1) == n + 1,
        "get-array": get_array,
        "put-array": lambda n: pick(sendable(PIXELS), n) == n % 251,
        "iterate": lambda _: sum(elements(numbers())) == COUNT * (COUNT - 1) // 2,
    }


def frames_of_yonder(trades: Any) -> dict[str, Callable[[], Any]]:
    import yonder

    def query() -> Any:
        with trades.query() as result:
            return yonder.to_pandas(result)

    return {
        "records-frame": lambda: yonder.to_pandas(trades.records()),
        "fixed-records-frame": lambda: yonder.to_pandas(trades.fixedRecords),
        "jdbc-frame": query,
    }


def frames_of_jpype(library: str, java: str) -> dict[str, Callable[[], Any]]:
    """It converts strings itself, and each time is fetched as one number, since both are faster than the usual way."""
    import jpype
    import pandas as pd
    from jpype import dbapi2

    os.environ["JAVA_HOME"], *classpath = java.split(os.pathsep)
    heap = ("-Xms256m", "-Xmx256m", "-XX:+AlwaysPreTouch")
    jpype.startJVM(*heap, "-XX:+PerfDisableSharedMem", "-Duser.timezone=UTC", classpath=classpath, convertStrings=True)
    trades, utc = jpype.JClass("dev.yonder.bench.python.Trades")(), jpype.JClass("java.time.ZoneOffset").UTC
    database = dbapi2.connect("jdbc:h2:mem:trades")

    def frame(rows: list[Any], unit: str) -> Any:
        table = pd.DataFrame(rows, columns=COLUMNS)
        return table.assign(at=pd.to_datetime(table["at"], unit=unit))

    def records(rows: Any) -> Any:
        return frame(
            [(r.id(), r.symbol(), r.price(), r.open(), r.at().toEpochSecond(utc)) for r in rows.toArray()], "s"
        )

    def getters() -> Any:
        rows = []
        with trades.query() as r:
            has_row, whole, text, real, flag, time = (
                r.next,
                r.getLong,
                r.getString,
                r.getDouble,
                r.getBoolean,
                r.getTimestamp,
            )
            while has_row():
                rows.append((whole(1), text(2), real(3), flag(4), time(5).getTime()))
        return frame(rows, "ms")

    def dbapi() -> Any:
        with database.cursor() as cursor:
            return pd.DataFrame(cursor.execute("select * from trades").fetchall(), columns=COLUMNS)

    return {
        "records-frame": lambda: records(trades.records()),
        "fixed-records-frame": lambda: records(trades.fixedRecords()),
        "jdbc-frame": dbapi if library == "jpype-dbapi" else getters,
    }


def reads_right(read: Callable[[], Any], n: int) -> bool:
    frame = read()
    if n:
        return bool(frame.shape == (COUNT, len(COLUMNS)))
    ids = np.arange(COUNT)
    times = np.datetime64("2024-01-01T00:00:00") + ids
    expected = (ids, [f"S{i % 5000}" for i in ids], ids / 4, ids % 3 == 0, times)
    return all(np.array_equal(frame.iloc[:, i].to_numpy(), column) for i, column in enumerate(expected))


def lap(call: Callable[[int], bool], nanos: int) -> list[int]:
    """The clock's readings, before the first call and after each."""
    clock = [perf_counter_ns()]
    while len(clock) == 1 or clock[-1] - clock[0] < nanos:
        if not call(len(clock) if nanos else 0):
            raise SystemExit("wrong result")
        clock.append(perf_counter_ns())
    return clock


def main(role: str, library: str, address: str, source: str) -> None:
    sys.path.insert(0, source)
    is_jpype = library.startswith("jpype")
    root = connect(library, address) if role == "call" and not is_jpype else None
    calls = {} if root is None else workloads(library, root)
    frames = functools.cache(lambda: frames_of_jpype(library, address) if is_jpype else frames_of_yonder(root.trades()))
    if role == "serve" and (port := (serve_rpyc if library == "rpyc" else serve_invisibles)(*place(address))):
        address = f"tcp://{LOOPBACK}:{port}"
    print("@", address, flush=True)
    chosen, clock = "", []
    for command, *words in map(str.split, sys.stdin):
        reply: object = 0  # CPython counts neither what it has allocated nor what it has compiled.
        if command == "prepare" and words[0] != chosen:
            chosen = words[0]
            if chosen.endswith("-frame"):
                calls[chosen] = functools.partial(reads_right, frames()[chosen])
            lap(calls[chosen], 0)
        elif command == "run":
            clock = lap(calls[chosen], int(words[0]))
            reply = clock[-1] - clock[0]
        elif command == "latencies":
            reply = " ".join(f"{nanos}:{count}" for nanos, count in Counter(np.diff(clock).tolist()).items())
        print("@", reply, flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
