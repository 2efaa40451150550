"""The command line against the stand-in over HTTPS, as it talks to D-Wave."""

import ssl
import sys
import threading
from contextlib import contextmanager

import pytest
import trustme

from cli import run
from stand_in.server import StandIn

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="SSL_CERT_FILE is read on Linux")


@contextmanager
def secure_stand_in(authority, version):
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.minimum_version = context.maximum_version = version
    authority.issue_cert("127.0.0.1").configure_cert(context)
    with StandIn() as server:
        server.socket = context.wrap_socket(server.socket, server_side=True)
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield server
        server.shutdown()


def list_solvers(server, trusted):
    with trusted.cert_pem.tempfile() as certificate:
        return run(
            "solvers",
            DWAVE_API_TOKEN="secret-none",
            DWAVE_API_ENDPOINT=server.address.replace("http:", "https:"),
            SSL_CERT_FILE=certificate,
        )


@pytest.mark.parametrize("version", [ssl.TLSVersion.TLSv1_2, ssl.TLSVersion.TLSv1_3])
def test_a_trusted_server_is_reached(version):
    authority = trustme.CA()
    with secure_stand_in(authority, version) as server:
        assert "Zephyr_stand_in" in list_solvers(server, trusted=authority).stdout


def test_an_untrusted_server_never_sees_the_token():
    with secure_stand_in(trustme.CA(), ssl.TLSVersion.TLSv1_3) as server:
        assert list_solvers(server, trusted=trustme.CA()).returncode == 2
        assert not server.accounts
