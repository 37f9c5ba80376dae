import os
import shutil
import subprocess
import sys

import pytest

from enfilade.table import kernel
from enfilade.table.geometry import ahead, bearing, off_facing
from enfilade.table.shapes import Shape

MINES = Shape([(10, 8), (14, 8), (14, 12), (10, 12)])


def test_a_line_enters_and_leaves_a_shape():
    assert MINES.span((0, 10), (20, 10)) == (0.5, 0.7)
    assert MINES.span((12, 10), (20, 10)) == (0, 0.25)
    assert MINES.span((11, 10), (13, 10)) == (0, 1)
    assert MINES.span((0, 10), (12, 0)) is None


def test_a_stand_touches_a_shape_from_just_outside():
    assert [MINES.touches((x, 10)) for x in (9, 9.5, 12)] == [False, True, True]
    assert [MINES.contains((x, 10)) for x in (9.5, 12)] == [False, True]


def test_bearings_run_clockwise_from_north():
    assert [bearing((5, 5), end) for end in ((5, 0), (9, 5), (5, 9), (0, 5))] == [0, 90, 180, 270]
    assert off_facing(350, (5, 5), ahead((5, 5), 20, 3)) == pytest.approx(30)


def test_the_kernel_runs_where_no_cache_can_be_written(tmp_path):
    shutil.copy(kernel.__file__, tmp_path)
    in_the_way = tmp_path / "__pycache__"
    in_the_way.touch()  # A file where a folder is wanted stops even an administrator.
    homes = ("HOME", "XDG_CACHE_HOME", "LOCALAPPDATA", "NUMBA_CACHE_DIR")
    done = subprocess.run(
        [sys.executable, "-c", "import kernel; print(kernel._dot(3 + 4j, 3 + 4j))"],
        cwd=tmp_path,
        env=os.environ | dict.fromkeys(homes, str(in_the_way)),
        capture_output=True,
        encoding="utf-8",
    )
    assert (done.stdout.strip(), done.stderr) == ("25.0", "")
