import threading

import pytest

from stand_in.server import StandIn


@pytest.fixture(scope="session")
def stand_in():
    with StandIn() as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield server
        server.shutdown()
