import os
import shutil
import signal
import socket
import subprocess
import sys
from pathlib import Path

import pytest
from support import refusal

from enfilade.playtest import Playtest, batches, cluster
from enfilade.questions.playtest import as_json


@pytest.fixture
def start_cluster(tmp_path):
    distributed = pytest.importorskip("distributed")

    def start(workers):
        return distributed.LocalCluster(
            host="127.0.0.1",
            scheduler_port=0,
            dashboard_address="127.0.0.1:0",
            worker_dashboard_address="127.0.0.1:0",
            scheduler_kwargs={"dashboard": False},
            n_workers=workers,
            threads_per_worker=2,
            local_directory=tmp_path,
        )

    return start


def test_a_worker_lost_midway_changes_nothing(mill, start_cluster):
    test, lost = Playtest(mill, seed=6), []
    with start_cluster(2) as local:

        def lose_a_worker(found):
            if lost or found.games < 5:
                return
            busy = [each.address for each in local.scheduler.workers.values() if each.processing]
            if busy:
                lost.append(busy[0])
                nanny = next(n for n in local.workers.values() if n.worker_address == busy[0])
                os.kill(nanny.pid, getattr(signal, "SIGKILL", signal.SIGTERM))

        found = test.run(80, scheduler=local.scheduler_address, progress=lose_a_worker)
        assert lost[0] not in local.scheduler.workers
    expected = as_json(test.run(80, workers=1))
    assert as_json(found) == {**expected, "seconds": pytest.approx(found.seconds, abs=1e-3)}


def test_a_scheduler_that_is_absent_or_idle_is_refused(mill, start_cluster, monkeypatch):
    with start_cluster(0) as local, socket.socket() as deaf:
        monkeypatch.setattr(cluster, "PATIENCE", 1.0)
        assert "no workers" in refusal("playtest", mill, "--scheduler", local.scheduler_address)
        assert "not an address" in refusal("playtest", mill, "--scheduler", "")
        deaf.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{deaf.getsockname()[1]}"
        assert "no Dask scheduler answers" in refusal("playtest", mill, "--scheduler", address)


def test_a_scheduler_without_enfilade_is_told_so(mill, start_cluster, monkeypatch):
    def cannot_import(*_):
        raise ModuleNotFoundError("No module named 'enfilade'")

    with start_cluster(1) as local:
        monkeypatch.setattr("distributed.scheduler.deserialize", cannot_import)
        told = refusal("playtest", mill, "--scheduler", local.scheduler_address)
    assert "it lacks this version of Enfilade" in told


def test_a_worker_with_other_bots_refuses_to_play(mill, tmp_path):
    """Its copy of the package differs by one line in a bot, and by Windows' line endings."""
    package = Path(batches.__file__).parents[1]
    copy = shutil.copytree(package, tmp_path / "enfilade", ignore=shutil.ignore_patterns("web"))
    bot, job = copy / "bots" / "__init__.py", batches.job_for(Playtest(mill).trials)
    work = "import sys, enfilade.playtest.batches as b; b._unpacked(sys.stdin.buffer.read())"

    def complaint():
        env = os.environ | {"PYTHONPATH": str(tmp_path)}
        line = [sys.executable, "-c", work]
        return subprocess.run(line, input=job, env=env, capture_output=True, check=False).stderr

    bot.write_text(bot.read_text(encoding="utf-8"), encoding="utf-8", newline="\r\n")
    assert complaint() == b""
    bot.write_text(bot.read_text(encoding="utf-8") + "OLDER = True\n", encoding="utf-8")
    assert b"a worker has another version of Enfilade" in complaint()


def test_without_dask_it_says_what_to_install(mill, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    assert "pip install distributed" in refusal("playtest --scheduler unused", mill)
