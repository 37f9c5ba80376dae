from concurrent.futures import ThreadPoolExecutor
from random import Random

import pytest

from enfilade.web.core.site import Site
from enfilade.web.server import Server, listen


@pytest.fixture
def server(tmp_path):
    """A server for one test, whose dice, bots and set-ups are the same every time."""
    running = Server(Site(data=tmp_path, luck=Random(1)))
    with listen(0, lan=False) as listener, ThreadPoolExecutor() as threads:
        address = "http://{}:{}".format(*listener.getsockname())
        serving = threads.submit(running.run, [listener])
        yield address
        running.should_exit = True
        serving.result()
