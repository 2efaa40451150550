import json
import threading
import uuid

import pytest

from cli import run
from stand_in.server import StandIn


@pytest.fixture(scope="session")
def stand_in():
    with StandIn() as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture
def attempt(stand_in):
    """Solves against the stand-in, on a new account that has the given fault."""

    def attempt(fault, *arguments, **options):
        token = f"secret-{fault}-{uuid.uuid4().hex}"
        variables = {"DWAVE_API_TOKEN": token, "DWAVE_API_ENDPOINT": stand_in.address}
        done = run("solve", *arguments, "--json", **variables, **options)
        assert token not in done.stdout + done.stderr
        done.result, done.account = json.loads(done.stdout or "{}"), stand_in.account(token)
        return done

    return attempt
