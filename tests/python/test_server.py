"""The real server process under a crowd, with its memory watched."""

import contextlib
import re
import socket
import sys
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import urlsplit

import pytest

from cli import serving

ROUTE = "/api/dwave/na-west-1/bqm/multipart"


def stalled_upload(port, promised, sent):
    connection = socket.create_connection(("127.0.0.1", port))
    head = f"POST {ROUTE} HTTP/1.1\r\nhost: localhost\r\nx-auth-token: secret-none\r\n"
    # The server may refuse and hang up first.
    with contextlib.suppress(ConnectionError):
        connection.sendall(f"{head}content-length: {promised}\r\n\r\n".encode() + bytes(sent))
    return connection


def visit(connection):
    connection.request("GET", "/")
    page = connection.getresponse()
    page.read()
    body = b'{"size": 1}'.ljust(700_000)
    connection.request("POST", ROUTE, body, {"x-auth-token": "secret-none"})
    return page.status, connection.getresponse().status


@pytest.mark.skipif(sys.platform != "linux", reason="it reads /proc")
def test_200_clients_are_served_while_a_gigabyte_of_uploads_stalls(stand_in):
    with serving(stand_in.address) as server, contextlib.ExitStack() as held:
        port = urlsplit(server.address).port
        for promised in [6 << 20, 6 << 20, 6 << 20, 1 << 30] * 60:
            held.enter_context(stalled_upload(port, promised, 5 << 20))
        clients = [HTTPConnection("127.0.0.1", port) for _ in range(200)]
        for client in clients:
            client.connect()
        with ThreadPoolExecutor(200) as pool:
            assert list(pool.map(visit, clients)) == [(200, 200)] * 200
        status = Path(f"/proc/{server.pid}/status").read_text()
    peak_megabytes = int(re.search(r"VmHWM:\s*(\d+)", status)[1]) >> 10
    print(f"peak memory: {peak_megabytes} MB")
    assert peak_megabytes < 700
