"""Long work ends when its asker leaves, and Ctrl-C stops the server quietly in the middle of it."""

import os
import re
import signal
import subprocess
import sys
import threading
import time
from contextlib import closing, contextmanager
from http.client import HTTPConnection

import pytest
from web.conftest import ColdWorkers

from enfilade.chance import Budget
from enfilade.web import server
from enfilade.web.core.site import Site
from enfilade.web.games import api
from enfilade.web.questions import jobs

PATIENCE = 30
FIREFIGHT = "/api/firefight?attacker=13+rifle,4+hmg&defender=13+rifle,4+hmg"


class Endless:
    """Stands in for work that would go on for ever, were it not stopped."""

    def __init__(self):
        self.begun, self.stopped = threading.Event(), threading.Event()

    def __call__(self, *_):
        budget, given_up = Budget(task="Thinking"), time.monotonic() + 2 * PATIENCE
        self.begun.set()
        try:
            while time.monotonic() < given_up:
                budget.spend()
                time.sleep(0.01)
        finally:
            self.stopped.set()


@contextmanager
def running(folder):
    app = server.Server(Site(data=folder, workers=ColdWorkers()))
    with server.listen(0, lan=False) as listener:
        line = HTTPConnection(*listener.getsockname(), timeout=PATIENCE)
        thread = threading.Thread(target=app.run, args=([listener],))
        thread.start()
        try:
            yield app, line
        finally:
            line.close()
            app.should_exit = True
            thread.join()


@pytest.fixture(params=["a game", "a single roll"])
def busy(request, monkeypatch, tmp_path):
    """A server in the middle of endless work for one client."""
    work = Endless()
    monkeypatch.setattr(api, "scenario_from", work)
    monkeypatch.setattr(jobs.Job, "reply", work)
    with running(tmp_path) as (app, line):
        if request.param == "a game":
            line.request("POST", "/api/games", '{"scenario": "tutorial"}')
        else:
            line.request("GET", "/api/odds/smoke")
        assert work.begun.wait(PATIENCE)
        yield app, line, work


def test_work_ends_when_its_asker_leaves(busy):
    _, line, work = busy
    assert not work.stopped.wait(0.3)
    line.close()
    assert work.stopped.wait(PATIENCE)


def test_work_ends_when_the_server_stops_and_its_asker_is_told(busy):
    app, line, work = busy
    app.handle_exit(signal.SIGINT, None)
    assert work.stopped.wait(PATIENCE)
    reply = line.getresponse()
    assert (reply.status, b"has been stopped" in reply.read()) == (503, True)


@pytest.mark.skipif(sys.platform == "win32", reason="It signals a process group.")
def test_ctrl_c_in_the_middle_of_a_long_question_is_quiet(tmp_path):
    command = [sys.executable, "-m", "enfilade", "serve", "--port", "0", "--no-browser"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "encoding": "utf-8"}
    with subprocess.Popen([*command, "--data", tmp_path], start_new_session=True, **pipes) as app:
        try:
            address = re.search(r"http://([\d.:]+)", app.stdout.readline())[1]
            with (
                closing(HTTPConnection(address)) as line,
                closing(HTTPConnection(address)) as quick,
            ):
                line.request("GET", FIREFIGHT)
                quick.request("GET", "/api/odds/smoke")
                assert quick.getresponse().status == 200
                os.killpg(app.pid, signal.SIGINT)  # As a terminal does: to the workers too.
                assert line.getresponse().status == 503
            assert app.communicate(timeout=PATIENCE)[1] == ""
        finally:
            app.kill()
